package diagnose

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// A Line is a line of a staged file, with its real place.
type Line struct {
	finding.Position
	// Package is its import path. Text is the line's marker, or the name of its type or field.
	Package, Text string
}

// A Type is a type of a staged package.
type Type struct {
	Line
	Fields []Field
	// Markers holds the lines in the comments that lead to it.
	Markers []string
	// IsKind is true if it embeds TypeMeta and ObjectMeta.
	IsKind bool
}

// A Field is a member of a struct. Type is the source of its type.
type Field struct {
	Line
	Type string
}

// An Index finds declarations and markers among the staged files of a plan.
type Index struct {
	plan *job.Plan
	// types holds the staged types by import path and name, as in example.com/api.Order.
	types   map[string]*Type
	markers []Line
	// byFile holds the markers by import path and staged name.
	byFile map[[2]string]kubetags.Markers
	// importedByTypes holds the packages that the declarations of the inputs' types name.
	importedByTypes []string
	// origins holds each staged file's origin by import path and staged name.
	origins map[[2]string]stage.Origin
}

// NewIndex reads the inputs and the other first-party packages of a plan.
func NewIndex(plan *job.Plan) *Index {
	x := &Index{plan: plan, types: map[string]*Type{}, byFile: map[[2]string]kubetags.Markers{}, origins: map[[2]string]stage.Origin{}}
	for _, o := range plan.Origins.Files {
		x.origins[[2]string{o.Package, o.Name}] = o
	}
	for _, p := range plan.Job.Packages {
		for _, f := range p.Files {
			if origin, ok := x.origin(p.Path, f.Name); ok && (origin.FirstParty || slices.Contains(plan.Inputs, p.Path)) {
				x.add(origin, f.Text)
			}
		}
	}
	return x
}

func (x *Index) origin(importPath, name string) (stage.Origin, bool) {
	o, ok := x.origins[[2]string{importPath, name}]
	return o, ok
}

func (x *Index) add(origin stage.Origin, text string) {
	f, _ := source.Parse(origin.Name, []byte(text))
	if f == nil {
		return
	}
	blocks, above := marker.Scan(f.Tokens, f.Syntax), map[string][]string{}
	for _, b := range blocks {
		above[b.Type] = append(above[b.Type], b.Texts()...)
	}
	x.byFile[[2]string{origin.Package, origin.Name}] = marker.All(blocks)
	for _, m := range marker.All(blocks) {
		x.markers = append(x.markers, Line{origin.Position(m.Line), origin.Package, strings.TrimSpace(m.Text)})
	}
	at := func(node ast.Node, name string) Line {
		return Line{origin.Position(f.Line(node.Pos())), origin.Package, name}
	}
	kinds := kubetags.Kinds(f.Syntax)
	for node := range ast.Preorder(f.Syntax) {
		spec, ok := node.(*ast.TypeSpec)
		if !ok {
			continue
		}
		t := &Type{Line: at(spec, spec.Name.Name), Markers: above[spec.Name.Name], IsKind: slices.Contains(kinds, spec)}
		if slices.Contains(x.plan.Inputs, origin.Package) {
			x.addImports(f.Syntax, spec)
		}
		x.types[origin.Package+"."+t.Text] = t
		if body, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range body.Fields.List {
				typ, names := types.ExprString(field.Type), field.Names
				if names == nil {
					names = []*ast.Ident{{Name: typ[strings.LastIndexAny(typ, "*.")+1:]}}
				}
				for _, name := range names {
					t.Fields = append(t.Fields, Field{at(field, name.Name), typ})
				}
			}
		}
	}
}

// addImports takes a package's name for the last element of its path, which holds in the standard library.
func (x *Index) addImports(file *ast.File, spec *ast.TypeSpec) {
	for node := range ast.Preorder(spec) {
		selector, isQualified := node.(*ast.SelectorExpr)
		for i := 0; isQualified && i < len(file.Imports); i++ {
			imp := file.Imports[i]
			importPath, qualifier := strings.Trim(imp.Path.Value, "`\""), types.ExprString(selector.X)
			if imp.Name == nil && path.Base(importPath) == qualifier || imp.Name != nil && imp.Name.Name == qualifier {
				x.importedByTypes = append(x.importedByTypes, importPath)
			}
		}
	}
}

// ImportedByTypes returns the packages that the declarations of the inputs' types name.
func (x *Index) ImportedByTypes() []string { return x.importedByTypes }

// Markers returns all of a package's markers.
func (x *Index) Markers(importPath string) (markers kubetags.Markers) {
	for _, f := range x.plan.Job.Package(importPath).Files {
		markers = append(markers, x.byFile[[2]string{importPath, f.Name}]...)
	}
	return markers
}

// DocMarkers returns the markers in a package's doc.go, which gengo takes for the package's.
func (x *Index) DocMarkers(importPath string) kubetags.Markers {
	return x.byFile[[2]string{importPath, "doc.go"}]
}

// Type returns nil if the index has no such type.
func (x *Index) Type(importPath, name string) *Type { return x.types[importPath+"."+name] }

// Start is Marker for the first input. It places a finding that has no line of its own.
func (x *Index) Start(text string) finding.Position { return x.Marker(x.plan.Inputs[0], text) }

// Marker returns the place of a package's first marker that has this text, or else of its first line.
func (x *Index) Marker(importPath, text string) finding.Position {
	for _, m := range x.markers {
		if m.Package == importPath && strings.Contains(m.Text, text) {
			return m.Position
		}
	}
	return x.FirstLine(importPath)
}

// FirstLine returns the place of line 1 of a package's first file.
func (x *Index) FirstLine(importPath string) finding.Position {
	for _, o := range x.plan.Origins.Files {
		if o.Package == importPath {
			return finding.Position{File: o.Path, Line: 1}
		}
	}
	return finding.Position{}
}
