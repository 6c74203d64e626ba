package compare

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// An index finds the types of one side.
type index struct {
	*api.API
	byID, byName map[string]*copies[*api.Type]
	kinds        map[[2]string]bool
	// inKinds holds the schemas that a kind leads to, and exchanged those that an operation does.
	inKinds, exchanged map[*api.Schema]bool
}

func newIndex(a *api.API) index {
	x := index{API: a, kinds: map[[2]string]bool{}, exchanged: a.Exchanged()}
	x.inKinds = api.Reached(slices.DeleteFunc(slices.Clone(a.Types), func(t *api.Type) bool { return !t.IsKind }))
	file := func(t *api.Type) string { return t.File }
	x.byID, x.byName = group(a.Types, (*api.Type).ID, file), group(a.Types, func(t *api.Type) string { return t.Schema.Name }, file)
	delete(x.byName, "")
	for _, t := range a.Types {
		x.kinds[[2]string{t.Group, t.Name}] = true
	}
	return x
}

// isRoot is true of what is compared by its name. Other definitions are compared where they are used.
func (x index) isRoot(t *api.Type) bool { return t.IsKind || !x.inKinds[t.Schema] }

// noun says what this side lacks, given a type that it has no match for: a "type", a whole "kind", or a "version" of one.
func (x index) noun(t *api.Type) string {
	switch {
	case !t.IsKind:
		return "type"
	case x.kinds[[2]string{t.Group, t.Name}]:
		return "version"
	}
	return "kind"
}

// followsItsKind is true of a list, such as OrderList, that only this side has, and whose kind too.
func (x index) followsItsKind(t *api.Type, other index) bool {
	id := strings.TrimSuffix(t.ID(), "List")
	return t.IsList() && x.byID[id] != nil && x.byID[id].all[0].IsKind && other.byID[id] == nil
}

// A typeMatcher decides which type is compared with which.
type typeMatcher struct {
	*comparer
	old, new index
	// matched holds the types that have been dealt with.
	matched map[*api.Type]bool
}

func newTypeMatcher(c *comparer, before, after *api.API) *typeMatcher {
	return &typeMatcher{c, newIndex(before), newIndex(after), map[*api.Type]bool{}}
}

func placeOf(t *api.Type) Place { return Place{Group: t.Group, Version: t.Version, Kind: t.Name} }

func isStored(t *api.Type) bool { return t != nil && t.Resource != nil && t.Resource.Storage }

func holdsObjects(t *api.Type) bool {
	return isStored(t) || t != nil && t.Resource != nil && t.Resource.WasStored
}

// usesOf returns the uses of an old type that has become a new one. What is stored is never alpha, since it holds users' data.
func usesOf(before, after *api.Type) uses {
	switch {
	case holdsObjects(before) || holdsObjects(after):
		return inRequest
	case !before.IsServed() || after != nil && !after.IsServed():
		return inUnserved
	}
	return servedUses(before.IsAlpha())
}

func servedUses(isAlpha bool) uses {
	if isAlpha {
		return inAlphaRequest
	}
	return inRequest
}

// matchCRDs pairs the CRDs that both sides have. Any other is a kind like a document's.
func (m *typeMatcher) matchCRDs() [][2]*api.CRD {
	kind, file := func(c *api.CRD) string { return c.Group + " " + c.Kind }, func(c *api.CRD) string { return c.File }
	before, after := group(m.old.CRDs, kind, file), group(m.new.CRDs, kind, file)
	folders := map[string]bool{}
	for _, crd := range m.new.CRDs {
		folders[path.Dir(crd.File)] = true
	}
	var pairs [][2]*api.CRD
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if after[id] != nil {
			pairs = append(pairs, pairCopies(before[id], after[id], true)...)
			first := before[id].all[0]
			v, was, is := visitTo(Place{Group: first.Group, Kind: first.Kind}, inRequest), path.Dir(first.File), path.Dir(after[id].nearest(first.File).File)
			if x, y := len(before[id].all), len(after[id].all); x != y {
				m.add(v, always(Look), "copies", x, y, "the files that define the kind went from %d to %d", x, y)
			} else if was != is && folders[was] {
				m.add(v, always(Look), "folder", was, is, "the kind moved to %q, so whoever installs %q no longer gets it", is, was)
			}
		}
	}
	for _, p := range pairs {
		for _, t := range slices.Concat(p[0].Versions, p[1].Versions) {
			m.matched[t] = true
		}
	}
	return pairs
}

func (m *typeMatcher) match(t *api.Type) *api.Type {
	if named := m.new.byName[t.Schema.Name].nearest(t.File); named != nil && (!t.Declared || !named.Declared) {
		return named
	}
	return m.new.byID[t.ID()].nearest(t.File)
}

