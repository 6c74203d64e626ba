package scan

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Tags is what a folder's Go files ask of openapi-gen.
type Tags struct {
	tags.Package
	// Files holds the names of the Go sources that were scanned.
	Files []string
	// OldDefinitions and OldModelNames hold the files that openapi-gen wrote, whatever they are called.
	OldDefinitions, OldModelNames []string
	// Shared holds those of OldDefinitions that define types of several packages.
	Shared []string
	// Broken is true if a file that may have tags doesn't parse.
	Broken bool
	IsMain bool
}

// fileTags is one file's share of Tags.
type fileTags struct {
	tags                                  tags.File
	isDefinitions, isShared, isModelNames bool
	broken, isMain                        bool
}

// Tags scans for openapi-gen.
func (s *Scanner) Tags(rel string, names []string) Tags {
	names = goSources(names)
	return *s.tags.get(keyOf(rel, names), func() *Tags { return s.combineTags(rel, names) })
}

func (s *Scanner) combineTags(rel string, names []string) *Tags {
	t := Tags{Files: names}
	var files []tags.File
	for _, name := range names {
		switch f := s.scanTags(path.Join(rel, name)); {
		case f == nil:
		case f.isDefinitions:
			if t.OldDefinitions = append(t.OldDefinitions, name); f.isShared {
				t.Shared = append(t.Shared, name)
			}
		case f.isModelNames:
			t.OldModelNames = append(t.OldModelNames, name)
		default:
			files, t.Broken, t.IsMain = append(files, f.tags), t.Broken || f.broken, t.IsMain || f.isMain
		}
	}
	t.Package = tags.Combine(files)
	return &t
}

var schemaFunction = regexp.MustCompile(`\nfunc schema_(\w+)_[^_(]+\(`)

// scanTags returns nil for a file that has no tag and that openapi-gen didn't write. Most files are such, and aren't parsed.
func (s *Scanner) scanTags(file string) *fileTags {
	src, err := s.read(file)
	if err != nil || !mentionsOpenAPI(src) {
		return nil
	}
	fset := token.NewFileSet()
	head, err := parser.ParseFile(fset, file, src, parser.ParseComments|parser.PackageClauseOnly)
	switch ours := err == nil && ast.IsGenerated(head) && bytes.Contains(src[:fset.Position(head.Package).Offset], []byte("openapi-gen")); {
	case ours && bytes.Contains(src, []byte("\nfunc GetOpenAPIDefinitions(")):
		functions := schemaFunction.FindAllSubmatch(src, -1)
		return &fileTags{isDefinitions: true, isShared: slices.ContainsFunc(functions, func(m [][]byte) bool { return !bytes.Equal(m[1], functions[0][1]) })}
	case ours && bytes.Contains(src, []byte(") OpenAPIModelName() string")):
		return &fileTags{isModelNames: true}
	case !bytes.Contains(src, []byte(tags.Prefix)) || err == nil && !mayBuild(head):
		return nil
	}
	syntax, err := parser.ParseFile(fset, file, src, parser.ParseComments|parser.SkipObjectResolution)
	if !syntax.Package.IsValid() {
		return &fileTags{broken: true}
	}
	return &fileTags{tags: tags.Scan(fset.File(syntax.Package), syntax), broken: err != nil, isMain: syntax.Name.Name == "main"}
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
