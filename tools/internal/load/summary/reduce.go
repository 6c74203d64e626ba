package summary

import (
	"bytes"
	"go/ast"
	"go/token"
	gotypes "go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A reducer copies the declarations that matter out of one file.
type reducer struct {
	src    []byte
	source *token.File
	syntax *ast.File

	part
	nextComment int
	// signatures holds the name of the Decl for each signature's text.
	signatures map[string]string
}

func (r *reducer) line(pos token.Pos) int { return r.source.PositionFor(pos, false).Line }

func (r *reducer) text(from token.Pos, to ast.Node) []byte {
	return r.src[r.source.Offset(from):r.end(to)]
}

func (r *reducer) reduce() {
	r.name, r.nameLine, r.file.Path = r.syntax.Name.Name, r.line(r.syntax.Package), r.source.Name()
	for _, decl := range r.syntax.Decls {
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
	for _, spec := range r.syntax.Imports {
		imp := Import{}
		imp.Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil {
			imp.Name = spec.Name.Name
		}
		r.file.Imports = append(r.file.Imports, imp)
	}
}

// keep copies a type or constant declaration, with line breaks in place of its comments.
func (r *reducer) keep(decl *ast.GenDecl) {
	kept := Decl{Line: r.line(decl.Pos()), Uses: r.uses(decl)}
	kept.Kind, kept.Names = declared(decl)
	var src strings.Builder
	at := r.source.Offset(decl.Pos())
	for _, group := range r.takeComments(decl) {
		from, to := r.source.Offset(group.Pos()), r.end(group.List[len(group.List)-1])
		src.Write(r.src[at:from])
		src.WriteString(strings.Repeat("\n", bytes.Count(r.src[from:to], []byte("\n"))) + " ")
		at = to
	}
	src.Write(r.src[at:max(at, r.end(decl))])
	kept.Source = src.String()
	r.file.Decls = append(r.file.Decls, kept)
}

func declared(decl *ast.GenDecl) (kind Kind, names []string) {
	for _, spec := range decl.Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, s.Name.Name)
			if !s.Assign.IsValid() {
				continue
			}
			kind = Aliases
			if target, _, _ := receiver(s.Type); target != "" && gotypes.Universe.Lookup(target) == nil {
				names = append(names, target)
			}
		case *ast.ValueSpec:
			for _, id := range s.Names {
				kind, names = Constants, append(names, id.Name)
			}
		}
	}
	return kind, names
}

// end returns the offset after a node. The parser drops carriage returns from raw strings and
// comments, and so may place their end too early.
func (r *reducer) end(node ast.Node) int {
	end := r.source.Offset(node.End())
	find := func(from token.Pos, closer string) {
		start := r.source.Offset(from) + len(closer)
		if i := bytes.Index(r.src[start:], []byte(closer)); i >= 0 {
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
			} else if rest := bytes.IndexByte(r.src[end:], '\n'); rest >= 0 {
				end += rest
			}
		}
		return n != nil && n.End() == node.End()
	})
	return end
}

// uses returns the names that a node refers to, and enforces the nesting limit.
func (r *reducer) uses(root ast.Node) (names []string) {
	var depths []int
	var fieldNames []*ast.Ident
	ast.Inspect(root, func(node ast.Node) bool {
		if node == nil {
			depths = depths[:len(depths)-1]
			return true
		}
		depth := 0
		if len(depths) > 0 {
			depth = depths[len(depths)-1]
		}
		switch n := node.(type) {
		case *ast.Field:
			fieldNames = n.Names
		case *ast.Ident:
			if len(fieldNames) > 0 && fieldNames[0] == n {
				fieldNames = fieldNames[1:]
			} else {
				names = append(names, n.Name)
			}
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				names = append(names, id.Name+"."+n.Sel.Name)
				return false
			}
		case *ast.ArrayType, *ast.StructType, *ast.MapType, *ast.StarExpr, *ast.ChanType, *ast.FuncType, *ast.InterfaceType, *ast.IndexExpr, *ast.IndexListExpr:
			depth++
		}
		if depth > MaxNesting {
			r.errors = append(r.errors, finding.New(finding.Position{File: r.file.Path, Line: r.line(node.Pos())},
				"give an inner part a name of its own", "a type nests more than %d levels deep, which is the limit", MaxNesting))
			return false
		}
		depths = append(depths, depth)
		return true
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// takeComments records the comments that gengo could attach to a declaration or its parts, and
// returns those inside it.
func (r *reducer) takeComments(decl ast.Decl) (inside []*ast.CommentGroup) {
	for ; r.nextComment < len(r.syntax.Comments); r.nextComment++ {
		group := r.syntax.Comments[r.nextComment]
		if group.Pos() >= decl.End() {
			break
		}
		// Like upstream, go by the parser's idea of the end.
		end := r.line(group.End())
		if end < r.line(decl.Pos())-1 {
			continue
		}
		start := r.line(group.Pos())
		before := r.src[r.source.Offset(r.source.LineStart(start)):r.source.Offset(group.Pos())]
		r.file.Comments = append(r.file.Comments, Comment{start, end, marker.Lines(group), len(bytes.TrimSpace(before)) > 0})
		if group.Pos() > decl.Pos() {
			inside = append(inside, group)
		}
	}
	return inside
}
