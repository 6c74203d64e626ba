// Package tags decides what is tagged for OpenAPI generation, by upstream's rules. Gazelle and the
// generator both ask it, so they can't disagree.
package tags

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// The tags that select what is generated, and the one that silences a warning.
const (
	Gen          = "k8s:openapi-gen"
	ModelPackage = "k8s:openapi-model-package"
	Ignore       = "openapi:ignore"
)

// Type and Format state the JSON of a struct that encodes itself.
const (
	Type   = "openapi:type"
	Format = "openapi:format"
)

// Prefix occurs in every source file that has a Gen or ModelPackage tag.
const Prefix = "+k8s:openapi-"

// Split reads a comment line of the form +name or +name=value.
func Split(line string) (name, value string, ok bool) {
	tag, ok := strings.CutPrefix(strings.Trim(line, " "), "+")
	name, value, _ = strings.Cut(tag, "=")
	return name, value, ok
}

// Values returns the value of each occurrence of a tag.
func Values(lines []string, name string) []string {
	var values []string
	for _, line := range lines {
		if n, value, ok := Split(line); ok && n == name {
			values = append(values, value)
		}
	}
	return values
}

// Has reports whether a tag occurs.
func Has(lines []string, name string) bool { return Values(lines, name) != nil }

// OptsIn reports whether the lines say +k8s:openapi-gen=true.
func OptsIn(lines []string) bool { return slices.Contains(Values(lines, Gen), "true") }

// OptsOut reports whether the lines say +k8s:openapi-gen=false.
func OptsOut(lines []string) bool { return slices.Contains(Values(lines, Gen), "false") }

// Covered reports whether a type gets a definition, given its package's comments and its own.
func Covered(pkg, typ []string) bool {
	if OptsIn(pkg) {
		return !OptsOut(typ)
	}
	return OptsIn(typ)
}

// These copy the syntax of gengo's codetags package. Importing it would break Gazelle's build with an older gengo.
var (
	// This pattern is compiled on first use, since its Unicode classes would slow the start of every action.
	modelTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^[ \t]*\+` + ModelPackage + `([^\pL\p{Nd}_.:-].*)?$`)
	})
	modelValue = regexp.MustCompile(`(?s)^(?:\(\))?(?:=(.*)|\s*#.*)?$`)
)

// ModelPrefix returns the value of the first ModelPackage tag, which has a stricter syntax than Gen.
func ModelPrefix(lines []string) (string, error) {
	prefix := ""
	for _, line := range slices.Backward(lines) {
		tag := modelTag().FindStringSubmatch(line)
		if tag == nil {
			continue
		}
		value := modelValue.FindStringSubmatch(strings.TrimRightFunc(tag[1], unicode.IsSpace))
		if value == nil {
			return "", errors.New("it takes a value after =, and no arguments")
		}
		prefix = value[1]
	}
	return prefix, nil
}

// Silences reports whether the lines switch off the warning with this code.
func Silences(lines []string, code string) bool {
	return slices.ContainsFunc(Values(lines, Ignore), func(codes string) bool {
		return slices.Contains(strings.Split(codes, ","), code)
	})
}
