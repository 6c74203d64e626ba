package manifests

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// VersionIn returns controller-gen's version, given the package URL of the module that it was built in:
// pkg:golang/<module>@<version>?<qualifiers>. It returns "" for any other module, such as a user's wrapper.
func VersionIn(packageURL string) string {
	name, _, _ := strings.Cut(packageURL, "?")
	_, version, _ := strings.Cut(name, "pkg:golang/sigs.k8s.io/controller-tools@")
	return version
}

// withVersion sets a CRD's annotation. A controller-gen that Bazel built doesn't know its own version.
func withVersion(crd, version string) string {
	const key = "\n    controller-gen.kubebuilder.io/version: "
	before, rest, found := strings.Cut(crd, key)
	if !found {
		return crd
	}
	_, after, _ := strings.Cut(rest, "\n")
	// An annotation must be a string, and 1.0 alone would be a number. Any string can be marshalled.
	value, _ := yaml.Marshal(strings.Join(strings.Fields(version), " "))
	return before + key + string(value) + after
}
