package universe

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	gotypes "go/types"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/parallel"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/summary"
)

// A Source returns a package's summary, or nil if it has no such package. It is called concurrently,
// at most once per package.
type Source func(importPath string) (*summary.Package, error)

// A loader type-checks the inputs and the packages that their declarations name, and no others.
type loader struct {
	source    Source
	summaries sync.Map // import path to func() (*summary.Package, error)
	fset      *token.FileSet
	packages  map[string]*pkg
	files     map[*token.File]*file
	// typeErrors explain a type that didn't resolve, should a schema need it.
	typeErrors map[finding.Position]string
}

type pkg struct {
	path string
	*summary.Package
	files   []*file
	imports []string
	types   *gotypes.Package
	checked bool
}

type file struct {
	*summary.File
	pkg    *pkg
	syntax *ast.File
	// missing holds the imports that the source lacks.
	missing []summary.Import
}

func (l *loader) summary(importPath string) (*summary.Package, error) {
	get, _ := l.summaries.LoadOrStore(importPath, sync.OnceValues(func() (*summary.Package, error) {
		return l.source(importPath)
	}))
	return get.(func() (*summary.Package, error))()
}

func (l *loader) load(inputs []string) error {
	var errs finding.List
	for wave := inputs; len(wave) > 0; {
		parsed, err := parallel.Map(wave, l.parse)
		if err != nil {
			return err
		}
		wave = nil
		for _, p := range parsed {
			l.packages[p.path] = p
			wave = append(wave, p.imports...)
			errs = append(errs, p.Errors...)
			for _, f := range p.files {
				l.files[l.fset.File(f.syntax.Package)] = f
			}
		}
		slices.Sort(wave)
		wave = slices.DeleteFunc(slices.Compact(wave), func(p string) bool { return l.packages[p] != nil })
	}
	if errs != nil {
		return errs
	}
	for _, input := range inputs {
		if _, err := l.Import(input); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) parse(importPath string) (*pkg, error) {
	s, err := l.summary(importPath)
	if err != nil {
		return nil, err
	}
	if s == nil {
		return nil, fmt.Errorf("package %s was not found", importPath)
	}
	p := &pkg{path: importPath, Package: s}
	if s.Errors != nil {
		return p, nil
	}
	for i := range s.Files {
		f := &file{File: &s.Files[i], pkg: p}
		if f.syntax, err = parser.ParseFile(l.fset, f.Path, f.Source, parser.SkipObjectResolution); err != nil {
			return nil, err
		}
		if err := l.addImports(f); err != nil {
			return nil, err
		}
		p.files = append(p.files, f)
	}
	return p, nil
}

// addImports gives a file the imports that its declarations use. A package's name may differ from
// its folder's, so the other imports are opened only while a qualifier remains unexplained.
func (l *loader) addImports(f *file) error {
	open := slices.Clone(f.Qualifiers)
	decl := &ast.GenDecl{Tok: token.IMPORT, TokPos: f.syntax.Package}
	for _, likely := range []bool{true, false} {
		for _, imp := range f.Imports {
			if likely != (imp.Name != "" || slices.Contains(f.Qualifiers, likelyName(imp.Path))) || !likely && len(open) == 0 {
				continue
			}
			s, err := l.summary(imp.Path)
			if err != nil {
				return err
			}
			if s == nil {
				f.missing = append(f.missing, imp)
				continue
			}
			name := imp.Name
			if name == "" {
				name = s.Name
			}
			// A package too broken to have a name is loaded for its errors.
			if name == "." || name == "" || slices.Contains(open, name) {
				open = slices.DeleteFunc(open, func(q string) bool { return q == name })
				f.pkg.imports = append(f.pkg.imports, imp.Path)
				decl.Specs = append(decl.Specs, &ast.ImportSpec{
					Name: &ast.Ident{NamePos: decl.TokPos, Name: name},
					Path: &ast.BasicLit{ValuePos: decl.TokPos, Kind: token.STRING, Value: strconv.Quote(imp.Path)},
				})
			}
		}
	}
	if decl.Specs != nil {
		f.syntax.Decls = slices.Insert(f.syntax.Decls, 0, ast.Decl(decl))
	}
	return nil
}

// likelyName guesses a package's name. A wrong guess costs only time.
func likelyName(importPath string) string {
	name, _, _ := strings.Cut(path.Base(importPath), ".")
	return name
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
	for _, dep := range p.imports {
		if _, err := l.Import(dep); err != nil {
			return nil, err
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
	var syntax []*ast.File
	for _, f := range p.files {
		syntax = append(syntax, f.syntax)
	}
	_ = gotypes.NewChecker(&config, l.fset, p.types, nil).Files(syntax)
	p.checked = true
	return p.types, nil
}

// A Place is where something is declared.
type Place struct {
	finding.Position
	FirstParty bool

	file *file
}

func (l *loader) place(pos token.Pos) Place {
	source := l.fset.File(pos)
	f := l.files[source]
	if f == nil {
		return Place{}
	}
	return Place{finding.Position{File: f.Path, Line: source.PositionFor(pos, false).Line}, f.pkg.FirstParty, f}
}

// Doc returns what upstream takes for the declaration's comment: the last one that ends on the line above.
func (p Place) Doc() summary.Comment {
	if p.file == nil {
		return summary.Comment{}
	}
	comments := p.file.Comments
	i, _ := slices.BinarySearchFunc(comments, p.Line, func(c summary.Comment, line int) int { return c.End - line })
	if i == 0 || comments[i-1].End != p.Line-1 {
		return summary.Comment{}
	}
	return comments[i-1]
}

// Above returns the place on the given earlier line of the same file.
func (p Place) Above(line int) Place {
	p.Line = line
	return p
}
