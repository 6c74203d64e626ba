// Package marker finds the comment lines that start with +, through which Go source speaks to generators.
// It is the only scanner of them: Gazelle, summaries, stubs and checks all use it.
package marker

import (
	"bytes"
	"go/ast"
	"go/token"
	"iter"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A Block is a comment that has markers.
type Block struct {
	Markers []Marker
	Where   Where
	// Type names the type that a block AboveType or BeforeType leads to.
	Type string
	// IsUnclear is true if its author may have meant another type, since it ends a type's line or is above a group of them.
	IsUnclear bool
}

// A Marker is one line of a comment, without the comment's own punctuation.
type Marker struct {
	Text  string
	Line  int
	Scope Scope
}

// Where is a block's place among the declarations.
type Where int

// The places of a block.
const (
	// Loose is between declarations, and not before a type.
	Loose Where = iota
	// AboveType ends on the line above a type's name. gengo takes it for the type's comment.
	AboveType
	// BeforeType has a blank line, another comment or "type (" between it and the next type.
	BeforeType
	// InType is inside a type declaration, as a field's comment is.
	InType
	// InCode is inside any other declaration.
	InCode
)

// Texts returns the block's marker lines.
func (b Block) Texts() []string {
	texts := make([]string, len(b.Markers))
	for i, m := range b.Markers {
		texts[i] = m.Text
	}
	return texts
}

// All returns the markers of some blocks.
func All(blocks []Block) (markers []Marker) {
	for _, b := range blocks {
		markers = append(markers, b.Markers...)
	}
	return markers
}

// MayOccur is false if a file certainly has no marker, and so need not be parsed.
func MayOccur(src []byte) bool {
	for before, after, found := bytes.Cut(src, []byte("+")); found; before, after, found = bytes.Cut(after, []byte("+")) {
		if before = bytes.TrimRightFunc(before, isBlank); len(before) > 0 && strings.IndexByte("/*\n", before[len(before)-1]) >= 0 {
			return true
		}
	}
	return false
}

func isBlank(r rune) bool { return r != '\n' && unicode.IsSpace(r) }

// Is reports whether a comment line is a marker.
func Is(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "+") }

// Only returns the markers among a comment's lines.
func Only(lines []string) (markers []string) {
	for _, line := range lines {
		if Is(line) {
			markers = append(markers, line)
		}
	}
	return markers
}

// Lines returns a comment's text as gengo reads it.
func Lines(group *ast.CommentGroup) []string {
	text := strings.TrimRight(group.Text(), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// IsDoc reports whether a file is the one whose comments gengo takes for the package's.
func IsDoc(path string) bool { return filepath.Base(path) == "doc.go" }

// Scan returns the blocks of a file that was parsed with its comments.
func Scan(source *token.File, syntax *ast.File) (blocks []Block) {
	for _, b := range Blocks(source, syntax) {
		blocks = append(blocks, b)
	}
	return slices.Clip(blocks)
}

// Blocks is Scan with each block's comment.
func Blocks(source *token.File, syntax *ast.File) iter.Seq2[*ast.CommentGroup, Block] {
	return func(yield func(*ast.CommentGroup, Block) bool) { scan(source, syntax, yield) }
}

func scan(source *token.File, syntax *ast.File, yield func(*ast.CommentGroup, Block) bool) {
	line := func(pos token.Pos) int { return source.PositionFor(pos, false).Line }
	var types []*ast.TypeSpec
	groupStarts := map[int]token.Pos{} // by the index of the first type
	for _, decl := range syntax.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
			if len(gen.Specs) > 1 {
				groupStarts[len(types)] = gen.Pos()
			}
			for _, spec := range gen.Specs {
				types = append(types, spec.(*ast.TypeSpec))
			}
		}
	}
	for i, group := range syntax.Comments {
		var b Block
		for _, comment := range group.List {
			if !strings.Contains(comment.Text, "+") {
				continue
			}
			for _, text := range Only(Lines(&ast.CommentGroup{List: []*ast.Comment{comment}})) {
				offset := strings.Count(comment.Text[:max(0, strings.Index(comment.Text, text))], "\n")
				m := Marker{Text: text, Line: line(comment.Pos()) + offset}
				if strings.HasPrefix(comment.Text, "//") {
					m.Scope = scopeOf(syntax, i)
				}
				b.Markers = append(b.Markers, m)
			}
		}
		if b.Markers == nil {
			continue
		}
		// Of two comments that end on one line, gengo takes the later.
		end := line(group.End())
		isLast := i+1 == len(syntax.Comments) || line(syntax.Comments[i+1].End()) > end
		t := sort.Search(len(types), func(i int) bool { return types[i].Pos() > group.Pos() })
		if t < len(types) && isLast && line(types[t].Pos()) == end+1 {
			b.Where = AboveType
		} else {
			b.Where = place(syntax, types, t, group.Pos())
		}
		if b.Where == AboveType || b.Where == BeforeType {
			trails := t > 0 && line(types[t-1].End()) == line(group.Pos())
			b.Type, b.IsUnclear = types[t].Name.Name, trails || groupStarts[t] > group.Pos()
		}
		if !yield(group, b) {
			return
		}
	}
}

// place says where a comment is that isn't directly above a type. types[next] is the first after it.
func place(syntax *ast.File, types []*ast.TypeSpec, next int, pos token.Pos) Where {
	if next > 0 && pos < types[next-1].End() {
		return InType
	}
	decls := syntax.Decls
	d := sort.Search(len(decls), func(i int) bool { return decls[i].End() > pos })
	switch {
	case d == len(decls) || pos < syntax.Package:
		return Loose
	case next < len(types) && types[next].Pos() < decls[d].End():
		return BeforeType
	case decls[d].Pos() < pos:
		return InCode
	}
	return Loose
}
