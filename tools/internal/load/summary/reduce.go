package summary

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A reducer copies the declarations that matter out of one file.
type reducer struct {
	*source.File
	file        File
	nextComment int
	// signatures holds the name of the Decl for each signature's text.
	signatures map[string]string
}

func reduce(f *source.File, measured map[*ast.ValueSpec]*ast.ValueSpec, o source.Options) File {
	r := reducer{File: f, file: File{Path: f.Path(), Imports: f.Imports()}, signatures: map[string]string{}}
	for _, decl := range f.Syntax.Decls {
		switch d := decl.(type) {
		case *ast.GenDecl:
			switch d.Tok {
			case token.TYPE, token.CONST:
				r.keep(d)
			case token.VAR:
				r.keepVariables(d, measured)
			}
		case *ast.FuncDecl:
			if d.Recv != nil && d.Name.IsExported() {
				r.keepMethod(d)
			}
		}
	}
	if isDoc := marker.IsDoc(f.Path()); isDoc || o.FirstParty {
		for _, block := range marker.Blocks(f.Tokens, f.Syntax) {
			if isDoc || block.Where != marker.InCode {
				r.file.Markers = append(r.file.Markers, block)
			}
		}
	}
	return r.file
}

// keep copies a type or constant declaration, with line breaks in place of its comments.
func (r *reducer) keep(decl *ast.GenDecl) {
	kept := Decl{Line: r.Line(decl.Pos()), Symbols: r.Symbols(decl)}
	if slices.ContainsFunc(decl.Specs, source.IsAlias) {
		kept.Kind = Aliases
	} else if decl.Tok == token.CONST {
		kept.Kind = Constants
	}
	var src strings.Builder
	at := r.Tokens.Offset(decl.Pos())
	for _, group := range r.takeComments(decl) {
		from, to := r.Tokens.Offset(group.Pos()), r.Tokens.Offset(group.End())
		src.Write(r.Src[at:from])
		src.WriteString(strings.Repeat("\n", bytes.Count(r.Src[from:to], []byte("\n"))) + " ")
		at = to
	}
	src.Write(r.Src[at:r.Tokens.Offset(decl.End())])
	kept.Source = src.String()
	r.file.Decls = append(r.file.Decls, kept)
}

func (r *reducer) keepVariables(decl *ast.GenDecl, measured map[*ast.ValueSpec]*ast.ValueSpec) {
	for _, spec := range decl.Specs {
		if sized := measured[spec.(*ast.ValueSpec)]; sized != nil {
			r.file.Decls = append(r.file.Decls, Decl{Kind: Variable, Line: r.Line(sized.Pos()), Source: "var " + r.Text(sized.Pos(), sized.End()), Symbols: r.VariableSymbols(sized)})
		}
	}
}

// takeComments records the comments that gengo could attach to a declaration or its parts, and
// returns those inside it.
func (r *reducer) takeComments(decl ast.Decl) (inside []*ast.CommentGroup) {
	for ; r.nextComment < len(r.Syntax.Comments); r.nextComment++ {
		group := r.Syntax.Comments[r.nextComment]
		if group.Pos() >= decl.End() {
			break
		}
		end := r.Line(group.End())
		if end < r.Line(decl.Pos())-1 {
			continue
		}
		start := r.Line(group.Pos())
		before := r.Src[r.Tokens.Offset(r.Tokens.LineStart(start)):r.Tokens.Offset(group.Pos())]
		r.file.Comments = append(r.file.Comments, Comment{start, end, marker.Lines(group), len(bytes.TrimSpace(before)) > 0})
		if group.Pos() > decl.Pos() {
			inside = append(inside, group)
		}
	}
	return inside
}
