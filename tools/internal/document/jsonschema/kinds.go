package jsonschema

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A kind is what gets a file.
type kind struct {
	apiVersion, name string
	schema           object
	// document is what its references point into, and nil for a CRD.
	document object
	// isCustom is true if a CRD's rules apply, and false if the server decodes it into a Go type.
	isCustom bool
	// hasStatus is true if its status is a subresource.
	hasStatus bool
	from      *api.Type
}

// The valid forms of an apiVersion and a kind. They also keep a schema's path inside the output folder.
var (
	apiVersionForm = regexp.MustCompile(`^([a-z0-9][-a-z0-9.]*/)?[a-z][-a-z0-9]*$`)
	kindForm       = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]*$`)
)

// kindsOf returns the kinds of the CRDs, and then those of the documents.
func kindsOf(a *api.API, apiVersions map[string]string) ([]*kind, error) {
	var all []*kind
	for _, t := range a.Types {
		if r := t.Resource; r != nil && r.Served {
			schema := document.Get[object](r.Entry, "schema", "openAPIV3Schema")
			all = append(all, &kind{t.GroupVersion(), t.Name, schema, nil, true, document.Get[any](r.Entry, "subresources", "status") != nil, t})
		}
	}
	n := &namer{apiVersions: apiVersions, used: map[string]bool{}}
	for _, d := range a.Documents {
		all = append(all, n.kindsOf(d)...)
	}
	problems := n.problems()
	for _, k := range all {
		if !apiVersionForm.MatchString(k.apiVersion) || !kindForm.MatchString(k.name) {
			problems = append(problems, finding.New(finding.Position{File: k.from.File}, "write them as in shop.example.com/v1 and Order",
				"no server has the apiVersion %q with the kind %q", k.apiVersion, k.name))
		}
	}
	if all == nil && problems == nil {
		problems = append(problems, finding.New(finding.Position{}, "list CRDs, or a document whose types have apiVersion, kind and metadata", "srcs has no kind that is served"))
	}
	return all, problems.Err()
}

// A namer finds the apiVersion of each kind in some documents. A document that is made from Go types doesn't state it.
type namer struct {
	apiVersions map[string]string
	// used holds the keys of apiVersions that matched, and unnamed the kinds that none did.
	used    map[string]bool
	unnamed []*api.Type
}

func (n *namer) kindsOf(d *api.Document) (kinds []*kind) {
	definitions := document.Get[object](d.Root, "components", "schemas")
	if d.IsSwagger() {
		definitions = document.Get[object](d.Root, "definitions")
	}
	// Without a kind's operations, its status may be a subresource.
	hasStatus := map[string]bool{}
	for _, o := range d.Operations {
		id := api.JSON(o.Keywords[document.GroupVersionKind])
		hasStatus[id] = hasStatus[id] || strings.HasSuffix(o.Path, "/status")
	}
	for _, t := range d.Types {
		if !isWritten(t) {
			continue
		}
		k := &kind{apiVersion: t.GroupVersion(), name: t.Name, schema: document.Get[object](definitions, t.Schema.Name), document: d.Root, hasStatus: true, from: t}
		if t.Declared {
			has, isKnown := hasStatus[api.JSON(document.Get[[]any](t.Kinds)[0])]
			k.isCustom, k.hasStatus = isFromCRD(t, k.schema), has || !isKnown
		} else {
			k.apiVersion, k.name = n.apiVersionOf(t), t.Schema.Name[strings.LastIndex(t.Schema.Name, ".")+1:]
		}
		if k.apiVersion != "" {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// isWritten is true of a kind that people write manifests of. Lists, Status and Scale are only exchanged with a server.
func isWritten(t *api.Type) bool {
	hasFields := func(s *api.Schema) bool {
		fields := s.Merged().Properties
		return fields["apiVersion"] != nil && fields["kind"] != nil && fields["metadata"] != nil
	}
	if items := t.Schema.Properties["items"]; items != nil && items.Items != nil && items.Items.Ref != nil && (t.IsList() || hasFields(items.Items)) {
		return false
	}
	return (t.Declared || hasFields(t.Schema)) && t.ID() != "v1 Status" && t.ID() != "autoscaling/v1 Scale"
}

// isFromCRD reports whether a definition comes from a CRD. That shows by its name or, if it was renamed, by its having no
// reference outside metadata.
func isFromCRD(t *api.Type, schema object) bool {
	hasReference := false
	document.Walk(schema, "", func(s object, pointer string) {
		hasReference = hasReference || s["$ref"] != nil && !strings.Contains(pointer, "/properties/metadata")
	})
	return t.Schema.IsCustom || !hasReference && !strings.HasPrefix(t.Schema.Name, "io.k8s.api.")
}

// packageOf returns a definition's name without the type's own.
func packageOf(name string) string {
	if dot := strings.LastIndex(name, "."); dot >= 0 {
		return name[:dot]
	}
	return name
}

// apiVersionOf returns "" for a kind that is left out.
func (n *namer) apiVersionOf(t *api.Type) string {
	for _, key := range []string{t.Schema.Name, packageOf(t.Schema.Name)} {
		if apiVersion, ok := n.apiVersions[key]; ok {
			n.used[key] = true
			return apiVersion
		}
	}
	// Kubernetes' own kinds get into a document as parts of others.
	if !strings.HasPrefix(t.Schema.Name, "io.k8s.api.") && !strings.HasPrefix(t.Schema.Name, "io.k8s.apimachinery.") {
		n.unnamed = append(n.unnamed, t)
	}
	return ""
}

func (n *namer) problems() (all finding.List) {
	said := map[string]bool{}
	for _, t := range n.unnamed {
		if key := packageOf(t.Schema.Name); !said[key] {
			said[key] = true
			all = append(all, finding.New(finding.Position{File: t.File}, `add "`+key+`": "<group>/<version>" to api_versions, or give it "" to leave its kinds out`, "the document doesn't say which apiVersion %s has", t.Schema.Name))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(n.apiVersions)) {
		if !n.used[key] {
			all = append(all, finding.New(finding.Position{}, "write a kind's name as the document has it, or all of that before its last dot", "api_versions: %q names no kind that lacks one", key))
		}
	}
	return all
}
