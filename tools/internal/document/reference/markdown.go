package reference

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// markdown is for GitHub and for MDX, which reads HTML as JSX: each element is closed, on the line that opens it.
func (p *page) markdown() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n\n", document.Markdown(p.Title))
	for _, g := range p.Groups {
		var listed []string
		for _, s := range g.Listed {
			listed = append(listed, links(link{s.Name, s.ID})+inBrackets(s.Status()))
		}
		fmt.Fprintln(&out, strings.TrimSuffix("- "+links(link{g.Name, g.ID})+": "+strings.Join(listed, ", "), ": "))
	}
	for _, g := range p.Groups {
		fmt.Fprintf(&out, "\n## <a id=%q></a>%s\n", g.ID, document.Markdown(g.Name))
		for _, s := range slices.Concat(g.Listed, g.Types) {
			s.markdown(&out)
		}
	}
	return out.Bytes()
}

func (s *section) markdown(out *bytes.Buffer) {
	add := func(label, body string) {
		if body != "" {
			fmt.Fprintf(out, "\n%s%s\n", label, body)
		}
	}
	fmt.Fprintf(out, "\n### <a id=%q></a>%s%s\n", s.ID, document.Markdown(s.Name), inBrackets(s.Version))
	add("", startOfLine(document.Markdown(strings.Join(s.Tags, " · "))))
	for _, warning := range s.Warnings {
		add("> **Warning:** ", document.Markdown(warning))
	}
	add("", s.Description.markdown())
	for _, f := range s.Facts {
		add("", f.markdown())
		for _, choice := range f.Choices {
			add("- ", startOfLine(choice.markdown()))
		}
	}
	add("Other versions: ", links(s.Versions...))
	add("Used by: ", links(s.UsedBy...))
	for _, e := range s.Examples {
		add("", document.Markdown(e.Caption))
		add("", fenced("yaml", e.Text))
	}
	if s.Fields == nil || s.Before != "" {
		add("Type: ", s.Before+links(s.Type))
	}
	table(out, "Field", s.Fields)
	for _, o := range s.Operations {
		fmt.Fprintf(out, "\n#### <a id=%q></a>%s %s%s\n", o.ID, o.Method, document.Markdown(o.Name), inBrackets(o.Note))
		add("", o.Description.markdown())
		add("Operation ID: ", document.Markdown(o.Type.Text))
		table(out, "Parameter or response", o.Fields)
	}
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + document.Markdown(text) + ")"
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

func table(out *bytes.Buffer, heading string, fields []*field) {
	if fields != nil {
		fmt.Fprintf(out, "\n| %s | Type | Description |\n| --- | --- | --- |\n", heading)
		rows(out, fields, "")
	}
}

// A table can't nest, so each row has its field's whole path.
func rows(out *bytes.Buffer, fields []*field, above string) {
	for _, f := range fields {
		kind := []string{f.Before + links(f.Type), document.Markdown(f.Note)}
		if f.Required {
			kind = append(kind, "**required**")
		}
		about := []string{f.Description.cell()}
		for _, fact := range f.Facts {
			var choices block
			for _, choice := range fact.Choices {
				choices.Items = append(choices.Items, prose{{Line: choice}})
			}
			about = append(about, fact.markdown()+prose{choices}.cell())
		}
		fmt.Fprintf(out, "| <a id=%q></a>%s**%s** | %s | %s |\n", f.ID, document.Markdown(above), document.Markdown(f.Name), joinSome(kind, ", "), joinSome(about, "<br/>"))
		rows(out, f.Fields, above+f.Name+strings.Repeat("[*]", strings.Count(f.Before, " of "))+".")
	}
}

// joinSome joins the parts that aren't empty.
func joinSome(parts []string, between string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

// markdown leaves out the choices, whose form depends on where the fact stands.
func (f fact) markdown() string {
	parts := []string{"*" + f.Label + "*", f.Value.markdown()}
	if r := f.Rule; r != nil {
		parts = append(parts, document.Markdown(r.Message), inlineCode(r.Expression), inlineCode(r.CEL))
	}
	return joinSome(parts, " ")
}
