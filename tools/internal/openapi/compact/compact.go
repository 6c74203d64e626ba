// Package compact rewrites a definitions file into one that returns the same values, and compiles
// several times as fast.
//
// The compiler's time goes into thousands of literals that differ only in their strings. Here each
// distinct shape of literal is one function, which takes its strings from a constant. Code of any other
// shape stays as it is.
package compact

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

//go:embed reader.tmpl
var readerSource string

// reader names the parameter from which each shape's function reads its strings. The name is long so that it
// hides no import or type of the package.
const reader = "openapiCompactData"

// A table numbers distinct pieces of code.
type table struct {
	Code    []string
	numbers map[string]int
}

func (t *table) number(code string) int {
	n, ok := t.numbers[code]
	if !ok {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		n, t.Code = len(t.Code), append(t.Code, code)
		t.numbers[code] = n
	}
	return n
}

// A rewriter's exported fields are for reader.tmpl.
type rewriter struct {
	src  []byte
	file *token.File

	// The types as the file spells them, since import aliases vary.
	Callback, Definition, Schema   string
	Definitions, Properties, Names table
}

// File rewrites what emit.Definitions returned. Every function keeps its name and signature.
func File(src []byte) ([]byte, error) {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "definitions", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, spec := range parsed.Imports {
		// An import called make, say, would hide a builtin that reader.tmpl uses.
		if spec.Name != nil && types.Universe.Lookup(spec.Name.Name) != nil {
			return src, nil
		}
	}
	r := &rewriter{src: src, file: files.File(parsed.Pos())}
	var out bytes.Buffer
	done := parsed.FileStart
	for _, decl := range parsed.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		callback, result := r.takeApart(f)
		switch {
		case f.Name.Name == "GetOpenAPIDefinitions":
			index, ok := result.(*ast.CompositeLit)
			if !ok || !r.isIndex(index) {
				return src, nil
			}
			out.Write(r.between(done, f.Body.Pos()))
			r.writeIndex(&out, callback, index)
		case result != nil && callback == r.Callback && r.text(f.Type.Results.List[0].Type) == r.Definition:
			out.Write(r.between(done, f.Body.Pos()))
			shape, data := r.split(result)
			fmt.Fprintf(&out, "{\n\treturn openapiCompactDefinition%d(ref, %q)\n}", r.Definitions.number(shape), data)
		default:
			continue
		}
		done = f.End()
	}
	if r.Callback == "" {
		return src, nil
	}
	out.Write(r.between(done, parsed.FileEnd))
	err = template.Must(template.New("").Parse(readerSource)).Execute(&out, r)
	return out.Bytes(), err
}

// takeApart returns the parts of func(ref callback) T { return result }, or nil for any other function.
func (r *rewriter) takeApart(f *ast.FuncDecl) (callback string, result ast.Expr) {
	if f.Recv != nil || f.Type.TypeParams != nil || f.Type.Params.NumFields() != 1 || f.Type.Results.NumFields() != 1 || f.Body == nil || len(f.Body.List) != 1 {
		return "", nil
	}
	param := f.Type.Params.List[0]
	returns, ok := f.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(returns.Results) != 1 || param.Names == nil || param.Names[0].Name != "ref" || f.Type.Results.List[0].Names != nil {
		return "", nil
	}
	return r.text(param.Type), returns.Results[0]
}

// isIndex reports whether a literal is a map from names to the results of calls.
func (r *rewriter) isIndex(index *ast.CompositeLit) bool {
	return r.isMap(index, func(value ast.Expr) bool { _, ok := value.(*ast.CallExpr); return ok })
}

func (r *rewriter) isMap(list *ast.CompositeLit, isValue func(ast.Expr) bool) bool {
	m, ok := list.Type.(*ast.MapType)
	return ok && r.text(m.Key) == "string" && !slices.ContainsFunc(list.Elts, func(element ast.Expr) bool {
		pair, ok := element.(*ast.KeyValueExpr)
		return !ok || !isText(pair.Key) || !isValue(pair.Value)
	})
}

// writeIndex writes the body of GetOpenAPIDefinitions. It keeps the order, since the last entry wins
// where two types have one model name.
func (r *rewriter) writeIndex(out *bytes.Buffer, callback string, index *ast.CompositeLit) {
	r.Callback, r.Definition = callback, r.text(index.Type.(*ast.MapType).Value)
	fmt.Fprintf(out, "{\n\treturn openapiCompactIndex(ref, []func(%s) %s{\n", r.Callback, r.Definition)
	var keys []byte
	for _, element := range index.Elts {
		pair := element.(*ast.KeyValueExpr)
		keys = r.appendText(keys, pair.Key)
		if function, ok := pair.Value.(*ast.CallExpr).Fun.(*ast.Ident); ok && r.text(pair.Value) == function.Name+"(ref)" {
			fmt.Fprintf(out, "\t\t%s,\n", function.Name)
		} else {
			fmt.Fprintf(out, "\t\tfunc(ref %s) %s { return %s },\n", r.Callback, r.Definition, r.text(pair.Value))
		}
	}
	fmt.Fprintf(out, "\t}, %q)\n}", keys)
}

