package universe

import (
	"go/ast"
	"go/token"
	gotypes "go/types"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A few dozen declarations that each use the one before twice describe something too large to
// type-check. These limits refuse them before go/types sees them.
const (
	// Types that hold each other by value. go/types takes cubic time in their depth, and visits each
	// as often as it occurs.
	maxHeldDepth = 500
	maxHeldTypes = 1_000_000
	// The parts of an alias with the aliases in it written out, as they are in gengo's names.
	maxAliasParts = 100_000
	// A string constant, in bytes. Each literal in it counts for pieceCost more.
	maxConstantSize = 64 << 20
	pieceCost       = 64
)

// A definition is a type or a constant at the top level of a parsed file.
type definition struct {
	file *file
	name *ast.Ident
	// Exactly one of these is set.
	spec  *ast.TypeSpec
	value ast.Expr
}

// A size counts a type's parts. params counts the uses of its type parameters, each of which adds an argument's size.
type size struct{ parts, params, depth int }

// plus adds n copies of another size. It stops at a bound above every limit, so nothing overflows.
func (s size) plus(n int, other size) size {
	const bound = 1 << 27
	return size{min(s.parts+n*other.parts, bound), min(s.params+n*other.params, bound), max(s.depth, other.depth)}
}

// A sizer measures definitions, each once.
type sizer struct {
	scopes        map[*reach.Package]map[string]*definition
	held, spelled map[*definition]size
	bytes         map[*definition]int
}

func (l *loader) checkLimits(files []*file) error {
	s := sizer{map[*reach.Package]map[string]*definition{}, map[*definition]size{}, map[*definition]size{}, map[*definition]int{}}
	var all []*definition
	for _, f := range files {
		if s.scopes[f.index.Package] == nil {
			s.scopes[f.index.Package] = map[string]*definition{}
		}
		for _, d := range definitions(f) {
			s.scopes[f.index.Package][d.name.Name], all = d, append(all, d)
		}
	}
	for _, d := range all {
		at := l.place(d.name.Pos()).Position
		if d.spec == nil {
			if s.constantSize(d) > maxConstantSize {
				return finding.New(at, "make it a variable", "the constant %s is over the limit of %d MiB", d.name.Name, maxConstantSize>>20)
			}
		} else if held := s.heldBy(d, 0); held.depth > maxHeldDepth || held.parts+held.params > maxHeldTypes {
			return finding.New(at, "hold an inner struct through a pointer, and embed each interface once",
				"%s contains named types more than %d levels deep or %d in all, which are the limits", d.name.Name, maxHeldDepth, maxHeldTypes)
		} else if spelled := s.spelledOut(d); spelled.parts+spelled.params > maxAliasParts {
			return finding.New(at, "remove the = from an inner alias", "the alias %s stands for a type of more than %d parts, which is the limit", d.name.Name, maxAliasParts)
		}
	}
	return nil
}

func definitions(f *file) (all []*definition) {
	if f.syntax == nil {
		return nil
	}
	for _, decl := range f.syntax.Decls {
		gen := decl.(*ast.GenDecl)
		var values []ast.Expr // a constant without a value repeats the one above
		for _, spec := range gen.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				all = append(all, &definition{file: f, name: spec.Name, spec: spec})
			case *ast.ValueSpec:
				if spec.Values != nil {
					values = spec.Values
				}
				for i, name := range spec.Names {
					if gen.Tok == token.CONST && i < len(values) {
						all = append(all, &definition{file: f, name: name, value: values[i]})
					}
				}
			}
		}
	}
	return all
}

// lookup returns what a name in a definition stands for, or nil.
func (s sizer) lookup(in *definition, expr ast.Expr) *definition {
	var name string
	var imports []reach.Import
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if d := s.scopes[in.file.index.Package][e.Name]; d != nil {
			return d
		}
		name, imports = e.Name, in.file.index.Resolved["."]
	case *ast.SelectorExpr:
		if qualifier, ok := e.X.(*ast.Ident); ok {
			name, imports = e.Sel.Name, in.file.index.Resolved[qualifier.Name]
		}
	}
	for _, imp := range imports {
		if d := s.scopes[imp.Package][name]; d != nil {
			return d
		}
	}
	return nil
}

func (d *definition) isParam(expr ast.Expr) bool {
	id, ok := expr.(*ast.Ident)
	return ok && d.spec.TypeParams != nil && slices.ContainsFunc(d.spec.TypeParams.List, func(f *ast.Field) bool {
		return slices.ContainsFunc(f.Names, func(name *ast.Ident) bool { return name.Name == id.Name })
	})
}

// instance splits G[A, B] into G and its arguments. Anything else has none.
func instance(expr ast.Expr) (generic ast.Expr, args []ast.Expr) {
	switch e := expr.(type) {
	case *ast.IndexExpr:
		return e.X, []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		return e.X, e.Indices
	}
	return expr, nil
}

