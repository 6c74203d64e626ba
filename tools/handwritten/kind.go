// Package handwritten finds the conversions and defaults that users write, and the types that each is for.
//
// On a whole tree, conversion-gen and defaulter-gen call such a function wherever its types occur, even from a
// package that doesn't import it. Gazelle asks this package which of them may apply, and KubeStage which do.
package handwritten

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// A Kind is a sort of function, with its generator's rules for where to look for them.
type Kind struct {
	// Prefixes start the names of such functions.
	Prefixes []string
	// parameters is how many parameters such a function has. The first of them, as many as types, say which types it is for.
	types, parameters int
	// tag makes a package an input, and loadTags make the generator read another package for it.
	tag      string
	loadTags []string
}

// The kinds.
var (
	Conversions = &Kind{[]string{"Convert_"}, 2, 3, "+k8s:conversion-gen=", []string{"+k8s:conversion-gen=", "+k8s:conversion-gen-external-types="}}
	Defaults    = &Kind{[]string{"SetDefaults_", "SetObjectDefaults_"}, 1, 1, "+k8s:defaulter-gen=", []string{"+k8s:defaulter-gen-input="}}
)

// Names reports whether a function's name is of this kind.
func (k *Kind) Names(name string) bool {
	return slices.ContainsFunc(k.Prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// IsInput reports whether a run on the whole tree takes a package, given all its markers and those of its doc.go.
// kube_codegen.sh passes any with the tag, even if that is false. conversion-gen then wants it in doc.go.
func (k *Kind) IsInput(all, doc kubetags.Markers) bool {
	return doc.Values(k.tag) != nil || k == Defaults && all.Values(k.tag) != nil
}

// Loads returns the other packages that the generator reads for an input.
func (k *Kind) Loads(doc kubetags.Markers) (importPaths []string) {
	for _, tag := range k.loadTags {
		importPaths = append(importPaths, doc.Values(tag)...)
	}
	return slices.DeleteFunc(importPaths, func(value string) bool { return value == "false" })
}

// Lenders returns the packages whose functions count because of an input.
func (k *Kind) Lenders(input string, doc kubetags.Markers) []string {
	if k == Conversions {
		return append(k.Loads(doc), input)
	}
	return []string{input}
}
