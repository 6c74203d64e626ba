package stage

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Package is a package as a generator gets it. It has no real file paths or lines: Origins holds those, outside the cache key.
type Package struct {
	Path, Name string
	Imports    []string
	Files      []File
	// IsWhole is false if it has only the declarations that other packages lead to.
	IsWhole bool
}

// File is a staged file, or one that a generator wrote.
type File struct{ Name, Text string }

// Origins leads from staged files back to the real ones.
type Origins struct {
	Files []Origin
	// Undefined holds an error for each selected type that names something which was not found.
	Undefined finding.List
}

// Origin is where one staged file came from.
type Origin struct {
	Package, Name, Path string
	FirstParty          bool
	// Spans is in order. From a span's line on, lines follow each other in both files.
	Spans []Span
}

// Span pairs a line of a staged file with the real one.
type Span struct{ Staged, Real int }

// Position returns the real place of a staged line.
func (o Origin) Position(line int) finding.Position {
	i := sort.Search(len(o.Spans), func(i int) bool { return o.Spans[i].Staged > line })
	if i == 0 {
		return finding.Position{File: o.Path, Line: line}
	}
	return finding.Position{File: o.Path, Line: o.Spans[i-1].Real + line - o.Spans[i-1].Staged}
}

// Finish returns the selected packages, or the errors in their files.
func (s *Selection) Finish() (packages []Package, origins Origins, err error) {
	var problems finding.List
	for _, importPath := range slices.Sorted(maps.Keys(s.packages)) {
		p := s.packages[importPath]
		if p.index.Needed {
			problems = append(problems, p.Errors...)
		}
		out := Package{Path: importPath, Name: p.Name, IsWhole: p.whole}
		for _, f := range p.files {
			imports := f.imports(s.isTyped)
			text, spans := f.render(imports, s.isTyped)
			if text == "" {
				continue
			}
			name := filepath.Base(f.Path)
			// A library's files may come from several folders. A prefix keeps any _GOOS suffix intact.
			for p.muted && marker.IsDoc(name) || slices.ContainsFunc(out.Files, func(other File) bool { return other.Name == name }) {
				name = "x" + name
			}
			out.Files = append(out.Files, File{name, text})
			origins.Files = append(origins.Files, Origin{importPath, name, f.Path, p.FirstParty, spans})
			origins.Undefined = append(origins.Undefined, f.undefinedNames()...)
			for _, imp := range imports {
				out.Imports = append(out.Imports, imp.Path)
			}
		}
		if out.Files == nil {
			out.Files = []File{{"empty.go", "package " + cmp.Or(p.Name, "empty") + "\n"}}
		}
		slices.Sort(out.Imports)
		out.Imports = slices.Compact(out.Imports)
		packages = append(packages, out)
	}
	return packages, origins, cmp.Or(s.err, problems.Err())
}

// below holds what to write under markers whose declaration is left out, so that they keep
// their scope, and no generator attaches them to the next type.
var below = map[marker.Scope]string{marker.Local: "var _ int\n", marker.Package: "\nvar _ int\n", marker.TypeOrPackage: "\ntype _ struct{}\n"}

// imports returns the imports to write, sorted. For a file that must type-check, the unused ones are blank.
func (f *file) imports(isTyped bool) (all []source.Import) {
	for _, imp := range f.index.Used {
		all = append(all, imp.Import)
	}
	for _, imp := range f.keptImports {
		if isTyped && !slices.Contains(all, imp) {
			imp.Name = "_"
		}
		all = append(all, imp)
	}
	slices.SortFunc(all, func(a, b source.Import) int { return cmp.Compare(a.Path+" "+a.Name, b.Path+" "+b.Name) })
	return slices.Compact(all)
}

// render returns "" for a file of which nothing is needed.
func (f *file) render(imports []source.Import, withDocs bool) (text string, spans []Span) {
	if !f.pkg.index.Needed {
		return "", nil
	}
	head, marked := f.Head, len(f.Markers) > 0 && f.Markers[0].Markers[0].Line <= strings.Count(f.Head, "\n")
	if !f.pkg.whole && !marked {
		head = "package " + f.pkg.Name
	}
	for _, imp := range imports {
		head += fmt.Sprintf("; import %s %q", imp.Name, imp.Path)
	}
	var body strings.Builder
	line, apart := strings.Count(head, "\n")+2, true
	write := func(text string) {
		body.WriteString(text)
		line += strings.Count(text, "\n")
	}
	for i, d := range f.Decls {
		if f.has(i) && d.Text != "" {
			// gengo reads the comments on the two lines above a declaration.
			if apart || d.Gap {
				write("\n\n")
			}
			if withDocs && f.pkg.whole && d.Doc != "" {
				write("\n" + d.Doc)
			}
			spans, apart = append(spans, Span{line, d.Line}), false
			write(d.Text)
			continue
		}
		if apart = true; withDocs && f.pkg.whole && d.Doc != "" {
			write("\n\n" + d.Doc + below[marker.Local])
		}
		for j, m := range d.Loose {
			if j == 0 {
				write("\n\n")
			}
			spans = append(spans, Span{line, m.Line})
			if write("// " + m.Text + "\n"); j+1 == len(d.Loose) || d.Loose[j+1].Scope != m.Scope {
				write(below[m.Scope])
			}
		}
	}
	if body.Len() == 0 && !f.pkg.whole && !marked {
		return "", nil
	}
	return head + "\n" + body.String(), spans
}

func (f *file) undefinedNames() (problems finding.List) {
	for _, index := range slices.Sorted(maps.Keys(f.undefined)) {
		d, name := f.Decls[index], f.undefined[index]
		parsed := f.Parse(d)
		at := finding.Position{File: f.Path, Line: d.Line + parsed.Line(parsed.Syntax.Decls[len(parsed.Syntax.Decls)-1].Pos()) - 1}
		for node := range ast.Preorder(parsed.Syntax) {
			if expr, ok := node.(*ast.Field); ok && slices.Contains(parsed.Uses(expr.Type), name) {
				at.Line = d.Line + parsed.Line(node.Pos()) - 1
				break
			}
		}
		problem := finding.New(at, "declare it in a hand-written file; a go_kube_library's output, and files with the !"+source.BuildTag+" constraint, are not read", "%s is undefined", name)
		if qualifier, _, qualified := strings.Cut(name, "."); qualified && f.index.Resolved[qualifier] == nil {
			problem = finding.New(at, "add it to deps by running Gazelle, or to go.mod with go get", "the import of %s was not found", name)
		}
		problems = append(problems, problem)
	}
	return problems
}
