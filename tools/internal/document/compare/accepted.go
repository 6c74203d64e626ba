package compare

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// lines returns what an accepted list has for a change, one line per place. They leave out Message:
// users check these lines in, so rewording a message would fail their tests.
func (c *Change) lines() (lines []string) {
	for _, at := range append([]Place{c.Place}, c.Also...) {
		lines = append(lines, fmt.Sprintf("%s: %s: %s -> %s", at, c.What, cmp.Or(string(c.Old), "none"), cmp.Or(string(c.New), "none")))
	}
	return lines
}

// Accepted is a list of intended breaks, as its file's lines. Those that start with # are comments.
type Accepted []string

// ReadAccepted reads a list. A missing file is an empty one.
func ReadAccepted(path string) (list Accepted, err error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		list = append(list, strings.TrimSpace(line))
		if !utf8.ValidString(line) || isEntry(list[len(list)-1]) && !strings.Contains(line, " -> ") {
			return nil, finding.New(finding.Position{File: path, Line: len(list)}, "start a comment with #, and save the file as UTF-8", "the line is no accepted break")
		}
	}
	return list, nil
}

func isEntry(line string) bool { return line != "" && line[0] != '#' }

// Compare returns the breaks that the list lacks, and the line numbers of its entries that match no break.
func (a Accepted) Compare(r Report) (unlisted Report, stale []int) {
	listed, found := map[string]bool{}, map[string]bool{}
	for _, line := range a {
		listed[line] = true
	}
	for _, c := range r.At(Breaking) {
		for _, line := range c.lines() {
			found[line] = true
		}
		if slices.ContainsFunc(c.lines(), func(line string) bool { return !listed[line] }) {
			unlisted = append(unlisted, c)
		}
	}
	for i, line := range a {
		if isEntry(line) && !found[line] {
			stale = append(stale, i+1)
		}
	}
	return unlisted, stale
}

// Rewrite returns the file that accepts exactly a report's breaks. Comments stay where they are.
func (a Accepted) Rewrite(r Report) []byte {
	unlisted, stale := a.Compare(r)
	var out bytes.Buffer
	for i, line := range a {
		if !slices.Contains(stale, i+1) {
			out.WriteString(line + "\n")
		}
	}
	for _, c := range unlisted {
		for _, line := range c.lines() {
			if !slices.Contains(a, line) {
				out.WriteString(line + "\n")
			}
		}
	}
	return out.Bytes()
}
