package writeback

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Choice is a folder of the workspace, and the CRDs that it gets.
type Choice struct {
	Folder string
	Globs  []string
}

func (c Choice) takes(name string) bool {
	return slices.ContainsFunc(c.Globs, func(glob string) bool { return matches(glob, name) })
}

func matches(glob, name string) bool {
	matched, _ := path.Match(glob, name) // a malformed glob matches nothing, which Choose reports
	return matched
}

// Choose sets Files from a built folder of CRDs. locate returns where a path of the workspace is.
func (t *Target) Choose(built string, choices []Choice, locate func(name string) string) error {
	entries, err := os.ReadDir(built)
	if err != nil {
		return err
	}
	t.choices, t.crdFiles, t.Files = choices, nil, nil
	for _, entry := range entries {
		t.crdFiles = append(t.crdFiles, entry.Name())
	}
	var problems finding.List
	sources := map[string]bool{}
	for _, name := range t.InUse {
		sources[name], sources[realPath(locate(name))] = true, true
	}
	for _, c := range choices {
		for _, glob := range c.Globs {
			if !slices.ContainsFunc(t.crdFiles, func(name string) bool { return matches(glob, name) }) {
				problems = append(problems, finding.New(finding.Position{File: t.Label}, "write a file's name, without a folder; the target has "+strings.Join(t.crdFiles, ", "),
					"write_back: %q, for %s, matches no file", glob, c.Folder))
			}
		}
		for _, name := range t.crdFiles {
			if copied := path.Join(c.Folder, name); c.takes(name) {
				f := File{copied, filepath.Join(built, name), locate(copied)}
				t.Files, problems = append(t.Files, f), slices.Concat(problems, t.overSource(f, sources), inTemplates(f))
			}
		}
	}
	return problems.Err()
}

// overSource refuses a copy that the next build would read: the original would be lost, and its edits made twice.
// sources has the paths of files and folders, both in the workspace and on disk.
func (t Target) overSource(f File, sources map[string]bool) finding.List {
	if isWithin(f.Name, sources) || isWithin(realPath(f.Copy), sources) {
		return finding.List{finding.New(finding.Position{File: f.Name}, "write back to another folder, or leave the file out of the folder's globs; if it is only a copy, take it out of srcs and data",
			"%s reads this file, so it can't write back to it", t.Label)}
	}
	return nil
}

func isWithin(name string, paths map[string]bool) bool {
	return name != "" && name != filepath.Dir(name) && (paths[name] || isWithin(filepath.Dir(name), paths))
}

// realPath follows the links in a path, as far as that exists. A chart's folder is often a link to another.
func realPath(name string) string {
	if name == "" || name == filepath.Dir(name) {
		return name
	} else if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
}

// escape matches a string between braces, which Helm replaces by that string.
var escape = regexp.MustCompile("\\{\\{-? *(\"[^\"]*\"|`[^`]*`) *-?\\}\\}")

// inTemplates refuses a copy whose schema Helm would take for a template, as it does a Go comment with {{ .Name }}.
// Outside the schema, such braces are from an edit, and meant.
func inTemplates(f File) finding.List {
	if !slices.Contains(strings.Split(f.Name, "/"), "templates") {
		return nil
	}
	var crd struct{ Spec struct{ Versions yaml.Node } }
	// survey reports what can't be read, and the build what can't be parsed.
	if text, _ := os.ReadFile(f.Built); bytes.Contains(text, []byte("{{")) {
		_ = yaml.Unmarshal(text, &crd)
	}
	for todo := []*yaml.Node{&crd.Spec.Versions}; len(todo) > 0; todo = append(todo[1:], todo[0].Content...) {
		if strings.Contains(escape.ReplaceAllString(todo[0].Value, ""), "{{") {
			return finding.List{finding.New(finding.Position{File: f.Name, Line: todo[0].Line}, "write back to the chart's files/, and have a template print those with .Files.Get",
				"the schema has {{, which Helm would evaluate in a templates folder")}
		}
	}
	return nil
}

// mayBeOldCRD reports whether a file is one that a folder gets, or got before its globs changed.
func (t Target) mayBeOldCRD(f File) bool {
	name := path.Base(f.Name)
	return slices.ContainsFunc(t.choices, func(c Choice) bool {
		return c.Folder == path.Dir(f.Name) && (c.takes(name) || slices.Contains(t.crdFiles, name))
	}) && slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

// SearchChoices sets Nearby from the folders that Choose was given.
func (t *Target) SearchChoices(root string) error {
	t.Nearby = nil
	for _, c := range t.choices {
		entries, err := os.ReadDir(filepath.Join(root, c.Folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, entry := range entries {
			if name := path.Join(c.Folder, entry.Name()); entry.Type().IsRegular() && !slices.Contains(t.InUse, name) {
				t.Nearby = append(t.Nearby, File{Name: name, Copy: filepath.Join(root, name)})
			}
		}
	}
	return nil
}
