package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// A visit is the work on one folder.
type visit struct {
	language.GenerateArgs
	settings
	*sources
	// lib is the go_library that Go generated, or would generate if it had sources.
	lib *rule.Rule
	// oldLib and old are the go_library and our rule in the BUILD file. Either may be nil.
	oldLib, old *rule.Rule
}

func (l *openAPILang) GenerateRules(args language.GenerateArgs) language.GenerateResult {
	var result language.GenerateResult
	if v := l.newVisit(args); v != nil {
		result = l.generate(v)
	}
	l.folders[args.Rel].updated = true
	if r := l.exports.rule(args); r != nil {
		l.folders[args.Rel].exported = true
		result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, nil)
	}
	return result
}

// newVisit returns nil where Go had nothing to say, as in a folder with two packages.
func (l *openAPILang) newVisit(args language.GenerateArgs) *visit {
	isLibrary := func(r *rule.Rule) bool { return r.Kind() == "go_library" }
	v := &visit{GenerateArgs: args, settings: getSettings(args.Config), sources: &sources{}, lib: first(args.OtherGen, isLibrary)}
	ours := rulesOfKind(args.Config, args.File, kind)
	hasLib := v.lib != nil
	if !hasLib {
		if first(args.OtherEmpty, isLibrary) == nil {
			return nil
		}
		l.folders[args.Rel].lib = nil
		if v.packages == nil && len(ours) == 0 {
			return nil
		}
		args.RegularFiles, args.GenFiles, args.OtherGen = nil, []string{defaultFilename}, nil
		if v.lib = first(l.goLang.GenerateRules(args).Gen, isLibrary); v.lib == nil {
			return nil
		}
		v.lib.DelAttr("srcs")
	}
	importPath := v.lib.AttrString("importpath")
	v.oldLib = first(rulesOfKind(args.Config, args.File, "go_library"), named(v.lib.Name()), importedAs(importPath))
	v.old = first(ours, embeddedIn(v.oldLib), named(v.libName()+suffix), importedAs(importPath))
	if hasLib {
		l.folders[args.Rel].lib, l.folders[args.Rel].libName = v.lib, v.libName()
	}
	if v.mode != modeOff || v.packages != nil || v.old != nil {
		v.sources = l.scan(args.Config.RepoRoot, args.Rel, v.lib.AttrStrings("srcs"))
	}
	return v
}

func (v *visit) libName() string {
	if v.oldLib != nil {
		return v.oldLib.Name()
	}
	return v.lib.Name()
}

func (l *openAPILang) generate(v *visit) language.GenerateResult {
	on := v.mode != modeOff
	if on && v.Warnings != nil {
		log.Print(v.Warnings)
	}
	definitions := v.packages != nil || v.Definitions && on && v.mode != modeModelNames
	wanted := definitions || v.ModelNames && on
	if v.old != nil && v.keepsOld(wanted) {
		wanted, definitions = true, !isFalse(v.old.Attr("definitions"))
	}
	// Go would drop any other rule of ours that the user has embedded.
	for _, r := range rulesOfKind(v.Config, v.File, kind) {
		if r != v.old && embeddedIn(v.oldLib)(r) {
			v.embed(r.Name())
		}
	}
	if !wanted {
		if v.old != nil && !v.old.ShouldKeep() {
			if markers := v.old.Attr("markers"); markers != nil {
				log.Printf("%s: removed %s, since nothing asks for it; it had markers = %s", v.File.Path, v.old.Name(), bzl.FormatString(markers))
			}
			v.old.Delete()
		}
		return language.GenerateResult{}
	}

	p := &plan{lib: v.lib, old: v.old, keptDeps: keptStrings(v.oldLib, "deps")}
	srcs := v.dropGenerated(definitions, p)
	var result language.GenerateResult
	r := rule.NewRule(kind, "")
	standsAlone := len(srcs) == 0 && v.lib.Attr("embed") == nil
	if standsAlone && slices.Contains(v.OtherGen, v.lib) {
		// Go saw only a generated copy. Its library can't be withdrawn, so it becomes our rule.
		r = v.lib
	} else {
		result.Gen, result.Imports = []*rule.Rule{r}, []any{nil}
	}
	l.fill(r, v, srcs, definitions)
	if standsAlone {
		p.lib, l.folders[v.Rel].lib = nil, nil
		v.redirect(r.Name())
	} else {
		v.embed(r.Name())
	}
	result.RelsToIndex = l.expand(v, p)
	r.SetPrivateAttr(planKey, p)
	return result
}