// outline is the same for a definition that was only renamed.
func outline(t *api.Type) string {
	return api.JSON([]any{t.Version, t.Schema.Keywords, strings.Join(slices.Sorted(maps.Keys(t.Schema.Properties)), " ")})
}

// renamed pairs the definitions that nothing but their outline ties together.
func (m *typeMatcher) renamed() map[*api.Type]*api.Type {
	lone := func(x, other index) map[string]*copies[*api.Type] {
		return group(slices.DeleteFunc(slices.Clone(x.Types), func(t *api.Type) bool {
			return t.IsKind || !x.isRoot(t) || x.exchanged[t.Schema] || t.Schema.IsNamedInData || other.byName[t.Schema.Name] != nil || other.byID[t.ID()] != nil
		}), outline, func(*api.Type) string { return "" })
	}
	pairs, after := map[*api.Type]*api.Type{}, lone(m.new, m.old)
	for key, before := range lone(m.old, m.new) {
		if after[key] != nil && len(before.all) == 1 && len(after[key].all) == 1 {
			pairs[before.all[0]] = after[key].all[0]
		}
	}
	return pairs
}

func (m *typeMatcher) compare() {
	renamed := m.renamed()
	// Stable versions go first, so that a type that they share with an alpha version is reported as theirs.
	for _, alpha := range []bool{false, true} {
		for _, t := range m.old.Types {
			if match := m.match(t); match != nil && t.IsAlpha() == alpha && !m.matched[t] && m.old.isRoot(t) {
				m.both(t, match, !t.IsKind && m.old.exchanged[t.Schema])
			}
		}
		m.walk()
	}
	for _, t := range m.old.Types {
		if renamed[t] != nil && !m.visited[t.Schema] {
			m.add(visitTo(placeOf(t), inRequest), always(same), "type", t.Name, nil, "the type was renamed")
			m.both(t, renamed[t], false)
		}
		if match := m.match(t); match != nil && t.HasUnseenUses {
			m.begin(placeOf(t), usesOf(t, match)|usesOf(t, match).asResponse(), false, t.Schema, match.Schema)
		}
	}
}

func (m *typeMatcher) both(before, after *api.Type, isSpare bool) {
	m.matched[before], m.matched[after] = true, true
	v := visitTo(placeOf(before), servedUses(before.IsAlpha()))
	m.served(v, before, after)
	if before.Resource == nil && after.Resource == nil {
		// A type that names several kinds is one that every group has. Those kinds are reported by themselves.
		m.members(v, document.GroupVersionKind, before.Kinds, after.Kinds, breaksIf(before.Declared), always(Compatible))
	}
	m.begin(placeOf(before), usesOf(before, after), isSpare, before.Schema, after.Schema)
}

// finish reports the types that only one side has, once it is known which were compared at their uses.
func (m *typeMatcher) finish() {
	for _, t := range m.old.Types {
		if match := m.match(t); !m.matched[t] && match != nil && !m.visited[match.Schema] {
			m.both(t, match, true)
		} else if !m.matched[t] && match != nil && m.visited[t.Schema] {
			m.members(visitTo(placeOf(t), inRequest), document.GroupVersionKind, t.Kinds, match.Kinds, always(Compatible), always(Compatible))
		}
	}
	m.walk()
	for _, t := range m.old.Types {
		// Where a name is data, or a reference to it isn't followed, the name itself counts.
		isNamed := (t.Schema.IsNamedInData || t.HasUnseenUses) && m.match(t) == nil
		if m.matched[t] || !m.old.isRoot(t) && !isNamed || m.old.followsItsKind(t, m.new) {
			continue
		}
		switch v, noun := visitTo(placeOf(t), usesOf(t, nil)), m.new.noun(t); {
		case noun == "version":
			m.versionRemoved(t)
		case noun == "type" && !isNamed && (m.visited[t.Schema] || m.old.exchanged[t.Schema]):
			m.add(v, always(same), noun, t.Name, nil, "the type is compared where it was used")
		default:
			m.add(v, always(Breaking), noun, t.Name, nil, "the %s was removed", noun)
		}
	}
	for _, t := range m.new.Types {
		isCompared := (m.visited[t.Schema] || m.new.exchanged[t.Schema]) && !t.Schema.IsNamedInData
		isKnown := m.matched[t] || m.old.byID[t.ID()] != nil || !t.IsKind && (isCompared || m.old.byName[t.Schema.Name] != nil)
		if !isKnown && m.new.isRoot(t) && !m.new.followsItsKind(t, m.old) {
			m.add(visitTo(placeOf(t), inRequest), always(Compatible), m.old.noun(t), nil, t.Name, "the %s is new", m.old.noun(t))
		}
	}
}
