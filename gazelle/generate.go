package gazelle

import (
	"cmp"
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// A visit is the work on one folder.
type visit struct {
	language.GenerateArgs
	directives
	packageScan
	lang   *openAPILang
	folder *folder
	// lib is the go_library that Go generated, or would generate if it had sources.
	lib *rule.Rule
	// oldLib is the one in the BUILD file, or nil.
	oldLib *rule.Rule
	// standsAlone is true if there is no library, and our rule takes its place.
	standsAlone bool
	// kubeName is the name of the embedded go_kube_library, if there is one.
	kubeName string
	// staleImports holds the imports that only checked-in generated files have. Resolve drops them from deps.
	staleImports []string
}

func (l *openAPILang) GenerateRules(args language.GenerateArgs) (result language.GenerateResult) {
	f := l.folders[args.Rel]
	f.updated = true
	if layout := getDirectives(args.Config).clients; layout.generates(args.Rel) {
		l.leaveToClients(args, layout)
	} else if v := l.newVisit(args); v != nil {
		result = v.generate()
	}
	// A new BUILD file gets an empty exports_files: which files other packages need is known only after the
	// walk. DoneGeneratingRules fills it, or AfterResolvingDeps deletes it.
	if args.File == nil && (len(args.OtherGen)+len(result.Gen) > 0 || l.exports.missing(args.Rel, nil) != nil) {
		f.newExports = rule.NewRule("exports_files", "")
		result.Gen, result.Imports = append(result.Gen, f.newExports), append(result.Imports, nil)
	}
	return result
}

// newVisit returns nil if there is nothing to do, or if the Go language gave up on the folder, as it does
// on one with two packages.
func (l *openAPILang) newVisit(args language.GenerateArgs) *visit {
	isLibrary := func(r *rule.Rule) bool { return r.Kind() == "go_library" }
	v := &visit{GenerateArgs: args, directives: getDirectives(args.Config), lang: l, folder: l.folders[args.Rel], lib: first(args.OtherGen, isLibrary)}
	hasOurs := hasOurRule(args.Config, args.File)
	hasLib := v.lib != nil
	if !hasLib {
		if first(args.OtherEmpty, isLibrary) == nil {
			return nil
		}
		v.folder.lib = nil
		if len(v.lists) == 0 && !hasOurs {
			return nil
		}
		args.RegularFiles, args.GenFiles, args.OtherGen = nil, []string{defaultFilename}, nil
		if v.lib = first(l.goLang.GenerateRules(args).Gen, isLibrary); v.lib == nil {
			return nil
		}
		v.lib.DelAttr("srcs")
	}
	v.oldLib = first(rulesOfKind(args.Config, args.File, "go_library"), named(v.lib.Name()), importedAs(v.lib.AttrString("importpath")))
	if hasLib {
		v.folder.lib, v.folder.libName, v.folder.visibility = v.lib, v.libName(), bzl.Strings(v.inheritedValue("visibility"))
		v.folder.findBinary(args.Config, args.OtherGen)
	}
	if v.mode != modeOff || v.isShared() || hasOurs {
		v.packageScan = l.scan(args.Config.RepoRoot, args.Rel, filesToScan(v.oldLib, v.lib.AttrStrings("srcs"), v.RegularFiles))
	}
	return v
}

func (v *visit) libName() string {
	if v.oldLib != nil {
		return v.oldLib.Name()
	}
	return v.lib.Name()
}

func (v *visit) buildFile() string {
	if v.File != nil {
		return v.File.Path
	}
	return path.Join(v.Dir, v.Config.DefaultBuildFileName())
}

func (v *visit) generate() (result language.GenerateResult) {
	var jobs []*job
	for _, c := range companions() {
		if j := (&job{visit: v, companion: c}); j.decideOrRemove() {
			jobs = append(jobs, j)
		}
	}
	if jobs == nil {
		return result
	}
	v.folder.edit()
	v.dropCopies(jobs)
	srcs := v.goSources()
	v.standsAlone = srcs == nil && v.lib.Attr("embed") == nil && jobs[0].kind == libraryKind
	for _, j := range jobs {
		r, name := rule.NewRule(j.kind, ""), j.ruleName()
		switch {
		case v.standsAlone && j.kind == libraryKind && slices.Contains(v.OtherGen, v.lib):
			// The Go extension wrote a go_library for a checked-in generated file. We can't remove its
			// rule, so we change the kind in place.
			r = v.lib
		case j.decision == maintained || j.embedded && v.staleImports != nil: // Resolve drops staleImports, and sees only rules in Gen
			result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, nil)
		}
		j.write(r, name, srcs)
		result.RelsToIndex = append(result.RelsToIndex, j.listing.toIndex...)
		if v.standsAlone && j.kind == libraryKind {
			v.replaceLibrary(name)
		} else if j.embedded && (j.decision == maintained || embeddedIn(v.oldLib)(j.old)) {
			v.embed(name)
		}
		if j.kind == kubeKind && embeddedIn(v.lib)(r) {
			v.kubeName = name
		}
	}
	return result
}

