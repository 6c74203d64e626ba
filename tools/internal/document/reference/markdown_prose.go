package reference

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// markdown returns prose as blocks of its own.
func (p prose) markdown() string {
	var blocks []string
	for _, b := range p {
		switch {
		case b.Code != "":
			blocks = append(blocks, fenced("", b.Code+"\n"))
		case b.Items != nil:
			blocks = append(blocks, b.markdownList())
		default:
			blocks = append(blocks, startOfLine(b.Line.markdown()))
		}
	}
	return strings.Join(blocks, "\n\n")
}

func (b block) markdownList() string {
	var items []string
	for i, item := range b.Items {
		marker := "- "
		if first, err := strconv.Atoi(b.Start); err == nil {
			marker = fmt.Sprint(first+i, ". ")
		}
		items = append(items, marker+strings.ReplaceAll(item.markdown(), "\n", "\n"+strings.Repeat(" ", len(marker))))
	}
	return strings.Join(items, "\n")
}

// cell returns prose on one line, as a table needs it.
func (p prose) cell() string {
	var out strings.Builder
	for i, b := range p {
		switch {
		case b.Code != "":
			// Markdown is still read within the element, and MDX would drop the indentation.
			out.WriteString("<pre>" + strings.NewReplacer("\t", "&nbsp;&nbsp;", "  ", "&nbsp;&nbsp;").Replace(document.Markdown(b.Code)) + "</pre>")
		case b.Items != nil:
			opening, closing := "<ul>", "</ul>"
			if b.Start != "" {
				opening, closing = `<ol start="`+b.Start+`">`, "</ol>"
			}
			out.WriteString(opening)
			for _, item := range b.Items {
				out.WriteString("<li>" + item.cell() + "</li>")
			}
			out.WriteString(closing)
		case i > 0 && p[i-1].Line != nil:
			out.WriteString("<br/><br/>" + b.Line.markdown())
		default:
			out.WriteString(b.Line.markdown())
		}
	}
	return out.String()
}

var inAddress = strings.NewReplacer("(", "%28", ")", "%29", "{", "%7B", "}", "%7D", "&", `\&`)

func (l line) markdown() string {
	var out strings.Builder
	for i, s := range l {
		switch {
		case s.Href != "":
			out.WriteString("[" + document.Markdown(s.Text) + "](" + inAddress.Replace(s.Href) + ")")
		case s.IsCode && i > 0 && l[i-1].IsCode:
			out.WriteString(" " + inlineCode(s.Text)) // their backticks would run together
		case s.IsCode:
			out.WriteString(inlineCode(s.Text))
		default:
			out.WriteString(document.Markdown(s.Text))
		}
	}
	return out.String()
}

// inlineCode uses backticks where it can. GitHub and MDX differ on how a | within them is escaped in a table.
func inlineCode(text string) string {
	if text == "" {
		return ""
	} else if strings.ContainsAny(text, "`|\r\n") {
		return "<code>" + document.Markdown(text) + "</code>"
	}
	return "`" + text + "`"
}

func fenced(language, text string) string {
	marker := "```"
	for strings.Contains(text, marker) {
		marker += "`"
	}
	return marker + language + "\n" + text + marker
}

// startsBlock matches what would start a list or a ruler at the start of a line, JavaScript in MDX, or a box in Docusaurus.
var startsBlock = regexp.MustCompile(`^(?:[-+=]|::|\d+[.)]|import|export)`)

// startOfLine keeps text that document.Markdown has escaped from having a meaning there.
func startOfLine(text string) string {
	if startsBlock.MatchString(text) {
		return fmt.Sprintf("&#%d;%s", text[0], text[1:])
	}
	return text
}
