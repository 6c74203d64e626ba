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

// A companion is a kind of rule that stands beside a go_library, or that gathers other folders' libraries.
type companion struct {
	kind string
	// suffix follows the library's name in that of the rule.
	suffix string
	// name is set in its place for a rule that gathers. Such a rule takes nothing from the library.
	name string
	// embedded is true if the library embeds the rule, and so compiles what it generates.
	embedded bool
	// settings holds the attributes that follow tags and directives, and resolved those that need the index.
	settings, resolved []string

	// decide says whether a folder gets the rule.
	decide func(*job) decision
	// copies returns the files that the rule takes the place of. It may be nil.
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

// Every companion takes these from its library: the first always, the others where it lacks them.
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
	// definitions is go_openapi_library's, and the others go_kube_library's.
	definitions bool
	markers     markerScan
	generators  []generator
}

// findOld returns the rule that Gazelle wrote or has been handed. Any other of the kind is the user's.
func (j *job) findOld() *rule.Rule {
	if j.name != "" {
		return gatherer(j.Config, j.File, j.companion)
	}
	handedOver := func(r *rule.Rule) bool {
		return importedAs(j.lib.AttrString("importpath"))(r) && (!j.embedded || r.ShouldKeep() || keptStrings(r, "packages") != nil ||
			j.oldLib == nil && j.isShared() && r.Attr("srcs") == nil || j.oldLib != nil && isFrozen(j.oldLib, "embed") && r.Attr("packages") == nil)
	}
	return first(rulesOfKind(j.Config, j.File, j.kind), embeddedIn(j.oldLib), j.hasUsualName, handedOver)
}

// gatherer returns the rule of a companion that gathers: the one with the usual name, or else the only one.
func gatherer(c *config.Config, f *rule.File, of *companion) *rule.Rule {
	rules := rulesOfKind(c, f, of.kind)
	return first(rules, named(of.name), func(*rule.Rule) bool { return len(rules) == 1 }, func(r *rule.Rule) bool { return strings.HasPrefix(r.Name(), of.name+"_") })
}

func (j *job) usualName() string { return cmp.Or(j.name, j.libName()+j.suffix) }

func (j *job) hasUsualName(r *rule.Rule) bool {
	return regexp.MustCompile("^" + regexp.QuoteMeta(j.usualName()) + `(_\d+)?$`).MatchString(r.Name())
}

// ruleName returns that of the old rule, or else the first usual one that no other rule has.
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

// wrapper returns a macro of the user's that has our rule's name and its place in the library.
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
