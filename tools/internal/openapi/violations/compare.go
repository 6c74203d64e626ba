package violations

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
)

// Found holds one target's first-party violations.
type Found struct {
	// Scope holds each "package" or "package,Type" that the target answers for. A list's other lines
	// belong to other targets or to external modules.
	Scope   []string
	Entries []Entry
}

// ReadFound reads what OpenAPICheck wrote.
func ReadFound(path string) (found Found, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return found, err
	}
	err = json.Unmarshal(data, &found)
	return found, err
}

// split divides a list into this target's entries and the others.
func (f Found) split(list []Entry) (ours, others []Entry) {
	scope := map[string]bool{}
	for _, s := range f.Scope {
		scope[s] = true
	}
	for _, e := range list {
		if scope[e.Package] || scope[e.Package+","+e.Type] {
			ours = append(ours, e)
		} else {
			others = append(others, e)
		}
	}
	return ours, others
}

// Compare returns an error that shows how a list differs. It ends with fix, the command that rewrites the list.
func (f Found) Compare(known List, fix string) error {
	listed, _ := f.split(known.Entries)
	var text strings.Builder
	section := func(title string, entries, except []Entry, hints map[string]string) {
		skip := map[Violation]bool{}
		for _, e := range except {
			skip[e.Violation] = true
		}
		for _, e := range entries {
			if !skip[e.Violation] {
				fmt.Fprintf(&text, "%s%s: %s\n", title, e.At, e.Violation)
				if hint := hints[e.Rule]; hint != "" {
					fmt.Fprintf(&text, "  %s\n", hint)
				}
				title = ""
			}
		}
	}
	section("New API rule violations:\n", f.Entries, listed, remedies)
	section("Fixed, but still listed:\n", listed, f.Entries, nil)
	if text.Len() == 0 {
		return nil
	}
	return errors.New(text.String() + "To rewrite the list to match the code, run:\n" + fix)
}

var remedies = map[string]string{
	"list_type_missing":    "a list needs +listType=atomic, set or map, except for the Items of a list type",
	"names_match":          "the JSON name should be the Go name in lowerCamelCase",
	"omitempty_match_case": "write omitempty in lower case",
}

// Accept returns a list in which this target's lines match the code. Other lines and comments are kept.
func (f Found) Accept(known List) []byte {
	_, others := f.split(known.Entries)
	return known.rewrite(append(others, f.Entries...))
}
