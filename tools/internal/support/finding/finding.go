// Package finding gives every error and warning one form: a place, what is wrong, and the remedy.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Position is a line of a file. Line is 0 for a whole file, and File is empty for a whole target.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Finding is an error or a warning. Only the warnings whose level can be set have a Code.
type Finding struct {
	At      Position
	Code    string
	Message string
	Remedy  string
}

// New returns an error finding.
func New(at Position, remedy, format string, args ...any) Finding {
	return Finding{At: at, Message: fmt.Sprintf(format, args...), Remedy: remedy}
}

func (f Finding) Error() string {
	text := f.Message
	if f.Code != "" {
		text = fmt.Sprintf("warning: %s [%s]", text, f.Code)
	}
	if f.At.File != "" {
		text = f.At.String() + ": " + text
	}
	if f.Remedy != "" {
		text += "\n  " + f.Remedy
	}
	return text
}

// A List prints in source order, without repeats.
type List []Finding

func (l List) sorted() List {
	return slices.Compact(slices.SortedFunc(slices.Values(l), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Remedy, b.Remedy))
	}))
}

func (l List) Error() string {
	var lines []string
	for _, f := range l.sorted() {
		lines = append(lines, f.Error())
	}
	return strings.Join(lines, "\n")
}

// Err returns the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}
