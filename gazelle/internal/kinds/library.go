package kinds

import (
	"cmp"
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// A library is the go_library that a package's companions stand beside.
type library struct {
	// rule is the one that the Go language generated, or would generate if it had sources.
	rule *rule.Rule
	// old is the one in the BUILD file, or nil.
	old              *rule.Rule
	name, importPath string
	// files holds the names of the files whose tags count.
	files []string
	// embeds holds the name of each embedded companion, by kind.
	embeds map[string]string
	// copies holds what may be checked in of the companions' outputs.
	copies []copies
	// sources is the companions' srcs, once the copies are dropped.
	sources bzl.Expr
	// staleImports holds the imports that only the dropped copies have.
	staleImports []string
}

// newLibrary returns nil if the Go language generated no go_library, not even an empty one.
func newLibrary(p *Package) *library {
	isLibrary := func(r *rule.Rule) bool { return r.Kind() == "go_library" }
	r := query.First(p.args.OtherGen, isLibrary)
	hasSources := r != nil && p.dropDeclaredOuts(r)
	if !hasSources {
		empty := cmp.Or(r, query.First(p.args.OtherEmpty, isLibrary))
		if empty == nil {
			return nil
		}
		r = rule.NewRule("go_library", empty.Name())
		r.SetAttr("importpath", golang.InferImportPath(p.args.Config, p.args.Rel))
		visibility := p.defaultVisibility()
		editor.SetIf(r, "visibility", visibility, visibility != nil)
	}
	lib := &library{rule: r, name: r.Name(), importPath: r.AttrString("importpath")}
	if lib.old = query.First(p.existing("go_library"), query.Named(lib.name), query.ImportedAs(lib.importPath)); lib.old != nil {
		lib.name = lib.old.Name()
	}
	lib.files = tree.FilesToScan(lib.old, r.AttrStrings("srcs"), p.args.RegularFiles)
	if p.folder.SetLibrary(nil, nil); hasSources {
		p.folder.SetLibrary(&tree.Library{Name: lib.name, ImportPath: lib.importPath, Visibility: bzl.Strings(lib.visibility()), Rule: r}, p.args.OtherGen)
	}
	return lib
}

// defaultVisibility returns nil if the package has a default, which another language may be about to write.
func (p *Package) defaultVisibility() []string {
	if query.First(p.args.OtherGen, func(r *rule.Rule) bool { return r.Kind() == "package" && r.Attr("default_visibility") != nil }) != nil {
		return nil
	}
	return p.folder.DefaultVisibility()
}

// final returns what an attribute will be in the BUILD file, where # keep or a glob may override it. The
// result is a copy without comments, or nil.
func (l *library) final(attr string) bzl.Expr {
	value := query.Bare(editor.Merged(l.rule, l.old, attr))
	if list, ok := value.(*bzl.ListExpr); ok {
		if list.ForceMultiLine = false; len(list.List) == 0 { // a comment may be all that spread it over lines
			return nil
		}
	}
	return value
}

func (l *library) visibility() bzl.Expr {
	return cmp.Or(query.Attr(l.old, "visibility"), l.rule.Attr("visibility"))
}

// inherited returns what a companion takes of an attribute. The library's deps may be allowed only under its
// testonly and constraints, and may not build at all if it is manual.
func (l *library) inherited(attr string) bzl.Expr {
	switch {
	case attr == "visibility":
		return query.Bare(l.visibility())
	case attr != "tags":
		return query.Bare(query.Attr(l.old, attr))
	case slices.Contains(query.Strings(l.old, attr), "manual"):
		return rule.ExprFromValue([]string{"manual"})
	}
	return nil
}

// goSources returns the srcs without assembly and C, which say nothing about types.
func (l *library) goSources() bzl.Expr {
	srcs := l.final("srcs")
	names := slices.DeleteFunc(bzl.Strings(srcs), func(src string) bool { return path.Ext(src) != ".go" && !strings.Contains(src, ":") })
	if len(names) == 0 {
		return srcs
	}
	return rule.ExprFromValue(names)
}

// embed makes the library compile what one of our rules generates.
func (p *Package) embed(name string) {
	p.lib.rule.SetAttr("embed", append(p.lib.rule.AttrStrings("embed"), ":"+name))
	if query.IsFrozen(p.lib.old, "embed") && !query.Embeds(p.lib.old, name) {
		log.Printf("%s: %s is under # keep, so it doesn't get the generated code\n  add \":%s\" to its embed by hand", p.buildFile(), p.lib.name, name)
	}
}

// replaceLibrary makes a rule without sources take the place of the go_library.
func (p *Package) replaceLibrary(name string) {
	p.folder.SetLibrary(nil, nil)
	// The Go language may have generated one for checked-in copies. Without an import path, nothing resolves to it.
	p.lib.rule.Delete()
	p.lib.rule.DelAttr("importpath")
	if old := p.lib.old; old != nil && !old.ShouldKeep() {
		p.folder.Edit().Remove(old, goWrote(old), "it has no hand-written file, and "+name+" takes its place")
	}
	for _, r := range p.args.OtherGen {
		switch r.Kind() {
		case "alias":
			r.SetAttr("actual", ":"+name)
		case "go_test":
			packages := p.tree.Scanner.Heads(p.args.Rel, r.AttrStrings("srcs")).Packages
			internal := slices.ContainsFunc(packages, func(p string) bool { return !strings.HasSuffix(p, "_test") })
			editor.SetIf(r, "embed", []string{":" + name}, internal)
		}
	}
}

// goWrote returns a test for whether the Go language, rather than the user, wrote an attribute of lib.
func goWrote(lib *rule.Rule) func(attr string) bool {
	return func(attr string) bool {
		return slices.Contains([]string{"deps", "embed", "importmap", "importpath", "srcs", "visibility"}, attr) && query.Kept(lib, attr) == nil
	}
}
