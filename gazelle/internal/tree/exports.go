package tree

import (
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// ExportsKind makes a file, such as a header, visible to rules in other packages.
const ExportsKind = "exports_files"

// A namedFile is the value of a directive in a folder.
type namedFile struct {
	file label.Label
	in   *Folder
}

// NameFile records a file that one of the folder's directives names.
func (f *Folder) NameFile(file label.Label) {
	if file != label.NoLabel && file.Repo == "" {
		f.tree.named = append(f.tree.named, namedFile{file, f})
	}
}

// UseFile returns the label by which a rule in the folder names a directive's file, and has it exported.
func (f *Folder) UseFile(file label.Label) string {
	if file.Repo == "" {
		if file = f.locate(file); file.Pkg != f.Rel {
			f.tree.export(file)
		}
	}
	return file.Rel("", f.Rel).String()
}

// locate returns the label that Bazel takes for a file. In hack/boilerplate.go.txt, hack may be a package of
// its own, or be about to become one.
func (f *Folder) locate(file label.Label) label.Label {
	t, whole := f.tree, path.Join(file.Pkg, file.Name)
	if _, known := t.located[file]; known {
		return t.located[file]
	}
	t.located[file] = file
	for dir := path.Dir(whole); len(dir) > len(file.Pkg) && dir != "."; dir = path.Dir(dir) {
		entries, _ := os.ReadDir(filepath.Join(f.Config.RepoRoot, dir)) // a missing folder is no package
		info, _ := t.Cache.GetDirInfo(dir)                              // nor does an excluded one become one
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return f.Config.IsValidBuildFileName(e.Name()) }) ||
			slices.ContainsFunc(info.RegularFiles, func(name string) bool { return path.Ext(name) == ".go" }) {
			t.located[file] = label.New("", dir, whole[len(dir)+1:])
			break
		}
	}
	return t.located[file]
}

func (t *Tree) export(file label.Label) {
	if t.exports[file.Pkg] == nil {
		t.exports[file.Pkg] = map[string]bool{}
	}
	t.exports[file.Pkg][file.Name] = true
}

// exportNamed exports the files that directives have named so far, since a file's package may need a new BUILD
// file before any rule uses it. A parent can wait, since Gazelle generates it after its subfolders.
func (t *Tree) exportNamed() {
	for _, n := range t.named {
		if file := n.in.locate(n.file); file.Pkg != "" && !strings.HasPrefix(n.in.Rel+"/", file.Pkg+"/") {
			t.export(file)
		}
	}
	t.named = nil
}

// MissingExports returns the sorted names that the folder has yet to export, as far as is known.
func (f *Folder) MissingExports() []string {
	f.tree.exportNamed()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.tree.exports[f.Rel])), f.offers)
}

// offers reports whether the BUILD file exports a name, or has a rule of that name.
func (f *Folder) offers(name string) bool {
	return slices.ContainsFunc(query.Rules(f.File), func(r *rule.Rule) bool {
		if r.Kind() != ExportsKind {
			return r.Name() == name || r.AttrString("out") == name || slices.Contains(r.AttrStrings("outs"), name)
		}
		files := append(r.Args(), r.Attr("srcs"))[0]
		// A glob may export the file. We can't tell, so we leave that to the user.
		_, plain := files.(*bzl.ListExpr)
		return files != nil && !plain || slices.Contains(bzl.Strings(files), name)
	})
}

// WriteExports adds the exports after the walk, and names those for a BUILD file that this run doesn't write.
func (t *Tree) WriteExports() {
	if t.Cache == nil {
		return // the run updates nothing
	}
	t.exportNamed()
	for _, named := range slices.SortedFunc(maps.Keys(t.located), func(a, b label.Label) int { return strings.Compare(a.String(), b.String()) }) {
		if owner := t.folders[named.Pkg]; t.located[named] != named && owner != nil && owner.Updated {
			owner.removeExport(named.Name)
		}
	}
	for _, rel := range slices.Sorted(maps.Keys(t.exports)) {
		if f, _ := t.Open(t.folders[""].Config, rel); f != nil {
			f.writeExports()
		}
	}
	for _, f := range t.folders {
		if f.NewExports != nil && len(f.NewExports.Args()) == 0 {
			f.NewExports.Delete()
		}
	}
}

func (f *Folder) writeExports() {
	switch names := f.MissingExports(); {
	case len(names) == 0:
	case f.NewExports != nil:
		f.NewExports.AddArg(rule.ExprFromValue(names))
	case f.Updated && f.File != nil:
		r := rule.NewRule(ExportsKind, "")
		r.AddArg(rule.ExprFromValue(names))
		f.Edit().Insert(r)
	default:
		for _, name := range names {
			log.Printf("%s is not exported\n  run Gazelle on the whole repository, or add exports_files([%q]) to //%s", label.New("", f.Rel, name), name, f.Rel)
		}
	}
}

// removeExport removes the export of a file that now belongs to a subpackage, which Bazel would refuse.
func (f *Folder) removeExport(name string) {
	for _, r := range query.Rules(f.File) {
		if r.Kind() == ExportsKind && len(r.Args()) > 0 && slices.Contains(bzl.Strings(r.Args()[0]), name) {
			f.Edit().RemoveEntry(r, name, "its folder is a package of its own")
		}
	}
}
