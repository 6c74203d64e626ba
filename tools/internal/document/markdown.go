package document

import (
	"regexp"
	"strings"
)

var (
	// GitHub also gives $ and @ a meaning.
	markup = regexp.MustCompile("[\\\\`*_\\[\\]|~#$@!]")
	toHTML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r\n", "<br>", "\n", "<br>", "\r", "<br>")
)

// Markdown returns text that stays text within a line, such as in a table's cell.
func Markdown(text string) string { return toHTML.Replace(markup.ReplaceAllString(text, `\$0`)) }
