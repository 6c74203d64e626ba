// Package kinds says when a folder gets each kind of rule, and what its attributes are.
//
// There are two sorts. A companion, such as go_openapi_library, stands beside a go_library and copies its srcs
// and deps. A gatherer, such as kube_crds, takes the libraries that a directive lists.
package kinds

import (
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazelbuild/bazel-gazelle/repo"
)

// A Kind is a kind of rule that Gazelle maintains.
type Kind struct {
	Info rule.KindInfo
	// plan decides on a package's rule, and removes one that is no longer wanted. It returns nil if there is none afterwards.
	plan func(*Package) plan
}

// All is in the order in which new rules are written.
var All = []Kind{
	{openAPIKind.info(), planOpenAPI},
	{kubeKind.info(), planKube},
	{typesKind.info(), planTypes},
	{clientsKind.info(), planClients},
	{crdsKind.info(), planCRDs},
	{rbacKind.info(), planRBAC},
	{webhooksKind.info(), planWebhooks},
}

// A plan is the work on one rule in one package.
type plan interface {
	// generate returns the rule with the attributes that tags and directives set, or nil if it stays as it is.
	generate() *rule.Rule
	// resolve sets the attributes that name other rules. It is called only if generate gave a rule.
	resolve(*rule.Rule, resolver)
}

// A resolver turns import paths into labels for one rule.
type resolver struct {
	index  *resolve.RuleIndex
	remote *repo.RemoteCache
	from   label.Label
}

// relative returns a label as the rule writes it.
func (r resolver) relative(to label.Label) string {
	if to.Repo == "" {
		to.Repo = r.from.Repo
	}
	return to.Rel(r.from.Repo, r.from.Pkg).String()
}

func kindInfo(name string, nonEmpty, mergeable, resolved []string) rule.KindInfo {
	set := func(attrs []string) map[string]bool {
		set := map[string]bool{}
		for _, attr := range attrs {
			set[attr] = true
		}
		return set
	}
	return rule.KindInfo{
		Name: name, LoadedFrom: label.New("rules_go_openapi", "rules", "defs.bzl"),
		NonEmptyAttrs: set(nonEmpty), MergeableAttrs: set(mergeable), ResolveAttrs: set(resolved),
	}
}
