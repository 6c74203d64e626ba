package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const methods = "(?i:get|put|post|delete|options|head|patch)"

var (
	// Prose may start with the keyword too, but has no method or path among its next two words.
	operationLine = regexp.MustCompile(`^[\s/*]*swagger:(?:route|operation)(?:\s+(` + methods + `\b.*|(?:\pL+\s+)?/.*))?\s*$`)
	methodAndPath = regexp.MustCompile(`^(` + methods + `)\s*(/\S*)`)
	operationName = regexp.MustCompile(`operation \((\S+)\)`)
)

// An operation is a first-party swagger:route or swagger:operation. The scanner gives no place for an
// error in its YAML, and says nothing when it drops one.
type operation struct{ place, method, path, id string }

type operations []operation

// findOperations returns the first-party operations. One without a method or a path is an error, since the
// scanner would drop it silently.
func findOperations(sources *tree, platform build.Context) (found operations, err error) {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(sources.sources)) {
		s := sources.sources[name]
		if !s.firstParty {
			continue
		}
		if match, err := platform.MatchFile(filepath.Split(s.path)); err == nil && !match {
			continue
		}
		src, err := os.ReadFile(s.path)
		if err != nil {
			return nil, err
		}
		for _, a := range annotations(s.path, src) {
			if route, words := methodAndPath.FindStringSubmatch(a.rest), strings.Fields(a.rest); route != nil {
				found = append(found, operation{a.place, strings.ToUpper(route[1]), route[2], words[len(words)-1]})
			} else {
				errs = append(errs, errors.New(a.place+": the annotation lacks an HTTP method or a path\n  follow it with: METHOD /path [tags] operationID"))
			}
		}
	}
	return found, errors.Join(errs...)
}

// An annotation is the place of an operation's keyword, and the rest of its line.
type annotation struct{ place, rest string }

func annotations(path string, src []byte) (found []annotation) {
	if !bytes.Contains(src, []byte("swagger:")) {
		return nil
	}
	fset := token.NewFileSet()
	syntax, _ := parser.ParseFile(fset, path, src, parser.ParseComments|parser.SkipObjectResolution) // the scanner reports syntax errors
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			for i, line := range strings.Split(strings.TrimSuffix(comment.Text, "*/"), "\n") {
				if m := operationLine.FindStringSubmatch(line); m != nil {
					found = append(found, annotation{fmt.Sprintf("%s:%d", path, fset.PositionFor(comment.Pos(), false).Line+i), m[1]})
				}
			}
		}
	}
	return found
}

// repeats warns of each operation on the route of an earlier one. The scanner keeps only the last.
func (o operations) repeats() (warnings string) {
	seen := map[[2]string]operation{}
	for _, op := range o {
		route := [2]string{op.method, op.path}
		if first, ok := seen[route]; ok && first.id != op.id {
			warnings += fmt.Sprintf("%s: warning: %s %s is both %s and %s (%s), and a document can have only one\n  remove one, or change its path\n",
				op.place, op.method, op.path, op.id, first.id, first.place)
		}
		seen[route] = op
	}
	return warnings
}

// locate puts the place in front of an error that names an operation.
func (o operations) locate(err error) error {
	if err == nil {
		return nil
	}
	m := operationName.FindStringSubmatch(err.Error())
	if i := slices.IndexFunc(o, func(op operation) bool { return m != nil && op.id == m[1] }); i >= 0 {
		return fmt.Errorf("%s: %w\n  correct the annotation", o[i].place, err)
	}
	return err
}
