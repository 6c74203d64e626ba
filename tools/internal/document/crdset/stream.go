package crdset

import (
	"strings"
)

const marker = "---"

// A part is the text from one line --- to the next.
type part struct {
	text string
	line int
}

func isMarker(line string) bool {
	rest, found := strings.CutPrefix(line, marker)
	return found && (rest == "" || strings.ContainsRune(" \t\n", rune(rest[0])))
}

// split cuts a stream into its documents. YAML allows no such line inside a value, and its library can't give a
// document's own text.
func split(text string) (parts []part) {
	start, end, startLine, number := 0, 0, 1, 0
	for line := range strings.Lines(text) {
		if number++; isMarker(line) && end > start {
			parts = append(parts, part{text[start:end], startLine})
			start, startLine = end, number
		}
		end += len(line)
	}
	return append(parts, part{text[start:], startLine})
}

// startsWithMarker reports whether only comments come before a line ---.
func startsWithMarker(text string) bool {
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' {
			return isMarker(line)
		}
	}
	return false
}

// Join returns one stream, in which each CRD has its line ---.
func Join(crds []CRD) []byte {
	var stream []byte
	for _, c := range crds {
		if !startsWithMarker(c.Text) {
			stream = append(stream, marker+"\n"...)
		}
		stream = append(stream, c.Text...)
	}
	return stream
}
