// Package warnings lists the warning codes, and decides the level of each. Gazelle and the generator
// both ask it.
package warnings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// A Level is what becomes of a warning.
type Level string

// The levels.
const (
	Off   Level = "off"
	Warn  Level = "warn"
	Error Level = "error"
)

// All stands for every code that has no level of its own, apart from those that are errors by default.
const All = "all"

type class int

const (
	// strict codes are errors under the strict setting. Add no code to this class: an upgrade would fail builds.
	strict class = iota
	shown
	// hidden codes are off by default, since nearly every API would get them.
	hidden
	// fatal codes are errors by default, since the output is wrong unless the user has made up for it.
	fatal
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

	"defaults-unreached": shown, "defaults-skipped": fatal, "marker-dropped": fatal,

	"edit-unused": shown, "source-unused": shown, "marker-unknown": shown, "client-mismatch": fatal,

	"path-unknown": shown, "kind-without-crd": shown, "metadata-pruned": shown, "version-loses-field": shown,
	"default-replaces-zero": shown, "default-replaces-empty": hidden, "cel-optional-field": shown, "cel-unchecked": shown,
	"crd-too-large": shown, "crd-too-large-to-store": fatal,
}

// Codes returns every code, sorted.
func Codes() []string { return slices.Sorted(maps.Keys(classes)) }

// ofCluster holds the codes of the checks on CRDs that ship.
var ofCluster = []string{
	"cel-optional-field", "cel-unchecked", "crd-too-large", "crd-too-large-to-store", "default-replaces-empty", "default-replaces-zero",
	"kind-without-crd", "metadata-pruned", "path-unknown", "version-loses-field",
}

// The codes of go_kube_library, go_kube_clients, kube_rbac and kube_webhooks, kube_crds, kube_crd_set and go_openapi_library.
var (
	OfHelpers   = []string{"defaults-skipped", "defaults-unreached"}
	OfClients   = []string{"client-mismatch"}
	OfManifests = []string{"marker-dropped", "marker-unknown"}
	OfCRDs      = slices.Concat(OfManifests, ofCluster)
	OfSets      = slices.Concat([]string{"edit-unused", "source-unused"}, ofCluster)
	OfOpenAPI   = slices.DeleteFunc(Codes(), func(code string) bool {
		return slices.Contains(slices.Concat(OfHelpers, OfClients, OfCRDs, OfSets), code)
	})
)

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
	case classes[code] == fatal:
		return Error
	case classes[code] == hidden:
		return cmp.Or(all, Off)
	default:
		return cmp.Or(all, Warn)
	}
}

// Sort separates the warnings to show from those that are errors. One without a code is always shown.
func (l Levels) Sort(found finding.List) (shown, refused finding.List) {
	for _, w := range found {
		switch level := l.Of(w.Code); {
		case w.Code == "" || level == Warn:
			shown = append(shown, w)
		case level == Error:
			refused = append(refused, w)
		}
	}
	return shown, refused
}

// Summary reports each cause once. A code that has a level of its own is reported at every place.
func (l Levels) Summary(shown finding.List) string {
	return shown.Summary(func(code string) bool { return l.Warnings[code] != "" })
}

// Refusal returns the error for the warnings that are errors.
func (l Levels) Refusal(found finding.List) error {
	cause := "the level of these warnings is error"
	if withoutStrict := (Levels{Warnings: l.Warnings}); withoutStrict.Of(found[0].Code) != Error {
		cause = "strict is set, so these warnings are errors"
	}
	// What is an error by default isn't called a warning.
	found = slices.Clone(found)
	for i, f := range found {
		if classes[f.Code] == fatal {
			found[i].Message, found[i].Code = f.Message+" ["+f.Code+"]", ""
		}
	}
	return errors.Join(found, finding.Finding{Message: cause, Remedy: "fix them, or silence one with the comment line +" + tags.Ignore + "=<code> where it occurs"})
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
