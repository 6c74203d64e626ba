package summary

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/finding"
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
	out         bytes.Buffer
	outLine     int
	nextComment int
}

// An edit replaces a stretch of a declaration, keeping its line breaks.
type edit struct {
	from, to int
	text     string
}

func (r *reducer) line(pos token.Pos) int { return r.source.PositionFor(pos, false).Line }

func (r *reducer) reduce() File {
	r.file.Path, r.outLine = r.source.Name(), 1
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
	if r.out.Len() == 0 {
		return r.file
	}
	r.file.Source = "package " + r.syntax.Name.Name + r.out.String() + "\n"
	slices.Sort(r.file.Qualifiers)
	r.file.Qualifiers = slices.Compact(r.file.Qualifiers)
	for _, spec := range r.syntax.Imports {
		imp := Import{}
		imp.Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil {
			imp.Name = spec.Name.Name
		}
		if _, used := slices.BinarySearch(r.file.Qualifiers, imp.Name); used || imp.Name == "." || imp.Name == "" && r.file.Qualifiers != nil {
			r.file.Imports = append(r.file.Imports, imp)
		}
	}
	return r.file
}

func (r *reducer) keep(decl ast.Decl) {
	edits := slices.Concat(r.inspect(decl), r.takeComments(decl))
	slices.SortStableFunc(edits, func(a, b edit) int { return a.from - b.from })

	if breaks := r.line(decl.Pos()) - r.outLine; breaks > 0 {
		r.out.WriteString(strings.Repeat("\n", breaks))
	} else {
		r.out.WriteByte(';')
	}
	at := r.source.Offset(decl.Pos())
	for _, e := range edits {
		if e.from >= at {
			r.out.Write(r.src[at:e.from])
			r.out.WriteString(strings.Repeat("\n", bytes.Count(r.src[e.from:e.to], []byte("\n"))) + e.text)
			at = e.to
		}
	}
	end := max(at, r.end(decl))
	r.out.Write(r.src[at:end])
	r.outLine = r.line(r.source.Pos(end))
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

// inspect notes a declaration's qualifiers and enforces the nesting limit.
func (r *reducer) inspect(decl ast.Decl) (edits []edit) {
	var depths []int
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
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				r.file.Qualifiers = append(r.file.Qualifiers, id.Name)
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
