package gazelle

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

// A companion is a kind of rule that this language maintains. It either stands beside a go_library, or
// gathers the libraries that a directive lists, as kube_crds does.
type companion struct {
	kind string
	// suffix is added to the library's name to name the rule.
	suffix string
	// name is set instead of suffix for a rule that gathers. Such a rule takes nothing from the library.
	name string
	// embedded is true if the library embeds the rule, and so compiles what it generates.
	embedded bool
	// settings holds the attributes that follow tags and directives, and resolved those that need the index.
	settings, resolved []string

	// decide says whether a folder gets the rule.
	decide func(*job) decision
	// copies returns the names that checked-in copies of the rule's outputs may have. It may be nil.
	copies func(*job) []string
	// fill sets the attributes in settings, and resolve those in resolved.
	fill    func(*job, *rule.Rule)
	resolve func(*job, *rule.Rule, resolver)
}

func companions() []*companion {
	return append([]*companion{openAPILibrary(), kubeLibrary(), openAPITypes(), kubeClients()}, manifests()...)
}

type decision int

const (
	unwanted decision = iota
	maintained
	// untouched leaves the rule in the BUILD file as it is, and writes none if there is none.
	untouched
)

func ourKinds() (kinds []string) {
	for _, c := range companions() {
		kinds = append(kinds, c.kind)
	}
	return kinds
}

// A companion beside a library takes these attributes from it: mirrored ones on every run, and inherited
// ones only where it lacks them.
var (
	mirrored  = []string{"importpath", "srcs"}
	inherited = []string{"tags", "target_compatible_with", "testonly", "visibility"}
)

func (c *companion) kindInfo() rule.KindInfo {
	set := func(attrs []string) map[string]bool {
		set := map[string]bool{}
		for _, attr := range attrs {
			set[attr] = true
		}
		return set
	}
	if c.name != "" {
		return rule.KindInfo{NonEmptyAttrs: set(c.resolved), MergeableAttrs: set(c.settings), ResolveAttrs: set(c.resolved)}
	}
	return rule.KindInfo{NonEmptyAttrs: set([]string{"importpath"}), MergeableAttrs: set(slices.Concat(mirrored, c.settings)), ResolveAttrs: set(c.resolved)}
}

// A job is the work on one companion in one folder.
type job struct {
	*visit
	*companion
	decision decision
	// old is the rule in the BUILD file, or nil.
	old *rule.Rule

	listing listing
	// definitions is set only for a go_openapi_library, and markers and generators only for a go_kube_library.
	definitions bool
	markers     markerScan
	generators  []generator
}

// findOld returns the existing rule to maintain: the embedded one, else the one with the usual name, else a
// renamed one for the same import path. Any other rule of the kind is the user's.
func (j *job) findOld() *rule.Rule {
	if j.name != "" {
		return findListRule(j.Config, j.File, j.companion)
	}
	handedOver := func(r *rule.Rule) bool {
		return importedAs(j.lib.AttrString("importpath"))(r) && (!j.embedded || r.ShouldKeep() || keptStrings(r, "packages") != nil ||
			j.oldLib == nil && j.isShared() && r.Attr("srcs") == nil || j.oldLib != nil && isFrozen(j.oldLib, "embed") && r.Attr("packages") == nil)
	}
	return first(rulesOfKind(j.Config, j.File, j.kind), embeddedIn(j.oldLib), j.hasUsualName, handedOver)
}

// findListRule returns the rule of a companion that gathers: the one with the usual name, or else the only one.
func findListRule(c *config.Config, f *rule.File, of *companion) *rule.Rule {
	rules := rulesOfKind(c, f, of.kind)
	return first(rules, named(of.name), func(*rule.Rule) bool { return len(rules) == 1 }, func(r *rule.Rule) bool { return strings.HasPrefix(r.Name(), of.name+"_") })
}

func (j *job) usualName() string { return cmp.Or(j.name, j.libName()+j.suffix) }

func (j *job) hasUsualName(r *rule.Rule) bool {
	return regexp.MustCompile("^" + regexp.QuoteMeta(j.usualName()) + `(_\d+)?$`).MatchString(r.Name())
}

// ruleName returns the old rule's name, or else the usual name, with a number if another rule has it.
func (j *job) ruleName() string {
	if j.old != nil {
		return j.old.Name()
	}
	name := j.usualName()
	for n := 2; first(slices.Concat(rulesOf(j.File), j.OtherGen), named(name)) != nil; n++ {
		name = fmt.Sprint(j.usualName(), "_", n)
	}
	return name
}

// wrapper returns a user's macro that has our rule's usual name and is embedded in the library, or nil.
func (j *job) wrapper() *rule.Rule {
	r := first(rulesOf(j.File), named(j.usualName()))
	if r == nil || j.old != nil || !embeddedIn(j.oldLib)(r) || !hasImportPath(r) || isKind(j.Config, r, "go_library") || r.Kind() == "go_proto_library" {
		return nil
	}
	return r
}

// wrote reports whether Gazelle would have given the old rule an attribute.
func (j *job) wrote(attr string) bool {
	if slices.Contains(inherited, attr) {
		value := j.inheritedValue(attr)
		return value != nil && isSame(j.old.Attr(attr), value)
	}
	return slices.Contains(slices.Concat(mirrored, j.settings, j.resolved), attr) && !isFrozen(j.old, attr) && keptStrings(j.old, attr) == nil
}
