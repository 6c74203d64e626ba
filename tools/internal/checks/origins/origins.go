// Package origins reads the Go types of a job as controller-gen does, to say where each part of a CRD comes from.
package origins

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/origin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const metaPath = "k8s.io/apimachinery/pkg/apis/meta/v1"

type grapher struct {
	origin.Graph
	staged  *typed.Output
	indexes map[types.Type]int
}

// Graph returns the kinds of a plan's inputs.
func Graph(plan *job.Plan) *origin.Graph {
	g := &grapher{Graph: origin.Graph{Types: make([]origin.Type, 1)}, staged: typed.Staged(plan), indexes: map[types.Type]int{}}
	for _, input := range plan.Inputs {
		if p, err := g.staged.Import(input); err == nil {
			g.addPackage(p)
		}
	}
	g.checkResources()
	return &g.Graph
}

func (g *grapher) addPackage(p *types.Package) {
	var all kubetags.Markers
	kind := origin.Kind{Version: p.Name()}
	for _, f := range g.staged.Files(p.Path()) {
		if all = append(all, f.Markers...); len(f.Markers.OfPackage(kubetags.GroupName)) > 0 {
			kind.Package = origin.Decl{At: finding.Position{File: f.Path, Line: 1}, FirstParty: f.FirstParty, Markers: f.Markers.Named(kubetags.GroupName, kubetags.VersionName)}
		}
		if f.IsDoc {
			kind.Ignores = origin.Decl{Markers: f.Markers}.Texts()
		}
		// The functions that conversion-gen writes also count as a sign of a conversion webhook.
		kind.Converts = kind.Converts || f.Markers.Has("+k8s:conversion-gen=")
	}
	if kind.Group = all.Group(); len(all.OfPackage(kubetags.VersionName)) > 0 {
		kind.Version = kubetags.Value(all.OfPackage(kubetags.VersionName)[0])
	}
	for _, name := range p.Scope().Names() {
		object, isType := p.Scope().Lookup(name).(*types.TypeName)
		if !isType || all.IsSkipped() {
			continue
		}
		if lacks := lacking(object.Type()); lacks != "" {
			g.warnIfMarked(object, "embed "+lacks+" in it, by value and without a field name", kind.Ignores)
			continue
		} else if !g.staged.IsStruct(object) {
			g.warnIfMarked(object, "write it out as a struct", kind.Ignores)
			continue
		}
		own := kind
		own.Name, own.Type = name, g.index(object.Type())
		own.Converts = own.Converts || slices.ContainsFunc([]string{"Hub", "ConvertTo", "ConvertFrom"}, func(method string) bool { return g.staged.HasMethod(object, method) })
		g.Kinds = append(g.Kinds, own)
	}
}

// embeds reports whether a struct embeds one of apimachinery's types.
func embeds(t types.Type, name string) bool {
	return slices.ContainsFunc(typed.Fields(t), func(f *types.Var) bool {
		named, isNamed := types.Unalias(f.Type()).(*types.Named)
		return f.Embedded() && isNamed && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == metaPath
	})
}

// lacking says what a type must embed to get a CRD, or returns "".
func lacking(t types.Type) string {
	var names []string
	for _, name := range []string{"TypeMeta", "ObjectMeta"} {
		if !embeds(t, name) {
			names = append(names, "metav1."+name)
		}
	}
	return strings.Join(names, " and ")
}

// warnIfMarked warns of a type that has a kind's markers, but gets no CRD. A list, or a configuration file's type, is
// meant to have none.
func (g *grapher) warnIfMarked(object *types.TypeName, remedy string, ignores []string) {
	const code = "kind-without-crd"
	d := g.decl(object, object.Name(), g.staged.OfType(object))
	if !d.FirstParty || embeds(object.Type(), "ListMeta") || tags.Silences(append(d.Texts(), ignores...), code) {
		return
	}
	names := []string{"kubebuilder:resource", "kubebuilder:subresource", "kubebuilder:printcolumn", "kubebuilder:storageversion", "kubebuilder:selectablefield"}
	promoted, _, _ := types.LookupFieldOrMethod(object.Type(), false, nil, "ObjectMeta")
	if promoted != nil || slices.ContainsFunc(typed.Fields(object.Type()), func(f *types.Var) bool { return strings.HasSuffix(f.Type().String(), metaPath+".ObjectMeta") }) {
		names = append(names, "kubebuilder:object:root=true")
	}
	for _, name := range names {
		if _, found := d.Marked("+" + name); found {
			g.Warnings = append(g.Warnings, finding.Finding{At: d.At, Code: code, Message: d.Name + " has +" + name + ", but gets no CRD",
				Remedy: remedy + "; or move the markers to the kind"})
			return
		}
	}
}

func (g *grapher) decl(object types.Object, name string, markers kubetags.Markers) origin.Decl {
	return origin.Decl{Name: name, At: g.staged.Position(object.Pos()), FirstParty: g.staged.IsFirstParty(object), Markers: g.staged.WithRealLines(object, markers)}
}

// index adds a type, and all that it leads to.
func (g *grapher) index(t types.Type) int {
	t = types.Unalias(t)
	if pointer, isPointer := t.(*types.Pointer); isPointer {
		return g.index(pointer.Elem())
	} else if _, isBasic := t.(*types.Basic); isBasic {
		return 0
	}
	var own origin.Type
	if named, isNamed := t.(*types.Named); isNamed && named.Obj().Pkg() != nil {
		// The instances of a generic type may never end.
		t = named.Origin()
		own.Package = named.Obj().Pkg().Path()
	}
	if i, isKnown := g.indexes[t]; isKnown {
		return i
	} else if own.Package != "" {
		object := t.(*types.Named).Obj()
		own.Decl = g.decl(object, object.Name(), g.staged.OfType(object))
	}
	i := len(g.Types)
	g.indexes[t], g.Types = i, append(g.Types, own)
	switch body := t.Underlying().(type) {
	case *types.Pointer:
	case interface{ Elem() types.Type }:
		// An element needs an index of its own, even if it has no parts.
		if own.Element = g.index(body.Elem()); own.Element == 0 {
			own.Element, g.Types = len(g.Types), append(g.Types, origin.Type{})
		}
	case *types.Struct:
		own.Fields = g.fields(cmp.Or(own.Name, "struct"), body)
	}
	g.Types[i] = own
	return i
}

func (g *grapher) fields(owner string, body *types.Struct) (fields []origin.Field) {
	for i := range body.NumFields() {
		f := body.Field(i)
		tag, isTagged := reflect.StructTag(body.Tag(i)).Lookup("json")
		if !isTagged && !f.Embedded() || tag == "-" {
			continue
		}
		options := strings.Split(tag, ",")
		if slices.Contains(options[1:], "inline") {
			options[0] = ""
		}
		_, isPointer := f.Type().Underlying().(*types.Pointer)
		fields = append(fields, origin.Field{
			Decl: g.decl(f, owner+"."+f.Name(), g.staged.Above(f)), JSON: options[0], Type: g.index(f.Type()),
			OmitsZero: !isPointer && (slices.Contains(options[1:], "omitempty") || slices.Contains(options[1:], "omitzero")),
		})
	}
	return fields
}
