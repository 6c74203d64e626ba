// Package typed type-checks a generator's Go file together with the packages that its job had.
package typed

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// An Output is a generated file in its package. Type errors are ignored, since stubs leave much out.
type Output struct {
	Syntax  *ast.File
	Package *types.Package
	// Info describes the package's own files, and the generated one.
	Info *types.Info

	fset     *token.FileSet
	staged   map[string]stage.Package
	origins  map[string]stage.Origin
	packages map[string]*types.Package
	files    map[*token.File]*ast.File
	markers  map[*token.File]*fileMarkers
}

// Staged returns a job's packages without any generated file. Each is checked when it is imported.
func Staged(plan *job.Plan) *Output {
	o := &Output{
		Info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		fset: token.NewFileSet(), staged: map[string]stage.Package{}, origins: map[string]stage.Origin{},
		packages: map[string]*types.Package{"unsafe": types.Unsafe}, files: map[*token.File]*ast.File{}, markers: map[*token.File]*fileMarkers{},
	}
	for _, p := range plan.Job.Packages {
		o.staged[p.Path] = p
	}
	for _, origin := range plan.Origins.Files {
		o.origins[path.Join(origin.Package, origin.Name)] = origin
	}
	return o
}

// Load type-checks the text that a job's tool wrote for its first input.
func Load(plan *job.Plan, text string) (o *Output, err error) {
	o = Staged(plan)
	if o.Syntax, err = parser.ParseFile(o.fset, plan.Job.Tool+"'s output", text, parser.ParseComments|parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	// The generated file comes second, since it may import a package that imports this one.
	checker := o.check(plan.Inputs[0], o.Info)
	_ = checker.Files([]*ast.File{o.Syntax})
	o.Package = o.packages[plan.Inputs[0]]
	return o, nil
}

func (o *Output) check(importPath string, info *types.Info) *types.Checker {
	var files []*ast.File
	for _, f := range o.staged[importPath].Files {
		syntax, _ := parser.ParseFile(o.fset, path.Join(importPath, f.Name), f.Text, parser.ParseComments|parser.SkipObjectResolution) // a stub parses
		o.files[o.fset.File(syntax.FileStart)] = syntax
		if info == nil {
			syntax = withoutMethods(syntax)
		}
		files = append(files, syntax)
	}
	o.packages[importPath] = types.NewPackage(importPath, o.staged[importPath].Name)
	checker := types.NewChecker(&types.Config{Importer: o, Error: func(error) {}, IgnoreFuncBodies: info == nil}, o.fset, o.packages[importPath], info)
	_ = checker.Files(files)
	return checker
}

// withoutMethods returns a copy of a file. No check reads another package's methods, and they are most of its declarations.
func withoutMethods(file *ast.File) *ast.File {
	without := *file
	without.Decls = slices.DeleteFunc(slices.Clone(file.Decls), func(decl ast.Decl) bool {
		f, isFunction := decl.(*ast.FuncDecl)
		return isFunction && f.Recv != nil
	})
	return &without
}

// Import returns one of the job's packages.
func (o *Output) Import(importPath string) (*types.Package, error) {
	if o.packages[importPath] == nil {
		if _, staged := o.staged[importPath]; !staged {
			return nil, errors.New(standin.NotStaged)
		}
		o.check(importPath, nil)
	}
	return o.packages[importPath], nil
}

// Position returns the real place of something in a staged file.
func (o *Output) Position(pos token.Pos) finding.Position {
	at := o.fset.PositionFor(pos, false)
	return o.origins[at.Filename].Position(at.Line)
}

// IsFirstParty reports whether the user can edit a declaration.
func (o *Output) IsFirstParty(object types.Object) bool {
	return o.origins[o.fset.PositionFor(object.Pos(), false).Filename].FirstParty
}

// Functions returns the functions of the generated file.
func (o *Output) Functions() (functions []*ast.FuncDecl) {
	for _, decl := range o.Syntax.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			functions = append(functions, f)
		}
	}
	return functions
}

// Parameter returns the type that a generated function's parameter points to, or nil.
func (o *Output) Parameter(f *ast.FuncDecl, index int) *types.Named {
	if index >= len(f.Type.Params.List) {
		return nil
	}
	pointer, ok := o.Info.TypeOf(f.Type.Params.List[index].Type).(*types.Pointer)
	if !ok {
		return nil
	}
	named, _ := types.Unalias(pointer.Elem()).(*types.Named)
	return named
}

