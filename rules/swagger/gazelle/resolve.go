package gazelle

import (
	"context"
	"log"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
)

// A pkg is a folder with Go files.
type pkg struct {
	source
	// module is the folder of its go.mod.
	rel, dir, module string
	files            []string
	// target is its library, or the binary of a main package. It is empty if there is none yet.
	target, importPath string
}

// readTree reads rel and below, as the go command's ... would. It reads the folders itself, so that a partial
// run sees what a full one does.
func (l *swaggerLang) readTree(c *config.Config, rel, module string) (all []*pkg) {
	dir, err := l.cache.GetDirInfo(rel)
	if err != nil {
		return nil // it is excluded, or Gazelle has reported its BUILD file
	}
	if slices.Contains(dir.RegularFiles, "go.mod") {
		module = rel
	}
	isSkipped := func(name string) bool { return name[0] == '_' || name[0] == '.' }
	p := &pkg{rel: rel, dir: filepath.Join(c.RepoRoot, rel), module: module}
	p.files = slices.DeleteFunc(slices.Clone(dir.RegularFiles), func(name string) bool {
		return isSkipped(name) || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go")
	})
	if len(p.files) > 0 {
		var existing []*rule.Rule
		if dir.File != nil {
			existing = dir.File.Rules
		}
		p.setTarget(c, slices.Concat(existing, l.generated[rel]))
		p.source, all = scan(p.dir, p.files), append(all, p)
	}
	for _, name := range dir.Subdirs {
		if !isSkipped(name) && name != "vendor" && name != "testdata" {
			all = append(all, l.readTree(c, path.Join(rel, name), module)...)
		}
	}
	return all
}

func (p *pkg) setTarget(c *config.Config, rules []*rule.Rule) {
	i := slices.IndexFunc(rules, func(r *rule.Rule) bool { return isKind(c, r, "go_library") && r.AttrString("importpath") != "" })
	if i < 0 {
		return
	}
	p.target, p.importPath = rules[i].Name(), rules[i].AttrString("importpath")
	if j := slices.IndexFunc(rules, func(r *rule.Rule) bool {
		return isKind(c, r, "go_binary") && slices.Contains(r.AttrStrings("embed"), ":"+p.target)
	}); j >= 0 {
		p.target = rules[j].Name()
	}
}

// imported returns a package with all of the tree that it imports.
func imported(from *pkg, all []*pkg) map[*pkg]bool {
	byImportPath := map[string]*pkg{}
	for _, p := range all {
		byImportPath[p.importPath] = p
	}
	reached := map[*pkg]bool{}
	for todo := []*pkg{from}; len(todo) > 0; todo = todo[1:] {
		if p := todo[0]; p != nil && !reached[p] {
			reached[p] = true
			for _, importPath := range imports(p.dir, p.files) {
				todo = append(todo, byImportPath[importPath])
			}
		}
	}
	return reached
}

// distance counts the steps from one folder to another. Going up counts for more, so that a document beside a
// package's own folders is the nearest.
func distance(from, to *pkg) int {
	x, y := strings.FieldsFunc(from.rel, isSlash), strings.FieldsFunc(to.rel, isSlash)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	return len(x)<<16 + len(y)
}

func isSlash(r rune) bool { return r == '/' }

// strays returns, by the folder of a swagger:meta, the annotated packages of its module that no such package imports.
// Where a module has several documents, each of those goes to the nearest.
func strays(all []*pkg) map[string][]*pkg {
	metas, covered := slices.DeleteFunc(slices.Clone(all), func(p *pkg) bool { return !p.hasMeta }), map[*pkg]bool{}
	for _, meta := range metas {
		for p := range imported(meta, all) {
			covered[p] = true
		}
	}
	found := map[string][]*pkg{}
	for _, p := range all {
		for _, meta := range metas {
			isNearer := func(other *pkg) bool { return other.module == p.module && distance(p, other) < distance(p, meta) }
			if p.hasParts && !covered[p] && meta.module == p.module && !slices.ContainsFunc(metas, isNearer) {
				found[meta.rel] = append(found[meta.rel], p)
			}
		}
	}
	return found
}

// Resolve adds the annotated packages that the library doesn't import, since `swagger generate spec` scans the whole module.
func (l *swaggerLang) Resolve(_ context.Context, args resolve.ResolveArgs) error {
	if l.strays == nil {
		l.strays = strays(l.readTree(args.Config, "", ""))
	}
	libraries := []string{":" + l.libraries[args.From.Pkg]}
	for _, p := range l.strays[args.From.Pkg] {
		if p.target == "" {
			log.Printf("%s: //%s has annotations, but no go_library to scan\n  run Gazelle on the whole repository", args.From, p.rel)
		} else {
			libraries = append(libraries, label.New("", p.rel, p.target).String())
		}
	}
	args.Rule.SetAttr("libraries", libraries)
	for _, entry := range l.before[args.From.Pkg] {
		if !slices.Contains(libraries, entry) {
			log.Printf("%s: removed %q from libraries, since it has no annotation or is scanned anyway\n  to add it by hand, mark it # keep", args.From, entry)
		}
	}
	return nil
}
