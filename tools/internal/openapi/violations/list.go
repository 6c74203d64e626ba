// Package violations reads, compares and rewrites lists of API rule violations in upstream's format.
package violations

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

const prefix = "API rule violation: "

// MaxListSize is the limit on a list. Kubernetes' own has about 30 KiB.
const MaxListSize = 16 << 20

// A Violation is one line of a report. Field is empty if the whole type breaks the rule.
type Violation struct{ Rule, Package, Type, Field string }

func (v Violation) String() string {
	return prefix + strings.Join([]string{v.Rule, v.Package, v.Type, v.Field}, ",")
}

// An Entry is a violation with its place, in a list or in the source.
type Entry struct {
	Violation
	At finding.Position
}

// ReadList reads a list from a file.
func ReadList(path string) ([]Entry, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxListSize {
		return nil, finding.New(finding.Position{File: path}, "give each API group a list of its own", "the list is over the limit of %d MiB", MaxListSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a list in any order. Blank lines and space around a line don't count.
func Parse(path string, data []byte) ([]Entry, error) {
	var entries []Entry
	at := finding.Position{File: path}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		at.Line++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, finding.New(at, "save the list as UTF-8", "the line is not UTF-8 text")
		}
		rest, ok := strings.CutPrefix(line, prefix)
		parts := strings.SplitN(rest, ",", 5)
		if !ok || len(parts) != 4 || slices.Contains(parts[:3], "") || strings.ContainsFunc(rest, isOdd) {
			return nil, finding.New(at, "write each line as "+prefix+"<rule>,<package>,<type>,<field>", "%.200q is not a violation", line)
		}
		entries = append(entries, Entry{Violation{parts[0], parts[1], parts[2], parts[3]}, at})
	}
	return entries, nil
}

func isOdd(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }

// Format writes a list in upstream's order.
func Format(list []Violation) []byte {
	sorted := slices.SortedFunc(slices.Values(list), func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Field, b.Field))
	})
	var out bytes.Buffer
	for _, v := range slices.Compact(sorted) {
		fmt.Fprintln(&out, v)
	}
	return out.Bytes()
}
