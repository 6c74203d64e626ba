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
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/bazelbuild/bazel-gazelle/walk"
	bzl "github.com/bazelbuild/buildtools/build"
)

// exports holds the files that rules in other packages need, and that no BUILD file is yet known to export.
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
			withdraw(l.folders[file.Pkg], file.Name)
			file = label.New("", dir, whole[len(dir)+1:])
			break
		}
	}
	// Gazelle generates a parent after its subfolders, but may come to any other package before them.
	if file.Pkg != "" && !strings.HasPrefix(rel+"/", file.Pkg+"/") {
		l.exports[file] = true
	}
	return file, nil
}

// withdraw removes the export of a file that now belongs to a subpackage, which Bazel would refuse.
func withdraw(owner *folder, name string) {
	if owner == nil || owner.file == nil {
		return
	}
	for _, r := range owner.file.Rules {
		if r.Kind() != "exports_files" || len(r.Args()) == 0 {
			continue
		}
		if list, ok := r.Args()[0].(*bzl.ListExpr); ok && slices.Contains(bzl.Strings(list), name) {
			if len(list.List) == 1 {
				remove(owner.file, r)
			}
			list.List = slices.DeleteFunc(list.List, func(e bzl.Expr) bool { return e.(*bzl.StringExpr).Value == name })
		}
	}
}

// use returns a file's label as a rule in rel writes it.
func (e exports) use(rel string, file label.Label) string {
	if file.Repo == "" && file.Pkg != rel {
		e[file] = true
	}
	return file.Rel("", rel).String()
}

// rule returns an exports_files for what a folder has to export, if the BUILD file is yet to be made.
// An existing file gets it directly, since Gazelle can't merge rules that have no name.
func (e exports) rule(args language.GenerateArgs) *rule.Rule {
	var names []string
	for file := range e {
		if file.Pkg == args.Rel && !offers(args.File, file.Name) && !slices.Contains(args.GenFiles, file.Name) {
			names = append(names, file.Name)
		}
	}
	if names == nil {
		return nil
	}
	slices.Sort(names)
	r := rule.NewRule("exports_files", "")
	r.AddArg(rule.ExprFromValue(names))
	if args.File == nil {
		return r
	}
	r.Insert(args.File)
	return nil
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

// DoneGeneratingRules says which exports this run couldn't add: it was partial, or came there too early.
func (l *openAPILang) DoneGeneratingRules() {
	for _, file := range slices.SortedFunc(maps.Keys(l.exports), func(a, b label.Label) int { return strings.Compare(a.String(), b.String()) }) {
		switch f := l.folders[file.Pkg]; {
		case f == nil || offers(f.file, file.Name) || f.exported:
		case f.updated && f.file != nil:
			l.exports.rule(language.GenerateArgs{Rel: file.Pkg, File: f.file})
			f.file.Sync()
		default:
			log.Printf("%s is not exported\n  run Gazelle on the whole repository, or add exports_files([%q]) to //%s", file, file.Name, file.Pkg)
		}
	}
}
