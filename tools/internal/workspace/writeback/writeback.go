// Package writeback keeps copies of generated files in the source tree.
package writeback

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
)

// maxDiffLines keeps a failure readable, and its diff quick, when a huge file has changed throughout.
const maxDiffLines = 200

// File holds the paths of a build output and of its copy. Name is the copy's, within the workspace.
// Built is empty for a copy that has to go.
type File struct{ Name, Built, Copy string }

// A change is a copy that is missing or differs.
type change struct {
	File
	have, want []byte
	missing    bool
}

func changes(files []File) ([]change, error) {
	var changed []change
	for _, f := range files {
		if f.Built == "" {
			changed = append(changed, change{File: f})
			continue
		}
		want, err := os.ReadFile(f.Built)
		if err != nil {
			return nil, err
		}
		have, err := os.ReadFile(f.Copy)
		missing := errors.Is(err, fs.ErrNotExist)
		if err != nil && !missing {
			return nil, err
		}
		// Git and editors on Windows add a byte order mark and carriage returns.
		have = bytes.ReplaceAll(bytes.TrimPrefix(have, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
		// An output with only a package clause stands for a file that upstream wouldn't write, so it needs no copy.
		if needless := missing && isPlaceholder(f, want); !needless && !bytes.Equal(have, want) {
			changed = append(changed, change{f, have, want, missing})
		}
	}
	return changed, nil
}

func isGo(f File) bool { return strings.HasSuffix(f.Name, ".go") }

func isPlaceholder(f File, text []byte) bool {
	_, afterClause, _ := bytes.Cut(text, []byte("\npackage "))
	return isGo(f) && path.Base(f.Name) != "doc.go" && bytes.Count(bytes.TrimSpace(afterClause), []byte("\n")) == 0
}

var generated = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.$`)

// Write updates the copies, and says what it did with each. If one is hand-written Go,
// it writes none.
func Write(files []File) (report []string, err error) {
	changed, err := changes(files)
	if err != nil {
		return nil, err
	}
	for _, c := range changed {
		if isGo(c.File) && len(c.have) > 0 && !generated.Match(c.have) {
			return nil, finding.New(finding.Position{File: c.Name, Line: 1}, "move or delete it, or choose another filename",
				`refusing to overwrite a file that isn't generated: it has no "Code generated ... DO NOT EDIT." line`)
		}
	}
	for _, c := range changed {
		verb := "wrote "
		if c.Built == "" {
			verb, err = "removed ", os.Remove(c.Copy)
		} else {
			err = atomicfile.Write(c.Copy, c.want)
		}
		if err != nil {
			return report, err
		}
		report = append(report, verb+c.Name)
	}
	return report, nil
}

// Verify returns an error that shows how the copies are stale. It ends with fix, the command that updates them.
func Verify(files []File, fix string) error {
	changed, err := changes(files)
	if err != nil || changed == nil {
		return err
	}
	var text strings.Builder
	for _, c := range changed {
		switch {
		case c.Built == "":
			fmt.Fprintf(&text, "%s is no longer generated\n", c.Name)
		case c.missing:
			fmt.Fprintf(&text, "%s is missing\n", c.Name)
		default:
			fmt.Fprintf(&text, "%s is stale:\n%s", c.Name, c.diff())
		}
	}
	return errors.New(text.String() + "To update the source tree, run:\n" + fix)
}

// diff shows the first differences. difflib is quadratic, so it gets a window that starts near them.
func (c change) diff() string {
	have, want := difflib.SplitLines(string(c.have)), difflib.SplitLines(string(c.want))
	same := 0
	for same < min(len(have), len(want)) && have[same] == want[same] {
		same++
	}
	start := max(0, same-3)
	end := 0
	for end < min(len(have), len(want))-same-3 && have[len(have)-1-end] == want[len(want)-1-end] {
		end++
	}
	end = max(0, end-3)
	window := func(lines []string) []string { return lines[start:min(len(lines)-end, start+maxDiffLines)] }
	a, b := window(have), window(want)

	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s (generated)\n", c.Name, c.Name)
	for _, hunk := range difflib.NewMatcher(a, b).GetGroupedOpCodes(3) {
		first, last := hunk[0], hunk[len(hunk)-1]
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n", start+first.I1+1, last.I2-first.I1, start+first.J1+1, last.J2-first.J1)
		mark := func(sign string, lines []string) {
			for _, line := range lines {
				out.WriteString(sign + line)
			}
		}
		for _, op := range hunk {
			if op.Tag == 'e' {
				mark(" ", a[op.I1:op.I2])
			} else {
				mark("-", a[op.I1:op.I2])
				mark("+", b[op.J1:op.J2])
			}
		}
	}
	if max(len(a), len(b)) == maxDiffLines {
		out.WriteString("(further differences are not shown)\n")
	}
	return out.String()
}
