// Package gazelle is the Gazelle language that maintains go_openapi_library and its sibling rules.
//
// It runs after the Go language and works from the go_library that Go generated. Each of our rules
// is a companion of that library, and copies its srcs and resolved deps: companion.go has the table.
// What changes in an existing BUILD file goes through editor.go, which loses nothing of the user's.
package gazelle

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const langName = "openapi"

type openAPILang struct {
	language.BaseLang
	language.BaseLifecycleManager

	// goLang is our own instance of the Go language. It names the library of a folder without sources, and
	// resolves deps again once checked-in copies are dropped.
	goLang language.Language
	// folders holds what is known of each folder that Gazelle has visited, by relative path.
	folders map[string]*folder
	// scans holds what each Go file says, by relative path.
	scans   map[string]*fileScan
	exports exports
	// imports holds, by import path, a function that reads a first-party package's imports once. It is filled after the walk.
	imports map[string]func() []string
	// clients holds the layout of each go_kube_clients, by its import path.
	clients map[string]*clientLayout
	buffer  bytes.Buffer
}

// A folder is a node in the graph of first-party libraries.
type folder struct {
	file *rule.File
	// editor is nil until the folder is known to concern us.
	editor *editor
	// lib is the go_library from this run, or else the one in the file. It may be nil.
	lib        *rule.Rule
	libName    string
	visibility []string
	// binary names the go_binary that embeds lib, if any.
	binary string
	// crds holds the entries of its kube_crds directive.
	crds []string
	// types is its go_openapi_types, if any, and heldBy the value of its openapi_held_by directive.
	types  *rule.Rule
	heldBy string
	// packageLabels holds the labels in the packages attribute, once they are resolved.
	packageLabels []string
	// updated is true if this run rewrites the folder's BUILD file.
	updated bool
	// newExports is the exports_files of a BUILD file that this run creates.
	newExports *rule.Rule
}

func newFolder(c *config.Config, file *rule.File) *folder {
	f := &folder{file: file, lib: existingLibrary(c, file), types: first(rulesOfKind(c, file, typesKind), hasImportPath)}
	if f.lib != nil {
		f.libName, f.visibility = f.lib.Name(), f.lib.AttrStrings("visibility")
		f.findBinary(c, file.Rules)
	}
	return f
}

func (f *folder) findBinary(c *config.Config, rules []*rule.Rule) {
	if r := first(rules, func(r *rule.Rule) bool {
		return isKind(c, r, "go_binary") && slices.Contains(r.AttrStrings("embed"), ":"+f.libName)
	}); r != nil && f.binary == "" {
		f.binary = r.Name()
	}
}

// edit returns the editor of the folder's BUILD file.
func (f *folder) edit() *editor {
	if f.editor == nil {
		f.editor = newEditor(f.file)
	}
	return f.editor
}

// NewLanguage is what gazelle_binary calls.
func NewLanguage() language.Language {
	return &openAPILang{goLang: golang.NewLanguage(), folders: map[string]*folder{}, scans: map[string]*fileScan{}, exports: exports{}, clients: map[string]*clientLayout{}}
}

func (*openAPILang) Name() string { return langName }

func (*openAPILang) Kinds() map[string]rule.KindInfo {
	kinds := map[string]rule.KindInfo{}
	for _, c := range companions() {
		kinds[c.kind] = c.kindInfo()
	}
	return kinds
}

func (l *openAPILang) Loads() []rule.LoadInfo {
	return l.ApparentLoads(func(string) string { return "" })
}

func (*openAPILang) ApparentLoads(apparentName func(module string) string) []rule.LoadInfo {
	repo := cmp.Or(apparentName("rules_go_openapi"), "rules_go_openapi")
	return []rule.LoadInfo{{Name: "@" + repo + "//rules:defs.bzl", Symbols: ourKinds()}}
}

// AfterResolvingDeps is the last call before the files are written.
func (l *openAPILang) AfterResolvingDeps(context.Context) {
	for _, rel := range slices.Sorted(maps.Keys(l.folders)) {
		f := l.folders[rel]
		l.reportCycle(rel)
		if f.newExports != nil && len(f.newExports.Args()) == 0 {
			f.newExports.Delete()
		}
		if f.updated && f.editor != nil {
			f.editor.finish()
		}
	}
}
