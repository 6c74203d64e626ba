package reference

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

func (p *page) markdown() []byte {
	var out bytes.Buffer
	text := document.Markdown
	fmt.Fprintf(&out, "# %s\n\n", text(p.Title))
	for _, g := range p.Groups {
		var kinds []link
		for _, s := range g.Kinds {
			kinds = append(kinds, link{s.Name, s.ID})
		}
		fmt.Fprintln(&out, strings.TrimSuffix("- "+links(link{g.Name, g.ID})+": "+links(kinds...), ": "))
	}
	for _, g := range p.Groups {
		fmt.Fprintf(&out, "\n## <a id=%q></a>%s\n", g.ID, text(g.Name))
		for _, s := range slices.Concat(g.Kinds, g.Types) {
			fmt.Fprintf(&out, "\n### <a id=%q></a>%s\n", s.ID, text(s.Name))
			paragraph := func(label, body string) {
				if body != "" {
					fmt.Fprintf(&out, "\n%s%s\n", label, body)
				}
			}
			paragraph("", text(strings.Join(s.Tags, " · ")))
			// The empty <span> keeps a description that starts with - or 1. from becoming a list.
			paragraph("<span></span>", text(s.Description))
			paragraph("", markdownFacts(s.Facts))
			paragraph("Other versions: ", links(s.Versions...))
			paragraph("Used by: ", links(s.UsedBy...))
			if s.Example != "" {
				fence := "```"
				for strings.Contains(s.Example, fence) {
					fence += "`"
				}
				paragraph(fence+"yaml\n", s.Example+fence)
			}
			if s.Fields == nil || s.Before != "" {
				paragraph("Type: ", s.Before+links(s.Type))
			}
			if s.Fields != nil {
				out.WriteString("\n| Field | Type | Description |\n| --- | --- | --- |\n")
				rows(&out, s.Fields, "")
			}
		}
	}
	return out.Bytes()
}

func links(all ...link) string {
	var parts []string
	for _, l := range all {
		part := document.Markdown(l.Text)
		if l.ID != "" {
			part = "[" + part + "](#" + l.ID + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// A table can't nest, so each row has its field's whole path.
func rows(out *bytes.Buffer, fields []*field, above string) {
	for _, f := range fields {
		kind := f.Before + links(f.Type)
		if f.Required {
			kind += ", **required**"
		}
		about := slices.DeleteFunc([]string{document.Markdown(f.Description), markdownFacts(f.Facts)}, func(part string) bool { return part == "" })
		fmt.Fprintf(out, "| <a id=%q></a>%s**%s** | %s | %s |\n", f.ID, document.Markdown(above), document.Markdown(f.Name), kind, strings.Join(about, "<br>"))
		rows(out, f.Fields, above+f.Name+strings.Repeat("[*]", strings.Count(f.Before, " of "))+".")
	}
}

func markdownFacts(facts []fact) string {
	var lines []string
	for _, f := range facts {
		line := "*" + f.Label + "*"
		for _, value := range f.Values {
			line += " <code>" + document.Markdown(value) + "</code>"
		}
		lines = append(lines, strings.TrimSpace(line+" "+document.Markdown(f.Note)))
	}
	return strings.Join(lines, "<br>")
}
