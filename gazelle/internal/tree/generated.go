package tree

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/generators"
)

// These kinds generate packages in their subfolders. Gazelle names a go_kube_clients ClientsName.
const (
	ClientsKind = "go_kube_clients"
	ClientsName = "clients"
	FilesKind   = "go_generated_files"
)

// Generated says which packages one rule generates and compiles.
type Generated struct {
	// Label is the rule's.
	Label label.Label
	// Tops holds the subfolders in which a go_kube_clients generates packages.
	Tops []string
	// folder is the output folder, and importPath is its own if the rule gives one.
	folder, importPath string
	// packages matches a generated package's path, from that folder.
	packages *regexp.Regexp
}

func textOf(r *rule.Rule, attr, otherwise string) string {
	if value, ok := query.Attr(r, attr).(*bzl.StringExpr); ok {
		return value.Value
	}
	return otherwise
}

// NewClients reads the attributes of a go_kube_clients in rel. A nil rule gives the defaults.
func NewClients(rel string, r *rule.Rule) *Generated {
	g := &Generated{Label: label.New("", rel, textOf(r, "name", ClientsName)), folder: rel}
	var names, patterns []string
	for attr, usual := range generators.ClientFolders() {
		names = append(names, "{"+attr+"}", textOf(r, attr, usual))
	}
	anyAPI := strings.NewReplacer(`\{group\}`, `[^/]+`, `\{Group\}`, `[^/]+`, `\{version\}`, `v\d[^/]*`)
	for _, p := range generators.ClientPackages() {
		if p.Needs != "" && (query.Attr(r, p.Needs) == nil || query.IsFalse(r.Attr(p.Needs))) {
			continue
		}
		top, _, _ := strings.Cut(p.Folder, "/")
		if top = strings.NewReplacer(names...).Replace(top); !slices.Contains(g.Tops, top) {
			g.Tops = append(g.Tops, top)
		}
		patterns = append(patterns, anyAPI.Replace(regexp.QuoteMeta(strings.NewReplacer(names...).Replace(p.Folder))))
	}
	g.packages = regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$")
	return g
}

// GeneratedFiles returns a Generated for each go_generated_files in a BUILD file that has the attribute libraries. The file
// may be nil.
func GeneratedFiles(c *config.Config, file *rule.File) (all []*Generated) {
	for _, r := range query.OfKind(c, file, FilesKind) {
		patterns := query.Strings(r, "libraries")
		for i := range patterns {
			patterns[i] = regexp.QuoteMeta(patterns[i])
		}
		if patterns != nil {
			all = append(all, &Generated{
				Label: label.New("", file.Pkg, r.Name()), folder: strings.TrimPrefix(path.Join("/", file.Pkg, textOf(r, "write_back", "")), "/"), importPath: r.AttrString("importpath"),
				packages: regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$"),
			})
		}
	}
	return all
}

// Generates reports whether a folder is one of the generated packages. g may be nil.
func (g *Generated) Generates(rel string) bool {
	if g == nil {
		return false
	}
	below, isBelow := strings.CutPrefix(rel, strings.TrimPrefix(g.folder+"/", "/"))
	return isBelow && g.packages.MatchString(below)
}

// FindGenerated returns the library of a generated package after the walk, or label.NoLabel.
func (t *Tree) FindGenerated(importPath string) label.Label {
	all := t.allGenerated()
	for root := path.Dir(importPath); len(all) > 0 && root != "." && root != "/"; root = path.Dir(root) {
		for _, g := range all[root] {
			if below := importPath[len(root)+1:]; g.packages.MatchString(below) {
				return label.New("", g.Label.Pkg, g.Label.Name+"_"+strings.ReplaceAll(below, "/", "_"))
			}
		}
	}
	return label.NoLabel
}

// IsGenerated reports whether a label is the library of a generated package, after the walk.
func (t *Tree) IsGenerated(to label.Label) bool {
	for _, all := range t.allGenerated() {
		if slices.ContainsFunc(all, func(g *Generated) bool { return g.Label.Pkg == to.Pkg && strings.HasPrefix(to.Name, g.Label.Name+"_") }) {
			return true
		}
	}
	return false
}

// allGenerated returns each such rule that is there or that a directive asks for, by the import path of its output folder.
func (t *Tree) allGenerated() map[string][]*Generated {
	if t.generated != nil {
		return t.generated
	}
	t.generated = map[string][]*Generated{}
	add := func(importPath string, g *Generated) { t.generated[importPath] = append(t.generated[importPath], g) }
	for _, f := range t.folders {
		for _, r := range query.OfKind(f.Config, f.File, ClientsKind) {
			add(r.AttrString("importpath"), NewClients(f.Rel, r))
		}
		if f.Clients != nil && f.Clients.Label.Pkg == f.Rel && !f.Settings.LeftOut {
			add(golang.InferImportPath(f.Config, f.Rel), f.Clients)
		}
		for _, g := range GeneratedFiles(f.Config, f.File) {
			add(cmp.Or(g.importPath, golang.InferImportPath(f.Config, g.folder)), g)
		}
	}
	return t.generated
}
