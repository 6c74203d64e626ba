package manifest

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

// documents splits a stream into texts that can each be a file of its own.
func documents(text string) []part {
	parts := split(text)
	// In controller-gen's output, a line --- belongs to each document. A licence above the first stays with that.
	if startsWithMarker(text) {
		if !isMarker(parts[0].text) {
			return append([]part{{parts[0].text + parts[1].text, 1}}, parts[2:]...)
		}
		return parts
	}
	// In kustomize's output, a line --- only separates documents, so it is dropped.
	for i, p := range parts {
		if rest, found := strings.CutPrefix(p.text, marker+"\n"); found {
			parts[i] = part{rest, p.line + 1}
		}
	}
	return parts
}

// Join returns one stream, in which each document has its line ---.
func Join(texts []string) []byte {
	var stream []byte
	for _, text := range texts {
		if !startsWithMarker(text) {
			stream = append(stream, marker+"\n"...)
		}
		stream = append(stream, text...)
	}
	return stream
}
