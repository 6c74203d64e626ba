package gazelle

import (
	"log"
	"slices"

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
		v.sources = l.scan(args.Config.RepoRoot, args.Rel, v.fileNames())
	}
	return v
}

// fileNames returns the files whose tags count: those that Go found, unless # keep lists others by name.
func (v *visit) fileNames() []string {
	if v.oldLib != nil && isFrozen(v.oldLib, "srcs") {
		kept := v.oldLib.AttrStrings("srcs")
		if kept != nil && !slices.ContainsFunc(kept, func(src string) bool { return !slices.Contains(v.RegularFiles, src) }) {
			return kept
		}
	}
	return v.lib.AttrStrings("srcs")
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
			remove(v.File, v.old)
		}
		return language.GenerateResult{}
	}

	p := &plan{visit: v, staleImports: v.dropGenerated(definitions)}
	srcs := v.goSources()
	var result language.GenerateResult
	r := rule.NewRule(kind, "")
	standsAlone := srcs == nil && v.lib.Attr("embed") == nil
	if standsAlone && slices.Contains(v.OtherGen, v.lib) {
		// Go saw only a generated copy. Its library can't be withdrawn, so it becomes our rule.
		r = v.lib
	} else {
		result.Gen, result.Imports = []*rule.Rule{r}, []any{nil}
	}
	l.fill(r, v, srcs, definitions)
	if standsAlone {
		p.standsAlone, l.folders[v.Rel].lib = true, nil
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
