package compare

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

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

func (a Accepted) lines() map[string]bool {
	listed := map[string]bool{}
	for _, line := range a {
		listed[line] = true
	}
	return listed
}

// Compare returns the breaks that the list lacks, and the line numbers of its entries that match no change. An entry
// may match a change that is no break, since a list outlives the verdicts of the release that wrote it.
func (a Accepted) Compare(r Report) (unlisted Report, stale []int) {
	listed, found, folded := a.lines(), map[string]bool{}, map[string]bool{}
	for _, c := range r {
		for _, e := range c.entries {
			if found[e.line] = true; e.regroups {
				folded[e.line[:max(0, strings.Index(e.line, ": "))]] = true
			}
		}
		if c.Level == Breaking && slices.ContainsFunc(c.entries, func(e entry) bool { return !listed[e.line] && (e.asWritten == "" || !listed[e.asWritten]) }) {
			unlisted = append(unlisted, c)
		}
	}
	for i, line := range a {
		if isEntry(line) && !found[line] && !isWithin(line, folded) {
			stale = append(stale, i+1)
		}
	}
	return unlisted, stale
}

// isWithin reports whether an entry is at or below one of some places.
func isWithin(line string, places map[string]bool) bool {
	for i := range strings.Index(line, ": ") + 1 {
		if strings.IndexByte(" .[:", line[i]) >= 0 && places[line[:i]] {
			return true
		}
	}
	return false
}

// Rewrite returns the file that accepts exactly a report's breaks. Comments stay where they are.
func (a Accepted) Rewrite(r Report) []byte {
	var breaks Accepted
	for _, c := range r.At(Breaking) {
		for _, e := range c.entries {
			breaks = append(breaks, e.line)
		}
	}
	var out bytes.Buffer
	isBreak, listed := breaks.lines(), a.lines()
	for _, line := range a {
		if !isEntry(line) || isBreak[line] {
			out.WriteString(line + "\n")
		}
	}
	for _, line := range distinct(breaks) {
		if !listed[line] {
			out.WriteString(line + "\n")
		}
	}
	return out.Bytes()
}
