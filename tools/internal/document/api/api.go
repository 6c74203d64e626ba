// Package api reads Swagger 2.0, OpenAPI 3.0 and CRDs into one form, for comparing and for rendering.
package api

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// An API is what some files describe. Several files may define the same thing, and each has a File that tells them apart.
type API struct {
	// Types holds the versions of the CRDs and the definitions of the documents, sorted.
	Types     []*Type
	CRDs      []*CRD
	Documents []*Document
	Fragments []*Fragment
	// Unread holds the files that a $ref names, but that weren't among those read.
	Unread []string
	// Size is the number of schemas, inner ones included.
	Size int
}

// A Type is one version of a kind, or another definition.
type Type struct {
	// Group is the API group, if the type declares one. Otherwise it is what stands before the version in the definition's name.
	Group, Version, Name string
	// IsKind is true of a CRD's type, and of a definition with apiVersion, kind and metadata. Declared is true
	// only if a CRD or x-kubernetes-group-version-kind names the kind.
	IsKind, Declared bool
	Schema           *Schema
	// HasUnseenUses is true if something refers to it in a way that isn't followed, such as a callback or another file.
	HasUnseenUses bool
	// Resource is nil unless the type is from a CRD.
	Resource *Resource
	// Kinds is a definition's x-kubernetes-group-version-kind.
	Kinds any
	File  string
}

// GroupVersion is as in apiVersion.
func (t *Type) GroupVersion() string { return strings.Trim(t.Group+"/"+t.Version, "/") }

// ID is as in "shop.example.com/v1 Order".
func (t *Type) ID() string { return strings.TrimSpace(t.GroupVersion() + " " + t.Name) }

// IsAlpha says whether the version is an alpha, such as v1alpha1.
func (t *Type) IsAlpha() bool { return strings.Contains(t.Version, "alpha") }

// IsServed is false only for a version that its CRD has turned off.
func (t *Type) IsServed() bool { return t.Resource == nil || t.Resource.Served }

// IsList says whether a kind has the name and the fields of a list, such as OrderList.
func (t *Type) IsList() bool {
	return t.IsKind && t.Resource == nil && strings.HasSuffix(t.Name, "List") && t.Schema.Properties["items"] != nil
}

func (a *API) sort() {
	slices.SortStableFunc(a.Types, func(x, y *Type) int {
		return cmp.Or(cmp.Compare(x.Group, y.Group), cmp.Compare(x.Version, y.Version), cmp.Compare(x.Name, y.Name))
	})
}

// Of returns the API of some CRDs.
func Of(crds []*CRD) *API {
	a := &API{CRDs: crds}
	for _, crd := range crds {
		a.Types, a.Size = append(a.Types, crd.Versions...), a.Size+crd.size
	}
	a.sort()
	return a
}

// Served returns the types that users can use. Of those with one ID, it has the first.
func (a *API) Served() []*Type {
	served := slices.DeleteFunc(slices.Clone(a.Types), func(t *Type) bool { return !t.IsServed() })
	return slices.CompactFunc(served, func(x, y *Type) bool { return x.ID() == y.ID() })
}

// Kinds returns the served types that are kinds.
func (a *API) Kinds() []*Type {
	return slices.DeleteFunc(a.Served(), func(t *Type) bool { return !t.IsKind })
}

// Reached returns the schemas that some types lead to, their own included. It doesn't follow Mentions or Subtypes.
func Reached(types []*Type) map[*Schema]bool {
	var roots []*Schema
	for _, t := range types {
		roots = append(roots, t.Schema)
	}
	return reach(roots, false)
}

// Exchanged returns the schemas that the operations lead to.
func (a *API) Exchanged() map[*Schema]bool {
	var roots []*Schema
	for _, d := range a.Documents {
		roots = append(roots, d.schemas...)
	}
	return reach(roots, true)
}

func reach(todo []*Schema, followsMentions bool) map[*Schema]bool {
	seen := map[*Schema]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		if s := todo[0]; s != nil && !seen[s] {
			seen[s], todo = true, slices.AppendSeq(append(append(todo, s.Items, s.Values, s.Ref), s.Parts...), maps.Values(s.Properties))
			if followsMentions {
				todo = slices.AppendSeq(todo, maps.Values(s.Subtypes))
				for _, mention := range s.Mentions {
					todo = append(todo, mention.Definitions...)
				}
			}
		}
	}
	return seen
}