// decideOrRemove decides on a companion, and removes an unwanted one. It reports whether the rule is there afterwards.
func (j *job) decideOrRemove() bool {
	j.old = j.findOld()
	// Keep any other rule of this kind that the user embedded: the Go language would drop it from embed.
	for _, r := range rulesOfKind(j.Config, j.File, j.kind) {
		if r != j.old && embeddedIn(j.oldLib)(r) {
			j.embed(r.Name())
		}
	}
	j.decision = j.decide(j)
	if wrapper := j.wrapper(); wrapper != nil && j.decision == maintained {
		j.old, j.decision = wrapper, untouched
	}
	if isExcluded(j.Config) {
		if j.decision == maintained && j.old == nil {
			log.Printf("%s: the package gets no %s, because -lang or # gazelle:lang leaves out %s\n  add %[3]s to that list, or remove what asks for the rule", j.buildFile(), j.kind, langName)
		}
		j.decision = untouched
		return j.old != nil && (embeddedIn(j.oldLib)(j.old) || j.kind == libraryKind && j.oldLib == nil && j.old.Attr("srcs") == nil)
	}
	if j.decision == unwanted && j.old != nil && !j.old.ShouldKeep() {
		j.folder.edit().remove(j.old, j.wrote, "no tag or directive asks for it")
		if j.old == j.folder.types {
			j.folder.types = nil
		}
	}
	return j.decision == maintained || j.decision == untouched && j.old != nil
}

// write gives r the companion's kind, name and attributes. r may be the go_library itself, so the values
// taken from that are read before r is cleared.
func (j *job) write(r *rule.Rule, name string, srcs bzl.Expr) {
	values := map[string]bzl.Expr{"importpath": cmp.Or(j.afterMerge("importpath"), j.lib.Attr("importpath"))}
	for _, attr := range inherited {
		values[attr] = j.inheritedValue(attr)
	}
	for _, attr := range r.AttrKeys() {
		r.DelAttr(attr)
	}
	r.SetKind(j.kind)
	r.SetName(name)
	r.SetPrivateAttr(jobKey, j)
	if j.decision == untouched {
		for _, attr := range j.old.AttrKeys() {
			r.SetAttr(attr, verbatim{j.old.Attr(attr)})
		}
		return
	}
	if j.old != nil {
		j.folder.edit().watch(j.old, j.settings)
	}
	if j.name != "" {
		setOrDelete(r, "visibility", []string{"//visibility:public"}, j.File == nil || !j.File.HasDefaultVisibility())
		j.fill(j, r)
		return
	}
	j.mirror(r, "importpath", values["importpath"])
	j.mirror(r, "srcs", withoutComments(srcs))
	for _, attr := range inherited {
		setOrDelete(r, attr, values[attr], values[attr] != nil)
	}
	j.fill(j, r)
}

// inheritedValue returns what a companion takes of an attribute of the library. The library's deps
// may be allowed only under its testonly and constraints, and may not build at all if it is manual.
func (v *visit) inheritedValue(attr string) bzl.Expr {
	switch {
	case attr == "visibility":
		return withoutComments(cmp.Or(attrOf(v.oldLib, attr), v.lib.Attr(attr)))
	case attr != "tags":
		return withoutComments(attrOf(v.oldLib, attr))
	case slices.Contains(allStrings(v.oldLib, attr), "manual"):
		return rule.ExprFromValue([]string{"manual"})
	}
	return nil
}

// goSources returns the library's srcs without assembly and C, which say nothing about types.
func (v *visit) goSources() bzl.Expr {
	srcs := v.afterMerge("srcs")
	names := slices.DeleteFunc(bzl.Strings(srcs), func(src string) bool { return path.Ext(src) != ".go" && !strings.Contains(src, ":") })
	if len(names) == 0 {
		return srcs
	}
	return rule.ExprFromValue(names)
}
