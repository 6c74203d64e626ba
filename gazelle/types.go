package gazelle

import (
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

const typesKind = "go_openapi_types"

// openAPITypes breaks the cycle in which a package imports the one that holds its definitions.
func openAPITypes() *companion {
	return &companion{
		kind: typesKind, suffix: "_types", resolved: []string{"deps"},
		decide: func(j *job) decision {
			switch {
			case j.heldBy != "" && j.heldBy != "//"+j.Rel && j.lib.Attr("srcs") != nil:
				return maintained
			case j.old != nil && !j.hasUsualName(j.old):
				return untouched
			}
			return unwanted
		},
		fill:    func(j *job, r *rule.Rule) { j.folder.types = r },
		resolve: (*job).resolveTypes,
	}
}

// resolveTypes takes the library's deps, without those that lead back to the holder: the package that
// openapi_held_by names.
func (j *job) resolveTypes(r *rule.Rule, _ resolver) {
	deps := j.afterMerge("deps")
	if deps != nil {
		bzl.Walk(deps, func(e bzl.Expr, _ []bzl.Expr) {
			if list, ok := e.(*bzl.ListExpr); ok {
				list.List = slices.DeleteFunc(list.List, j.rewriteOrDropDep)
			}
		})
	}
	if len(entries(deps)) == 0 && isPlain(deps) {
		deps = nil
	}
	j.mirror(r, "deps", deps)
}

// rewriteOrDropDep points a dependency at its go_openapi_types, if it has one, and reports whether to drop it. That is
// so for the holder, and for a generated client, which may import the holder and is no part of any type.
func (j *job) rewriteOrDropDep(dep bzl.Expr) (drop bool) {
	text, ok := dep.(*bzl.StringExpr)
	if !ok {
		return false
	}
	to, err := label.Parse(text.Value)
	if err != nil || to.Repo != "" || to.Relative {
		return false
	}
	if types := j.lang.folders[to.Pkg].typesFor(j.heldBy); types != "" {
		text.Value = label.New("", to.Pkg, types).String()
	}
	for _, layout := range j.lang.clients {
		if layout.rel == to.Pkg && strings.HasPrefix(to.Name, layout.name+"_") {
			return true
		}
	}
	return "//"+to.Pkg == j.heldBy
}

// typesFor returns the name of the go_openapi_types that stands for a folder's library in a holder, or "".
func (f *folder) typesFor(holder string) string {
	// A partial run may not have read the folder's directives.
	if f == nil || f.types == nil || f.heldBy != "" && f.heldBy != holder {
		return ""
	}
	return f.types.Name()
}
