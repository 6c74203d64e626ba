package kinds

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// copies describes the checked-in copies that one rule's outputs may have.
type copies struct {
	// tools holds the program that writes each, by its name.
	tools map[string]string
	// advice says what to do about one that was left out of srcs, or is "".
	advice func(name string) string
}

const canBeDeleted = "left out of srcs, because Bazel now generates it; it can be deleted"

// leaveOutStale deals with a generated file that no tag asks for any more. If the file was out of srcs before, it stays
// out. Otherwise a script may generate it, so it stays in srcs, and gets a note only where files are written back.
func (p *Package) leaveOutStale(name string, old *rule.Rule) {
	const stale = "no tag asks for this generated file any more"
	switch srcs := query.Attr(p.lib.old, "srcs"); {
	case p.settings.LeftOut || slices.Contains(query.Kept(p.lib.old, "srcs"), name):
	case srcs != nil && query.IsPlain(srcs) && !slices.Contains(query.Strings(p.lib.old, "srcs"), name):
		p.lib.copies = append(p.lib.copies, copies{map[string]string{name: "?"}, func(string) string {
			return "left out of srcs, since " + stale + "\n  delete it, or add it to srcs with # keep"
		}})
	case p.writesBack(old):
		log.Printf("%s: %s\n  delete it, or mark it # keep in srcs", path.Join(p.args.Rel, name), stale)
	}
}

// dropCopies takes the checked-in copies out of the library, and notes the imports that only they have.
func (p *Package) dropCopies() {
	srcs, dropped := p.lib.rule.AttrStrings("srcs"), []string(nil)
	for _, c := range p.lib.copies {
		srcs = slices.DeleteFunc(srcs, func(src string) bool {
			if c.tools[src] == "" {
				return false
			}
			if why := p.tree.Scanner.Markers(p.args.Rel, []string{src}).WhyNoCopy(src, c.tools[src]); why != "" {
				log.Printf("%s: %s, so it stays in srcs, though a generated file has its name\n  rename it, or delete it if it is an old copy", path.Join(p.args.Rel, src), why)
				return false
			}
			if advice := p.lib.adviceOn(src, c); advice != "" {
				log.Printf("%s: %s", path.Join(p.args.Rel, src), advice)
			}
			dropped = append(dropped, src)
			return true
		})
	}
	if dropped == nil {
		return
	}
	editor.SetIf(p.lib.rule, "srcs", srcs, len(srcs) > 0)
	needed := p.tree.Scanner.Heads(p.args.Rel, srcs).Imports
	for _, importPath := range p.tree.Scanner.Heads(p.args.Rel, dropped).Imports {
		if !slices.Contains(needed, importPath) {
			p.lib.staleImports = append(p.lib.staleImports, importPath)
		}
	}
}

// adviceOn says what the user has to do about a checked-in copy, if anything.
func (l *library) adviceOn(src string, c copies) string {
	var expression string
	if old := query.Attr(l.old, "srcs"); !query.IsPlain(old) {
		expression = bzl.FormatString(old)
	}
	switch {
	case slices.Contains(query.Kept(l.old, "srcs"), src):
		return "Bazel now generates it, but # keep holds it in srcs\n  take it out by hand"
	case !strings.Contains(expression, "glob("):
		return c.advice(src)
	case strings.Contains(expression, "zz_generated") || slices.Contains(query.Strings(l.old, "srcs"), src):
		return "" // it is excluded already
	}
	return "Bazel now generates it, but srcs is a glob\n  exclude it there"
}

// dropStaleDeps takes out of the library's deps what the Go language resolved for the copies alone.
func (p *Package) dropStaleDeps(r resolver) {
	if p.lib.staleImports == nil || p.lib.rule.Attr("deps") == nil {
		return
	}
	stale := map[string]bool{}
	mark := func(importPaths []string, isStale bool) {
		for _, importPath := range importPaths {
			if to, err := p.resolveImport(r, importPath); err == nil {
				stale[r.relative(to)] = isStale
			}
		}
	}
	mark(p.lib.staleImports, true)
	// # gazelle:resolve may give two import paths one library.
	mark(p.tree.Scanner.Heads(p.args.Rel, p.lib.rule.AttrStrings("srcs")).Imports, false)
	deps := rule.MapExprStrings(p.lib.rule.Attr("deps"), func(dep string) string {
		if stale[dep] {
			return ""
		}
		return dep
	})
	editor.SetIf(p.lib.rule, "deps", deps, deps != nil)
}
