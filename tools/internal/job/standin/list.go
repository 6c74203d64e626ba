package standin

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

// These are in the errors of packages that a tool asks for.
const (
	NotStaged = "is not among the target's deps or peers"
	NotWhole  = "is staged only as far as other packages use it"
)

// listed is a package as go list prints it.
type listed struct {
	Dir, ImportPath, Name             string
	GoFiles, CompiledGoFiles, Imports []string
	Standard, DepOnly                 bool
	Module                            *struct{ Path, Dir string } `json:",omitempty"`
	Error                             *struct{ Err string }       `json:",omitempty"`
}

func (p listed) paths() (paths []string) {
	for _, name := range p.GoFiles {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	return paths
}

// listFlags is a command line of go list. The flags that it lacks make no difference here.
type listFlags struct {
	format               string
	isJSON, deps, goesOn bool
	// readsFiles is false if the tool asks only for such things as names.
	readsFiles bool
	patterns   []string
}

func parseList(args []string) (f listFlags, err error) {
	f.format = "{{.ImportPath}}"
	for ; len(args) > 0 && strings.HasPrefix(args[0], "-") && args[0] != "--"; args = args[1:] {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		if !hasValue && len(args) > 1 && slices.Contains([]string{"f", "tags", "mod", "modfile", "overlay", "gcflags", "ldflags"}, name) {
			value, args = args[1], args[1:]
		}
		switch name {
		case "f":
			f.format, f.readsFiles = value, strings.Contains(value, "Files") || strings.Contains(value, ".Dir")
		case "json":
			f.isJSON, f.readsFiles = true, value == "" || strings.Contains(value, "Files")
		case "deps":
			f.deps = value != "false"
		case "e":
			f.goesOn = value != "false"
		case "m":
			return f, errors.New("go list -m: a generator's packages are in no module")
		}
	}
	f.patterns = orHere(slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--" }))
	return f, nil
}

func orHere(patterns []string) []string {
	if len(patterns) == 0 {
		return []string{"."}
	}
	return patterns
}

func (w *World) list(dir string, args []string, out io.Writer) error {
	f, err := parseList(args)
	if err != nil {
		return err
	}
	context := build.Context{GOOS: w.GOOS, GOARCH: w.GOARCH, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags}
	format, err := template.New("").Funcs(template.FuncMap{"join": strings.Join, "context": func() build.Context { return context }}).Parse(f.format + "\n")
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	for _, p := range w.packages(dir, f) {
		switch {
		case p.Error != nil && !f.goesOn:
			err = errors.Join(err, errors.New(p.Error.Err))
		case f.isJSON:
			err = errors.Join(err, json.NewEncoder(buffered).Encode(p))
		default:
			err = errors.Join(err, format.Execute(buffered, p))
		}
	}
	return errors.Join(err, buffered.Flush())
}

// packages returns what the patterns match. With -deps, each comes after all that it imports.
func (w *World) packages(dir string, f listFlags) (all []listed) {
	byPath := map[string]Package{"unsafe": {Path: "unsafe", Name: "unsafe", IsWhole: true}}
	for _, p := range w.Packages {
		byPath[p.Path] = p
	}
	var roots []string
	for _, pattern := range f.patterns {
		roots = append(roots, w.match(dir, pattern)...)
	}
	seen := map[string]bool{}
	var visit func(importPath string)
	visit = func(importPath string) {
		if seen[importPath] {
			return
		}
		seen[importPath] = true
		p, isStaged := byPath[importPath]
		for i := 0; f.deps && i < len(p.Imports); i++ {
			visit(p.Imports[i])
		}
		host, _, _ := strings.Cut(importPath, "/")
		entry := listed{
			Dir: filepath.Join(w.Sources, importPath), ImportPath: importPath, Name: p.Name, GoFiles: p.Files, CompiledGoFiles: p.Files, Imports: p.Imports,
			Standard: !strings.Contains(host, "."), DepOnly: !slices.Contains(roots, importPath),
		}
		if !isStaged {
			entry = failed(importPath, NotStaged)
		} else if w.RefusesParts && f.readsFiles && !entry.DepOnly && !p.IsWhole {
			entry = failed(importPath, NotWhole)
		}
		all = append(all, entry)
	}
	for _, root := range roots {
		visit(root)
	}
	return all
}

func failed(importPath, problem string) listed {
	return listed{ImportPath: importPath, Error: &struct{ Err string }{fmt.Sprintf("%s %s", importPath, problem)}}
}

// match returns the import paths that a pattern stands for. A file stands for its package, and ... for whole packages only.
func (w *World) match(dir, pattern string) (importPaths []string) {
	if filepath.Ext(pattern) == ".go" && !slices.ContainsFunc(w.Packages, func(p Package) bool { return p.Path == pattern }) {
		if pattern = filepath.Dir(pattern); !filepath.IsAbs(pattern) {
			pattern = "./" + pattern
		}
	}
	if build.IsLocalImport(pattern) {
		pattern = filepath.Join(dir, pattern)
	}
	pattern = filepath.ToSlash(strings.TrimPrefix(pattern, w.Sources+string(filepath.Separator)))
	prefix, isWildcard := strings.CutSuffix(pattern, "...")
	if !isWildcard {
		return []string{pattern}
	}
	for _, p := range w.Packages {
		if p.IsWhole && strings.HasPrefix(p.Path+"/", prefix) {
			importPaths = append(importPaths, p.Path)
		}
	}
	return importPaths
}
