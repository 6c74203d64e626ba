package stub

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// reduce returns a piece's form in the stub. kept is false if the stub can do without it.
func (c cutter) reduce(p piece) (d Decl, kept bool) {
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
	if !marker.IsDoc(p.Path()) {
		d.Loose = slices.DeleteFunc(slices.Clone(p.markers), func(m marker.Marker) bool { return !isFree(m) })
	}
	// Upstream takes a comment at the end of one declaration for the description of the next.
	d.IsNoted = marked || p.decl != nil && p.comments != nil && p.Line(p.comments[len(p.comments)-1].End()) >= p.Line(p.decl.End())

	// code stands in for the declaration itself. It stays empty if that is kept as it is.
	code := ""
	switch decl := p.decl.(type) {
	case *ast.GenDecl:
		if decl.Tok == token.IMPORT {
			d.Doc = c.commentsAbove(p)
			return d, len(d.Loose) > 0 || d.Doc != ""
		}
		code = c.describe(p, &d, decl)
	case *ast.FuncDecl:
		if !decl.Name.IsExported() && !c.firstParty && !d.IsNoted {
			return d, false
		}
		if c.firstParty && isCopy(decl) {
			d.Mentions = mentions(decl.Body)
		}
		if code = p.describeFunction(&d, decl); !slices.ContainsFunc(p.markers, p.isAbove) {
			start, d.Line, lead, d.Doc = decl.Pos(), p.Line(decl.Pos()), "", c.commentsAbove(p)
		}
	}
	switch {
	case d.Kind == Other && !d.IsNoted:
		d.Doc = c.commentsAbove(p)
		return d, d.Doc != ""
	case code == "" || p.needsItsInside(d.Loose):
		d.Text = lead + p.Text(start, end) + "\n"
	default:
		d.Text = lead + p.Text(start, p.decl.Pos()) + code + p.Text(p.decl.End(), end) + "\n"
	}
	return d, true
}

// commentsAbove returns a first-party piece's text before its declaration, if that has comments and no marker.
func (c cutter) commentsAbove(p piece) string {
	end := p.Tokens.Pos(p.to)
	if p.decl != nil {
		end = p.decl.Pos()
	}
	if !c.firstParty || p.comments == nil || p.comments[0].Pos() >= end || slices.ContainsFunc(p.markers, func(m marker.Marker) bool { return m.Line <= p.Line(end) }) {
		return ""
	}
	return strings.TrimSuffix(p.Text(p.comments[0].Pos(), end), "\n") + "\n"
}

func isCopy(decl *ast.FuncDecl) bool {
	isPointer := func(f *ast.Field) bool { _, ok := f.Type.(*ast.StarExpr); return ok }
	parameters := decl.Type.Params.List
	return decl.Recv == nil && decl.Body != nil && decl.Name.IsExported() && len(parameters) > 1 && isPointer(parameters[0]) && isPointer(parameters[1])
}

// mentions returns each .Name in a body, and each name() that it calls with two or more plain names.
func mentions(body *ast.BlockStmt) (names []string) {
	for node := range ast.Preorder(body) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			names = append(names, "."+selector.Sel.Name)
		} else if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 1 && isName(call.Args[0]) && isName(call.Args[1]) {
			names = append(names, types.ExprString(call.Fun)+"()")
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func isName(e ast.Expr) bool {
	_, ok := e.(*ast.Ident)
	return ok
}

func (p piece) isAbove(m marker.Marker) bool { return m.Line <= p.Line(p.decl.Pos()) }

// needsItsInside reports whether a function or variable has a comment in it that counts: a marker of the
// package, or one on the last line, which upstream may take for the next declaration's.
func (p piece) needsItsInside(loose []marker.Marker) bool {
	return slices.ContainsFunc(p.comments, func(g *ast.CommentGroup) bool {
		isIn := func(m marker.Marker) bool { return p.Line(g.Pos()) <= m.Line && m.Line <= p.Line(g.End()) }
		return g.Pos() > p.decl.Pos() && g.Pos() < p.decl.End() && (p.Line(g.End()) == p.Line(p.decl.End()) || slices.ContainsFunc(loose, isIn))
	})
}

// describe fills in a type, constant or variable. For variables, it returns the code to put in their place.
func (c cutter) describe(p piece, d *Decl, decl *ast.GenDecl) (code string) {
	if decl.Tok != token.VAR {
		if d.Kind, d.Symbols = Type, p.Symbols(decl); decl.Tok == token.CONST {
			// Whoever gets an enum's type gets its values.
			d.Kind, d.Joins = Constant, d.Uses
		}
		for _, spec := range decl.Specs {
			if s, ok := spec.(*ast.TypeSpec); ok {
				d.Parameters = append(d.Parameters, source.TypeParameters(s.TypeParams)...)
			}
		}
		return ""
	}
	var specs []string
	for _, spec := range decl.Specs {
		if sized := c.measured[spec.(*ast.ValueSpec)]; sized != nil {
			symbols := p.VariableSymbols(sized)
			d.Kind, d.Names, d.Uses = Variable, append(d.Names, symbols.Names...), append(d.Uses, symbols.Uses...)
			specs = append(specs, p.Text(sized.Pos(), sized.End()))
		}
	}
	if specs == nil {
		return "var _ int"
	}
	return "var " + strings.Join(specs, "; var ")
}

// readSignatures holds the methods that change a type's CRD or deep copy only if they have the right signature.
var readSignatures = []string{"DeepCopy", "DeepCopyInto", "MarshalJSON", "MarshalText"}

// describeFunction fills in a function or method, and returns its head.
func (p piece) describeFunction(d *Decl, decl *ast.FuncDecl) (head string) {
	d.Uses, d.IsPrivate = p.Uses(decl.Type), !decl.Name.IsExported()
	if d.Kind, d.Names = Function, []string{decl.Name.Name}; decl.Recv.NumFields() == 1 {
		d.Kind, d.HasReadSignature = Method, slices.Contains(readSignatures, decl.Name.Name)
		d.Names[0], _, d.Parameters = source.Receiver(decl.Recv.List[0].Type)
	}
	d.Parameters = append(d.Parameters, source.TypeParameters(decl.Type.TypeParams)...)
	// Any other function type-checks without a body.
	if head = p.Text(decl.Pos(), decl.Type.End()); d.Parameters != nil || decl.Name.Name == "init" {
		head += " { for {} }"
	}
	return head
}
