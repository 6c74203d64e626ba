package gazelle

import (
	"errors"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/bazelbuild/bazel-gazelle/walk"
	bzl "github.com/bazelbuild/buildtools/build"
)

// exports holds the files, such as headers, that rules in other packages need exported.
type exports map[label.Label]bool

// resolveFile makes a directive's label absolute. An empty value gives NoLabel.
func (l *openAPILang) resolveFile(c *config.Config, rel, value string) (label.Label, error) {
	if value == "" {
		return label.NoLabel, nil
	}
	file, err := label.Parse(value)
	if err != nil || strings.ContainsAny(value, " \t") || slices.Contains(strings.Split(file.Name, "/"), "..") {
		return label.NoLabel, errors.New("the value must be a label, such as boilerplate.go.txt or //hack:boilerplate.go.txt")
	}
	if file = file.Abs("", rel); file.Repo != "" {
		return file, nil
	}
	// In hack/boilerplate.go.txt, hack may be a package of its own, or be about to become one.
	whole := path.Join(file.Pkg, file.Name)
	for dir := path.Dir(whole); len(dir) > len(file.Pkg) && dir != "."; dir = path.Dir(dir) {
		entries, _ := os.ReadDir(filepath.Join(c.RepoRoot, dir)) // a missing folder is no package
		info, _ := walk.GetDirInfo(dir)                          // nor does an excluded one become one
		if slices.ContainsFunc(entries, func(f os.DirEntry) bool { return c.IsValidBuildFileName(f.Name()) }) ||
			slices.ContainsFunc(info.RegularFiles, func(name string) bool { return path.Ext(name) == ".go" }) {
			removeStaleExport(l.folders[file.Pkg], file.Name)
			file = label.New("", dir, whole[len(dir)+1:])
			break
		}
	}
	// Record the file now, in case its package needs a new BUILD file and is generated before any rule uses it.
	// A parent can wait, since Gazelle generates it after its subfolders.
	if file.Pkg != "" && !strings.HasPrefix(rel+"/", file.Pkg+"/") {
		l.exports[file] = true
	}
	return file, nil
}

// removeStaleExport removes the export of a file that now belongs to a subpackage, which Bazel would refuse.
func removeStaleExport(owner *folder, name string) {
	if owner == nil {
		return
	}
	for _, r := range rulesOf(owner.file) {
		if r.Kind() == "exports_files" && len(r.Args()) > 0 && slices.Contains(bzl.Strings(r.Args()[0]), name) {
			owner.edit().removeEntry(r, name, "its folder is a package of its own")
		}
	}
}

// use returns a file's label as a rule in rel writes it, and records the file if another package must export it.
func (e exports) use(rel string, file label.Label) string {
	if file.Repo == "" && file.Pkg != rel {
		e[file] = true
	}
	return file.Rel("", rel).String()
}

// missing returns the sorted names that a package has yet to export.
func (e exports) missing(rel string, file *rule.File) (names []string) {
	for needed := range e {
		if needed.Pkg == rel && !offers(file, needed.Name) {
			names = append(names, needed.Name)
		}
	}
	slices.Sort(names)
	return names
}

// offers reports whether a BUILD file exports a name, or has a rule of that name.
func offers(f *rule.File, name string) bool {
	return f != nil && slices.ContainsFunc(f.Rules, func(r *rule.Rule) bool {
		if r.Kind() != "exports_files" {
			return r.Name() == name || r.AttrString("out") == name || slices.Contains(r.AttrStrings("outs"), name)
		}
		files := append(r.Args(), r.Attr("srcs"))[0]
		// What a glob exports is the user's business.
		_, plain := files.(*bzl.ListExpr)
		return !plain || slices.Contains(bzl.Strings(files), name)
	})
}

// DoneGeneratingRules adds the exports, and names those for a BUILD file that this run doesn't write.
func (l *openAPILang) DoneGeneratingRules() {
	packages := map[string]bool{}
	for file := range l.exports {
		packages[file.Pkg] = l.folders[file.Pkg] != nil
	}
	for _, rel := range slices.Sorted(maps.Keys(packages)) {
		if !packages[rel] {
			continue
		}
		f := l.folders[rel]
		switch names := l.exports.missing(rel, f.file); {
		case names == nil:
		case f.newExports != nil:
			f.newExports.AddArg(rule.ExprFromValue(names))
		case f.updated && f.file != nil:
			r := rule.NewRule("exports_files", "")
			r.AddArg(rule.ExprFromValue(names))
			f.edit().insert(r)
		default:
			for _, name := range names {
				log.Printf("%s is not exported\n  run Gazelle on the whole repository, or add exports_files([%q]) to //%s", label.New("", rel, name), name, rel)
			}
		}
	}
}
