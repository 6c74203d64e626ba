// Package gofmt formats generated code as gengo does, with goimports and then gofmt, at a fraction
// of the cost.
//
// Thousands of properties differ only in strings that can't affect the layout. So the strings are
// cut out, go/format lays out each remaining shape once, and the strings are put back. Code of a
// shape that isn't known to allow this goes through go/format whole.
package gofmt

import (
	"go/format"
	"go/token"
	"strings"
	"sync"

	"golang.org/x/tools/imports"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
)

// File formats a whole file.
func File(src []byte) ([]byte, error) {
	src, err := imports.Process("", src, &imports.Options{Comments: true, TabIndent: true, TabWidth: 8, FormatOnly: true})
	if err != nil {
		return nil, err
	}
	return format.Source(src)
}

const (
	anyString   = `""`
	anyName     = "_._"
	anyFunction = "func _"
	// Upstream opens each property with its key and this.
	propertyOpen = ": {\n"
	// A stand-in for a run of properties, while the code around them is formatted.
	anyProperties = "_: {\n_,\n},\n"
	// go/printer lays out an expression of a million bytes differently.
	maxLength = 900_000
)

// A Formatter remembers layouts. It is safe for concurrent use.
type Formatter struct {
	functions, properties sync.Map // shape to layout
}

// A layout is a formatted shape, split where the cut text goes.
type layout []string

// Function formats one function that upstream wrote. Its names may stand between model.Marks.
func (f *Formatter) Function(src string) (string, error) {
	if text, ok := f.byShape(src); ok {
		return text, nil
	}
	return plain(strings.ReplaceAll(src, model.Mark, ""))
}

const clause = "package p\n\n"

func plain(src string) (string, error) {
	text, err := format.Source([]byte(clause + src))
	return strings.TrimPrefix(string(text), clause), err
}

func (f *Formatter) byShape(src string) (text string, ok bool) {
	// With its name, each function would have a shape of its own.
	name, rest, _ := strings.Cut(src, "(")
	if own, isFunction := strings.CutPrefix(name, "func "); !isFunction || !token.IsIdentifier(own) || len(src) > maxLength {
		return "", false
	}
	outer, properties := split(rest)
	var out strings.Builder
	if !write(&out, &f.functions, anyFunction+"("+outer, "", "") {
		return "", false
	}
	text = name + strings.TrimPrefix(out.String(), anyFunction)
	if properties == nil {
		return text, true
	}
	before, after, _ := strings.Cut(text, "_: {\n")
	lineStart := strings.LastIndexByte(before, '\n') + 1
	indent := before[lineStart:]
	after, ok = strings.CutPrefix(after, indent+"\t_,\n"+indent+"},\n")
	if !ok || indent == "" || strings.Trim(indent, "\t") != "" || strings.Contains(after, "_: {\n") {
		return "", false
	}

	out.Reset()
	out.Grow(len(src) * 3 / 2)
	out.WriteString(before[:lineStart])
	// Nested literals put a property at the right depth.
	open, end := "var _ = "+strings.Repeat("T{\n", len(indent)), strings.Repeat("},\n", len(indent)-1)+"}\n"
	for _, property := range properties {
		if !write(&out, &f.properties, property, open, end) {
			return "", false
		}
	}
	out.WriteString(after)
	return out.String(), true
}

// write formats src as it would be between the lines of open and end, if its shape is known.
func write(out *strings.Builder, known *sync.Map, src, open, end string) bool {
	shape, cuts, ok := cut(src)
	if !ok {
		return false
	}
	shape = open + shape + end
	found, ok := known.Load(shape)
	if !ok {
		found = layOut(shape, strings.Count(open, "\n"), strings.Count(end, "\n"))
		known.Store(shape, found)
	}
	l := found.(layout)
	if len(l) != len(cuts)+1 {
		return false
	}
	for i, piece := range l {
		if i > 0 {
			out.WriteString(cuts[i-1])
		}
		out.WriteString(piece)
	}
	return true
}

// layOut formats a shape, and drops first lines from its start and last lines from its end. It returns nil for an unknown shape.
func layOut(shape string, first, last int) layout {
	text, err := plain(shape)
	if err != nil || !isKnown(shape) {
		return nil
	}
	lines := strings.SplitAfter(text, "\n")
	if len(lines) <= first+last {
		return nil
	}
	return newLayout(strings.Join(lines[first:len(lines)-1-last], ""))
}

// split takes the first run of properties out of a function.
func split(src string) (outer string, properties []string) {
	const open = "\nProperties: map[string]"
	start := strings.Index(src, open)
	if start < 0 {
		return src, nil
	}
	line, _, ok := strings.Cut(src[start+1:], "\n")
	if !ok || !strings.HasSuffix(line, "{") {
		return src, nil
	}
	start += len(line) + 2
	at := start
	for at < len(src) && src[at] == '"' && strings.HasPrefix(src[skipString(src, at):], propertyOpen) {
		end := skipBraces(src, at)
		if !strings.HasPrefix(src[end:], ",\n") {
			break
		}
		properties = append(properties, src[at:end+2])
		at = end + 2
	}
	if properties == nil {
		return src, nil
	}
	return src[:start] + anyProperties + src[at:], properties
}

// cut replaces names and strings with stand-ins, except the keys whose width decides how values are aligned.
// It refuses comments, raw strings and runes, in which a quote would not start a string.
func cut(src string) (shape string, cuts []string, ok bool) {
	var out strings.Builder
	for {
		i := strings.IndexAny(src, "\"`'/"+model.Mark)
		if i < 0 {
			return out.String() + src, cuts, true
		}
		out.WriteString(src[:i])
		if src[i] != '"' {
			name, rest, closed := strings.Cut(src[i+1:], model.Mark)
			if src[i] != model.Mark[0] || !closed || !isName(name) {
				return "", nil, false
			}
			out.WriteString(anyName)
			cuts, src = append(cuts, name), rest
			continue
		}
		end := skipString(src, i)
		text, rest := src[i:end], src[end:]
		if len(text) < len(anyString) || strings.ContainsAny(text, "\n"+model.Mark) {
			return "", nil, false
		}
		isKey := strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, propertyOpen)
		if text != anyString && isKey {
			out.WriteString(text)
		} else {
			out.WriteString(anyString)
			cuts = append(cuts, text)
		}
		src = rest
	}
}

func isName(text string) bool {
	first, second, qualified := strings.Cut(text, ".")
	return token.IsIdentifier(first) && (!qualified || token.IsIdentifier(second))
}

func newLayout(text string) (l layout) {
	start := 0
	for i := 0; i < len(text); {
		next := i + 1
		if text[i] == '"' {
			next = skipString(text, i)
		} else if strings.HasPrefix(text[i:], anyName) {
			next = i + len(anyName)
		}
		if word := text[i:next]; word == anyString || word == anyName {
			l, start = append(l, text[start:i]), next
		}
		i = next
	}
	return append(l, text[start:])
}

// skipString returns the index after the string literal that starts at i.
func skipString(src string, i int) int {
	for i++; i < len(src) && src[i] != '"'; i++ {
		if src[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(src))
}

// skipBraces returns the index after the brace that closes the first one from i.
func skipBraces(src string, i int) int {
	for depth := 0; i < len(src); i++ {
		switch src[i] {
		case '"':
			i = skipString(src, i) - 1
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(src)
}
