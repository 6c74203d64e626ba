// Package violations reads, compares and rewrites lists of API rule violations in upstream's format.
package violations

import (
	"cmp"
	"maps"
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

// A List is a file of violations.
type List struct {
	Entries []Entry

	// head and tail hold the comment lines above the first entry and below the last.
	head, tail []string
	comments   map[Violation]comments
}

// comments go with an entry when the list is sorted.
type comments struct {
	above  []string
	beside string
}

// ReadList reads a list from a file.
func ReadList(path string) (List, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxListSize {
		return List{}, finding.New(finding.Position{File: path}, "give each API group a list of its own", "the list is over the limit of %d MiB", MaxListSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return List{}, err
	}
	return Parse(path, data)
}

// Parse reads a list in any order. A comment starts with #. Space around a line doesn't count.
func Parse(path string, data []byte) (List, error) {
	list := List{comments: map[Violation]comments{}}
	at := finding.Position{File: path}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		at.Line++
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return List{}, finding.New(at, "save the list as UTF-8", "the line is not UTF-8 text")
		}
		text, comment, hasComment := strings.Cut(strings.TrimSpace(line), "#")
		if text = strings.TrimSpace(text); hasComment {
			comment = "#" + comment
		}
		if text == "" {
			// A blank line stays only below a comment.
			if n := len(list.tail); hasComment || n > 0 && list.tail[n-1] != "" {
				list.tail = append(list.tail, comment)
			}
			continue
		}
		rest, ok := strings.CutPrefix(text, prefix)
		parts := strings.SplitN(rest, ",", 5)
		if !ok || len(parts) != 4 || slices.Contains(parts[:3], "") || strings.ContainsFunc(rest, isOdd) {
			return List{}, finding.New(at, "write each line as "+prefix+"<rule>,<package>,<type>,<field>, or start it with #", "%.200q is not a violation", text)
		}
		list.add(Entry{Violation{parts[0], parts[1], parts[2], parts[3]}, at}, comment)
	}
	return list, nil
}

// add gives an entry the comments that have been read since the last one.
func (l *List) add(e Entry, beside string) {
	if l.Entries == nil {
		l.head, l.tail = l.tail, nil
	}
	repeated := l.comments[e.Violation]
	l.comments[e.Violation] = comments{append(repeated.above, l.tail...), strings.TrimSpace(repeated.beside + " " + beside)}
	l.Entries, l.tail = append(l.Entries, e), nil
}

func isOdd(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }

// rewrite returns the list with other entries, in upstream's order. Every comment stays.
func (l List) rewrite(entries []Entry) []byte {
	listed := map[Violation]bool{}
	for _, e := range l.Entries {
		listed[e.Violation] = false
	}
	for _, e := range entries {
		listed[e.Violation] = true
	}
	lines, tail := slices.Clone(l.head), l.tail
	if l.Entries == nil {
		lines, tail = slices.Clone(tail), nil
	}
	for _, v := range slices.SortedFunc(maps.Keys(listed), compare) {
		c := l.comments[v]
		if lines = append(lines, c.above...); listed[v] {
			lines = append(lines, strings.TrimSpace(v.String()+" "+c.beside))
		} else if c.beside != "" {
			lines = append(lines, c.beside)
		}
	}
	return []byte(strings.Join(slices.Concat(lines, tail, []string{""}), "\n"))
}

func compare(a, b Violation) int {
	return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Field, b.Field))
}
