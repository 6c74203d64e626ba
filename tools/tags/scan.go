package tags

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// File is what one source file says about generation.
type File struct {
	// Package holds the tag lines that count for the whole package: those anywhere in doc.go.
	Package []string
	// Types holds the tag lines directly above type declarations.
	Types []string

	strays []stray
}

// A stray is a tag that upstream passes over. Whether that matters depends on the rest of the package.
type stray struct {
	line    string
	warning finding.Finding
}

// Lines returns a comment's text as upstream reads it.
func Lines(group *ast.CommentGroup) []string { return marker.Lines(group) }

// IsDoc reports whether a file is the one whose comments hold package tags.
func IsDoc(path string) bool { return marker.IsDoc(path) }

// Scan reads the tags of a file that was parsed with its comments.
func Scan(source *token.File, syntax *ast.File) File {
	return Read(source.Name(), marker.Scan(source, syntax))
}

// Read is Scan for a file whose markers have been found already.
func Read(path string, blocks []marker.Block) (f File) {
	above := map[string][]string{}
	for _, b := range blocks {
		if b.Where == marker.AboveType {
			above[b.Type] = b.Texts()
		}
	}
	for _, b := range blocks {
		for _, m := range b.Markers {
			if !strings.Contains(m.Text, Prefix) && !strings.Contains(m.Text, Ignore) {
				continue
			}
			if IsDoc(path) {
				f.Package = append(f.Package, m.Text)
			}
			if b.Where == marker.AboveType {
				f.Types = append(f.Types, m.Text)
			}
			if w := warning(m.Text, b, IsDoc(path), above[b.Type]); w.Code != "" && !Silences(b.Texts(), w.Code) {
				w.At = finding.Position{File: path, Line: m.Line}
				f.strays = append(f.strays, stray{m.Text, w})
			}
		}
	}
	return f
}

// warning says why upstream passes over a marker, if it does. above holds the markers that the
// block's type does get.
func warning(line string, b marker.Block, inDoc bool, above []string) finding.Finding {
	warn := func(code, remedy, format string, args ...any) finding.Finding {
		return finding.Finding{Code: code, Message: fmt.Sprintf(format, args...), Remedy: remedy}
	}
	tag := strings.TrimSpace(line)
	switch name, value, _ := Split(tag); {
	case b.Where == marker.InCode || !strings.HasPrefix(name, Gen) && name != ModelPackage:
	case name == ModelPackage && value == "":
		return warn(codeValue, "give it a value, such as +"+ModelPackage+"=com.example.shop.v1", "%s has no value, so it is ignored", tag)
	case name != ModelPackage && (!Has([]string{line}, Gen) || value != "true" && value != "false" && !strings.HasPrefix(value, "x-kubernetes-")):
		return warn(codeValue, "write exactly +"+Gen+"=true or +"+Gen+"=false", "%q is not a form that upstream knows, so it is ignored", line)
	case inDoc || b.Where == marker.AboveType || b.Where == marker.InType:
	case b.Where == marker.Loose:
		return warn(codeOutsideDoc, "move it to doc.go, or directly above a type", "%s is ignored: package tags count only in doc.go", tag)
	case !slices.Contains(above, line):
		return warn(codeDetached, "move it into the comment that ends on the line above the type's name", "%s is ignored: it is separated from type %s", tag, b.Type)
	}
	return finding.Finding{}
}

const (
	codeValue      = "tag-value"
	codeOutsideDoc = "tag-outside-doc"
	codeDetached   = "tag-detached"
)

// Package is what a package's files say together.
type Package struct {
	// Comments holds the package's tag lines.
	Comments []string
	// Definitions and ModelNames report whether the package or one of its types asks for them.
	Definitions, ModelNames bool
	// Warnings are about tags that would change the output if upstream saw them.
	Warnings finding.List
}

// Combine joins the files of one package.
func Combine(files []File) Package {
	var p Package
	for _, f := range files {
		p.Comments = append(p.Comments, f.Package...)
		lines := slices.Concat(f.Package, f.Types)
		p.Definitions = p.Definitions || OptsIn(lines)
		p.ModelNames = p.ModelNames || slices.ContainsFunc(Values(lines, ModelPackage), func(v string) bool { return v != "" })
	}
	for _, f := range files {
		for _, s := range f.strays {
			if s.warning.Code == codeValue || !p.implies(s.line) {
				p.Warnings = append(p.Warnings, s.warning)
			}
		}
	}
	return p
}

// implies reports whether a tag line only repeats what holds for the package anyway.
func (p Package) implies(line string) bool {
	name, value, _ := Split(line)
	if OptsOut([]string{line}) {
		return !OptsIn(p.Comments)
	}
	return slices.Contains(Values(p.Comments, name), value)
}
