package reference

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
)

func newPage(a *api.API, o Options) (*page, error) {
	p := &page{Title: o.Title, sections: map[*api.Schema]*section{}}
	types, byID := shownTypes(a), map[string]*section{}
	for _, t := range types {
		byID[t.ID()] = &section{field: field{ID: anchor(t.Group, t.Version, t.Name), Name: t.Name}, IsKind: t.IsKind && !t.IsList(), Standing: standingOf(t)}
	}
	// A reference to any copy of a type leads to the one that is shown.
	for _, t := range a.Types {
		p.sections[t.Schema] = byID[t.ID()]
	}
	p.group(types)
	versions := map[[2]string][]*api.Type{}
	for _, t := range types {
		if name := [2]string{t.Group, t.Name}; byID[t.ID()].IsKind {
			versions[name] = append(versions[name], t)
		}
	}
	for _, t := range types {
		s := byID[t.ID()]
		p.describe(&s.field, t.Schema, s, 0)
		showIdentity(s, t)
		if !s.IsKind {
			continue
		}
		s.Tags, s.Warnings, s.Versions = tags(t), warnings(t), otherVersions(t, versions[[2]string{t.Group, t.Name}])
		var err error
		if s.Examples, err = examples(t, o.Samples[t.ID()]); err != nil {
			return nil, err
		}
	}
	for _, t := range a.Types {
		p.linkMetadata(byID[t.ID()], t)
	}
	p.addOperations(a.Documents, byID)
	return p, nil
}

// shownTypes returns one type for each ID: the first of those that are served, if any is, and of those a CRD's.
func shownTypes(a *api.API) (types []*api.Type) {
	for _, t := range a.Types {
		last := len(types) - 1
		switch {
		case last < 0 || types[last].ID() != t.ID():
			types = append(types, t)
		case !types[last].IsServed() && t.IsServed():
			types[last] = t
		case types[last].Resource == nil && t.Resource != nil && t.IsServed():
			// A document lacks some of a CRD's limits and defaults, and doesn't say what is stored or deprecated.
			types[last] = t
		}
	}
	return types
}

// linkMetadata gives a CRD's bare metadata the type that a document's copy of the kind names.
func (p *page) linkMetadata(s *section, t *api.Type) {
	metadata := t.Schema.Properties["metadata"]
	if metadata == nil || p.sections[metadata.Ref] == nil {
		return
	}
	for _, f := range s.Fields {
		if f.Name == "metadata" && f.Type.ID == "" && f.Fields == nil && f.Facts == nil {
			p.describe(f, metadata, s, 1)
		}
	}
}

// group puts the section of each type in its group.
func (p *page) group(types []*api.Type) {
	groups, homes := map[string]*group{}, homes(types)
	apiGroup, stored := map[*group]string{}, map[*group]int{}
	for _, t := range types {
		s, home := p.sections[t.Schema], cmp.Or(homes[t.GroupVersion()], t)
		s.Version = home.GroupVersion()
		g := groups[s.Version]
		if g == nil {
			g = &group{ID: "group-" + anchor(home.Group, home.Version), Name: cmp.Or(s.Version, "Types")}
			groups[s.Version], apiGroup[g], p.Groups = g, home.Group, append(p.Groups, g)
		}
		if s.IsKind {
			g.Listed = append(g.Listed, s)
		} else {
			g.Types = append(g.Types, s)
		}
		if t.Resource != nil && t.Resource.Storage {
			stored[g]++
		}
	}
	// Groups that have kinds go first. Of an API group's versions, the one that stores the most kinds does.
	slices.SortStableFunc(p.Groups, func(x, y *group) int {
		return cmp.Or(min(1, len(y.Listed))-min(1, len(x.Listed)), cmp.Compare(apiGroup[x], apiGroup[y]), stored[y]-stored[x], cmp.Compare(x.Name, y.Name))
	})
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

// showIdentity gives apiVersion and kind their values, in place of the long descriptions that they have in every kind.
func showIdentity(s *section, t *api.Type) {
	for _, f := range s.Fields {
		if value := map[string]string{"apiVersion": t.GroupVersion(), "kind": t.Name}[f.Name]; value != "" && t.Declared && f.Facts == nil {
			f.Description, f.Facts = nil, []fact{{Label: "Always", Value: line{code(value)}}}
		}
	}
}

// keepsBlankLines matches the start of a YAML string whose last blank lines are part of its value.
var keepsBlankLines = regexp.MustCompile(`\s[|>]\d?\+`)

func examples(t *api.Type, samples []manifest.Object) (all []example, err error) {
	for _, o := range samples {
		var text strings.Builder
		for row := range strings.Lines(o.Text) {
			if strings.TrimRight(row, " \t\n") != "---" {
				text.WriteString(row)
			}
		}
		shown := strings.TrimLeft(text.String(), "\n")
		if !keepsBlankLines.MatchString(shown) {
			shown = strings.TrimRight(shown, "\n")
		}
		all = append(all, example{"Example from " + path.Base(o.From.File), strings.TrimSuffix(shown, "\n") + "\n"})
	}
	if all != nil || !t.IsServed() {
		return all, nil
	}
	object, mayBreakRule := makeUp(t)
	caption := "Example made up from the schema"
	if mayBreakRule {
		caption += ". It may break a rule."
	}
	text, err := document.Render(object, "example.yaml")
	return []example{{caption, string(text)}}, err
}
