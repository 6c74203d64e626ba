package document

import (
	"regexp"
	"strings"
)

var (
	// GitHub also gives $ and @ a meaning, and MDX runs what is in braces.
	markup = regexp.MustCompile("[\\\\`*_\\[\\]|~#$@!{}]")
	// GitHub and MDX find web addresses before they read escapes, so a backslash would become part of one.
	address = regexp.MustCompile(`(?i)(\bwww)(\.)|(:)(//)`)
	// No escape keeps user@host from becoming a link, but an empty element does.
	mailbox = regexp.MustCompile(`([\w.+-])(\\@\w)`)
	toHTML  = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r\n", "<br/>", "\n", "<br/>", "\r", "<br/>")
)

// Markdown returns text that stays text within a line, such as in a table's cell, on GitHub and in MDX.
func Markdown(text string) string {
	text = toHTML.Replace(markup.ReplaceAllString(text, `\$0`))
	return mailbox.ReplaceAllString(address.ReplaceAllString(text, `$1\$2$3$4`), "$1<span></span>$2")
}
