// Package gazelle is the Gazelle language that maintains go_openapi_library targets.
//
// It runs after the Go language and works from the go_library that Go generated: it copies that
// library's srcs and resolved deps, and makes it embed the new target.
package gazelle

import (
	"bytes"
	"cmp"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const (
	langName = "openapi"
	kind     = "go_openapi_library"
	suffix   = "_openapi"
)

type openAPILang struct {
	language.BaseLang
	language.BaseLifecycleManager

	// goLang answers what Go would do in cases that it wasn't asked about.
	goLang language.Language
	// folders holds what is known of each folder that Gazelle has visited, by relative path.
	folders map[string]*folder
	sources map[string]*sources
	exports exports
	buffer  bytes.Buffer
}

// A folder is a node in the graph of first-party libraries.
type folder struct {
	file *rule.File
	// lib is the go_library from this run, or else the one in the file. It may be nil.
	lib     *rule.Rule
	libName string
	// covers holds the labels in the packages attribute, once they are resolved.
	covers []string
	// updated is true if this run rewrites the folder's BUILD file, and exported if it creates one with exports.
	updated, exported bool
}

func newFolder(c *config.Config, file *rule.File) *folder {
	f := &folder{file: file}
	if f.lib = existingLibrary(c, file); f.lib != nil {
		f.libName = f.lib.Name()
	}
	return f
}

// NewLanguage is what gazelle_binary calls.
func NewLanguage() language.Language {
	return &openAPILang{goLang: golang.NewLanguage(), folders: map[string]*folder{}, sources: map[string]*sources{}, exports: exports{}}
}

func (*openAPILang) Name() string { return langName }

func (*openAPILang) Kinds() map[string]rule.KindInfo {
	return map[string]rule.KindInfo{kind: {
		NonEmptyAttrs: map[string]bool{"importpath": true},
		MergeableAttrs: map[string]bool{
			"definitions": true, "filename": true, "header": true, "header_year": true, "importpath": true,
			"known_violations": true, "references": true, "srcs": true, "strict": true, "write_back": true,
		},
		ResolveAttrs: map[string]bool{"deps": true, "packages": true},
	}}
}

func (l *openAPILang) Loads() []rule.LoadInfo {
	return l.ApparentLoads(func(string) string { return "" })
}

func (*openAPILang) ApparentLoads(apparentName func(module string) string) []rule.LoadInfo {
	repo := cmp.Or(apparentName("rules_go_openapi"), "rules_go_openapi")
	return []rule.LoadInfo{{Name: "@" + repo + "//rules:defs.bzl", Symbols: []string{kind}}}
}
