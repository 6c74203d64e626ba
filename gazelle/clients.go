package gazelle

import (
	"fmt"
	"log"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/bazelbuild/bazel-gazelle/walk"
	bzl "github.com/bazelbuild/buildtools/build"
)

const clientsKind = "go_kube_clients"

func kubeClients() *companion {
	return &companion{
		kind: clientsKind, name: "clients", settings: []string{"header", "header_year", "importpath", "srcs", "write_back"}, resolved: []string{"apis", "deps"},
		decide: func(j *job) decision {
			return j.decideList("kube_clients", "+genclient", func(s markerScan) bool {
				return slices.Contains(s.markers, "+genclient") && versionName.MatchString(s.name)
			})
		},
		fill: (*job).fillClients, resolve: (*job).resolveClients,
	}
}

// A clientLayout says which packages a go_kube_clients generates. Its folder names must match those in
// rules/private/kube/client_layout.bzl.
type clientLayout struct {
	// rel and name are the rule's folder and name.
	rel, name string
	// folders matches a generated package's path within rel. tops holds the first elements of those paths.
	folders *regexp.Regexp
	tops    []string
}

// newClientLayout reads the layout from a go_kube_clients' attributes. A nil rule gives the default one.
func newClientLayout(rel string, r *rule.Rule) *clientLayout {
	layout := &clientLayout{rel: rel, name: "clients"}
	text := func(attr, otherwise string) string {
		if value, ok := attrOf(r, attr).(*bzl.StringExpr); ok {
			return value.Value
		}
		return otherwise
	}
	var patterns []string
	add := func(top, below string) {
		layout.tops, patterns = append(layout.tops, top), append(patterns, regexp.QuoteMeta(top)+strings.ReplaceAll(below, "GV", `[^/]+/v\d[^/]*`))
	}
	layout.name = text("name", layout.name)
	add(text("clientset_name", "clientset"), "/"+regexp.QuoteMeta(text("versioned_name", "versioned"))+"(/fake|/scheme|/typed/GV(/fake)?)?")
	if on := attrOf(r, "with_watch"); on != nil && !isFalse(on) {
		add(text("listers_name", "listers"), "/GV")
		add(text("informers_name", "informers"), "/externalversions(/[^/]+|/GV)?")
	}
	if on := attrOf(r, "with_applyconfig"); on != nil && !isFalse(on) {
		add(text("applyconfig_name", "applyconfiguration"), "(/internal|/GV)?")
	}
	layout.folders = regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$")
	return layout
}

func (c *clientLayout) generates(rel string) bool {
	return c != nil && strings.HasPrefix(rel, c.rel) && c.folders.MatchString(strings.TrimPrefix(rel[len(c.rel):], "/"))
}

func (j *job) fillClients(r *rule.Rule) {
	j.fillOutput(r)
	r.SetAttr("importpath", golang.InferImportPath(j.Config, j.Rel))
	var srcs []string
	checkedIn := false
	var visit func(rel string)
	visit = func(rel string) {
		dir, _ := walk.GetDirInfo(rel) // a missing folder has nothing
		if j.clients.generates(rel) {
			generatedBy := j.lang.scanMarkers(j.Config.RepoRoot, rel, dir.RegularFiles).generatedBy
			for _, name := range dir.RegularFiles {
				if checkedIn = checkedIn || generatedBy[name] != ""; isGoSource(name) && generatedBy[name] == "" {
					srcs = append(srcs, strings.TrimPrefix(path.Join(rel, name), j.Rel+"/"))
				}
			}
		}
		for _, sub := range dir.Subdirs {
			visit(path.Join(rel, sub))
		}
	}
	for _, top := range j.clients.tops {
		visit(path.Join(j.Rel, top))
	}
	slices.Sort(srcs)
	if setOrDelete(r, "srcs", srcs, srcs != nil); checkedIn && !j.writesBack() {
		log.Printf("%s: Bazel now generates the clients in %s, and doesn't compile the checked-in ones; their generated files can be deleted", j.buildFile(), strings.Join(j.clients.tops, ", "))
	}
}

