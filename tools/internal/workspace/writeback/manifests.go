package writeback

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var kinds = map[Content][]string{
	CRDs:     {"CustomResourceDefinition"},
	RBAC:     {"ClusterRole", "Role"},
	Webhooks: {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"},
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
	// A kustomize patch has no plural.
	Spec struct{ Names struct{ Plural string } }
}

func (o object) toolVersion() string { return o.Metadata.Annotations.ToolVersion }

// group returns that of a CRD.
func (o object) group() string {
	_, group, _ := strings.Cut(o.Metadata.Name, ".")
	return group
}

// conflict matches what a merge leaves, and takes the first side.
var conflict = regexp.MustCompile(`(?ms)^<{7} [^\n]*\n(.*?)^(?:\|{7}|={7}).*?^>{7} [^\n]*\n?`)

// objects leaves out empty documents.
func objects(text []byte) (all []object, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(conflict.ReplaceAll(text, []byte("$1")))); ; {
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

// sameObjects reports whether two texts hold Kubernetes objects, and those have the same kinds and names.
func sameObjects(a, b []byte) bool {
	x, _ := objects(a) // what is no YAML has no objects
	y, _ := objects(b)
	return x != nil && slices.EqualFunc(x, y, func(o, p object) bool { return o.Kind != "" && o.Kind == p.Kind && o.Metadata.Name == p.Metadata.Name })
}

// usualWebhooks holds the names that controller-gen gives its configurations, either of which may have gone.
var usualWebhooks = []string{"mutating-webhook-configuration", "validating-webhook-configuration"}

// whyKeepManifest is whyKeep for controller-gen's YAML.
func (c Content) whyKeepManifest(have, want []byte) string {
	had, err := objects(have)
	if err != nil {
		return "it is no Kubernetes object in YAML"
	}
	wanted, _ := objects(want) // then nothing that it has is wanted
	for _, o := range had {
		i := slices.IndexFunc(wanted, func(other object) bool { return other.Metadata.Name == o.Metadata.Name })
		switch {
		case !slices.Contains(kinds[c], o.Kind):
			return "it holds a " + strings.TrimSpace(o.Kind+" document")
		case i < 0 && !slices.Contains(usualWebhooks, o.Metadata.Name):
			return "it holds the " + o.Kind + " " + o.Metadata.Name + ", which this target doesn't generate"
		case i >= 0 && o.Spec.Names.Plural == "" && wanted[i].Spec.Names.Plural != "":
			return "it holds only part of a CRD, as a patch does"
		case i >= 0 && o.toolVersion() == "" && wanted[i].toolVersion() != "":
			return "it lacks controller-gen's annotation"
		case c == CRDs && o.toolVersion() == "" && hasOwnComment(have, want):
			return "it has a comment that the output lacks"
		}
	}
	if had == nil {
		return "it holds only comments"
	}
	return ""
}

// hasOwnComment tells a CRD that someone maintains from a copy, where no annotation does.
func hasOwnComment(have, want []byte) bool {
	var root yaml.Node
	_ = yaml.Unmarshal(have, &root) // a file in conflict is a copy
	for todo := []*yaml.Node{&root}; len(todo) > 0; todo = append(todo[1:], todo[0].Content...) {
		for line := range strings.Lines(todo[0].HeadComment + "\n" + todo[0].LineComment + "\n" + todo[0].FootComment) {
			if !bytes.Contains(want, []byte(strings.TrimSpace(line))) {
				return true
			}
		}
	}
	return false
}

// isLike reports whether a CRD may be from the same target as another. Another project's may be in the same
// domain, as those of Cluster API and its providers are, so for another group controller-gen's version must match too.
// A vendor's CRDs may lack that version, and then only the group tells.
func (o object) isLike(ours object) bool {
	if ours.toolVersion() == "" {
		return o.Kind == ours.Kind && o.group() == ours.group() && o.Spec.Names.Plural != ""
	}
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
