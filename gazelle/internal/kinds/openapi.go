package kinds

import (
	"cmp"
	"log"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

var openAPIKind = &companionKind{
	name: "go_openapi_library", suffix: "_openapi", embedded: true,
	settings: []string{"definitions", "filename", "header", "header_year", "known_violations", "references", "strict", "warnings", "write_back"},
	resolved: []string{"beside", "deps", "packages"},
}

// ReplacesLibrary reports whether a rule, of its kind before any map_kind, stands in for a go_library.
func ReplacesLibrary(r *rule.Rule) bool {
	return r.Kind() == openAPIKind.name && r.Attr("srcs") == nil
}

// openAPI is the plan for a go_openapi_library.
type openAPI struct {
	companion
	tags scan.Tags
	// definitions is false if the rule generates only model names.
	definitions bool
	// isShared is true if it has the definitions of the other packages in listing.
	isShared bool
	listing  listing
	// standsAlone is true if the package has no other sources, so that the rule takes the library's place.
	standsAlone bool
}

func planOpenAPI(p *Package) plan {
	c, isShared := newCompanion(p, openAPIKind), p.settings.Has(directive.Shared)
	needsTags := !isShared && c.old == nil
	if needsTags && p.settings.Mode == directive.Off {
		return nil
	}
	t := p.tree.Scanner.Tags(p.args.Rel, p.lib.files)
	if needsTags && !t.Definitions && !t.ModelNames && t.Warnings == nil {
		p.leaveOutOpenAPI(t, nil)
		return nil
	}
	o := &openAPI{companion: c, tags: t, isShared: isShared}
	if !o.settle(o.decide()) {
		if o.decision == unwanted && p.settings.Mode != directive.Off {
			p.leaveOutOpenAPI(t, o.old)
		}
		return nil
	}
	if o.decision == untouched {
		o.definitions = !query.IsFalse(o.old.Attr("definitions"))
	}
	p.lib.copies = append(p.lib.copies, copies{o.copyTools(), o.adviceOnCopy})
	return o
}

// leaveOutOpenAPI deals with the copies that a package's tags no longer ask for. A shared file's tags are elsewhere.
func (p *Package) leaveOutOpenAPI(t scan.Tags, old *rule.Rule) {
	for _, name := range slices.Concat(t.OldDefinitions, t.OldModelNames) {
		if !t.Definitions && !t.ModelNames && !t.Broken && !slices.Contains(t.Shared, name) {
			p.leaveOutStale(name, old)
		}
	}
}

func (o *openAPI) decide() decision {
	p := o.pkg
	on := p.settings.Mode != directive.Off
	if on {
		o.printTagWarnings()
	}
	o.definitions = o.isShared || on && p.settings.Mode != directive.ModelNames && (o.optsInByMarkers() || o.tags.Definitions && o.hasStruct())
	wanted := o.definitions || o.tags.ModelNames && on
	if o.isShared {
		// The folder's own files are in srcs.
		o.listing = p.list(directive.Shared, "+"+tags.Gen+"=true", p.isTagged, skipOwn)
	}
	switch {
	case o.listing.broken:
		p.reportPartialList(o.kind.name)
		return untouched
	case o.old == nil:
	case o.keepsOld(wanted):
		wanted, o.definitions = true, !query.IsFalse(o.old.Attr("definitions"))
	case !o.isShared && o.old.Attr("packages") != nil && !o.hasUsualName(o.old) && !o.old.ShouldKeep():
		return untouched // it is hand-written
	}
	if wanted {
		return maintained
	}
	return unwanted
}

// isTagged reports whether a //dir/... pattern selects a folder. A main package can't be imported, so it is left out.
func (p *Package) isTagged(rel string, files []string) bool {
	t := p.tree.Scanner.Tags(rel, files)
	return (t.Definitions || t.Broken) && !t.IsMain
}

func (o *openAPI) printTagWarnings() {
	shown := slices.Clone(o.tags.Warnings)
	for i, w := range slices.Backward(shown) {
		if (warnings.Levels{Warnings: o.pkg.settings.Levels}).Of(w.Code) == warnings.Off {
			shown = slices.Delete(shown, i, i+1)
		}
	}
	if len(shown) > 0 {
		log.Print(shown)
	}
}

// optsInByMarkers reports whether the old rule's markers tag the package, or a type in it.
func (o *openAPI) optsInByMarkers() bool {
	markers, ok := query.Attr(o.old, "markers").(*bzl.DictExpr)
	return ok && slices.ContainsFunc(markers.List, func(entry *bzl.KeyValueExpr) bool {
		key, ok := entry.Key.(*bzl.StringExpr)
		return ok && strings.HasPrefix(key.Value+".", o.pkg.lib.importPath+".") && tags.OptsIn(bzl.Strings(entry.Value))
	})
}

// hasStruct is false for a tagged package that has only other types, which get no definition.
func (o *openAPI) hasStruct() bool {
	p := o.pkg
	if o.tags.Broken || len(query.Kept(p.lib.old, "srcs")) > 0 || p.tree.Scanner.MayDefineStruct(p.args.Rel, o.tags) {
		return true
	}
	log.Printf("%s: the package gets no definitions, since its tags apply to no exported struct", p.buildFile())
	return false
}

// keepsOld reports whether the rule in the BUILD file, rather than the tags, says what is generated.
func (o *openAPI) keepsOld(wanted bool) bool {
	if o.old.ShouldKeep() {
		return wanted || query.Embeds(o.pkg.lib.old, o.old.Name())
	}
	// A half-typed file or a mistyped tag is no reason to drop a rule, with its markers.
	unsure := o.pkg.settings.Mode != directive.Off && (o.tags.Broken || o.tags.Warnings != nil)
	return query.Kept(o.old, "packages") != nil || !wanted && (unsure || query.Kept(o.old, "srcs") != nil)
}

func (o *openAPI) definitionsFile() string {
	return cmp.Or(o.pkg.settings.Filename, directive.DefinitionsFile)
}

func (o *openAPI) copyTools() map[string]string {
	var names []string
	if o.definitions {
		names = append(slices.Clone(o.tags.OldDefinitions), o.definitionsFile())
	}
	if (o.tags.ModelNames || o.pkg.writesBack(o.old)) && !isVendored(o.pkg.args.Rel) {
		names = slices.Concat(names, o.tags.OldModelNames, []string{directive.ModelNamesFile})
	}
	tools := map[string]string{}
	for _, name := range names {
		tools[name] = "openapi-gen"
	}
	return tools
}

func isVendored(rel string) bool { return slices.Contains(strings.Split(rel, "/"), "vendor") }

func (o *openAPI) adviceOnCopy(name string) string {
	switch {
	case slices.Contains(o.tags.Shared, name) && !o.isShared:
		return "left out of srcs, but it also defines other packages' types\n  list those with # gazelle:openapi_packages; then it can be deleted"
	case o.pkg.writesBack(o.old) && (name == o.definitionsFile() || name == directive.ModelNamesFile):
		return ""
	}
	return canBeDeleted
}

func (o *openAPI) generate() *rule.Rule {
	p, s, r := o.pkg, o.pkg.settings, o.newRule()
	if o.standsAlone = p.lib.sources == nil && p.lib.rule.Attr("embed") == nil; o.standsAlone {
		p.replaceLibrary(o.name())
	} else {
		o.embed()
	}
	if r == nil {
		return nil
	}
	p.namesOthers = p.namesOthers || o.isShared
	p.setOutput(r)
	editor.SetIf(r, "definitions", false, !o.definitions)
	editor.SetIf(r, "filename", s.Filename, o.definitions && o.definitionsFile() != directive.DefinitionsFile)
	editor.SetIf(r, "references", s.References, o.definitions && s.References != "" && s.References != "allow")
	editor.SetIf(r, "strict", true, s.Strict == "true")
	if o.definitions {
		p.setFile(r, "known_violations", s.KnownViolations)
	}
	p.setLevels(r, o.old, warnings.OfOpenAPI)
	if o.standsAlone && o.old == nil && p.args.File != nil {
		p.folder.Edit().Insert(r) // where a library would be, before any new test
	}
	return r
}

func (o *openAPI) resolve(r *rule.Rule, resolver resolver) {
	p := o.pkg
	if !o.standsAlone {
		editor.Mirror(r, o.old, "deps", p.lib.final("deps"))
	}
	kube := p.lib.embeds[kubeKind.name]
	editor.SetIf(r, "beside", []string{":" + kube}, kube != "" && o.definitions)
	p.folder.Covers = o.packages(resolver)
	p.setEntries(r, o.old, "packages", p.folder.Covers)
}

// packages returns the labels of the other packages, or of the go_openapi_types that stand for them.
func (o *openAPI) packages(r resolver) []string {
	p := o.pkg
	listed, complete := p.resolveListing(o.listing, r, target{})
	var labels []label.Label
	for _, to := range listed {
		if to.Repo == "" || to.Repo == r.from.Repo {
			if to.Pkg == p.args.Rel {
				continue
			}
			to.Name = cmp.Or(p.tree.Folder(to.Pkg).TypesFor("//"+p.args.Rel), to.Name)
		}
		labels = append(labels, to)
	}
	if !complete {
		return labelTexts(r, labels, query.Strings(o.old, "packages")...)
	}
	return labelTexts(r, labels)
}
