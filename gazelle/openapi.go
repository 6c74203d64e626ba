package gazelle

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

const (
	libraryKind     = "go_openapi_library"
	defaultFilename = "zz_generated.openapi.go"
	modelNamesFile  = "zz_generated.model_name.go"
)

func openAPILibrary() *companion {
	return &companion{
		kind: libraryKind, suffix: "_openapi", embedded: true,
		settings: []string{"definitions", "filename", "header", "header_year", "known_violations", "references", "strict", "warnings", "write_back"},
		resolved: []string{"beside", "deps", "packages"},
		decide:   (*job).decideOpenAPI, copies: (*job).openAPICopies, fill: (*job).fillOpenAPI,
		resolve: func(j *job, r *rule.Rule, resolver resolver) {
			if !j.standsAlone {
				j.mirror(r, "deps", j.afterMerge("deps"))
			}
			setOrDelete(r, "beside", []string{":" + j.kubeName}, j.kubeName != "" && j.definitions)
			j.folder.packageLabels = j.resolvePackages(resolver, "packages")
			setOrDelete(r, "packages", j.folder.packageLabels, len(j.folder.packageLabels) > 0)
		},
	}
}

func (j *job) decideOpenAPI() decision {
	on := j.mode != modeOff
	if on {
		j.printTagWarnings()
	}
	j.definitions = j.isShared() || on && j.mode != modeModelNames && (j.optsInByMarkers() || j.Definitions && j.hasStruct())
	wanted := j.definitions || j.ModelNames && on
	switch {
	case j.isShared() && (j.lists[sharedDirective].malformed || !j.expand(sharedDirective, "+"+tags.Gen+"=true", j.isTagged)):
		log.Printf("%s: the %s is left as it was, since part of the list would build without an error", j.buildFile(), j.kind)
		return untouched
	case j.old == nil:
	case j.keepsOld(wanted):
		wanted, j.definitions = true, !isFalse(j.old.Attr("definitions"))
	case !j.isShared() && j.old.Attr("packages") != nil && !j.hasUsualName(j.old) && !j.old.ShouldKeep():
		return untouched // it is hand-written
	}
	if wanted {
		return maintained
	}
	return unwanted
}

// isTagged reports whether a //dir/... pattern selects a folder. A main package can't be imported, so it is left out.
func (j *job) isTagged(rel string, files []string) bool {
	s := j.lang.scan(j.Config.RepoRoot, rel, files)
	return (s.Definitions || s.broken) && !s.isMain
}

func (j *job) printTagWarnings() {
	shown := slices.Clone(j.Warnings)
	for i, w := range slices.Backward(shown) {
		if (warnings.Levels{Warnings: j.levels}).Of(w.Code) == warnings.Off {
			shown = slices.Delete(shown, i, i+1)
		}
	}
	if len(shown) > 0 {
		log.Print(shown)
	}
}

// optsInByMarkers reports whether the old rule's markers tag the package, or a type in it.
func (j *job) optsInByMarkers() bool {
	markers, ok := attrOf(j.old, "markers").(*bzl.DictExpr)
	return ok && slices.ContainsFunc(markers.List, func(entry *bzl.KeyValueExpr) bool {
		key, ok := entry.Key.(*bzl.StringExpr)
		return ok && strings.HasPrefix(key.Value+".", j.lib.AttrString("importpath")+".") && tags.OptsIn(bzl.Strings(entry.Value))
	})
}

// hasStruct is false for a tagged package that has only other types, which get no definition.
func (j *job) hasStruct() bool {
	if j.broken || len(keptStrings(j.oldLib, "srcs")) > 0 || mayDefineStruct(j.Dir, j.files, j.Comments) {
		return true
	}
	log.Printf("%s: the package gets no definitions, since its tags apply to no exported struct", j.buildFile())
	return false
}

// keepsOld reports whether the rule in the BUILD file, rather than the tags, says what is generated.
func (j *job) keepsOld(wanted bool) bool {
	if j.old.ShouldKeep() {
		return wanted || embeddedIn(j.oldLib)(j.old)
	}
	// A half-typed file or a mistyped tag is no reason to drop a rule, with its markers.
	unsure := j.mode != modeOff && (j.broken || j.Warnings != nil)
	return keptStrings(j.old, "packages") != nil || !wanted && (unsure || keptStrings(j.old, "srcs") != nil)
}

func (j *job) openAPICopies() (files []string) {
	if j.decision == untouched {
		j.definitions = !isFalse(j.old.Attr("definitions"))
	}
	if j.definitions {
		files = append(slices.Clone(j.oldDefinitions), j.definitionsFile())
	}
	if (j.ModelNames || j.writesBack()) && !slices.Contains(strings.Split(j.Rel, "/"), "vendor") {
		files = slices.Concat(files, j.oldModelNames, []string{modelNamesFile})
	}
	return files
}

func (j *job) writesBack() bool {
	return j.writeBack == "true" || j.old != nil && isFrozen(j.old, "write_back")
}

// fillOutput sets the attributes that every rule which generates Go has.
func (j *job) fillOutput(r *rule.Rule) {
	j.setFile(r, "header", j.header)
	setOrDelete(r, "header_year", j.headerYear, j.headerYear != "")
	setOrDelete(r, "write_back", true, j.writeBack == "true")
}

func (j *job) setFile(r *rule.Rule, attr string, file label.Label) {
	if file != label.NoLabel {
		r.SetAttr(attr, j.lang.exports.use(j.Rel, file))
	}
}

func (j *job) fillOpenAPI(r *rule.Rule) {
	j.fillOutput(r)
	setOrDelete(r, "definitions", false, !j.definitions)
	setOrDelete(r, "filename", j.filename, j.definitions && j.definitionsFile() != defaultFilename)
	setOrDelete(r, "references", j.references, j.definitions && j.references != "" && j.references != "allow")
	setOrDelete(r, "strict", true, j.strict == "true")
	if j.definitions {
		j.setFile(r, "known_violations", j.knownViolations)
	}
	j.mirror(r, "warnings", j.levelsExpr())
}

// levelsExpr returns the directives' levels, and the old rule's entries that are under # keep.
func (j *job) levelsExpr() bzl.Expr {
	byCode := map[string]*bzl.KeyValueExpr{}
	for code, level := range j.levels {
		byCode[code] = &bzl.KeyValueExpr{Key: &bzl.StringExpr{Value: code}, Value: &bzl.StringExpr{Value: string(level)}}
	}
	if old, ok := attrOf(j.old, "warnings").(*bzl.DictExpr); ok {
		for _, entry := range old.List {
			if code, ok := entry.Key.(*bzl.StringExpr); ok && (rule.ShouldKeep(entry) || rule.ShouldKeep(entry.Value)) {
				byCode[code.Value] = entry
			}
		}
	}
	if len(byCode) == 0 {
		return nil
	}
	dict := &bzl.DictExpr{ForceMultiLine: len(byCode) > 1}
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		dict.List = append(dict.List, byCode[code])
	}
	return dict
}
