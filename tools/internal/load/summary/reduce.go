package summary

import (
	"bytes"
	"go/ast"
	"go/token"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A reducer copies the declarations that matter out of one file.
type reducer struct {
	*source.File
	part
	nextComment int
	// signatures holds the name of the Decl for each signature's text.
	signatures map[string]string
}

func (r *reducer) text(from token.Pos, to ast.Node) []byte {
	return r.Src[r.Tokens.Offset(from):r.end(to)]
}

func (r *reducer) reduce() {
	r.name, r.nameLine, r.file.Path = r.Syntax.Name.Name, r.Line(r.Syntax.Package), r.Tokens.Name()
	for _, decl := range r.Syntax.Decls {
		switch d := decl.(type) {
		case *ast.GenDecl:
			switch d.Tok {
			case token.TYPE, token.CONST:
				r.keep(d)
			case token.VAR:
				r.noteVariables(d)
			}
		case *ast.FuncDecl:
			if d.Recv == nil {
				r.values = append(r.values, d.Name.Name)
			} else if d.Name.IsExported() {
				r.keepMethod(d)
			}
		}
	}
	r.file.Imports, r.errors = r.Imports(), r.Errors
}

// keep copies a type or constant declaration, with line breaks in place of its comments.
func (r *reducer) keep(decl *ast.GenDecl) {
	targets, hasAlias := source.Aliased(decl)
	kept := Decl{Line: r.Line(decl.Pos()), Names: append(source.Declared(decl), targets...), Uses: r.Uses(decl)}
	if hasAlias {
		kept.Kind = Aliases
	} else if decl.Tok == token.CONST {
		kept.Kind = Constants
	}
	var src strings.Builder
	at := r.Tokens.Offset(decl.Pos())
	for _, group := range r.takeComments(decl) {
		from, to := r.Tokens.Offset(group.Pos()), r.end(group.List[len(group.List)-1])
		src.Write(r.Src[at:from])
		src.WriteString(strings.Repeat("\n", bytes.Count(r.Src[from:to], []byte("\n"))) + " ")
		at = to
	}
	src.Write(r.Src[at:max(at, r.end(decl))])
	kept.Source = src.String()
	r.file.Decls = append(r.file.Decls, kept)
}

// end returns the offset after a node. The parser drops carriage returns from raw strings and
// comments, and so may place their end too early.
func (r *reducer) end(node ast.Node) int {
	end := r.Tokens.Offset(node.End())
	find := func(from token.Pos, closer string) {
		start := r.Tokens.Offset(from) + len(closer)
		if i := bytes.Index(r.Src[start:], []byte(closer)); i >= 0 {
			end = max(end, start+i+len(closer))
		}
	}
	ast.Inspect(node, func(n ast.Node) bool {
		if lit, ok := n.(*ast.BasicLit); ok && lit.Value[0] == '`' {
			find(lit.Pos(), "`")
		}
		if c, ok := n.(*ast.Comment); ok && n == node {
			if c.Text[1] == '*' {
				find(c.Pos(), "*/")
			} else if rest := bytes.IndexByte(r.Src[end:], '\n'); rest >= 0 {
				end += rest
			}
		}
		return n != nil && n.End() == node.End()
	})
	return end
}

// takeComments records the comments that gengo could attach to a declaration or its parts, and
// returns those inside it.
func (r *reducer) takeComments(decl ast.Decl) (inside []*ast.CommentGroup) {
	for ; r.nextComment < len(r.Syntax.Comments); r.nextComment++ {
		group := r.Syntax.Comments[r.nextComment]
		if group.Pos() >= decl.End() {
			break
		}
		// Like upstream, go by the parser's idea of the end.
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
