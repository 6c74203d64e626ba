package tags

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"sort"
	"strings"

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
func Lines(group *ast.CommentGroup) []string {
	text := strings.TrimRight(group.Text(), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// IsDoc reports whether a file is the one whose comments hold package tags.
func IsDoc(path string) bool { return filepath.Base(path) == "doc.go" }

// Scan reads the tags of a file that was parsed with its comments.
func Scan(source *token.File, syntax *ast.File) File {
	s := scanner{source: source, syntax: syntax, docs: map[int]*ast.CommentGroup{}}
	for _, group := range syntax.Comments {
		s.docs[s.line(group.End())+1] = group
	}
	for _, decl := range syntax.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
			for _, spec := range gen.Specs {
				s.types = append(s.types, spec.(*ast.TypeSpec))
			}
		}
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if strings.Contains(comment.Text, Prefix) || strings.Contains(comment.Text, Ignore) {
				s.comment(group, comment)
			}
		}
	}
	return s.File
}

type scanner struct {
	File
	source *token.File
	syntax *ast.File
	types  []*ast.TypeSpec
	docs   map[int]*ast.CommentGroup // by the line that they document
}

func (s *scanner) line(pos token.Pos) int { return s.source.PositionFor(pos, false).Line }

func (s *scanner) comment(group *ast.CommentGroup, comment *ast.Comment) {
	inDoc := IsDoc(s.source.Name())
	next, enclosed := s.surroundings(group)
	attached := next != nil && s.docs[s.line(next.Pos())] == group
	for _, line := range Lines(&ast.CommentGroup{List: []*ast.Comment{comment}}) {
		name, value, ok := Split(strings.TrimSpace(line))
		if !ok {
			continue
		}
		if inDoc {
			s.Package = append(s.Package, line)
		}
		if attached {
			s.Types = append(s.Types, line)
		}
		if enclosed == inCode || !strings.HasPrefix(name, Gen) && name != ModelPackage {
			continue
		}
		warn := func(code, remedy, format string, args ...any) {
			if !Silences(Lines(group), code) {
				offset := strings.Count(comment.Text[:max(0, strings.Index(comment.Text, line))], "\n")
				at := finding.Position{File: s.source.Name(), Line: s.line(comment.Pos()) + offset}
				s.strays = append(s.strays, stray{line, finding.Finding{At: at, Code: code, Message: fmt.Sprintf(format, args...), Remedy: remedy}})
			}
		}
		tag := strings.TrimSpace(line)
		switch {
		case name == ModelPackage && value == "":
			warn(codeValue, "give it a value, such as +"+ModelPackage+"=com.example.shop.v1", "%s has no value, so it is ignored", tag)
		case name != ModelPackage && (!Has([]string{line}, Gen) || value != "true" && value != "false" && !strings.HasPrefix(value, "x-kubernetes-")):
			warn(codeValue, "write exactly +"+Gen+"=true or +"+Gen+"=false", "%q is not a form that upstream knows, so it is ignored", line)
		case inDoc || attached || enclosed == inType:
		case next == nil:
			warn(codeOutsideDoc, "move it to doc.go, or directly above a type", "%s is ignored: package tags count only in doc.go", tag)
		case !slices.Contains(Lines(s.docs[s.line(next.Pos())]), line):
			warn(codeDetached, "move it into the comment that ends on the line above the type's name",
				"%s is ignored: it is separated from type %s", tag, next.Name.Name)
		}
	}
}

const (
	codeValue      = "tag-value"
	codeOutsideDoc = "tag-outside-doc"
	codeDetached   = "tag-detached"
)

type enclosure int

const (
	atTop enclosure = iota
	inType
	inCode
)

// surroundings returns the type that is declared next after a comment, if nothing else comes first,
// and what the comment is inside.
func (s *scanner) surroundings(group *ast.CommentGroup) (*ast.TypeSpec, enclosure) {
	var next *ast.TypeSpec
	t := sort.Search(len(s.types), func(i int) bool { return s.types[i].Pos() > group.Pos() })
	if t < len(s.types) {
		next = s.types[t]
		if s.docs[s.line(next.Pos())] == group {
			return next, atTop
		}
	}
	if t > 0 && group.Pos() < s.types[t-1].End() {
		return nil, inType
	}
	decls := s.syntax.Decls
	d := sort.Search(len(decls), func(i int) bool { return decls[i].End() > group.Pos() })
	switch {
	case d == len(decls) || group.Pos() < s.syntax.Package:
		return nil, atTop
	case next != nil && next.Pos() < decls[d].End():
		return next, atTop
	case decls[d].Pos() < group.Pos():
		return nil, inCode
	}
	return nil, atTop
}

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
