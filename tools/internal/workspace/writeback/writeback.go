// Package writeback keeps copies of generated files in the source tree. It overwrites only what looks like an
// older copy, and removes only what the same target wrote.
package writeback

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
)

// File holds the paths of a build output and of its copy. Name is the copy's, within the workspace.
type File struct{ Name, Built, Copy string }

// A Target is a rule that writes back.
type Target struct {
	Label string
	Holds Content
	// Folder is the path in the workspace of the copy of a folder, or "".
	Folder string
	Files  []File
	// Nearby holds the existing files among which a copy may be left of something that is gone. They have no Built.
	Nearby []File
	// InUse holds the paths of the sources that the target reads. UsualNames holds those that such a target's outputs may have.
	InUse, UsualNames []string
	// Subpackages holds the folders whose files Verify isn't given.
	Subpackages []string

	// choices holds the folders of a target with CRDs, and crdFiles the names of all its files, chosen or not.
	choices  []Choice
	crdFiles []string
}

// Search sets Nearby from a folder of the workspace, and those below it.
func (t *Target) Search(root, folder string, ledger Ledger) error {
	t.Nearby = nil
	err := fs.WalkDir(os.DirFS(root), folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		f := File{Name: name, Copy: filepath.Join(root, name)}
		if entry.Type().IsRegular() && !slices.Contains(t.InUse, name) && (t.mayLookStale(f) || ledger.writer(f) == t.Label) {
			t.Nearby = append(t.Nearby, f)
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// FolderFiles returns a File for each in a built folder. name is its copy's path in the workspace, and locate returns where such a path is.
func FolderFiles(built, name string, locate func(name string) string) (files []File, err error) {
	err = fs.WalkDir(os.DirFS(built), ".", func(inner string, entry fs.DirEntry, err error) error {
		if copied := path.Join(name, inner); err == nil && !entry.IsDir() {
			files = append(files, File{copied, filepath.Join(built, inner), locate(copied)})
		}
		return err
	})
	return files, err
}

// A version is a file with what its copy has, and should have.
type version struct {
	File
	have, want []byte
	missing    bool
}

func read(f File) (v version, err error) {
	v.File = f
	if f.Built != "" {
		if v.want, err = os.ReadFile(f.Built); err != nil {
			return v, err
		}
	}
	v.have, err = os.ReadFile(f.Copy)
	v.have = normal(v.have)
	if v.missing = errors.Is(err, fs.ErrNotExist); v.missing {
		return v, nil
	}
	return v, err
}

// normal takes out the byte order mark and carriage returns that Git and editors on Windows add.
func normal(text []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}

// isStale is false for a missing copy of a file with only a package clause, which stands for one that upstream wouldn't write.
func (v version) isStale() bool {
	_, afterClause, hasHead := bytes.Cut(v.want, []byte("\npackage "))
	isPlaceholder := isGo(v.File) && hasHead && path.Base(v.Name) != "doc.go" && bytes.Count(bytes.TrimSpace(afterClause), []byte("\n")) == 0
	return !bytes.Equal(v.have, normal(v.want)) && (!v.missing || !isPlaceholder)
}

// survey reads the outputs, and the other files nearby.
func (t Target) survey() (outputs, others []version, err error) {
	isOutput := map[string]bool{}
	for _, f := range t.Files {
		v, err := read(f)
		if err != nil {
			return nil, nil, err
		}
		outputs, isOutput[f.Name], isOutput[realPath(f.Copy)] = append(outputs, v), true, true
	}
	for _, f := range t.Nearby {
		// What can't be read can't be shown to be ours.
		if v, err := read(f); !isOutput[f.Name] && !isOutput[realPath(f.Copy)] && err == nil && !v.missing {
			others = append(others, v)
		}
	}
	return outputs, others, nil
}

// A Step changes at most one file, whole. Says is empty if the user need not hear of it.
type Step struct {
	Says string
	Do   func() error
}

// Steps returns what updates the copies. If one would replace a file of the user's, it returns an error instead.
func (t Target) Steps(ledger Ledger) (steps []Step, err error) {
	outputs, others, err := t.survey()
	if err != nil {
		return nil, err
	}
	// Removals come first: where case doesn't count, an old name may be that of a new copy.
	looksStale, removed := t.lookalikes(outputs), map[string]bool{}
	for _, v := range others {
		if ledger.shows(t.Label, v.File, v.have) {
			removed[strings.ToLower(v.Name)] = true
			steps = append(steps, Step{"removed " + v.Name, func() error {
				defer ledger.forget(v.File)
				return os.Remove(v.Copy)
			}})
		} else if looksStale(v) {
			steps = append(steps, Step{"kept " + v.Name + ": it is no longer generated, but may be edited or another target's\n  " + t.remedy(), func() error { return nil }})
		}
	}
	var refusals finding.List
	for _, v := range outputs {
		if !v.isStale() && !removed[strings.ToLower(v.Name)] {
			steps = append(steps, Step{"", func() error { t.record(v, ledger); return nil }})
			continue
		}
		if t.Holds == Helpers && generatedBy(v.want) == "" {
			refusals = append(refusals, finding.New(finding.Position{File: v.Name}, "have the tool write that line above the package clause",
				`the output has no "Code generated ... DO NOT EDIT." line, so its copy would be taken for a hand-written file`))
		} else if why := t.whyKeep(v, ledger); why != "" {
			refusals = append(refusals, finding.New(finding.Position{File: v.Name, Line: 1}, "move or delete it, or write back to another name", "refusing to overwrite a file that may be yours: %s", why))
		}
		steps = append(steps, Step{"wrote " + v.Name, func() error {
			err := atomicfile.Write(v.Copy, v.want)
			if err == nil {
				t.record(v, ledger)
			}
			return err
		}})
	}
	if refusals != nil {
		return nil, refusals
	}
	return steps, nil
}

// record notes a copy as the target's own, unless the tool has patched it: the rest of such a file is the user's.
func (t Target) record(v version, ledger Ledger) {
	if t.Holds == Files && slices.Contains(t.InUse, v.Name) {
		ledger.forget(v.File)
	} else {
		ledger.record(t.Label, v.File, v.want)
	}
}

// remedy says what to do about a file that looks like a stale copy.
func (t Target) remedy() string {
	if t.Holds == CRDs {
		return "delete it; or if it is yours, take out its controller-gen annotation or leave it out of write_back's globs; or give each target a folder of its own"
	}
	return `delete it; or if it is yours, take out its "Code generated" line`
}

// Verify returns an error that shows how the copies are stale. It ends with the command that updates them.
func (t Target) Verify() error {
	outputs, others, err := t.survey()
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, v := range outputs {
		if i := slices.IndexFunc(t.Subpackages, func(folder string) bool { return strings.HasPrefix(v.Name, folder+"/") }); i >= 0 && v.missing {
			return finding.New(finding.Position{File: v.Name}, "delete that BUILD file, and list the generated packages in the target's libraries",
				"this test can't read the copy, since %s has a BUILD file", t.Subpackages[i])
		} else if v.isStale() && v.missing {
			fmt.Fprintf(&text, "%s is missing\n", v.Name)
		} else if v.isStale() {
			fmt.Fprintf(&text, "%s is stale:\n%s", v.Name, v.diff())
		}
	}
	looksStale, left := t.lookalikes(outputs), false
	for _, v := range others {
		if looksStale(v) {
			left = true
			fmt.Fprintf(&text, "%s is no longer generated\n", v.Name)
		}
	}
	if left {
		fmt.Fprintf(&text, "  if the command below keeps such a file, %s\n", t.remedy())
	}
	if text.Len() == 0 {
		return nil
	}
	return fmt.Errorf("%sTo update the source tree, run:\nbazel run %s_write", &text, t.Label)
}
