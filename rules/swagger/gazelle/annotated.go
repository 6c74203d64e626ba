package gazelle

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// A source is what some Go files say.
type source struct {
	// hasMeta is true if they start a document, and hasParts if they add to one.
	hasMeta, hasParts bool
}

// annotation is as lenient as the scanner. That also takes a route after one word, as in a function's comment.
var annotation = regexp.MustCompile(`(?m)^[\s\p{Zs}/*|-]*(?:swagger:(meta|operation|parameters|response|model)|(?:[\pL\pN_-]+\p{Zs}+)?swagger:route)\b`)

// scan looks for annotations at the start of a comment's line.
func scan(dir string, names []string) (s source) {
	for _, name := range names {
		src, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || filepath.Ext(name) != ".go" || !bytes.Contains(src, []byte("swagger:")) {
			continue
		}
		// A half-typed file still has the comments above its error.
		syntax, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				for _, m := range annotation.FindAllStringSubmatch(comment.Text, -1) {
					s.hasMeta, s.hasParts = s.hasMeta || m[1] == "meta", s.hasParts || m[1] != "meta"
				}
			}
		}
	}
	return s
}

// imports leaves out the files with a build constraint, since a build may lack what only they import.
func imports(dir string, names []string) (importPaths []string) {
	for _, name := range names {
		if always, err := (&build.Context{}).MatchFile(dir, name); !always || err != nil {
			continue
		}
		if syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ImportsOnly); err == nil {
			for _, spec := range syntax.Imports {
				importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
				importPaths = append(importPaths, importPath)
			}
		}
	}
	return importPaths
}
