package directive

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
)

// Declared is a go_generator with a marker that asks for it.
type Declared struct {
	// Marker starts with +, and has no value.
	Marker string
	// Label is absolute.
	Label label.Label
}

func (s *Settings) setGenerators(names []string) error {
	if isOff := slices.Equal(names, []string{Off}); isOff || len(names) == 0 {
		s.KubeGenerate, s.KubeOff = nil, isOff
		return nil
	}
	allowed := append([]string{"all"}, generators.Names(generators.All)...)
	if i := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(allowed, name) }); i >= 0 {
		return fmt.Errorf("%q is no generator; the value must be off, or some of %s", names[i], strings.Join(allowed, ", "))
	}
	s.KubeGenerate = names
	return nil
}

// declare takes a marker and a label. A marker alone takes its generators away, and nothing takes all.
func (s *Settings) declare(rel string, words []string) error {
	if len(words) == 0 {
		s.Declared = nil
		return nil
	}
	marker := "+" + strings.TrimSuffix(strings.TrimPrefix(words[0], "+"), "=")
	to, err := label.Parse(words[len(words)-1])
	switch isMarker := len(marker) > 1 && !strings.ContainsAny(marker, "=@") && !strings.Contains(marker, "//") && marker[1] != ':'; {
	case isMarker && len(words) == 1:
		s.Declared = slices.DeleteFunc(slices.Clone(s.Declared), func(d Declared) bool { return d.Marker == marker })
	case !isMarker || len(words) > 2 || err != nil:
		return errors.New("the value must be a marker without a value, and then the label of a go_generator, as in +stringer //tools:stringer")
	default:
		s.Declared = append(slices.Clip(s.Declared), Declared{marker, to.Abs("", rel)})
	}
	return nil
}

// setFlags takes a generator and its flags. A generator alone, or nothing, restores the default.
func (s *Settings) setFlags(rel string, words []string) error {
	if len(words) == 0 {
		s.Flags = nil
		return nil
	}
	name := words[0]
	if to, err := label.Parse(name); err == nil && generators.IsLabel(name) {
		name = to.Abs("", rel).String()
	} else if len(generators.Named(words[:1])) == 0 {
		return fmt.Errorf("%q is no generator; the value must start with a label, or with one of %s", name, strings.Join(generators.Names(generators.All), ", "))
	}
	if slices.ContainsFunc(words, func(word string) bool { return strings.Count(word, `"`)%2+strings.Count(word, "'")%2 > 0 }) {
		return errors.New("flags are split at every space, even in quotes; write such a flag in the rule's flags, with # keep")
	}
	flags := map[string][]string{}
	maps.Copy(flags, s.Flags)
	flags[name], s.Flags = words[1:], flags
	return nil
}
