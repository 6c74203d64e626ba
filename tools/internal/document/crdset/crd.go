// Package crdset is the work of kube_crd_set: it gathers CRDs from any source, and has the user's programs edit them.
//
// Read gives a file per CRD. Share deals those that have edits into jobs, which are cached apart, and Job.Run starts
// yq. Plan.Collect puts the results together, Tool.Run may replace them, and Check refuses what is no CRD.
//
// A CRD stays text throughout, so that what no program changes keeps its bytes.
package crdset

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const (
	kind       = "CustomResourceDefinition"
	apiVersion = "apiextensions.k8s.io/v1"
)

// A CRD is one file of a set.
type CRD struct {
	// File is its name in the set's folder.
	File string
	// Name is its metadata.name.
	Name, Group, Kind string
	Text              string
	// From is the place of the text's first line, for messages.
	From finding.Position
	// Aliases holds what a glob may call it: controller-gen's name, and then those of the files that it came from.
	Aliases []string
	// WasBundled is true if it is from a file with other documents.
	WasBundled bool
}

// A head is what identifies a Kubernetes object.
type head struct {
	Metadata struct{ Name string }
	Spec     struct {
		Group string
		Names struct{ Kind, Plural string }
	}
}

// usualFile returns the name that controller-gen gives a CRD's file.
func (h head) usualFile() string { return h.Spec.Group + "_" + h.Spec.Names.Plural + ".yaml" }

// headOf returns false for a CRD that lacks one of its names, as a kustomize patch does.
func headOf(crd *yaml.Node) (h head, isWhole bool) {
	err := crd.Decode(&h)
	return h, err == nil && h.Metadata.Name != "" && h.Spec.Group != "" && h.Spec.Names.Plural != ""
}

func (c *CRD) identify(h head) {
	c.Name, c.Group, c.Kind = h.Metadata.Name, h.Spec.Group, h.Spec.Names.Kind
}

// Parse reads a CRD as the diff and the documents will.
func (c CRD) Parse() (*document.Base, error) {
	docs, err := document.ParseStream("", []byte(c.Text))
	if err != nil {
		return nil, manifest.Explain(err, c.Text, c.From)
	}
	return docs[0], nil
}

// Position returns the place of a value of what Parse returned.
func (c CRD) Position(doc *document.Base, pointer string) finding.Position {
	return finding.Position{File: c.From.File, Line: c.From.Line + doc.At(pointer).Line - 1}
}

// Silences reports whether a comment line of the CRD switches off a warning.
func (c CRD) Silences(code string) bool {
	if !strings.Contains(c.Text, tags.Ignore) {
		return false
	}
	for line := range strings.Lines(c.Text) {
		if comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#"); isComment && tags.Silences([]string{comment}, code) {
			return true
		}
	}
	return false
}

// Texts returns those of some CRDs.
func Texts(crds []CRD) (texts []string) {
	for _, c := range crds {
		texts = append(texts, c.Text)
	}
	return texts
}

// distinct drops equal repeats, which bundles often have, and refuses two different CRDs of one name.
func distinct(crds []CRD) (kept []CRD, err error) {
	first := map[string]int{}
	for _, c := range crds {
		i, isRepeat := first[c.Name]
		if !isRepeat {
			first[c.Name], kept = len(kept), append(kept, c)
			continue
		}
		other := &kept[i]
		if other.Aliases = slices.Concat(other.Aliases, c.Aliases); c.Text != other.Text {
			both, err := parallel.Map([]CRD{*other, c}, CRD.Parse)
			if err != nil {
				return nil, err
			}
			if !reflect.DeepEqual(both[0].Root, both[1].Root) {
				return nil, finding.New(c.From, "keep one of them; a cluster would hold whichever was applied last", "the CRD %s differs from the one at %s", c.Name, other.From)
			}
		}
	}
	return kept, nil
}

// Check returns a set's CRDs in the order of their file names, or what is wrong with them.
func Check(crds []CRD) ([]CRD, error) {
	_, err := parallel.Map(crds, func(c CRD) (none struct{}, err error) {
		doc, err := c.Parse()
		if err != nil {
			return none, err
		}
		if version := document.Get[string](doc.Root, "apiVersion"); version != apiVersion {
			return none, finding.New(c.Position(doc, "/apiVersion"), "use "+apiVersion+", the only one that Kubernetes has served since 1.22", "the CRD %s has the apiVersion %q", c.Name, version)
		}
		return none, nil
	})
	if err != nil {
		return nil, err
	}
	// An edit may have given two CRDs one name.
	return distinct(slices.SortedFunc(slices.Values(crds), func(a, b CRD) int { return cmp.Compare(a.File, b.File) }))
}
