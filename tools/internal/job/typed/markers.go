package typed

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

type fileMarkers struct {
	blocks []marker.Block
	// above holds each block's markers by the line below it.
	above map[int]kubetags.Markers
}

func (o *Output) markersOf(file *token.File) *fileMarkers {
	if o.markers[file] == nil {
		m := &fileMarkers{above: map[int]kubetags.Markers{}}
		if syntax := o.files[file]; syntax != nil {
			m.scan(file, syntax)
		}
		o.markers[file] = m
	}
	return o.markers[file]
}

func (m *fileMarkers) scan(file *token.File, syntax *ast.File) {
	for group, block := range marker.Blocks(file, syntax) {
		m.blocks, m.above[file.PositionFor(group.End(), false).Line+1] = append(m.blocks, block), block.Markers
	}
}

// Above returns the markers in the comment that touches a type, field or function.
func (o *Output) Above(object types.Object) kubetags.Markers {
	return o.markersOf(o.fset.File(object.Pos())).above[o.fset.PositionFor(object.Pos(), false).Line]
}

// Around returns the markers in all the comments that lead to a type.
func (o *Output) Around(object *types.TypeName) (markers kubetags.Markers) {
	for _, b := range o.markersOf(o.fset.File(object.Pos())).blocks {
		if b.Type == object.Name() {
			markers = append(markers, b.Markers...)
		}
	}
	return markers
}

// OfType returns the markers that controller-gen takes for a type's.
func (o *Output) OfType(object *types.TypeName) kubetags.Markers {
	return slices.DeleteFunc(o.Around(object), func(m marker.Marker) bool { return m.Scope == marker.Package })
}

// WithRealLines returns a copy of markers that are in the file of a declaration.
func (o *Output) WithRealLines(object types.Object, markers kubetags.Markers) kubetags.Markers {
	return withRealLines(o.origins[o.fset.PositionFor(object.Pos(), false).Filename], markers)
}

func withRealLines(origin stage.Origin, markers kubetags.Markers) kubetags.Markers {
	markers = slices.Clone(markers)
	for i := range markers {
		markers[i].Line = origin.Position(markers[i].Line).Line
	}
	return markers
}

// A File is one of a package's, with its real path and lines.
type File struct {
	Path              string
	FirstParty, IsDoc bool
	Markers           kubetags.Markers
}

// Files returns the files of a package that has been imported.
func (o *Output) Files(importPath string) (files []File) {
	for file := range o.syntaxOf(importPath) {
		origin := o.origins[file.Name()]
		files = append(files, File{origin.Path, origin.FirstParty, marker.IsDoc(file.Name()), withRealLines(origin, marker.All(o.markersOf(file).blocks))})
	}
	return files
}

// A Tag is a marker of the generated file's own package.
type Tag struct {
	At    finding.Position
	Value string
	// InDoc is true in doc.go, where gengo looks for the package's tags.
	InDoc bool
}

// Tags returns the package's markers that start with a prefix, wherever they stand.
func (o *Output) Tags(prefix string) (found []Tag) {
	o.fset.Iterate(func(file *token.File) bool {
		if origin := o.origins[file.Name()]; origin.Package == o.Package.Path() {
			for _, m := range marker.All(o.markersOf(file).blocks) {
				for _, value := range (kubetags.Markers{m}).Values(prefix) {
					found = append(found, Tag{origin.Position(m.Line), value, marker.IsDoc(file.Name())})
				}
			}
		}
		return true
	})
	return found
}

// Silences reports whether +openapi:ignore has a code in the package's doc.go, or above one of some declarations.
func (o *Output) Silences(code string, objects ...types.Object) bool {
	var lines []string
	for _, tag := range o.Tags("+" + tags.Ignore) {
		if tag.InDoc {
			lines = append(lines, "+"+tags.Ignore+tag.Value)
		}
	}
	return tags.Silences(lines, code) || slices.ContainsFunc(objects, func(object types.Object) bool {
		return tags.Silences(marker.Block{Markers: o.Above(object)}.Texts(), code)
	})
}
