package reference

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A standing says how likely a version is the one that a reader wants. The lowest is the most likely.
type standing int

const (
	// A type that is from no CRD counts as stored.
	stored standing = iota
	served
	deprecated
	unserved
)

func standingOf(t *api.Type) standing {
	switch r := t.Resource; {
	case !t.IsServed():
		return unserved
	case r == nil || r.Storage:
		return stored
	case r.Deprecated:
		return deprecated
	}
	return served
}

// Status is what the contents say of a version that shouldn't be used.
func (s *section) Status() string {
	if slices.Contains(s.Tags, "Not served") {
		return "not served"
	} else if slices.Contains(s.Tags, "Deprecated") {
		return "deprecated"
	}
	return ""
}

func tags(t *api.Type) (tags []string) {
	r := t.Resource
	if r == nil {
		return nil
	}
	if r.Scope != "" {
		tags = append(tags, r.Scope)
	}
	if r.Storage {
		tags = append(tags, "Stored version")
	}
	if r.Deprecated {
		tags = append(tags, "Deprecated")
	}
	if !r.Served {
		tags = append(tags, "Not served")
	}
	return tags
}

func warnings(t *api.Type) (warnings []string) {
	if t.Resource != nil && t.Resource.Deprecated {
		warnings = append(warnings, cmp.Or(document.Get[string](t.Resource.Entry, "deprecationWarning"), defaultWarning(t)))
	}
	if !t.IsServed() {
		warnings = append(warnings, t.ID()+" is not served, so the server refuses requests for it.")
	}
	return warnings
}

// defaultWarning is the one that an API server sends. It names the best later version that is served and not deprecated.
func defaultWarning(t *api.Type) string {
	best := t
	for _, other := range t.Resource.CRD.Versions {
		if other.IsServed() && !other.Resource.Deprecated && compareVersions(other.Version, best.Version) > 0 {
			best = other
		}
	}
	if best == t {
		return t.ID() + " is deprecated"
	}
	return t.ID() + " is deprecated; use " + best.ID()
}

var kubeVersion = regexp.MustCompile(`^v(\d+)(?:(alpha|beta)(\d+))?$`)

// compareVersions is Kubernetes' order: v2, v1, v2beta1, v1beta2, v1beta1 and v1alpha1 go from the highest down, and then other names by the alphabet.
func compareVersions(a, b string) int {
	rank := func(version string) []int {
		m := kubeVersion.FindStringSubmatch(version)
		if m == nil {
			return nil
		}
		major, _ := strconv.Atoi(m[1])
		minor, _ := strconv.Atoi(m[3])
		return []int{slices.Index([]string{"alpha", "beta", ""}, m[2]), major, minor}
	}
	return cmp.Or(slices.Compare(rank(a), rank(b)), cmp.Compare(b, a))
}

// otherVersions links to each of a kind's versions except own, with the stored one first.
func otherVersions(own *api.Type, all []*api.Type) (links []link) {
	for _, t := range slices.SortedStableFunc(slices.Values(all), func(x, y *api.Type) int { return int(standingOf(x) - standingOf(y)) }) {
		text := t.Version
		switch r := t.Resource; {
		case r == nil:
		case !r.Served:
			text += " (not served)"
		case r.Deprecated:
			text += " (deprecated)"
		case r.Storage:
			text += " (stored)"
		}
		if t != own {
			links = append(links, link{text, anchor(t.Group, t.Version, t.Name)})
		}
	}
	return links
}