func (r *rewriter) between(from, to token.Pos) []byte {
	return r.src[r.file.Offset(from):r.file.Offset(to)]
}

func (r *rewriter) text(n ast.Node) string { return string(r.between(n.Pos(), n.End())) }

// textFields holds the fields that take any string. Another might have a named type, which a
// constant converts to and the result of a call doesn't.
var textFields = []string{"Description", "Format", "Pattern", "Default"}

// split returns an expression's code with calls in place of its strings, and the data that those
// calls read. The data is read in sequence, which works because Go evaluates the calls in their written order.
func (r *rewriter) split(root ast.Expr) (shape string, data []byte) {
	var code strings.Builder
	done := root.Pos()
	replace := func(n ast.Node, call string) {
		code.Write(r.between(done, n.Pos()))
		code.WriteString(reader + "." + call)
		done = n.End()
	}
	var visit func(expr ast.Expr, takesText bool)
	visit = func(expr ast.Expr, takesText bool) {
		if takesText && isText(expr) {
			replace(expr, "text()")
			data = r.appendText(data, expr)
			return
		}
		switch e := expr.(type) {
		case *ast.UnaryExpr:
			visit(e.X, false)
		case *ast.CallExpr:
			for _, arg := range e.Args {
				visit(arg, r.text(e.Fun) == "ref")
			}
		case *ast.CompositeLit:
			switch {
			case r.isStrings(e):
				replace(e, "texts()")
				data = appendNumber(data, len(e.Elts), ',')
				for _, element := range e.Elts {
					data = r.appendText(data, element)
				}
			case r.isProperties(e):
				replace(e, "properties(ref)")
				data = r.appendProperties(data, e)
			default:
				holdsAny := e.Type != nil && slices.Contains([]string{"[]interface{}", "map[string]interface{}", "spec.Extensions"}, r.text(e.Type))
				for _, element := range e.Elts {
					// Keys stay constants, so that the compiler still refuses one that is repeated.
					if pair, ok := element.(*ast.KeyValueExpr); ok {
						visit(pair.Value, holdsAny || slices.Contains(textFields, r.text(pair.Key)))
					} else {
						visit(element, holdsAny)
					}
				}
			}
		}
	}
	visit(root, false)
	code.Write(r.between(done, root.End()))
	return code.String(), data
}

func appendNumber(data []byte, n int, end byte) []byte {
	return append(strconv.AppendInt(data, int64(n), 10), end)
}

// appendText writes "5:hello" for a string, and "7," for the model name with that number.
func (r *rewriter) appendText(data []byte, n ast.Node) []byte {
	if literal, ok := n.(*ast.BasicLit); ok {
		value, _ := strconv.Unquote(literal.Value) // the parser has accepted it
		return append(appendNumber(data, len(value), ':'), value...)
	}
	return appendNumber(data, r.Names.number(r.text(n)), ',')
}

func (r *rewriter) appendProperties(data []byte, properties *ast.CompositeLit) []byte {
	r.Schema = r.text(properties.Type.(*ast.MapType).Value)
	data = appendNumber(data, len(properties.Elts), ',')
	for _, element := range properties.Elts {
		pair := element.(*ast.KeyValueExpr)
		shape, inner := r.split(pair.Value)
		data = append(appendNumber(r.appendText(data, pair.Key), r.Properties.number(shape), ','), inner...)
	}
	return data
}

// isText reports whether a node is a string literal, or a call that gives a model name.
func isText(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BasicLit:
		return n.Kind == token.STRING
	case *ast.CallExpr:
		method, ok := n.Fun.(*ast.SelectorExpr)
		return ok && method.Sel.Name == "OpenAPIModelName" && n.Args == nil
	}
	return false
}

func (r *rewriter) isStrings(list *ast.CompositeLit) bool {
	for _, element := range list.Elts {
		if !isText(element) {
			return false
		}
	}
	return list.Type != nil && r.text(list.Type) == "[]string"
}

// isProperties reports whether a literal is a map of schemas. If the file has two names for their
// package, the maps under the second stay as they are, so that its import is still used.
func (r *rewriter) isProperties(list *ast.CompositeLit) bool {
	if !r.isMap(list, func(value ast.Expr) bool { literal, ok := value.(*ast.CompositeLit); return ok && literal.Type == nil }) {
		return false
	}
	schema := r.text(list.Type.(*ast.MapType).Value)
	return strings.HasSuffix(schema, ".Schema") && (r.Schema == "" || r.Schema == schema)
}
