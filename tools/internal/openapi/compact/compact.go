// Package compact rewrites a definitions file into one that returns the same values, and compiles
// several times as fast.
//
// The compiler's time goes into thousands of literals that differ only in their strings. Here each
// distinct shape of literal is one function, which takes its strings from a constant.
package compact

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"text/template"
)

//go:embed reader.tmpl
var readerSource string

// reader is the shapes' parameter. Its name is long so that it hides no import or type of the package.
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

// File rewrites what generate.Definitions returned. Every function keeps its name and signature.
func File(src []byte) ([]byte, error) {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "definitions", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, spec := range parsed.Imports {
		// A package called make, say, would hide what the reader needs.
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
		out.Write(r.between(done, f.Body.Pos()))
		if done = f.End(); f.Name.Name == "GetOpenAPIDefinitions" {
			r.writeIndex(&out, f)
			continue
		}
		shape, data := r.split(f.Body)
		fmt.Fprintf(&out, "{\n\treturn openapiCompactDefinition%d(ref, %q)\n}", r.Definitions.number(shape), data)
	}
	out.Write(r.between(done, parsed.FileEnd))
	err = template.Must(template.New("").Parse(readerSource)).Execute(&out, r)
	return out.Bytes(), err
}

// writeIndex writes the body of GetOpenAPIDefinitions. It keeps the order, since the last entry wins
// where two types have one model name.
func (r *rewriter) writeIndex(out *bytes.Buffer, f *ast.FuncDecl) {
	index := f.Body.List[0].(*ast.ReturnStmt).Results[0].(*ast.CompositeLit)
	r.Callback, r.Definition = r.text(f.Type.Params.List[0].Type), r.text(index.Type.(*ast.MapType).Value)
	signature := fmt.Sprintf("func(%s) %s", r.Callback, r.Definition)
	fmt.Fprintf(out, "{\n\treturn openapiCompactIndex(ref, []%s{\n", signature)
	var keys []byte
	for _, element := range index.Elts {
		pair := element.(*ast.KeyValueExpr)
		keys = r.appendText(keys, pair.Key)
		if function, ok := pair.Value.(*ast.CallExpr).Fun.(*ast.Ident); ok {
			fmt.Fprintf(out, "\t\t%s,\n", function.Name)
		} else {
			fmt.Fprintf(out, "\t\t%s { return %s },\n", signature, r.text(pair.Value))
		}
	}
	fmt.Fprintf(out, "\t}, %q)\n}", keys)
}

func (r *rewriter) between(from, to token.Pos) []byte {
	return r.src[r.file.Offset(from):r.file.Offset(to)]
}

func (r *rewriter) text(n ast.Node) string { return string(r.between(n.Pos(), n.End())) }

// split returns a node's code with calls in place of its strings, and the data that those calls read.
// Go makes the calls of an expression in their written order.
func (r *rewriter) split(root ast.Node) (shape string, data []byte) {
	var code strings.Builder
	done := root.Pos()
	replace := func(n ast.Node, call string) {
		code.Write(r.between(done, n.Pos()))
		code.WriteString(reader + "." + call)
		done = n.End()
	}
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		if pair, ok := n.(*ast.KeyValueExpr); ok {
			// Keys stay constants, so that the compiler still refuses one that is repeated.
			ast.Inspect(pair.Value, visit)
		} else if isText(n) {
			replace(n, "text()")
			data = r.appendText(data, n)
		} else if list, ok := n.(*ast.CompositeLit); ok && r.isStrings(list) {
			replace(n, "texts()")
			data = appendNumber(data, len(list.Elts), ',')
			for _, element := range list.Elts {
				data = r.appendText(data, element)
			}
		} else if ok && r.isProperties(list) {
			replace(n, "properties(ref)")
			data = r.appendProperties(data, list)
		} else {
			return true
		}
		return false
	}
	ast.Inspect(root, visit)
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
		return ok && method.Sel.Name == "OpenAPIModelName"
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
	m, ok := list.Type.(*ast.MapType)
	return ok && strings.HasSuffix(r.text(m.Value), ".Schema") && (r.Schema == "" || r.Schema == r.text(m.Value))
}
