// Package document assembles Swagger 2.0 and OpenAPI 3.0 documents from definitions and a base, which is
// the hand-written part.
//
// A document is a tree of Object, []any, string, json.Number, bool and nil. Typed models would drop
// what they don't know, and round large integers.
//
// The packages below this one work on finished documents and CRDs:
//
//	manifest    reads Kubernetes objects from files and folders
//	crdset      gathers and edits the CRDs of a kube_crd_set
//	published   gives the schemas and operations that an API server publishes for CRDs
//	api         reads documents and CRDs into one form, for the packages that follow
//	compare     lists what changed between two APIs, and whether each change is breaking
//	cel         reasons about a CEL rule without running it
//	reference   renders an API as Markdown or HTML
//	jsonschema  writes a JSON Schema for each kind
package document
