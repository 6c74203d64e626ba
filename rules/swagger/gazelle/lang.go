// Package gazelle is the Gazelle language that gives each package with swagger:meta a go_swagger_spec.
package gazelle

import (
	"cmp"
	"errors"
	"flag"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const kind = "go_swagger_spec"

type swaggerLang struct {
	language.BaseLang
	afterGo bool
}

// NewLanguage is what gazelle_binary calls.
func NewLanguage() language.Language { return &swaggerLang{} }

func (*swaggerLang) Name() string { return "swagger" }

func (l *swaggerLang) RegisterFlags(_ *flag.FlagSet, _ string, c *config.Config) {
	l.afterGo = c.Exts["go"] != nil
}

func (l *swaggerLang) CheckFlags(*flag.FlagSet, *config.Config) error {
	if !l.afterGo {
		return errors.New("the swagger language must be listed after Go, whose rules it reads\n" +
			`  in gazelle_binary's languages, put "@rules_go_openapi_swagger//gazelle" after "@gazelle//language/go"`)
	}
	return nil
}

// Kinds leaves every attribute but libraries to the user.
func (*swaggerLang) Kinds() map[string]rule.KindInfo {
	return map[string]rule.KindInfo{kind: {
		NonEmptyAttrs:   map[string]bool{"libraries": true},
		MergeableAttrs:  map[string]bool{"libraries": true},
		SubstituteAttrs: map[string]bool{"libraries": true},
	}}
}

func (l *swaggerLang) Loads() []rule.LoadInfo {
	return l.ApparentLoads(func(string) string { return "" })
}

func (*swaggerLang) ApparentLoads(apparentName func(module string) string) []rule.LoadInfo {
	const module = "rules_go_openapi_swagger"
	return []rule.LoadInfo{{Name: "@" + cmp.Or(apparentName(module), module) + "//:defs.bzl", Symbols: []string{kind}}}
}
