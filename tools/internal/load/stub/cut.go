package stub

import (
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A piece is a top-level declaration, from the end of the one before to the end of its own last line.
type piece struct {
	*source.File
	decl     ast.Decl
	from, to int
	comments []*ast.CommentGroup
	markers  []marker.Marker
}

// A cutter cuts the files of one package.
type cutter struct {
	// measured holds the variables to keep.
	measured   map[*ast.ValueSpec]*ast.ValueSpec
	firstParty bool
}

func (c cutter) cut(f *source.File) File {
	from, comments := f.Tokens.Offset(f.Syntax.Name.End()), f.Syntax.Comments
	out := File{Path: f.Path(), Head: string(f.Src[:from]), Generated: ast.IsGenerated(f.Syntax), Imports: f.Imports()}
	markers := map[*ast.CommentGroup][]marker.Marker{}
	for group, block := range marker.Blocks(f.Tokens, f.Syntax) {
		out.Markers, markers[group] = append(out.Markers, block), block.Markers
	}
	for len(comments) > 0 && comments[0].Pos() < f.Syntax.Name.End() {
		comments = comments[1:]
	}
	gap := false
	// The nil declaration at the end takes the comments that are left.
	decls := append(slices.Clip(f.Syntax.Decls), nil)
	for i, decl := range decls {
		p := piece{File: f, decl: decl, from: from, to: len(f.Src)}
		limit := token.Pos(math.MaxInt32)
		if decl != nil {
			if p.to = f.Tokens.Offset(decl.End()); decls[i+1] != nil {
				limit = decls[i+1].Pos()
			}
		}
		for ; len(comments) > 0 && comments[0].Pos() < limit; comments = comments[1:] {
			group := comments[0]
			// A free marker at the end of a declaration's line may be the next one's.
			if decl != nil && (f.Line(group.Pos()) > f.Line(decl.End()) || group.Pos() >= decl.End() && slices.ContainsFunc(markers[group], isFree)) {
				break
			}
			p.comments, p.markers, p.to = append(p.comments, group), append(p.markers, markers[group]...), max(p.to, f.Tokens.Offset(group.End()))
		}
		d, kept := c.reduce(p)
		switch n := len(out.Decls); {
		case !kept:
			gap = true
		case d.Kind == Type && !gap && n > 0 && out.Decls[n-1].Kind == Type && f.Line(decls[i-1].End()) == f.Line(decl.Pos()):
			// Types on one line stay there, since upstream gives each the comment above it.
			last := &out.Decls[n-1]
			last.Text, last.Loose = strings.TrimSuffix(last.Text, "\n")+"; "+d.Text, append(last.Loose, d.Loose...)
			last.Names, last.Uses = append(last.Names, d.Names...), append(last.Uses, d.Uses...)
			last.Parameters, last.Joins = append(last.Parameters, d.Parameters...), append(last.Joins, d.Joins...)
		default:
			d.Gap, gap = gap, false
			out.Decls = append(out.Decls, d)
		}
		from = p.to
	}
	return out
}

func isFree(m marker.Marker) bool { return m.Scope != marker.Local }