func (j *job) resolveClients(r *rule.Rule, resolver resolver) {
	// The order matters, so Gazelle can't merge this list. An entry that stays keeps its comments.
	apis, old := &bzl.ListExpr{}, entries(attrOf(j.old, "apis"))
	for _, text := range j.importsFirst(sortLabels(append(j.resolvePackages(resolver, "apis"), keptStrings(j.old, "apis")...))) {
		entry := rule.ExprFromValue(text)
		if i := slices.IndexFunc(old, func(e bzl.Expr) bool { return isSame(e, entry) }); i >= 0 {
			entry = old[i]
		}
		apis.List = append(apis.List, entry)
	}
	r.SetAttr("apis", verbatim{apis})
	var deps []string
	_, imports := packagesAndImports(j.Dir, r.AttrStrings("srcs"))
	for _, external := range allStrings(j.old, "applyconfig_externals") {
		if _, importPath, ok := strings.Cut(external, ":"); ok {
			imports = append(imports, importPath)
		}
	}
	for _, importPath := range imports {
		if strings.HasPrefix(importPath, r.AttrString("importpath")+"/") && j.clients.folders.MatchString(importPath[len(r.AttrString("importpath"))+1:]) {
			continue
		}
		if to, err := golang.ResolveGo(j.Config, resolver.index, resolver.remote, importPath, resolver.from); err == nil && to != label.NoLabel {
			deps = append(deps, to.Rel(resolver.from.Repo, resolver.from.Pkg).String())
		}
	}
	setOrDelete(r, "deps", sortLabels(deps), deps != nil)
}

// importsFirst puts each API after those that it imports, since its apply configurations use theirs.
func (j *job) importsFirst(labels []string) []string {
	importPaths := map[string]string{}
	for _, text := range labels {
		if to, err := label.Parse(text); err == nil && to.Repo == "" && j.lang.folders[to.Pkg] != nil && j.lang.folders[to.Pkg].lib != nil {
			importPaths[text] = j.lang.folders[to.Pkg].lib.AttrString("importpath")
		}
	}
	// Sort by how many of the APIs each one imports, directly or not: an importer always has the higher count.
	// The imports of external APIs can't be read, so those come first, in the order that the user has put them in.
	count, old := map[string]int{}, allStrings(j.old, "apis")
	for i, text := range old {
		if importPaths[text] == "" {
			count[text] = i - len(old)
		}
	}
	for text, importPath := range importPaths {
		reached := j.lang.reachedFrom(j.Config, []string{importPath})
		for _, other := range importPaths {
			if reached[other] {
				count[text]++
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b string) int { return count[a] - count[b] })
	return labels
}

// leaveToClients removes the go_library of a folder that a go_kube_clients generates, and asks the user to
// delete the BUILD file, which would hide the folder's files from that rule.
func (l *openAPILang) leaveToClients(args language.GenerateArgs, layout *clientLayout) {
	if args.File == nil {
		return
	}
	for _, r := range rulesOfKind(args.Config, args.File, "go_library") {
		if !r.ShouldKeep() {
			l.folders[args.Rel].edit().remove(r, goWrote(r), fmt.Sprintf("//%s:%s generates this package", layout.rel, layout.name))
		}
	}
	log.Printf("%s: //%s:%s generates this package\n  delete this BUILD file", args.File.Path, layout.rel, layout.name)
}

// resolveClient returns the library of a generated package.
func (l *openAPILang) resolveClient(importPath string) []resolve.FindResult {
	for root := path.Dir(importPath); root != "." && root != "/"; root = path.Dir(root) {
		if layout := l.clients[root]; layout != nil && layout.folders.MatchString(importPath[len(root)+1:]) {
			return []resolve.FindResult{{Label: label.New("", layout.rel, layout.name+"_"+strings.ReplaceAll(importPath[len(root)+1:], "/", "_"))}}
		}
	}
	return nil
}
