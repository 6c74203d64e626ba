// Package gofmt formats generated code as gengo does, with goimports and then gofmt, at a fraction
// of the cost.
//
// Thousands of properties differ only in strings that can't affect the layout. So the strings are
// cut out, go/format lays out each remaining shape once, and the strings are put back.
package gofmt

import (
	"go/format"
	"strings"
	"sync"

	"golang.org/x/tools/imports"
)

// File formats a whole file.
func File(src []byte) ([]byte, error) {
	src, err := imports.Process("", src, &imports.Options{Comments: true, TabIndent: true, TabWidth: 8, FormatOnly: true})
	if err != nil {
		return nil, err
	}
	return format.Source(src)
}

// Hole goes on both sides of text that stands for a name. Function passes it through unchanged.
const Hole = "\x00"

const (
	anyString = `""`
	anyName   = "_._"
	// Upstream opens each property with its key and this.
	propertyOpen = ": {\n"
	// A stand-in for a run of properties, while the code around them is formatted.
	anyProperties = "_: {\n_,\n},\n"
	// go/printer lays out lines of a million bytes differently, so such strings must stay.
	maxCut = 500_000
)

// A Formatter remembers layouts. It is safe for concurrent use.
type Formatter struct {
	functions, properties sync.Map // shape to layout
}

// A layout is a formatted shape, split where the cut text goes.
type layout []string

// Function formats one function that upstream wrote.
func (f *Formatter) Function(src string) (string, error) {
	outer, properties := split(src)
	var out strings.Builder
	out.Grow(len(src) * 3 / 2)
	if err := write(&out, &f.functions, outer, "", ""); err != nil || properties == nil {
		return out.String(), err
	}
	before, after, _ := strings.Cut(out.String(), "_: {\n")
	lineStart := strings.LastIndexByte(before, '\n') + 1
	indent := before[lineStart:]
	_, after, _ = strings.Cut(after, "},\n")

	out.Reset()
	out.Grow(len(src) * 3 / 2)
	out.WriteString(before[:lineStart])
	// Nested literals put a property at the right depth.
	open, end := "var _ = "+strings.Repeat("T{\n", len(indent)), strings.Repeat("},\n", len(indent)-1)+"}\n"
	for _, property := range properties {
		if err := write(&out, &f.properties, property, open, end); err != nil {
			return "", err
		}
	}
	out.WriteString(after)
	return out.String(), nil
}

// write formats src as it would be between the lines of open and end.
func write(out *strings.Builder, known *sync.Map, src, open, end string) error {
	shape, cuts := cut(src)
	shape = open + shape + end
	l, ok := known.Load(shape)
	if !ok {
		text, err := format.Source([]byte("package p\n\n" + shape))
		if err != nil {
			return err
		}
		lines := strings.SplitAfter(string(text), "\n")
		lines = lines[2+strings.Count(open, "\n") : len(lines)-1-strings.Count(end, "\n")]
		l = newLayout(strings.Join(lines, ""))
		known.Store(shape, l)
	}
	for i, piece := range l.(layout) {
		if i > 0 {
			out.WriteString(cuts[i-1])
		}
		out.WriteString(piece)
	}
	return nil
}

// split takes the first run of properties out of a function.
func split(src string) (outer string, properties []string) {
	const open = "\nProperties: map[string]"
	start := strings.Index(src, open)
	if start < 0 {
		return src, nil
	}
	start += len(open) + strings.IndexByte(src[start+len(open):], '\n') + 1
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

// cut replaces names and strings, but for the keys whose width decides how values are aligned.
func cut(src string) (shape string, cuts []string) {
	var out strings.Builder
	for {
		i := strings.IndexAny(src, `"`+Hole)
		if i < 0 {
			return out.String() + src, cuts
		}
		out.WriteString(src[:i])
		end, standIn := skipString(src, i), anyString
		if src[i] != '"' {
			end, standIn = i+2+strings.Index(src[i+1:], Hole), anyName
		}
		text, rest := src[i:end], src[end:]
		isKey := strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, propertyOpen)
		if standIn == anyString && text != anyString && (isKey || len(text) > maxCut) {
			out.WriteString(text)
		} else {
			out.WriteString(standIn)
			cuts = append(cuts, text)
		}
		src = rest
	}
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
		if token := text[i:next]; token == anyString || token == anyName {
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
