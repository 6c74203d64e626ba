package manifests

import "testing"

func TestVersionIn(t *testing.T) {
	for url, want := range map[string]string{
		"pkg:golang/sigs.k8s.io/controller-tools@v0.23.0":                      "v0.23.0",
		"pkg:golang/sigs.k8s.io/controller-tools@v0.23.0?checksum=h1:a%2Bb%3D": "v0.23.0",
		"pkg:golang/sigs.k8s.io/controller-tools":                              "",
		"pkg:golang/example.com/wrapper@v1.0.0":                                "",
	} {
		if got := VersionIn(url); got != want {
			t.Errorf("%s gives %q", url, got)
		}
	}
}

func TestWithVersion(t *testing.T) {
	crd := func(value string) string {
		return "metadata:\n  annotations:\n    controller-gen.kubebuilder.io/version: " + value + "\n  name: a\n"
	}
	for _, c := range []struct{ written, version, want string }{
		{"(unknown)", "v0.23.0", "v0.23.0"},
		{"(devel)", "v0.23.0", "v0.23.0"},
		{"v0.20.1", "0.20", `"0.20"`},
		{"(unknown)", "a: b\nc", `'a: b c'`},
	} {
		if got := withVersion(crd(c.written), c.version); got != crd(c.want) {
			t.Errorf("%q gives\n%s", c.version, got)
		}
	}
}