// instantiate returns a generic's size if each of its parameters is as large as the largest argument.
func instantiate(generic size, args []ast.Expr, measure func(ast.Expr) size) size {
	var largest size
	for _, arg := range args {
		a := measure(arg)
		largest = size{max(largest.parts, a.parts), max(largest.params, a.params), max(largest.depth, a.depth)}
	}
	return size{parts: generic.parts, depth: generic.depth}.plus(generic.params, largest)
}

// heldBy counts the named types that a value of a type holds, itself included.
func (s sizer) heldBy(d *definition, depth int) size {
	held, known := s.held[d]
	switch {
	case known || d == nil || d.spec == nil:
		return held
	case depth > maxHeldDepth:
		return size{depth: depth}
	}
	s.held[d] = size{} // ends a cycle
	held = s.heldIn(d, d.spec.Type, false, depth+1)
	s.held[d] = size{held.parts + 1, held.params, held.depth + 1}
	return s.held[d]
}

// heldIn follows a type expression. What isn't held by value adds only depth, and only outside a struct.
func (s sizer) heldIn(d *definition, expr ast.Expr, inStruct bool, depth int) (held size) {
	inner := func(e ast.Expr) size { return s.heldIn(d, e, true, depth) }
	var element ast.Expr
	var fields []*ast.Field
	switch e := ast.Unparen(expr).(type) {
	case *ast.StructType:
		fields = e.Fields.List
	case *ast.InterfaceType:
		fields = e.Methods.List
	case *ast.BinaryExpr: // a union
		return inner(e.X).plus(1, inner(e.Y))
	case *ast.UnaryExpr:
		return inner(e.X)
	case *ast.ArrayType:
		if e.Len != nil {
			return s.heldIn(d, e.Elt, inStruct, depth)
		}
		element = e.Elt
	case *ast.MapType:
		element = e.Value
	case *ast.StarExpr:
		element = e.X
	default:
		if d.isParam(e) {
			return size{params: 1}
		}
		generic, args := instance(e)
		return instantiate(s.heldBy(s.lookup(d, generic), depth), args, inner)
	}
	for _, field := range fields {
		held = held.plus(max(1, len(field.Names)), inner(field.Type))
	}
	if element != nil && !inStruct {
		held.depth = s.heldIn(d, element, false, depth).depth
	}
	return held
}

// spelledOut counts the parts of an alias. Any other type goes by its name, and so has none.
func (s sizer) spelledOut(d *definition) size {
	spelled, known := s.spelled[d]
	if known || d == nil || d.spec == nil || !d.spec.Assign.IsValid() {
		return spelled
	}
	s.spelled[d] = size{} // ends a cycle
	s.spelled[d] = s.spelledIn(d, d.spec.Type)
	return s.spelled[d]
}

func (s sizer) spelledIn(d *definition, root ast.Expr) (total size) {
	inner := func(e ast.Expr) size { return s.spelledIn(d, e) }
	ast.Inspect(root, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			total = total.plus(max(1, len(field.Names)), inner(field.Type))
			return false
		}
		expr, ok := node.(ast.Expr)
		if !ok {
			return true
		}
		if d.isParam(expr) {
			total.params++
			return false
		}
		total.parts++
		generic, args := instance(expr)
		if alias := s.lookup(d, generic); s.spelledOut(alias) != (size{}) {
			total = total.plus(1, instantiate(s.spelledOut(alias), args, inner))
			return false
		}
		return true
	})
	return total
}

// constantSize bounds a string constant's length. That of a number is 0.
func (s sizer) constantSize(d *definition) int {
	n, known := s.bytes[d]
	if known || d == nil || d.value == nil {
		return n
	}
	s.bytes[d] = 0 // ends a cycle
	s.bytes[d] = s.stringSize(d, d.value)
	return s.bytes[d]
}

func (s sizer) stringSize(d *definition, expr ast.Expr) (n int) {
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			n = len(e.Value) + pieceCost
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			n = s.stringSize(d, e.X) + s.stringSize(d, e.Y)
		}
	case *ast.CallExpr:
		if s.isString(d, e.Fun) {
			n = pieceCost // string('a') has no string in it
		} else if name := gotypes.ExprString(e.Fun); name != "min" && name != "max" {
			return 0
		}
		for _, arg := range e.Args {
			n = max(n, s.stringSize(d, arg))
		}
	default:
		n = s.constantSize(s.lookup(d, e))
	}
	return min(n, maxConstantSize+1)
}

func (s sizer) isString(in *definition, typ ast.Expr) bool {
	for range maxHeldDepth {
		generic, _ := instance(ast.Unparen(typ))
		if in = s.lookup(in, generic); in == nil || in.spec == nil {
			break
		}
		typ = in.spec.Type
	}
	id, ok := ast.Unparen(typ).(*ast.Ident)
	return ok && id.Name == "string"
}
