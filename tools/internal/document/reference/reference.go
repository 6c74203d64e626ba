// Package reference renders an API for people to read, as Markdown or as one HTML page.
package reference

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// Render returns the reference.
func Render(a *api.API, title string, asHTML bool) ([]byte, error) {
	p, err := newPage(a, title)
	if err != nil || !asHTML {
		return p.markdown(), err
	}
	var out bytes.Buffer
	// page.html's line breaks and indentation are removed, to keep the page small.
	err = template.Must(template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
	}).Parse(regexp.MustCompile(`\r?\n *`).ReplaceAllString(pageTemplate, ""))).Execute(&out, p)
	return out.Bytes(), err
}

// A page is what both formats show.
type page struct {
	Title  string
	Groups []*group
	// sections holds the section of each type, by its schema.
	sections map[*api.Schema]*section
}

// A group is one version of an API group.
type group struct {
	ID, Name     string
	Kinds, Types []*section
}

// A section is a kind or a named type. Its field has the type's own name, description and rules.
type section struct {
	field
	Tags    []string
	Example string
	// Versions links to the kind's other versions, and UsedBy to the types that refer to this one.
	Versions, UsedBy []link
}

type link struct{ Text, ID string }

type field struct {
	ID, Name, Description string
	// Before is as in "list of ". Type follows it, and has an ID only if it has a section.
	Before   string
	Type     link
	Required bool
	Facts    []fact
	Fields   []*field
}

// A fact is a constraint. Its values are shown as code, and its note as text.
type fact struct {
	Label  string
	Values []string
	Note   string
}

var notInAnchor = regexp.MustCompile(`[^A-Za-z0-9_.-]`)

// anchor depends only on names, so that links outlive changes to the API.
func anchor(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return notInAnchor.ReplaceAllStringFunc(strings.Join(parts, "."), func(char string) string { return fmt.Sprintf("~%x", char) })
}

func newPage(a *api.API, title string) (*page, error) {
	p, used := &page{Title: title, sections: map[*api.Schema]*section{}}, api.Reached(slices.DeleteFunc(a.Served(), (*api.Type).IsList))
	types := slices.DeleteFunc(a.Served(), func(t *api.Type) bool { return !used[t.Schema] })
	versions := map[[2]string][]link{}
	groups, homes := map[string]*group{}, homes(types)
	for _, t := range types {
		s, home := &section{field: field{ID: anchor(t.Group, t.Version, t.Name), Name: t.Name}}, cmp.Or(homes[t.GroupVersion()], t)
		name := cmp.Or(home.GroupVersion(), "Types")
		if groups[name] == nil {
			groups[name] = &group{ID: "group-" + anchor(home.Group, home.Version), Name: name}
			p.Groups = append(p.Groups, groups[name])
		}
		g := groups[name]
		if p.sections[t.Schema] = s; t.IsKind {
			g.Kinds, versions[[2]string{t.Group, t.Name}] = append(g.Kinds, s), append(versions[[2]string{t.Group, t.Name}], link{t.Version, s.ID})
		} else {
			g.Types = append(g.Types, s)
		}
	}
	// Groups that have kinds go first.
	slices.SortStableFunc(p.Groups, func(x, y *group) int { return min(1, len(y.Kinds)) - min(1, len(x.Kinds)) })
	for _, t := range types {
		s := p.sections[t.Schema]
		p.describe(&s.field, t.Schema, s, 0)
		if !t.IsKind {
			continue
		}
		s.Tags, s.Versions = tags(t), slices.DeleteFunc(slices.Clone(versions[[2]string{t.Group, t.Name}]), func(l link) bool { return l.ID == s.ID })
		// apiVersion and kind have the same long descriptions in every kind, so show their values instead.
		for _, f := range s.Fields {
			if value := map[string]string{"apiVersion": t.GroupVersion(), "kind": t.Name}[f.Name]; value != "" && t.Declared && f.Facts == nil {
				f.Description, f.Facts = "", []fact{{Label: "Always", Values: []string{value}}}
			}
		}
		example, err := document.Render(Example(t), "example.yaml")
		if s.Example = string(example); err != nil {
			return p, err
		}
	}
	return p, nil
}

// homes finds a kind for each Go package, such as io.k8s.api.apps/v1, so that its other types are shown in that kind's group.
func homes(types []*api.Type) map[string]*api.Type {
	kinds := map[string]*api.Type{}
	for _, t := range types {
		pkg, ok := strings.CutSuffix(t.Schema.Name, "."+t.Version+"."+t.Name)
		// meta/v1 declares a few kinds in the core group, but all groups use its types, so they stay apart.
		if ok && t.Declared && !strings.HasSuffix(pkg, ".meta") {
			kinds[pkg+"/"+t.Version] = t
		}
	}
	return kinds
}

func tags(t *api.Type) (tags []string) {
	if r := t.Resource; r != nil {
		tags = append(tags, r.Scope)
		if r.Storage {
			tags = append(tags, "Stored version")
		}
		if r.Deprecated {
			tags = append(tags, "Deprecated")
		}
	}
	return tags
}