// keepsOld reports whether the rule in the BUILD file, rather than the tags, says what is generated.
func (v *visit) keepsOld(wanted bool) bool {
	if v.old.ShouldKeep() {
		return wanted || embeddedIn(v.oldLib)(v.old)
	}
	// A half-typed file or a mistyped tag is no reason to drop a rule, with its markers.
	unsure := v.mode != modeOff && (v.broken || v.Warnings != nil)
	return keptStrings(v.old, "packages") != nil || !wanted && (unsure || keptStrings(v.old, "srcs") != nil)
}

// dropGenerated takes checked-in copies of what the rule generates out of the library, and returns
// the remaining sources.
func (v *visit) dropGenerated(definitions bool, p *plan) []string {
	var generated []string
	if definitions {
		generated = append(slices.Clone(v.oldDefinitions), v.definitionsFile())
	}
	writesBack := v.writeBack == "true" || v.old != nil && isFrozen(v.old, "write_back")
	if (v.ModelNames || writesBack) && !slices.Contains(strings.Split(v.Rel, "/"), "vendor") {
		generated = slices.Concat(generated, v.oldNames, []string{modelNamesFile})
	}
	var srcs, dropped []string
	for _, src := range v.lib.AttrStrings("srcs") {
		if !slices.Contains(generated, src) {
			srcs = append(srcs, src)
			continue
		}
		dropped = append(dropped, src)
		switch isCopy := src == v.definitionsFile() || src == modelNamesFile; {
		case src == v.filename && !slices.Contains(v.oldDefinitions, src):
			log.Printf("%s: left out of srcs, because # gazelle:openapi_filename gives its name to the generated file; if it is hand-written, choose another name", path.Join(v.Rel, src))
		case slices.Contains(v.shared, src) && v.packages == nil:
			log.Printf("%s: left out of srcs, but it also defines other packages' types\n  list those with # gazelle:openapi_packages; then it can be deleted", path.Join(v.Rel, src))
		case !isCopy || !writesBack:
			log.Printf("%s: left out of srcs, because Bazel now generates it; it can be deleted", path.Join(v.Rel, src))
		}
	}
	if dropped != nil {
		setOrDelete(v.lib, "srcs", srcs, srcs != nil)
		_, needed := heads(v.Dir, srcs)
		_, p.staleImports = heads(v.Dir, dropped)
		p.staleImports = slices.DeleteFunc(p.staleImports, func(i string) bool { return slices.Contains(needed, i) })
	}
	srcs = slices.Concat(srcs, keptStrings(v.oldLib, "srcs"))
	// Assembly and C say nothing about types.
	srcs = slices.DeleteFunc(srcs, func(src string) bool { return path.Ext(src) != ".go" && !strings.Contains(src, ":") })
	slices.Sort(srcs)
	return slices.Compact(srcs)
}

// fill makes r our rule. It may be the go_library, whose attributes it then replaces.
func (l *openAPILang) fill(r *rule.Rule, v *visit, srcs []string, definitions bool) {
	name, importPath, visibility := v.libName()+suffix, v.lib.AttrString("importpath"), v.lib.Attr("visibility")
	if v.old != nil {
		name = v.old.Name()
	}
	if v.oldLib != nil && v.oldLib.Attr("visibility") != nil {
		visibility = v.oldLib.Attr("visibility")
	}
	for _, attr := range r.AttrKeys() {
		r.DelAttr(attr)
	}
	r.SetKind(kind)
	r.SetName(name)
	r.SetAttr("importpath", importPath)
	setOrDelete(r, "srcs", srcs, len(srcs) > 0)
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

// redirect makes a rule without sources take the place of the folder's go_library.
func (v *visit) redirect(name string) {
	if v.oldLib != nil && !v.oldLib.ShouldKeep() {
		v.oldLib.Delete()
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

// importsOf returns what Go found that a library imports.
func importsOf(lib *rule.Rule) rule.PlatformStrings {
	imports, _ := lib.PrivateAttr(config.GazelleImportsKey).(rule.PlatformStrings)
	return imports
}
