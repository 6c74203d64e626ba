package typed

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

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
