package kinds

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazel-contrib/bazel-gazelle/v2/walk"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

var clientsKind = gathererKind{
	name: tree.ClientsKind, directive: directive.Clients, usualName: tree.ClientsName, marker: "+genclient",
	selects: func(m scan.Markers) bool {
		return m.Contains("+genclient") && scan.KubeVersion.MatchString(m.Package)
	},
	settings: []string{"header", "header_year", "importpath", "srcs", "warnings", "write_back"},
	resolved: []string{"apis", "deps"},
}

// ClientsOf returns what the go_kube_clients that a folder's directive asks for generates.
func ClientsOf(f *tree.Folder) *tree.Generated {
	return tree.NewClients(f.Rel, clientsKind.find(f.Config, f.File))
}

// clients is the plan for a go_kube_clients.
type clients struct{ *gatherer }

func planClients(p *Package) plan {
	if g := newGatherer(p, clientsKind); g != nil {
		return clients{g}
	}
	return nil
}

func (c clients) generate() *rule.Rule {
	p, r := c.pkg, c.newRule()
	p.setOutput(r)
	p.setLevels(r, c.old, warnings.OfClients)
	r.SetAttr("importpath", golang.InferImportPath(p.args.Config, p.args.Rel))
	srcs, checkedIn := c.handWritten()
	if editor.SetIf(r, "srcs", srcs, srcs != nil); checkedIn && !p.writesBack(c.old) {
		log.Printf("%s: Bazel now generates the clients in %s, and doesn't compile the checked-in ones; their generated files can be deleted", p.buildFile(), strings.Join(p.folder.Clients.Tops, ", "))
	}
	return r
}

// handWritten returns the hand-written files in the generated packages, and reports whether generated files are checked in
// there too.
func (c clients) handWritten() (srcs []string, checkedIn bool) {
	p := c.pkg
	for _, top := range p.folder.Clients.Tops {
		p.tree.Walk(p.args.Config, path.Join(p.args.Rel, top), func(string) bool { return true }, func(f *tree.Folder, dir walk.DirInfo) {
			if !p.folder.Clients.Generates(f.Rel) {
				return
			}
			generatedBy := p.tree.Scanner.Markers(f.Rel, dir.RegularFiles).GeneratedBy
			for _, name := range dir.RegularFiles {
				isCopy := generators.IsClientTool(generatedBy[name])
				if checkedIn = checkedIn || isCopy; scan.IsGoSource(name) && !isCopy {
					srcs = append(srcs, strings.TrimPrefix(path.Join(f.Rel, name), p.args.Rel+"/"))
				}
			}
		})
	}
	slices.Sort(srcs)
	return srcs, checkedIn
}

func (c clients) resolve(r *rule.Rule, resolver resolver) {
	apis := labelTexts(resolver, nil, append(c.labels(resolver, "apis", target{}), query.Kept(c.old, "apis")...)...)
	c.pkg.setEntries(r, c.old, "apis", c.importsFirst(apis))
	deps := labelTexts(resolver, c.deps(r, resolver))
	editor.SetIf(r, "deps", deps, len(deps) > 0)
}

// deps returns what the hand-written files and the external apply configurations need, apart from the rule's own packages.
func (c clients) deps(r *rule.Rule, resolver resolver) (deps []label.Label) {
	p := c.pkg
	imports := p.tree.Scanner.Heads(p.args.Rel, r.AttrStrings("srcs")).Imports
	for _, external := range query.Strings(c.old, "applyconfig_externals") {
		if _, importPath, ok := strings.Cut(external, ":"); ok {
			imports = append(imports, importPath)
		}
	}
	for _, importPath := range imports {
		if below, ok := strings.CutPrefix(importPath, r.AttrString("importpath")+"/"); ok && p.folder.Clients.Generates(path.Join(p.args.Rel, below)) {
			continue
		}
		if to, err := p.resolvePackage(resolver, importPath); err == nil {
			deps = append(deps, to)
		}
	}
	return deps
}

// importsFirst puts each API after those that it imports, since its apply configurations use theirs.
func (c clients) importsFirst(labels []string) []string {
	importPaths := map[string]string{}
	for _, text := range labels {
		if to, err := label.Parse(text); err == nil && to.Repo == "" {
			if lib := c.pkg.tree.Folder(to.Abs("", c.pkg.args.Rel).Pkg).Library(); lib != nil {
				importPaths[text] = lib.ImportPath
			}
		}
	}
	// Sort by how many of the APIs each one imports, directly or not: an importer always has the higher count.
	// The imports of external APIs can't be read, so those come first, in the order that the user has put them in.
	count, old := map[string]int{}, query.Strings(c.old, "apis")
	for i, text := range old {
		if importPaths[text] == "" {
			count[text] = i - len(old)
		}
	}
	for text, importPath := range importPaths {
		reached := c.pkg.tree.Reach(importPath)
		for _, other := range importPaths {
			if reached[other] {
				count[text]++
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b string) int { return count[a] - count[b] })
	return labels
}
