package kinds

import (
	"maps"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// setLevels gives a rule the directives' levels for its codes. Of the old rule's entries, those under # keep stay.
func (p *Package) setLevels(r, old *rule.Rule, codes []string) {
	byCode := map[string]*bzl.KeyValueExpr{}
	for code, level := range p.settings.Levels {
		if code == warnings.All || slices.Contains(codes, code) {
			byCode[code] = &bzl.KeyValueExpr{Key: &bzl.StringExpr{Value: code}, Value: &bzl.StringExpr{Value: string(level)}}
		}
	}
	if before, ok := query.Attr(old, "warnings").(*bzl.DictExpr); ok {
		for _, entry := range before.List {
			if code, ok := entry.Key.(*bzl.StringExpr); ok && (rule.ShouldKeep(entry) || rule.ShouldKeep(entry.Value)) {
				byCode[code.Value] = entry
			}
		}
	}
	var value bzl.Expr
	if len(byCode) > 0 {
		dict := &bzl.DictExpr{ForceMultiLine: len(byCode) > 1}
		for _, code := range slices.Sorted(maps.Keys(byCode)) {
			dict.List = append(dict.List, byCode[code])
		}
		value = dict
	}
	editor.Mirror(r, old, "warnings", value)
}
