package kinds

import (
	"maps"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// updateSets gives each kube_crd_set the directives' levels. Users write that rule, so their other entries stay.
func (p *Package) updateSets() {
	for _, set := range p.existing("kube_crd_set") {
		dict, isDict := set.Attr("warnings").(*bzl.DictExpr)
		if query.IsFrozen(set, "warnings") || p.settings.LeftOut || !isDict && set.Attr("warnings") != nil {
			continue
		} else if !isDict {
			dict = &bzl.DictExpr{}
		}
		for _, code := range slices.Sorted(maps.Keys(p.settings.Levels)) {
			if code == warnings.All || slices.Contains(warnings.OfSets, code) {
				setEntry(dict, code, string(p.settings.Levels[code]))
				set.SetAttr("warnings", dict)
			}
		}
	}
}

// setEntry leaves an entry under # keep as it is.
func setEntry(dict *bzl.DictExpr, key, value string) {
	i := slices.IndexFunc(dict.List, func(entry *bzl.KeyValueExpr) bool {
		text, isText := entry.Key.(*bzl.StringExpr)
		return isText && text.Value == key
	})
	if i < 0 {
		dict.List = append(dict.List, &bzl.KeyValueExpr{Key: &bzl.StringExpr{Value: key}, Value: &bzl.StringExpr{Value: value}})
		dict.ForceMultiLine = len(dict.List) > 1
	} else if entry := dict.List[i]; !rule.ShouldKeep(entry) && !rule.ShouldKeep(entry.Value) {
		entry.Value = &bzl.StringExpr{Value: value, Comments: *entry.Value.Comment()}
	}
}
