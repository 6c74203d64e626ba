package main

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

var (
	// Prose may start with the keyword too, but doesn't go on with a method or a path.
	operationLine = regexp.MustCompile(`^[\s/*]*swagger:(?:route|operation)(?:\s+((?i:get|put|post|delete|options|head|patch)\b.*|/.*))?\s*$`)
	methodAndPath = regexp.MustCompile(`^\pL+\s*/`)
	operationName = regexp.MustCompile(`operation \((\S+)\)`)
)

// operations holds the place of each first-party swagger:route and swagger:operation, by ID. The
// scanner gives none for an error in their YAML.
type operations map[string]string

// findOperations also refuses one without a method and a path, which the scanner takes for prose.
func findOperations(sources *tree) (operations, error) {
	found := operations{}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(sources.sources)) {
		s := sources.sources[name]
		if !s.firstParty {
			continue
		}
		src, err := os.ReadFile(s.path)
		if err != nil {
			return nil, err
		}
		fset := token.NewFileSet()
		syntax, _ := parser.ParseFile(fset, s.path, src, parser.ParseComments|parser.SkipObjectResolution) // the scanner reports syntax errors
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				for i, line := range strings.Split(strings.TrimSuffix(comment.Text, "*/"), "\n") {
					m := operationLine.FindStringSubmatch(line)
					if m == nil {
						continue
					}
					place := fmt.Sprintf("%s:%d: ", s.path, fset.PositionFor(comment.Pos(), false).Line+i)
					if words := strings.Fields(m[1]); methodAndPath.MatchString(m[1]) {
						found[words[len(words)-1]] = place
					} else {
						errs = append(errs, errors.New(place+"the annotation lacks a method or a path\n  follow it with: METHOD /path [tags] operationID"))
					}
				}
			}
		}
	}
	return found, errors.Join(errs...)
}

// locate puts the place in front of an error that names an operation.
func (o operations) locate(err error) error {
	if err == nil {
		return nil
	}
	if m := operationName.FindStringSubmatch(err.Error()); m != nil && o[m[1]] != "" {
		return fmt.Errorf("%s%w\n  correct the annotation", o[m[1]], err)
	}
	return err
}
