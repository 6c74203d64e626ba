package tree

import (
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
)

// A Folder is one that Gazelle doesn't exclude.
type Folder struct {
	Rel    string
	Config *config.Config
	// File is nil if the folder had no BUILD file.
	File *rule.File
	// Settings may be shared with other folders. It is empty if Gazelle hasn't configured this one.
	Settings *directive.Settings
	// Clients is the nearest go_kube_clients at or above that a directive asks for, or nil.
	Clients *Generated
	// GeneratedBy is the rule above that generates and compiles this folder's package, or nil.
	GeneratedBy *Generated
	// Updated is true once this run has generated the folder's rules.
	Updated bool
	// Editor is nil until the BUILD file is known to concern us.
	Editor *editor.Editor
	// Covers holds the labels of the packages whose definitions the folder has, once they are resolved.
	Covers []string
	// NewExports is the exports_files of a BUILD file that this run creates.
	NewExports *rule.Rule

	tree       *Tree
	configured bool
	// library is the one that this run generated, or else the one in the file.
	library *Library
	// knowsLibrary is false until library is generated or needed.
	knowsLibrary   bool
	generatedTypes *rule.Rule
	// imports is nil until Reach needs it.
	imports []string
}

var noSettings directive.Settings

// Add records a folder that Gazelle is configuring. The caller sets Settings, Clients and GeneratedBy.
func (t *Tree) Add(c *config.Config, rel string, file *rule.File) *Folder {
	f := t.add(c, rel, file)
	f.configured = true
	return f
}

func (t *Tree) add(c *config.Config, rel string, file *rule.File) *Folder {
	f := &Folder{Rel: rel, Config: c, File: file, Settings: &noSettings, tree: t}
	t.folders[rel] = f
	return f
}

// Edit returns the editor of the folder's BUILD file, which must exist.
func (f *Folder) Edit() *editor.Editor {
	if f.Editor == nil {
		f.Editor = editor.New(f.Config, f.File)
	}
	return f.Editor
}

// HasDirective reports whether the folder's own BUILD file has one of some directives.
func (f *Folder) HasDirective(keys ...string) bool {
	return f.File != nil && slices.ContainsFunc(f.File.Directives, func(d rule.Directive) bool { return slices.Contains(keys, d.Key) })
}

// IsPending reports whether a full run would update the folder, and this one doesn't. It is known after the walk.
func (f *Folder) IsPending() bool {
	return f.configured && !f.Updated && !f.HasDirective("ignore") && (len(f.Config.Langs) == 0 || slices.Contains(f.Config.Langs, "go"))
}

// regularFiles returns the names of the files on disk.
func (f *Folder) regularFiles() []string {
	dir, _ := f.tree.Cache.GetDirInfo(f.Rel) // Gazelle has reported a BUILD file that doesn't parse
	return dir.RegularFiles
}
