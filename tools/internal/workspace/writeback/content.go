package writeback

import (
	"bytes"
	"errors"
	"go/parser"
	"go/token"
	"io"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// Content says what a target writes, and so which files may be its copies.
type Content string

// The contents that have rules of their own. The first three are controller-gen's names.
const (
	CRDs     Content = "crd"
	RBAC     Content = "rbac"
	Webhooks Content = "webhook"
	Clients  Content = "clients"
	Helpers  Content = "helpers"
)

var kinds = map[Content][]string{
	CRDs:     {"CustomResourceDefinition"},
	RBAC:     {"ClusterRole", "Role"},
	Webhooks: {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"},
}

func isGo(f File) bool { return strings.HasSuffix(f.Name, ".go") }

func generatedBy(text []byte) string {
	head, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.PackageClauseOnly) // what doesn't parse has no header
	return kubetags.GeneratedBy(head)
}

// An object is a YAML document.
type object struct {
	Kind     string
	Metadata struct {
		Name        string
		Annotations struct {
			ToolVersion string `yaml:"controller-gen.kubebuilder.io/version"`
		}
	}
}

func (o object) toolVersion() string { return o.Metadata.Annotations.ToolVersion }

// group returns that of a CRD.
func (o object) group() string {
	_, group, _ := strings.Cut(o.Metadata.Name, ".")
	return group
}

// objects leaves out empty documents.
func objects(text []byte) (all []object, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var o *object
		if err := decoder.Decode(&o); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		if o != nil {
			all = append(all, *o)
		}
	}
}

// whyKeep says why the file in a copy's place is no older copy, or returns "".
func (c Content) whyKeep(f File, have, want []byte) string {
	if len(bytes.TrimSpace(have)) == 0 {
		return ""
	}
	if isGo(f) && generatedBy(have) == "" {
		return `it has no "Code generated ... DO NOT EDIT." line above its package clause`
	}
	// A header may make even the output something other than YAML, such as a Helm template.
	wanted, err := objects(want)
	if kinds[c] == nil || err != nil || bytes.Contains(have, []byte("\n>>>>>>> ")) {
		return ""
	}
	had, err := objects(have)
	switch i := slices.IndexFunc(had, func(o object) bool { return !slices.Contains(kinds[c], o.Kind) }); {
	case err != nil:
		return "it is no Kubernetes object in YAML"
	case i >= 0:
		return "it holds a " + strings.TrimSpace(had[i].Kind+" document")
	case c != CRDs || len(wanted) != 1:
	case len(had) != 1 || had[0].Metadata.Name != wanted[0].Metadata.Name:
		return "it holds something other than " + wanted[0].Metadata.Name + " alone"
	case had[0].toolVersion() == "" && wanted[0].toolVersion() != "":
		return "it lacks controller-gen's annotation"
	}
	return ""
}

// lookalikes returns a test for whether a file looks like a copy of something that is no longer generated.
func (c Content) lookalikes(dir string, outputs []version) func(f File, text []byte) bool {
	switch c {
	case Helpers:
		return func(_ File, text []byte) bool { return generatedBy(text) != "" }
	case Clients:
		// As in gen_client, only the folders of the tools that ran count.
		top := func(f File) string { return strings.SplitN(strings.TrimPrefix(f.Name, dir+"/"), "/", 2)[0] }
		return func(f File, text []byte) bool {
			return slices.Contains(kubetags.ClientTools, generatedBy(text)) &&
				slices.ContainsFunc(outputs, func(out version) bool { return top(out.File) == top(f) })
		}
	case CRDs:
		var ours []object
		for _, out := range outputs {
			parsed, _ := objects(out.want) // an output that is no YAML is like no other file
			ours = append(ours, parsed...)
		}
		return func(f File, text []byte) bool {
			found, _ := objects(text)
			return path.Dir(f.Name) == dir && len(found) == 1 && slices.ContainsFunc(ours, found[0].isLike)
		}
	}
	return func(File, []byte) bool { return false }
}

// isLike reports whether a CRD may be from the same target as another. Another project's may be in the same
// domain, as those of Cluster API and its providers are, so for another group controller-gen's version must match too.
func (o object) isLike(ours object) bool {
	return o.Kind == ours.Kind && o.toolVersion() != "" &&
		(o.group() == ours.group() || isSiblingOrChild(o.group(), ours.group()) && o.toolVersion() == ours.toolVersion())
}

// isSiblingOrChild leaves out siblings directly under k8s.io, x-k8s.io or a top-level domain: unrelated projects share those.
func isSiblingOrChild(group, of string) bool {
	_, parent, _ := strings.Cut(group, ".")
	_, otherParent, _ := strings.Cut(of, ".")
	isShared := !strings.Contains(parent, ".") || parent == "k8s.io" || parent == "x-k8s.io"
	return parent == of || parent == otherParent && !isShared
}
