package summary

import (
	"bytes"
	"go/ast"
	"go/token"
	gotypes "go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// IsSchemaMethod reports whether upstream's generator looks for a method of this name.
func IsSchemaMethod(name string) bool {
	return strings.HasPrefix(name, "OpenAPI") || name == "UnmarshalJSON"
}

// A reducer copies the declarations that matter out of one file.
type reducer struct {
	src    []byte
	source *token.File
	syntax *ast.File

	file        File
	errors      finding.List
	nextComment int
}

// An edit replaces a stretch of a declaration, keeping its line breaks.
type edit struct {
	from, to int
	text     string
}

func (r *reducer) line(pos token.Pos) int { return r.source.PositionFor(pos, false).Line }

func (r *reducer) reduce() File {
	r.file.Path = r.source.Name()
	for _, decl := range r.syntax.Decls {
		switch d := decl.(type) {
		case *ast.GenDecl:
			if d.Tok == token.TYPE || d.Tok == token.CONST {
				r.keep(d)
			}
		case *ast.FuncDecl:
			if d.Recv != nil && IsSchemaMethod(d.Name.Name) {
				r.keep(&ast.FuncDecl{Recv: d.Recv, Name: d.Name, Type: d.Type})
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
	return r.file
}

func (r *reducer) keep(decl ast.Decl) {
	kept := Decl{Line: r.line(decl.Pos())}
	kept.Names, kept.Const = declared(decl)
	edits := slices.Concat(r.inspect(decl, &kept), r.takeComments(decl))
	slices.SortStableFunc(edits, func(a, b edit) int { return a.from - b.from })

	var src strings.Builder
	at := r.source.Offset(decl.Pos())
	for _, e := range edits {
		if e.from >= at {
			src.Write(r.src[at:e.from])
			src.WriteString(strings.Repeat("\n", bytes.Count(r.src[e.from:e.to], []byte("\n"))) + e.text)
			at = e.to
		}
	}
	src.Write(r.src[at:max(at, r.end(decl))])
	kept.Source = src.String()
	slices.Sort(kept.Uses)
	kept.Uses = slices.Compact(kept.Uses)
	r.file.Decls = append(r.file.Decls, kept)
}

func declared(decl ast.Decl) (names []string, isConst bool) {
	if method, ok := decl.(*ast.FuncDecl); ok {
		for _, receiver := range method.Recv.List {
			for node := range ast.Preorder(receiver.Type) {
				if id, ok := node.(*ast.Ident); ok {
					return []string{id.Name}, false
				}
			}
		}
		return nil, false
	}
	for _, spec := range decl.(*ast.GenDecl).Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, s.Name.Name)
			if target, ok := s.Type.(*ast.Ident); ok && s.Assign.IsValid() && gotypes.Universe.Lookup(target.Name) == nil {
				names = append(names, target.Name)
			}
		case *ast.ValueSpec:
			for _, id := range s.Names {
				names, isConst = append(names, id.Name), true
			}
		}
	}
	return names, isConst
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

// inspect notes the names that a declaration uses, and enforces the nesting limit.
func (r *reducer) inspect(decl ast.Decl, kept *Decl) (edits []edit) {
	var depths []int
	var fieldNames []*ast.Ident
	ast.Inspect(decl, func(node ast.Node) bool {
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
				kept.Uses = append(kept.Uses, n.Name)
			}
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				kept.Uses = append(kept.Uses, id.Name+"."+n.Sel.Name)
				return false
			}
		case *ast.ArrayType:
			depth++
			// No schema has an array's length, which may be len of a variable that is dropped.
			if _, literal := n.Len.(*ast.BasicLit); n.Len != nil && !literal {
				edits = append(edits, edit{r.source.Offset(n.Len.Pos()), r.end(n.Len), "1"})
			}
		case *ast.StructType, *ast.MapType, *ast.StarExpr, *ast.ChanType, *ast.FuncType, *ast.InterfaceType, *ast.IndexExpr, *ast.IndexListExpr:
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
	return edits
}

// takeComments records the comments that upstream could attach to a declaration or its parts, and
// returns the edits that remove those inside it.
func (r *reducer) takeComments(decl ast.Decl) (edits []edit) {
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
		r.file.Comments = append(r.file.Comments, Comment{start, end, tags.Lines(group), len(bytes.TrimSpace(before)) > 0})
		if group.Pos() > decl.Pos() {
			edits = append(edits, edit{r.source.Offset(group.Pos()), r.end(group.List[len(group.List)-1]), " "})
		}
	}
	return edits
}
