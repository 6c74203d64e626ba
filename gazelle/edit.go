package gazelle

import (
	"cmp"
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// goSources returns the library's srcs without assembly and C, which say nothing about types.
func (v *visit) goSources() bzl.Expr {
	srcs := v.afterMerge("srcs")
	names := slices.DeleteFunc(bzl.Strings(srcs), func(src string) bool { return path.Ext(src) != ".go" && !strings.Contains(src, ":") })
	if len(names) == 0 {
		return srcs
	}
	return rule.ExprFromValue(names)
}

// fill makes r our rule. It may be the go_library, whose attributes it then replaces.
func (l *openAPILang) fill(r *rule.Rule, v *visit, srcs bzl.Expr, definitions bool) {
	name := v.libName() + suffix
	if v.old != nil {
		name = v.old.Name()
	}
	importPath := cmp.Or(v.afterMerge("importpath"), v.lib.Attr("importpath"))
	visibility := cmp.Or(attrOf(v.oldLib, "visibility"), v.lib.Attr("visibility"))
	for _, attr := range r.AttrKeys() {
		r.DelAttr(attr)
	}
	r.SetKind(kind)
	r.SetName(name)
	v.mirror(r, "importpath", importPath)
	v.mirror(r, "srcs", srcs)
	// The library's deps may be allowed only under these.
	for _, attr := range []string{"testonly", "target_compatible_with"} {
		if value := attrOf(v.oldLib, attr); value != nil {
			r.SetAttr(attr, value)
		}
	}
	setOrDelete(r, "visibility", visibility, visibility != nil)
	setOrDelete(r, "definitions", false, !definitions)
	setOrDelete(r, "filename", v.filename, definitions && v.definitionsFile() != defaultFilename)
	setOrDelete(r, "references", v.references, definitions && v.references != "" && v.references != "allow")
	setOrDelete(r, "header_year", v.headerYear, v.headerYear != "")
	setOrDelete(r, "strict", true, v.strict == "true")
	setOrDelete(r, "write_back", true, v.writeBack == "true")
	setFile := func(attr string, file label.Label) {
		if file != label.NoLabel {
			r.SetAttr(attr, l.exports.use(v.Rel, file))
		}
	}
	setFile("header", v.header)
	if definitions {
		setFile("known_violations", v.knownViolations)
	}
}

func setOrDelete(r *rule.Rule, attr string, value any, set bool) {
	if set {
		r.SetAttr(attr, value)
	} else {
		r.DelAttr(attr)
	}
}

func (v *visit) embed(name string) {
	v.lib.SetAttr("embed", append(v.lib.AttrStrings("embed"), ":"+name))
	if v.oldLib != nil && isFrozen(v.oldLib, "embed") && !embeddedIn(v.oldLib)(rule.NewRule(kind, name)) {
		log.Printf("%s: %s is under # keep, so it doesn't get the generated code\n  add \":%s\" to its embed by hand", v.File.Path, v.oldLib.Name(), name)
	}
}

// remove deletes a rule. Directives are for the whole file, so it saves those directly above the
// rule, and above a load that Gazelle may now delete too.
func remove(f *rule.File, r *rule.Rule) {
	doomed := []int{r.Index()}
	for _, load := range f.Loads {
		if !slices.ContainsFunc(f.Rules, func(other *rule.Rule) bool { return other != r && load.Has(other.Kind()) }) && load.Has(r.Kind()) {
			doomed = append(doomed, load.Index())
		}
	}
	saved := &bzl.CommentBlock{}
	for _, i := range doomed {
		if i >= len(f.File.Stmt) {
			continue // it was added in this run
		}
		comments := f.File.Stmt[i].Comment()
		comments.Before = slices.DeleteFunc(comments.Before, func(c bzl.Comment) bool {
			isDirective := strings.Contains(c.Token, "gazelle:")
			if isDirective {
				saved.After = append(saved.After, c)
			}
			return isDirective
		})
	}
	if saved.After != nil {
		f.File.Stmt = append(f.File.Stmt, saved)
	}
	r.Delete()
}

// redirect makes a rule without sources take the place of the folder's go_library.
func (v *visit) redirect(name string) {
	if v.oldLib != nil && !v.oldLib.ShouldKeep() {
		remove(v.File, v.oldLib)
	}
	for _, r := range v.OtherGen {
		switch r.Kind() {
		case "alias":
			r.SetAttr("actual", ":"+name)
		case "go_test":
			packages, _ := heads(v.Dir, r.AttrStrings("srcs"))
			internal := slices.ContainsFunc(packages, func(p string) bool { return !strings.HasSuffix(p, "_test") })
			setOrDelete(r, "embed", []string{":" + name}, internal)
		}
	}
}
