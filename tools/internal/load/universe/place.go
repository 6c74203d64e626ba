package universe

import (
	"go/token"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Place is where something is declared.
type Place struct {
	finding.Position
	FirstParty bool

	file *file
}

func (l *loader) place(pos token.Pos) Place {
	source := l.fset.File(pos)
	f := l.files[source]
	if f == nil {
		return Place{}
	}
	return Place{finding.Position{File: f.Path, Line: source.PositionFor(pos, false).Line}, f.pkg.FirstParty, f}
}

// Doc returns what upstream takes for the declaration's comment: the last one that ends on the line above.
func (p Place) Doc() summary.Comment {
	if p.file == nil {
		return summary.Comment{}
	}
	comments := p.file.Comments
	i, _ := slices.BinarySearchFunc(comments, p.Line, func(c summary.Comment, line int) int { return c.End - line })
	if i == 0 || comments[i-1].End != p.Line-1 {
		return summary.Comment{}
	}
	return comments[i-1]
}

// Above returns the place on the given earlier line of the same file.
func (p Place) Above(line int) Place {
	p.Line = line
	return p
}
