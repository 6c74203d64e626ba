// Package samples reads a project's sample manifests. It has the server's code judge them for kube_objects_test,
// and picks the examples of api_reference.
package samples

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/server"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/spelling"
)

// Read returns the objects in some files and folders, and the names of the files that are no YAML or JSON.
func Read(inputs ...manifest.Input) (objects []manifest.Object, unread []string, err error) {
	for _, in := range inputs {
		files, err := in.Files()
		if err != nil {
			return nil, nil, err
		}
		for _, file := range files {
			if !file.HoldsObjects() {
				unread = append(unread, file.Name)
				continue
			}
			own, err := manifest.Read(file)
			if err = cmp.Or(err, checkComments(file, own)); err != nil {
				return nil, nil, err
			}
			objects = append(objects, own...)
		}
	}
	return objects, unread, nil
}

// Judge returns a line that counts the objects, and an error for each that the server treats otherwise than it should.
func Judge(program string, crds []crdset.CRD, objects []manifest.Object) (summary string, err error) {
	kinds, byGroup := map[string]bool{}, map[string][]string{}
	for _, c := range crds {
		kinds[c.Kind+"."+c.Group], byGroup[c.Group] = true, append(byGroup[c.Group], c.Kind)
	}
	var own []manifest.Object
	var texts []string
	var problems finding.List
	others := map[string]int{}
	for _, o := range objects {
		if kinds[groupKind(o)] {
			own, texts = append(own, o), append(texts, o.Text)
		} else if others[groupKind(o)]++; expected(o) != nil {
			problems = append(problems, finding.New(o.At(o.Root), "add its CRD to crds, or correct its apiVersion and kind", "this must be refused, but no CRD has the kind %s", groupKind(o)))
		} else if remedy := mistyped(o, byGroup, "crds"); remedy != "" {
			problems = append(problems, finding.New(o.At(o.Root), remedy, "this is in the group of a CRD, but its apiVersion and kind name none"))
		}
	}
	summary = fmt.Sprintf("%d judged, %d of other kinds passed over", len(own), len(objects)-len(own))
	for i, kind := range slices.Sorted(maps.Keys(others)) {
		summary += fmt.Sprintf("%s %d %s", map[bool]string{true: ":", false: ","}[i == 0], others[kind], kind)
	}
	if own == nil {
		return summary, errors.Join(problems.Err(), finding.New(finding.Position{}, "list samples of "+strings.Join(slices.Sorted(maps.Keys(kinds)), ", "), "no object in srcs is of a kind in crds, so nothing was judged"))
	}
	answer, err := server.Ask(program, crdset.Texts(crds), texts)
	if err != nil {
		return summary, err
	}
	for i, refusals := range answer.CRDs {
		if refusals != nil {
			return summary, finding.New(crds[i].From, "mend the CRD first", "the server refuses the CRD %s: %s", crds[i].Name, refusals[0].Text)
		}
	}
	for i, refusals := range answer.Objects {
		problems = append(problems, compare(own[i], refusals)...)
	}
	return summary, problems.Err()
}

// mistyped returns a remedy if an object of another kind was surely meant to be of a CRD's.
// byGroup has the known kinds, which come from the attribute.
func mistyped(o manifest.Object, byGroup map[string][]string, attribute string) string {
	group, _, hasVersion := strings.Cut(manifest.Field(o.Root, "apiVersion").Value, "/")
	kinds := byGroup[group]
	switch near := spelling.Nearest(o.Kind(), kinds); {
	case kinds == nil:
	case !hasVersion:
		return "write apiVersion: " + group + "/<version>"
	case o.Kind() == "":
		return "add its kind"
	case near != "" && isSlip(o.Kind(), near):
		return "write kind: " + near + ", or add this kind's CRD to " + attribute
	}
	return ""
}

// isSlip tells a typo, such as Ovne for Oven, from a similar kind, such as UDPRoute for TCPRoute. A typo has the same
// letters, or one more or fewer.
func isSlip(word, name string) bool {
	letters := func(text string) []byte { return slices.Sorted(slices.Values([]byte(strings.ToLower(text)))) }
	return slices.Equal(letters(word), letters(name)) || max(len(word), len(name))-min(len(word), len(name)) == 1 && strings.EqualFold(word[:1], name[:1])
}

// groupKind is as in Order.shop.example.com.
func groupKind(o manifest.Object) string {
	if group, _, hasGroup := strings.Cut(manifest.Field(o.Root, "apiVersion").Value, "/"); hasGroup {
		return o.Kind() + "." + group
	}
	return cmp.Or(o.Kind(), "without a kind")
}

func compare(o manifest.Object, refusals []server.Refusal) (problems finding.List) {
	name := strings.TrimSpace(o.Kind() + " " + manifest.Field(manifest.Field(o.Root, "metadata"), "name").Value)
	var texts []string
	for _, r := range refusals {
		texts = append(texts, r.Text)
	}
	parts := expected(o)
	for _, part := range parts {
		if texts == nil {
			return finding.List{finding.New(o.At(o.Root), "tighten the CRD, or remove the comment "+refused, "%s must be refused, but the server takes it", name)}
		} else if !strings.Contains(strings.Join(texts, ", "), part) {
			problems = append(problems, finding.New(o.At(o.Root), "the server says: "+strings.Join(texts, ", "), "%s is refused, but not with %q", name, part))
		}
	}
	for i := 0; parts == nil && i < len(refusals); i++ {
		problems = append(problems, finding.New(o.At(nearest(o.Root, refusals[i].Path())), "correct it; or if that is its point, add the comment # "+refused+"=<part of the message>",
			"the server refuses %s: %s", name, refusals[i].Text))
	}
	return problems
}

// nearest returns the key or item at a path, or the last one on the way that there is.
func nearest(node *yaml.Node, path []string) *yaml.Node {
	for i := 0; len(path) > 0 && i < len(node.Content); i++ {
		at, value := node.Content[i], node.Content[i]
		if node.Kind == yaml.MappingNode && i%2 == 0 && at.Value == path[0] {
			value = node.Content[i+1]
		} else if node.Kind != yaml.SequenceNode || strconv.Itoa(i) != path[0] {
			continue
		}
		if deeper := nearest(value, path[1:]); deeper != value {
			return deeper
		}
		return at
	}
	return node
}
