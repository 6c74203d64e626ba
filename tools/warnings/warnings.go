// Package warnings lists the warning codes, and decides the level of each. Gazelle and the generator
// both ask it.
package warnings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Level is what becomes of a warning.
type Level string

// The levels.
const (
	Off   Level = "off"
	Warn  Level = "warn"
	Error Level = "error"
)

// All stands for every code that has no level of its own.
const All = "all"

type class int

const (
	// strict codes are errors under the strict setting. Add no code to this class: an upgrade would fail builds.
	strict class = iota
	shown
	// hidden codes are off by default, since nearly every API would get them.
	hidden
)

var classes = map[string]class{
	"tag-outside-doc": strict, "tag-detached": strict, "tag-value": strict, "trailing-comment": strict,
	"list-type-dropped": strict, "list-marker": strict, "omitzero-required": strict, "embedded-not-inlined": strict,
	"inlined-not-embedded": strict, "field-dropped": strict, "unexported-field": strict, "no-definition": strict,
	"generic-instance": strict, "kubebuilder-default": strict, "mixed-names": strict, "inherited-model-name": strict,

	"custom-encoding": shown, "schema-method-ignored": shown, "undefined-reference": shown, "enum-values-lost": shown,
	"merge-marker": shown, "byte-slice": shown, "interface-object": shown, "string-option": shown,
	"null-optional": shown, "nullable-ignored": shown, "inline-pointer": shown, "default-invalid": shown,
	"zero-default": shown, "kubebuilder-required": shown, "kubebuilder-validation": shown,
	"model-name-missing": shown, "no-struct": shown, "upstream-error": shown,

	"null-value": hidden, "integer-width": hidden, "struct-default": hidden, "optional-key": hidden,
}

// Codes returns every code, sorted.
func Codes() []string { return slices.Sorted(maps.Keys(classes)) }

// Levels holds a user's settings.
type Levels struct {
	Strict bool
	// Warnings holds levels by code, or by All.
	Warnings map[string]Level
}

// Of returns the level of a code.
func (l Levels) Of(code string) Level {
	switch all := l.Warnings[All]; {
	case l.Warnings[code] != "":
		return l.Warnings[code]
	case l.Strict && classes[code] == strict && all != Off:
		return Error
	case classes[code] == hidden:
		return cmp.Or(all, Off)
	default:
		return cmp.Or(all, Warn)
	}
}

// Validate refuses an unknown code or level.
func (l Levels) Validate() error {
	for _, code := range slices.Sorted(maps.Keys(l.Warnings)) {
		if _, known := classes[code]; !known && code != All {
			return fmt.Errorf("%q is not the code of a warning\n  use all, or one of %s", code, strings.Join(Codes(), ", "))
		}
		if level := l.Warnings[code]; level != Off && level != Warn && level != Error {
			return fmt.Errorf("%q is not a level for the warning %s\n  use off, warn or error", level, code)
		}
	}
	return nil
}