// Fields returns the fields of a struct, and nil for any other type.
func Fields(t types.Type) []*types.Var {
	if body, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(body.Fields())
	}
	return nil
}

// Encoded returns the fields of a struct that controller-gen follows.
func Encoded(t types.Type) (fields []*types.Var) {
	body, _ := t.Underlying().(*types.Struct)
	for i := 0; body != nil && i < body.NumFields(); i++ {
		if tag, isTagged := reflect.StructTag(body.Tag(i)).Lookup("json"); isTagged && tag != "-" {
			fields = append(fields, body.Field(i))
		}
	}
	return fields
}

// HasMethod reports whether a type has a method of this name. It reads the syntax, since Import leaves methods out.
func (o *Output) HasMethod(object *types.TypeName, name string) bool {
	for _, syntax := range o.syntaxOf(object.Pkg().Path()) {
		for _, decl := range syntax.Decls {
			if f, isFunction := decl.(*ast.FuncDecl); isFunction && f.Recv != nil && f.Name.Name == name && strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") == object.Name() {
				return true
			}
		}
	}
	return false
}

// IsStruct reports whether a type is written as a struct, and not as the name of another.
func (o *Output) IsStruct(object *types.TypeName) bool {
	for _, syntax := range o.syntaxOf(object.Pkg().Path()) {
		for _, decl := range syntax.Decls {
			if group, isGroup := decl.(*ast.GenDecl); isGroup && group.Pos() <= object.Pos() && object.Pos() < group.End() {
				i := slices.IndexFunc(group.Specs, func(spec ast.Spec) bool { return spec.Pos() == object.Pos() })
				_, isStruct := group.Specs[i].(*ast.TypeSpec).Type.(*ast.StructType)
				return isStruct
			}
		}
	}
	return false
}

// syntaxOf returns the files of a package that has been imported.
func (o *Output) syntaxOf(importPath string) iter.Seq2[*token.File, *ast.File] {
	return func(yield func(*token.File, *ast.File) bool) {
		o.fset.Iterate(func(file *token.File) bool {
			return o.origins[file.Name()].Package != importPath || yield(file, o.files[file])
		})
	}
}

// FieldAt returns the field that a generated function works on at a position, or nil. It is a field of the parameter in or out.
func (o *Output) FieldAt(f *ast.FuncDecl, pos token.Pos) *types.Var {
	i := slices.IndexFunc(f.Body.List, func(s ast.Stmt) bool { return s.Pos() <= pos && pos < s.End() })
	if i < 0 {
		return nil
	}
	for _, parameter := range []string{"in", "out"} {
		for node := range ast.Preorder(f.Body.List[i]) {
			if selector, ok := node.(*ast.SelectorExpr); ok && types.ExprString(selector.X) == parameter {
				field, _ := o.Info.Uses[selector.Sel].(*types.Var)
				return field
			}
		}
	}
	return nil
}

// Subject returns the place and name of one of a type's fields, or of the type if field is nil.
func (o *Output) Subject(owner *types.Named, field *types.Var) (finding.Position, string) {
	if field == nil {
		return o.Position(owner.Obj().Pos()), o.Spell(owner)
	}
	return o.Position(field.Pos()), o.Spell(owner) + "." + field.Name()
}

// Spell returns a type as the generated file writes it.
func (o *Output) Spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		for _, spec := range o.Syntax.Imports {
			if name := o.Info.PkgNameOf(spec); name != nil && name.Imported() == p {
				return name.Name()
			}
		}
		if p == o.Package {
			return ""
		}
		return p.Name()
	})
}

// Guarded returns the problem of each guard whose function the file calls, at the field that it is called for.
func (o *Output) Guarded(guards []job.Guard) (problems finding.List) {
	for _, f := range o.Functions() {
		for node := range ast.Preorder(f.Body) {
			id, _ := node.(*ast.Ident)
			called, isFunction := o.Info.Uses[id].(*types.Func)
			if !isFunction || called.Pkg() == nil || o.Parameter(f, 0) == nil {
				continue
			}
			for _, g := range guards {
				if g.Function == (stage.Name{Package: called.Pkg().Path(), Name: called.Name()}) {
					at, subject := o.Subject(o.Parameter(f, 0), o.FieldAt(f, id.Pos()))
					problems = append(problems, finding.New(at, g.Remedy, "%s needs %s, %s", subject, g.Function, g.Problem))
				}
			}
		}
	}
	return problems
}
