package reference

import (
	"regexp"
	"strings"
)

// A line is running text.
type line []span

// A span is text, code or a link.
type span struct {
	Text   string
	IsCode bool
	// Href is an http or https address, or an anchor with its #.
	Href string
}

func code(text string) span { return span{Text: text, IsCode: true} }

func join(lines []line, between string) (all line) {
	for i, l := range lines {
		if i > 0 {
			all = append(all, span{Text: between})
		}
		all = append(all, l...)
	}
	return all
}

// An address may have round brackets, but only in pairs, since one often stands within a pair.
const address = "https?://(?:[^\\s<>()\\[\\]\"`\\\\|]|\\([^\\s<>()\"`\\\\|]*\\))+"

// inline matches code in two backticks or one, a link as Markdown writes it, and a bare address.
var inline = regexp.MustCompile("``([^`](?:[^`]|`[^`])*)``|`([^`]+)`|\\[([^\\[\\]]+)\\]\\((" + address + ")\\)|\\b(" + address + ")")

func parseLine(text string) (l line) {
	// Most descriptions have neither code nor an address, and the search is slow.
	if !strings.Contains(text, "`") && !strings.Contains(text, "://") {
		return line{{Text: text}}
	}
	done := 0
	for _, m := range inline.FindAllStringSubmatchIndex(text, -1) {
		part := func(n int) string { return text[max(0, m[2*n]):max(0, m[2*n+1])] }
		found, end := code(strings.ReplaceAll(part(1)+part(2), "\n", " ")), m[1]
		if part(4) != "" {
			found = span{Text: part(3), Href: part(4)}
		} else if part(5) != "" {
			// Punctuation at the end belongs to the sentence.
			href := strings.TrimRight(part(5), ".,;:!?'*")
			found, end = span{Text: href, Href: href}, m[0]+len(href)
		}
		if m[0] > done {
			l = append(l, span{Text: text[done:m[0]]})
		}
		l, done = append(l, found), end
	}
	if done < len(text) {
		l = append(l, span{Text: text[done:]})
	}
	return l
}
