package upstream

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
)

// Schema is what a Function says, as far as that shows without compiling it.
type Schema struct {
	// Type is empty for a reference, and for a schema that admits anything.
	Type, Format string
	IsRef        bool
	// Default is a JSON value, or the types.Name of a constant. It is nil if there is none.
	Default    any
	Enum       []any
	Required   []string
	Properties map[string]*Schema
	// Elem is the schema of a list's items or a map's values.
	Elem *Schema
	// Extensions holds the x-kubernetes- keys. A single value is a list of one.
	Extensions map[string][]any
	// Bounds holds Minimum, MaxLength and the like, by their Go names. ExclusiveMinimum and the like are 1.
	Bounds  map[string]float64
	Pattern string
}

const namePrefix = "name_"

// Schema reads the function's code. For a type with a schema of its own, the result is empty.
func (f *Function) Schema() (*Schema, error) {
	pieces := strings.Split(f.Text, model.Mark)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = namePrefix + pieces[i]
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+strings.Join(pieces, ""), parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		if result, ok := node.(*ast.ReturnStmt); ok && len(result.Results) == 1 {
			definition, _ := f.value(result.Results[0]).(map[string]any)
			return newSchema(definition["Schema"]), nil
		}
	}
	return &Schema{}, nil
}

// value turns a Go literal into maps, lists and JSON's scalars. What it doesn't know is nil.
func (f *Function) value(expr ast.Expr) any {
	switch e := expr.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil {
			return text
		}
		number, _ := strconv.ParseFloat(e.Value, 64) // the parser has checked it
		return number
	case *ast.Ident:
		if n, err := strconv.Atoi(strings.TrimPrefix(e.Name, namePrefix)); err == nil && n < len(f.Names) {
			return f.Names[n].Name
		}
		return map[string]any{"true": true, "false": false}[e.Name]
	case *ast.UnaryExpr:
		operand := f.value(e.X)
		if number, ok := operand.(float64); ok && e.Op == token.SUB {
			return -number
		}
		return operand
	case *ast.CallExpr: // ptr.To[int64](1)
		if _, generic := e.Fun.(*ast.IndexExpr); generic && len(e.Args) == 1 {
			return f.value(e.Args[0])
		}
	case *ast.CompositeLit:
		list, object := []any{}, map[string]any{}
		for _, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); !ok {
				list = append(list, f.value(element))
			} else if field, ok := pair.Key.(*ast.Ident); ok {
				object[field.Name] = f.value(pair.Value)
			} else if key, ok := f.value(pair.Key).(string); ok {
				object[key] = f.value(pair.Value)
			}
		}
		if _, isList := e.Type.(*ast.ArrayType); isList {
			return list
		}
		return object
	}
	return nil
}

// at follows a path of field names through nested literals.
func at(value any, path ...string) any {
	for _, name := range path {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	return value
}

func newSchema(literal any) *Schema {
	s := &Schema{Properties: map[string]*Schema{}, Extensions: map[string][]any{}, Bounds: map[string]float64{}}
	extensions, _ := at(literal, "VendorExtensible", "Extensions").(map[string]any)
	for key, value := range extensions {
		if s.Extensions[key], _ = value.([]any); s.Extensions[key] == nil {
			s.Extensions[key] = []any{value}
		}
	}
	props, _ := at(literal, "SchemaProps").(map[string]any)
	for key, value := range props {
		list, _ := value.([]any)
		switch key {
		case "Type":
			if len(list) == 1 {
				s.Type, _ = list[0].(string)
			}
		case "Ref":
			s.IsRef = true
		case "Format":
			s.Format, _ = value.(string)
		case "Pattern":
			s.Pattern, _ = value.(string)
		case "Default":
			s.Default = value
		case "Enum":
			s.Enum = list
		case "Required":
			for _, name := range list {
				text, _ := name.(string)
				s.Required = append(s.Required, text)
			}
		case "Properties":
			properties, _ := value.(map[string]any)
			for name, property := range properties {
				s.Properties[name] = newSchema(property)
			}
		case "Items", "AdditionalProperties":
			s.Elem = newSchema(at(value, "Schema"))
		default:
			if number, ok := value.(float64); ok {
				s.Bounds[key] = number
			} else if value == true {
				s.Bounds[key] = 1
			}
		}
	}
	return s
}

// DefaultConstants returns the constants that a schema's default, and those of its elements, name.
func (s *Schema) DefaultConstants() (names []types.Name) {
	for ; s != nil; s = s.Elem {
		if name, ok := s.Default.(types.Name); ok {
			names = append(names, name)
		}
	}
	return names
}
