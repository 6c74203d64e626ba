package stub

import (
	"bytes"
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

func cut(f *source.File, measured map[*ast.GenDecl]bool) File {
	from, comments := f.Tokens.Offset(f.Syntax.Name.End()), f.Syntax.Comments
	out := File{Path: f.Tokens.Name(), Head: string(f.Src[:from]), Generated: ast.IsGenerated(f.Syntax), Imports: f.Imports()}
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
		d, kept := p.reduce(measured)
		switch n := len(out.Decls); {
		case !kept:
			gap = true
		case d.Kind == Type && !gap && n > 0 && out.Decls[n-1].Kind == Type && f.Line(decls[i-1].End()) == f.Line(decl.Pos()):
			// Types on one line stay there, since upstream gives each the comment above it.
			last := &out.Decls[n-1]
			last.Text, last.Loose = strings.TrimSuffix(last.Text, "\n")+"; "+d.Text, append(last.Loose, d.Loose...)
			last.Names, last.Uses = append(last.Names, d.Names...), append(last.Uses, d.Uses...)
			last.Parameters, last.Aliased = append(last.Parameters, d.Parameters...), append(last.Aliased, d.Aliased...)
		default:
			d.Gap, gap = gap, false
			out.Decls = append(out.Decls, d)
		}
		from = p.to
	}
	return out
}

func isFree(m marker.Marker) bool { return m.Scope != marker.Local }

func (p piece) text(from, to token.Pos) string {
	return string(p.Src[p.Tokens.Offset(from):p.Tokens.Offset(to)])
}

// reduce returns the piece's form in the stub. kept is false if the stub can do without it.
func (p piece) reduce(measured map[*ast.GenDecl]bool) (d Decl, kept bool) {
	// A piece starts at the end of a line, or after the ; that ends a declaration.
	p.from += len(p.Src[p.from:p.to]) - len(bytes.TrimLeft(p.Src[p.from:p.to], " \t;"))
	marked, lead := p.markers != nil, ""
	if p.from < p.to && p.Src[p.from] == '\n' {
		p.from++
	} else if marked && bytes.HasPrefix(p.Src[p.from:], []byte("//")) {
		lead = "func _() " // alone on its line, the comment would join the one below
	}
	start, end := p.Tokens.Pos(p.from), p.Tokens.Pos(p.to)
	d = Decl{Kind: Other, Line: p.Line(start), Loose: p.markers}
	if !marker.IsDoc(p.Tokens.Name()) {
		d.Loose = slices.DeleteFunc(slices.Clone(p.markers), func(m marker.Marker) bool { return !isFree(m) })
	}
	// Upstream takes a comment at the end of one declaration for the description of the next.
	trails := p.decl != nil && p.comments != nil && p.Line(p.comments[len(p.comments)-1].End()) >= p.Line(p.decl.End())
	switch decl := p.decl.(type) {
	case *ast.GenDecl:
		if decl.Tok == token.IMPORT {
			return d, len(d.Loose) > 0
		}
		if decl.Tok != token.VAR || measured[decl] {
			d.Kind, d.Uses = map[token.Token]Kind{token.TYPE: Type, token.CONST: Constant, token.VAR: Variable}[decl.Tok], p.Uses(decl)
			d.Names, d.Parameters = source.Declared(decl), typeParameters(decl)
			d.Aliased, _ = source.Aliased(decl)
		}
	case *ast.FuncDecl:
		p.describe(&d, decl)
		// What a marker in a body belongs to depends on the statements around it, so such a body stays.
		// So does one with a comment on its last line, which upstream may take for the next declaration's.
		marksBody := func(m marker.Marker) bool { return m.Line >= p.Line(decl.Type.End()) }
		endsBody := func(g *ast.CommentGroup) bool {
			return g.Pos() > decl.Type.End() && g.Pos() < decl.End() && p.Line(g.End()) == p.Line(decl.End())
		}
		if !slices.ContainsFunc(p.markers, marksBody) && !slices.ContainsFunc(p.comments, endsBody) {
			if !marked {
				start, d.Line = decl.Pos(), p.Line(decl.Pos())
			}
			d.Text = lead + p.text(start, decl.Type.End()) + p.text(decl.End(), end) + "\n"
			return d, d.Kind != Other || marked || trails
		}
	}
	if kept = d.Kind != Other || marked || trails; kept {
		d.Text = lead + p.text(start, end) + "\n"
	}
	return d, kept
}

func typeParameters(decl *ast.GenDecl) (names []string) {
	for _, spec := range decl.Specs {
		if s, ok := spec.(*ast.TypeSpec); ok && s.TypeParams != nil {
			for _, field := range s.TypeParams.List {
				for _, id := range field.Names {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}

func (p piece) describe(d *Decl, decl *ast.FuncDecl) {
	switch {
	case !decl.Name.IsExported():
		return
	case decl.Recv == nil:
		d.Kind, d.Names = Function, []string{decl.Name.Name}
	case len(decl.Recv.List) == 1:
		receiver, _, _ := source.Receiver(decl.Recv.List[0].Type)
		d.Kind, d.Names = Method, []string{receiver}
	}
	d.Uses = p.Uses(decl.Type)
}
