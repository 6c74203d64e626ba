package kinds

import (
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

var typesKind = &companionKind{name: tree.TypesKind, suffix: tree.TypesSuffix, resolved: []string{"deps"}}

// types is the plan for a go_openapi_types, which breaks the cycle in which a package imports the one that
// holds its definitions: the holder, which openapi_held_by names.
type types struct{ companion }

func planTypes(p *Package) plan {
	t, d := newCompanion(p, typesKind), unwanted
	if holder := p.settings.HeldBy; holder != "" && holder != "//"+p.args.Rel && p.lib.rule.Attr("srcs") != nil {
		d = maintained
	} else if t.old != nil && !t.hasUsualName(t.old) {
		d = untouched
	}
	if t.settle(d); t.decision != maintained {
		return nil
	}
	return &types{t}
}

func (t *types) generate() *rule.Rule {
	r := t.newRule()
	t.pkg.namesOthers = true
	t.pkg.folder.SetTypes(r)
	return r
}

// resolve takes the library's deps, without those that lead back to the holder.
func (t *types) resolve(r *rule.Rule, _ resolver) {
	deps := t.pkg.lib.final("deps")
	if deps != nil {
		bzl.Walk(deps, func(e bzl.Expr, _ []bzl.Expr) {
			if list, ok := e.(*bzl.ListExpr); ok {
				list.List = slices.DeleteFunc(list.List, t.rewriteOrDropDep)
			}
		})
	}
	if len(query.Entries(deps)) == 0 && query.IsPlain(deps) {
		deps = nil
	}
	editor.Mirror(r, t.old, "deps", deps)
}

// rewriteOrDropDep points a dependency at its go_openapi_types, if it has one, and reports whether to drop it. That is
// so for the holder, and for a generated client, which may import the holder and is no part of any type.
func (t *types) rewriteOrDropDep(dep bzl.Expr) (drop bool) {
	text, ok := dep.(*bzl.StringExpr)
	if !ok {
		return false
	}
	to, err := label.Parse(text.Value)
	if err != nil || to.Repo != "" || to.Relative {
		return false
	}
	holder := t.pkg.settings.HeldBy
	if name := t.pkg.tree.Folder(to.Pkg).TypesFor(holder); name != "" {
		text.Value = label.New("", to.Pkg, name).String()
	}
	return "//"+to.Pkg == holder || t.pkg.tree.IsGenerated(to)
}
