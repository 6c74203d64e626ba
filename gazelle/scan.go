package gazelle

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// A packageScan is what a folder's Go files say, on any platform.
type packageScan struct {
	tags.Package
	// files holds the names of the Go sources that were scanned.
	files []string
	// oldDefinitions and oldModelNames hold the files that openapi-gen wrote, whatever they are called.
	oldDefinitions, oldModelNames []string
	// shared holds those of oldDefinitions that define types of several packages.
	shared []string
	// broken is true if a file that may have tags doesn't parse.
	broken bool
	isMain bool
}

// A fileScan is one file's share of a packageScan.
type fileScan struct {
	tags                                  tags.File
	isDefinitions, isShared, isModelNames bool
	broken, isMain                        bool
}

// filesToScan returns the files whose tags count: those that were found, unless # keep lists others by name.
func filesToScan(oldLib *rule.Rule, found, onDisk []string) []string {
	if oldLib != nil && isFrozen(oldLib, "srcs") {
		var kept []string
		for _, src := range oldLib.AttrStrings("srcs") {
			kept = append(kept, strings.TrimPrefix(src, ":"))
		}
		if kept != nil && !slices.ContainsFunc(kept, func(src string) bool { return !slices.Contains(onDisk, src) }) {
			return kept
		}
	}
	return found
}

func isGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '_' && name[0] != '.'
}

func (l *openAPILang) scan(root, rel string, names []string) packageScan {
	var s packageScan
	var files []tags.File
	for _, name := range names {
		if !isGoSource(name) {
			continue
		}
		file := path.Join(rel, name)
		f, known := l.scans[file]
		if !known {
			f = l.scanFile(root, file)
			l.scans[file] = f
		}
		switch s.files = append(s.files, name); {
		case f == nil:
		case f.isDefinitions:
			if s.oldDefinitions = append(s.oldDefinitions, name); f.isShared {
				s.shared = append(s.shared, name)
			}
		case f.isModelNames:
			s.oldModelNames = append(s.oldModelNames, name)
		default:
			files, s.broken, s.isMain = append(files, f.tags), s.broken || f.broken, s.isMain || f.isMain
		}
	}
	s.Package = tags.Combine(files)
	return s
}

var schemaFunction = regexp.MustCompile(`\nfunc schema_(\w+)_[^_(]+\(`)

// scanFile returns nil for a file that has no tag and that openapi-gen didn't write. Most files are such, and aren't parsed.
func (l *openAPILang) scanFile(root, file string) *fileScan {
	// A file that a rule generates can't be read yet.
	src, err := l.read(filepath.Join(root, file))
	if err != nil || !mentionsOpenAPI(src) {
		return nil
	}
	fset := token.NewFileSet()
	head, err := parser.ParseFile(fset, file, src, parser.ParseComments|parser.PackageClauseOnly)
	switch ours := err == nil && ast.IsGenerated(head) && bytes.Contains(src[:fset.Position(head.Package).Offset], []byte("openapi-gen")); {
	case ours && bytes.Contains(src, []byte("\nfunc GetOpenAPIDefinitions(")):
		functions := schemaFunction.FindAllSubmatch(src, -1)
		return &fileScan{isDefinitions: true, isShared: slices.ContainsFunc(functions, func(m [][]byte) bool { return !bytes.Equal(m[1], functions[0][1]) })}
	case ours && bytes.Contains(src, []byte(") OpenAPIModelName() string")):
		return &fileScan{isModelNames: true}
	case !bytes.Contains(src, []byte(tags.Prefix)) || err == nil && !mayBuild(head):
		return nil
	}
	syntax, err := parser.ParseFile(fset, file, src, parser.ParseComments|parser.SkipObjectResolution)
	if !syntax.Package.IsValid() {
		return &fileScan{broken: true}
	}
	return &fileScan{tags: tags.Scan(fset.File(syntax.Package), syntax), broken: err != nil, isMain: syntax.Name.Name == "main"}
}

// mentionsOpenAPI looks for "openapi-" by its rarest byte, which is several times as fast as Contains.
func mentionsOpenAPI(src []byte) bool {
	for part := range bytes.SplitAfterSeq(src, []byte("-")) {
		if bytes.HasSuffix(part, []byte("openapi-")) {
			return true
		}
	}
	return false
}

// read returns a file's content, until the next call. It reuses one buffer: allocating per file
// doubles the scan's time.
func (l *openAPILang) read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	l.buffer.Reset()
	_, err = l.buffer.ReadFrom(f)
	return l.buffer.Bytes(), err
}

// packagesAndImports returns the package names and imports of some files.
func packagesAndImports(dir string, names []string) (packages, imports []string) {
	for _, name := range names {
		if syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ImportsOnly); err == nil {
			packages = append(packages, syntax.Name.Name)
			for _, spec := range syntax.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
				imports = append(imports, imported)
			}
		}
	}
	slices.Sort(imports)
	return packages, slices.Compact(imports)
}
