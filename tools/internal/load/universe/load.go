package universe

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	gotypes "go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// A Source returns a package's summary, or nil if it has no such package. It is called at most once
// per package, and concurrently.
type Source func(importPath string) (*summary.Package, error)

// A loader type-checks the inputs and the declarations that they reach, and no others.
type loader struct {
	source Source
	// allConstants keeps every constant of a package that is reached, since any may be of an enum.
	allConstants bool

	summaries map[string]*summary.Package
	packages  map[string]*pkg
	graph     *reach.Graph
	fset      *token.FileSet
	files     map[*token.File]*file
	// typeErrors holds the first type error of each line. One is shown only if a schema needs what failed.
	typeErrors map[finding.Position]string
	// err is the first error that source returned.
	err error
}

func (l *loader) load(inputs []string) error {
	if l.read(inputs); l.err != nil {
		return l.err
	}
	l.graph = reach.New(l)
	for _, path := range inputs {
		if l.summaries[path] == nil {
			return fmt.Errorf("package %s was not found", path)
		}
		l.Open(path).Needed = true
		l.reachEvery(l.packages[path], summary.Types, summary.Aliases, summary.Constants)
	}
	if l.follow(); l.err != nil {
		return l.err
	}

	var errs finding.List
	var files []*file
	for _, path := range slices.Sorted(maps.Keys(l.packages)) {
		p := l.packages[path]
		if files = append(files, p.files...); p.index.Needed {
			errs = append(errs, p.Errors...)
		}
	}
	if errs != nil {
		return errs
	}
	if _, err := parallel.Map(files, l.parse); err != nil {
		return err
	}
	for _, f := range files {
		if f.syntax != nil {
			l.files[l.fset.File(f.syntax.Package)] = f
		}
	}
	if err := l.checkLimits(files); err != nil {
		return err
	}
	for _, input := range inputs {
		if _, err := l.Import(input); err != nil {
			return err
		}
	}
	return nil
}

// parse gives a file the syntax of its reached declarations, and of the imports that they use.
func (l *loader) parse(f *file) (_ *file, err error) {
	var decls []summary.Decl
	for i, d := range f.Decls {
		if f.index.Needs[i] != reach.Nothing {
			decls = append(decls, d)
		}
	}
	if decls == nil {
		return f, nil
	}
	if f.syntax, err = parser.ParseFile(l.fset, f.Path, summary.Source(f.pkg.Name, decls), parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	imports := &ast.GenDecl{Tok: token.IMPORT, TokPos: f.syntax.Package}
	for _, imp := range f.index.Used {
		imports.Specs = append(imports.Specs, &ast.ImportSpec{
			Name: &ast.Ident{NamePos: imports.TokPos, Name: imp.Qualifier},
			Path: &ast.BasicLit{ValuePos: imports.TokPos, Kind: token.STRING, Value: strconv.Quote(imp.Path)},
		})
	}
	f.syntax.Decls = slices.Insert(f.syntax.Decls, 0, ast.Decl(imports))
	return f, nil
}

// Import type-checks a parsed package. As in upstream, type errors alone stop nothing.
func (l *loader) Import(importPath string) (*gotypes.Package, error) {
	p := l.packages[importPath]
	if p.types != nil {
		if !p.checked {
			return nil, finding.Finding{Message: "import cycle through " + importPath, Remedy: "remove one of the imports"}
		}
		return p.types, nil
	}
	p.types = gotypes.NewPackage(importPath, p.Name)
	var syntax []*ast.File
	for _, f := range p.files {
		if f.syntax != nil {
			// Nothing reads the syntax after this, and it is a fifth of the memory.
			syntax, f.syntax = append(syntax, f.syntax), nil
		}
		for _, imp := range f.index.Used {
			if _, err := l.Import(imp.Path); err != nil {
				return nil, err
			}
		}
	}
	if importPath == "unsafe" {
		p.types, p.checked = gotypes.Unsafe, true
		return p.types, nil
	}
	config := gotypes.Config{Importer: l, IgnoreFuncBodies: true, Error: func(err error) {
		e := err.(gotypes.Error) //nolint:errorlint // The checker passes nothing else.
		if at := l.place(e.Pos).Position; l.typeErrors[at] == "" && !e.Soft {
			l.typeErrors[at], _, _ = strings.Cut(e.Msg, "\n")
		}
	}}
	_ = gotypes.NewChecker(&config, l.fset, p.types, nil).Files(syntax)
	p.checked = true
	return p.types, nil
}
