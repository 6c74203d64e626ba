// Package published gives what an API server publishes for CRDs at /openapi/v2 and /openapi/v3: the kinds' schemas and,
// if asked, their lists and operations. The server's own builder would bring in hundreds of packages, so the tests pin this one to it.
package published

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

type object = document.Object

// Libraries returns the libraries of a document: the user's, then those for some files of CRDs.
// apimachinery has the definitions of meta/v1, and is needed only for paths.
func Libraries(own []document.Library, crdFiles []string, apimachinery object, o document.Options) ([]document.Library, error) {
	if crdFiles == nil {
		return own, nil
	}
	versions, err := servedVersions(crdFiles)
	if err != nil {
		return nil, err
	}
	p := &publisher{Options: o, shared: newShared(own, apimachinery, o.IsV3()), paths: object{}, parameters: object{}, operationIDs: map[string]bool{}}
	kinds := document.Library{Name: "crds", Schemas: object{}, HasOwnDefaults: true}
	for _, v := range versions {
		kinds.Schemas[v.key(v.Name)] = p.kind(v)
	}
	if o.Paths {
		for _, v := range versions {
			if kinds.Schemas[v.key(v.listKind())] != nil {
				return nil, finding.New(finding.Position{File: v.File}, "rename a kind, or set spec.names.listKind", "the list of %s is named %s, as another kind or list is", v.ID(), v.listKind())
			}
			kinds.Schemas[v.key(v.listKind())] = p.list(v)
		}
		if err := p.addOperations(versions); err != nil {
			return nil, err
		}
		kinds.Paths, kinds.Parameters = p.paths, p.parameters
	}
	return append(slices.Clip(own), kinds, document.Library{Name: "k8s.io/apimachinery", Schemas: p.shared.brought}), p.shared.err
}

// A publisher builds one document.
type publisher struct {
	document.Options
	shared *shared
	// paths and parameters are those sections so far, and operationIDs holds the IDs in use.
	paths, parameters object
	operationIDs      map[string]bool
}

// A version is a served version of a CRD.
type version struct{ *api.Type }

func (v version) key(kind string) string { return document.DefinitionName(v.Group, v.Version, kind) }

func (v version) listKind() string {
	return cmp.Or(document.Get[string](v.Resource.CRD.Root, "spec", "names", "listKind"), v.Name+"List")
}

func (v version) groupVersionKind(kind string) object {
	return object{"group": v.Group, "kind": kind, "version": v.Version}
}

// outline is all of a version that a document shows.
func (v version) outline() string {
	entry := v.Resource.Entry
	return api.JSON([]any{entry["schema"], entry["subresources"], entry["selectableFields"], v.Resource.Scope, v.Resource.Plural, v.listKind()})
}

// identify adds the extensions that both a kind and its list have.
func (v version) identify(schema object, kind string) object {
	schema[document.GroupVersionKind] = []any{v.groupVersionKind(kind)}
	var fields []any
	for _, field := range document.Get[[]any](v.Resource.Entry, "selectableFields") {
		fields = append(fields, object{"fieldPath": strings.TrimPrefix(document.Get[string](field, "jsonPath"), ".")})
	}
	if fields != nil {
		schema[api.SelectableFields] = fields
	}
	return schema
}

// servedVersions returns each version once, sorted. Several targets may have the same one.
func servedVersions(files []string) (versions []version, err error) {
	type source struct {
		version
		file string
	}
	byID := map[string]source{}
	for _, file := range files {
		a, err := api.Read(file)
		if err != nil {
			return nil, err
		} else if len(a.Documents) > 0 {
			return nil, finding.New(finding.Position{File: file}, "give crds only kube_crds and kube_crd_set targets", "this is no CustomResourceDefinition")
		}
		for _, t := range a.Served() {
			first, isTwice := byID[t.ID()]
			if !isTwice {
				byID[t.ID()], versions = source{version{t}, file}, append(versions, version{t})
			} else if first.outline() != (version{t}).outline() {
				return nil, finding.New(finding.Position{File: file}, "list only the target whose CRD is installed", "%s has another definition of %s", first.file, t.ID())
			}
		}
	}
	slices.SortFunc(versions, func(x, y version) int { return cmp.Compare(x.ID(), y.ID()) })
	return versions, nil
}

// list returns the schema of a kind's list. Its descriptions are the server's.
func (p *publisher) list(v version) object {
	items := object{
		"description": fmt.Sprintf("List of %s. More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md", v.Resource.Plural),
		"type":        "array",
		"items":       document.GoRef(v.key(v.Name)),
	}
	return v.identify(object{
		"description": v.listKind() + " is a list of " + v.Name,
		"type":        "object",
		"required":    []any{"items"},
		"properties": object{
			"apiVersion": p.shared.field("TypeMeta", "apiVersion"),
			"kind":       p.shared.field("TypeMeta", "kind"),
			"metadata":   p.shared.field("PartialObjectMetadataList", "metadata"),
			"items":      items,
		},
	}, v.listKind())
}
