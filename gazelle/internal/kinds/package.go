package kinds

import (
	"fmt"
	"log"
	"maps"
	"path"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// A Package is a folder that this run updates, from generating its rules to resolving them.
type Package struct {
	args     language.GenerateArgs
	tree     *tree.Tree
	folder   *tree.Folder
	settings *directive.Settings
	lib      *library
	// generated holds the rules that Generate returned.
	generated []generated
	// namesOthers is true if one of them depends on what other folders hold.
	namesOthers bool
}

type generated struct {
	rule *rule.Rule
	info rule.KindInfo
	plan plan
}

// NewPackage returns nil if there is nothing to do, or if the Go language gave up on the folder, as it does
// on one with two packages.
func NewPackage(t *tree.Tree, args language.GenerateArgs) *Package {
	f := t.Folder(args.Rel)
	p := &Package{args: args, tree: t, folder: f, settings: f.Settings}
	if p.lib = newLibrary(p); p.lib == nil {
		return nil
	}
	return p
}

// Generate decides on every kind before it writes any, since one rule's srcs leave out what the others generate.
func (p *Package) Generate() (result language.GenerateResult) {
	p.compileOutputs()
	p.updateSets()
	var planned []generated
	for _, kind := range All {
		if plan := kind.plan(p); plan != nil {
			planned = append(planned, generated{info: kind.Info, plan: plan})
		}
	}
	if planned == nil && p.lib.copies == nil {
		return result
	}
	if p.args.File != nil {
		p.folder.Edit()
	}
	p.dropCopies()
	p.lib.sources = p.lib.goSources()
	for _, g := range planned {
		if g.rule = g.plan.generate(); g.rule != nil {
			p.generated, result.Gen = append(p.generated, g), append(result.Gen, g.rule)
		}
	}
	// With a lazy index, a package that no rule has named yet would be missed.
	if p.namesOthers {
		result.RelsToIndex = p.tree.OpenAll(p.args.Config)
	}
	return result
}

// MustResolve reports whether Resolve has work to do even if Generate returned no rule.
func (p *Package) MustResolve() bool { return p.lib.staleImports != nil }

// Resolve resolves all of the package's rules, once the Go language has resolved the library. It returns what
// Gazelle will then merge.
func (p *Package) Resolve(args resolve.ResolveArgs) (merges []editor.Merge) {
	as := func(name string) resolver {
		return resolver{args.Index, args.RemoteCache, label.New(args.From.Repo, args.From.Pkg, name)}
	}
	p.dropStaleDeps(as(p.lib.rule.Name()))
	for _, g := range p.generated {
		g.plan.resolve(g.rule, as(g.rule.Name()))
		merges = append(merges, editor.Merge{Rule: g.rule, Kind: g.info.Name, Attrs: slices.Collect(maps.Keys(g.info.ResolveAttrs))})
	}
	return merges
}

// resolveImport returns an error for the standard library, the package itself and what no library has.
func (p *Package) resolveImport(r resolver, importPath string) (label.Label, error) {
	to, err := golang.ResolveGo(p.args.Config, r.index, r.remote, importPath, r.from)
	if err == nil && to == label.NoLabel {
		err = fmt.Errorf("%s resolves to nothing", importPath)
	}
	return to, err
}

func (p *Package) buildFile() string {
	if p.args.File != nil {
		return p.args.File.Path
	}
	return path.Join(p.args.Dir, p.args.Config.DefaultBuildFileName())
}

// existing returns the BUILD file's rules of a kind.
func (p *Package) existing(kind string) []*rule.Rule {
	return query.OfKind(p.args.Config, p.args.File, kind)
}

// nameFor returns the old rule's name, or else the usual name, with a number if another rule has it.
func (p *Package) nameFor(old *rule.Rule, usual string) string {
	if old != nil {
		return old.Name()
	}
	name, others := usual, slices.Concat(query.Rules(p.args.File), p.args.OtherGen)
	for n := 2; query.First(others, query.Named(name)) != nil; n++ {
		name = fmt.Sprint(usual, "_", n)
	}
	return name
}

// isLeftOut reports whether a rule that is asked for must stay as it is, or unwritten, because the user runs Go alone.
func (p *Package) isLeftOut(kind string, old *rule.Rule) bool {
	if p.settings.LeftOut && old == nil {
		log.Printf("%s: the package gets no %s, because -lang or # gazelle:lang leaves out openapi\n  add openapi to that list, or remove what asks for the rule", p.buildFile(), kind)
	}
	return p.settings.LeftOut
}

// setOutput sets the attributes that every rule which generates Go has.
func (p *Package) setOutput(r *rule.Rule) {
	p.setFile(r, "header", p.settings.Header)
	editor.SetIf(r, "header_year", p.settings.HeaderYear, p.settings.HeaderYear != "")
	editor.SetIf(r, "write_back", true, p.settings.WriteBack == "true")
}

func (p *Package) setFile(r *rule.Rule, attr string, file label.Label) {
	if file != label.NoLabel {
		r.SetAttr(attr, p.folder.UseFile(file))
	}
}

// writesBack reports whether a rule's outputs are meant to be checked in.
func (p *Package) writesBack(old *rule.Rule) bool {
	return p.settings.WriteBack == "true" || query.IsFrozen(old, "write_back")
}
