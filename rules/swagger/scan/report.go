package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-openapi/codescan"
)

// A report divides the scanner's diagnostics into warnings and errors. The scanner itself stops at none of them.
type report struct {
	sources  *tree
	warnings strings.Builder
	errors   []error
	seen     []string
}

// After these warnings, part of what the author wrote is missing from the document.
var dropsSomething = []codescan.Code{
	"parse.invalid-annotation", "parse.invalid-enum-option", "parse.invalid-yaml-extensions", "parse.unexpected-token",
	"scan.dangling-parameter-ref", "scan.dangling-response-ref", "scan.unparsed-path-annotation",
}

func (r *report) add(d codescan.Diagnostic) {
	if d.Severity == codescan.SeverityHint {
		return
	}
	place := ""
	if d.Pos.Filename != "" {
		place = fmt.Sprintf("%s:%d: ", d.Pos.Filename, d.Pos.Line)
	}
	text := r.sources.restore(fmt.Sprintf("%s [%s]", d.Message, d.Code))
	if place = r.sources.restore(place); slices.Contains(r.seen, place+text) {
		return
	}
	r.seen = append(r.seen, place+text)
	switch {
	case d.Code == "scan.synthesized-import":
		r.errors = append(r.errors, errors.New(place+text+"\n  add the import to its library's deps by running Gazelle"))
	case d.Code == "scan.internal-panic":
		r.errors = append(r.errors, errors.New(place+text))
	case place != "" && !r.sources.source(d.Pos.Filename).firstParty:
	case d.Severity == codescan.SeverityError || slices.Contains(dropsSomething, d.Code):
		r.errors = append(r.errors, errors.New(place+text+"\n  correct the annotation"))
	default:
		r.warnings.WriteString(place + "warning: " + text + "\n")
	}
}

// finish returns every error, given the scanner's own.
func (r *report) finish(err error) error {
	if err != nil {
		r.errors = append(r.errors, errors.New(r.sources.restore(err.Error())))
	}
	return errors.Join(r.errors...)
}
