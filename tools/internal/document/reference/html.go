package reference

import (
	"bytes"
	"embed"
	"html/template"
	"regexp"
	"slices"
	"strings"
)

//go:embed web
var web embed.FS

// scripts names the files in web that are joined into the page's script, in order.
var scripts = []string{"tree.js", "place.js", "history.js", "copy.js", "index.js", "paths.js", "refusal.js", "find.js", "search.js"}

func (p *page) html() ([]byte, error) {
	read := func(names ...string) (text string) {
		for _, name := range names {
			data, _ := web.ReadFile("web/" + name) // it is embedded
			text += strings.ReplaceAll(string(data), "\r\n", "\n")
		}
		return text
	}
	var out bytes.Buffer
	// The template's line breaks and indentation are removed, to keep the page small.
	err := template.Must(template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(read("page.css")) },
		// A long group's name may wrap before its version.
		"steps":  func(name string) []string { return strings.SplitAfter(name, "/") },
		"script": func() template.JS { return template.JS(read(scripts...)) },
	}).Parse(regexp.MustCompile(`\n *`).ReplaceAllString(read("parts.html", "page.html"), ""))).Execute(&out, p)
	return out.Bytes(), err
}

// OperationIndex is what the search needs of a section's operations while they are packed: a line for each,
// with its anchor, its name, its ID and its other words, parted by tabs.
func (s *section) OperationIndex() string {
	var rows []string
	for _, o := range s.Operations {
		words := o.Description.text()
		for _, f := range o.Fields {
			words += " " + f.Name
		}
		cells := []string{o.ID, o.Method + " " + o.Name, o.Type.Text, strings.ToLower(words)}
		for i := range cells {
			cells[i] = strings.Join(strings.Fields(cells[i]), " ")
		}
		rows = append(rows, strings.Join(cells, "\t"))
	}
	return strings.Join(rows, "\n")
}

// Joined returns the prose with paragraphs in a row as one, parted by blank lines. A page loads quicker with fewer elements.
func (p prose) Joined() (joined prose) {
	for _, b := range p {
		if last := len(joined) - 1; last >= 0 && joined[last].Line != nil && b.Line != nil {
			joined[last].Line = append(append(joined[last].Line, span{Text: "\n\n"}), b.Line...)
		} else {
			b.Line = slices.Clone(b.Line)
			joined = append(joined, b)
		}
	}
	return joined
}
