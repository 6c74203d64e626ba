package gazelle

import (
	"log"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/rule"
)

// embed makes the go_library compile what one of our rules generates.
func (v *visit) embed(name string) {
	v.lib.SetAttr("embed", append(v.lib.AttrStrings("embed"), ":"+name))
	if v.oldLib != nil && isFrozen(v.oldLib, "embed") && !embeddedIn(v.oldLib)(rule.NewRule("", name)) {
		log.Printf("%s: %s is under # keep, so it doesn't get the generated code\n  add \":%s\" to its embed by hand", v.File.Path, v.oldLib.Name(), name)
	}
}

// replaceLibrary makes a rule without sources take the place of the folder's go_library.
func (v *visit) replaceLibrary(name string) {
	v.folder.lib = nil
	if v.oldLib != nil && !v.oldLib.ShouldKeep() {
		v.folder.edit().remove(v.oldLib, goWrote(v.oldLib), "it has no hand-written file, and "+name+" takes its place")
	}
	for _, r := range v.OtherGen {
		switch r.Kind() {
		case "alias":
			r.SetAttr("actual", ":"+name)
		case "go_test":
			packages, _ := packagesAndImports(v.Dir, r.AttrStrings("srcs"))
			internal := slices.ContainsFunc(packages, func(p string) bool { return !strings.HasSuffix(p, "_test") })
			setOrDelete(r, "embed", []string{":" + name}, internal)
		}
	}
}

// goWrote returns a test for whether the Go language, rather than the user, wrote an attribute of lib.
func goWrote(lib *rule.Rule) func(attr string) bool {
	return func(attr string) bool {
		return slices.Contains([]string{"deps", "embed", "importmap", "importpath", "srcs", "visibility"}, attr) && keptStrings(lib, attr) == nil
	}
}

func setOrDelete(r *rule.Rule, attr string, value any, set bool) {
	if set {
		r.SetAttr(attr, value)
	} else {
		r.DelAttr(attr)
	}
}
