package crdset

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
)

func text(plural, group string) string {
	return fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: %[1]s.%[2]s\nspec:\n  group: %[2]s\n  names:\n    plural: %[1]s\n", plural, group)
}

var (
	orders, carts = text("orders", "shop.io"), text("carts", "shop.io")
	configMap     = "kind: ConfigMap\ndata:\n  text: |\n    ---\n    kind: CustomResourceDefinition\n"
)

type files = map[string]string

// read gives a set one source per file, or per folder at the top.
func read(t *testing.T, given files) ([]CRD, string, error) {
	t.Helper()
	dir := t.TempDir()
	var sources []Source
	for _, name := range slices.Sorted(maps.Keys(given)) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(given[name]), 0o644); err != nil {
			t.Fatal(err)
		}
		if top, _, _ := strings.Cut(name, "/"); !slices.ContainsFunc(sources, func(s Source) bool { return s.Label == "//:"+top }) {
			sources = append(sources, Source{"//:" + top, []manifest.Input{{Name: top, Path: filepath.Join(dir, top)}}})
		}
	}
	crds, warnings, err := Read(sources)
	if err == nil {
		crds, err = Check(crds)
	}
	return crds, warnings.Error(), err
}

func TestFilesOfASet(t *testing.T) {
	indented := "  - " + strings.ReplaceAll(strings.TrimSpace(orders), "\n", "\n    ") + "\n"
	asJSON := `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "orders.shop.io"}, "spec": {"group": "shop.io", "names": {"plural": "orders"}}}` + "\n"
	noted := func(note string) string { return `{"note": "` + note + `", ` + asJSON[1:] }
	for name, c := range map[string]struct{ given, want files }{
		"one CRD":            {files{"mine.yml": "# Licence\n---\n" + orders + "---\n"}, files{"mine.yml": "# Licence\n---\n" + orders + "---\n"}},
		"saved on Windows":   {files{"a.yaml": "\ufeff" + strings.ReplaceAll(strings.TrimSpace(orders), "\n", "\r\n")}, files{"a.yaml": orders}},
		"kustomize's bundle": {files{"all.yaml": orders + "---\n" + configMap + "---\n" + carts}, files{"shop.io_orders.yaml": orders, "shop.io_carts.yaml": carts}},
		"kube_crds' stream":  {files{"all.yaml": "---\n" + orders + "---\n" + carts}, files{"shop.io_orders.yaml": "---\n" + orders, "shop.io_carts.yaml": "---\n" + carts}},
		"a licence":          {files{"all.yaml": "# Licence\n---\n" + orders + "---\n" + carts}, files{"shop.io_orders.yaml": "# Licence\n---\n" + orders, "shop.io_carts.yaml": "---\n" + carts}},
		"the server's list":  {files{"all.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinitionList\nitems:\n  - " + indented[strings.Index(indented, "metadata"):]}, files{"shop.io_orders.yaml": orders}},
		"a list":             {files{"all.yaml": "kind: List\nitems:\n" + indented + "  - kind: Secret\n"}, files{"shop.io_orders.yaml": orders}},
		"JSON":               {files{"a.json": asJSON}, files{"a.json": asJSON}},
		"JSON's own escapes": {files{"a.json": noted(`a\/b \ud83d\uDE00 \\/ \u00e9`)}, files{"a.json": noted(`a/b 😀 \\/ \u00e9`)}},
		"a folder":           {files{"d/sub/a.yaml": orders, "d/README.md": "{", "d/patch.yaml": "- op: remove\n", "d/empty.yaml": ""}, files{"a.yaml": orders}},
		"an equal repeat":    {files{"a.yaml": orders, "b.json": asJSON}, files{"a.yaml": orders}},
		"one name twice":     {files{"a/crd.yaml": orders, "b/CRD.yaml": carts}, files{"shop.io_orders.yaml": orders, "shop.io_carts.yaml": carts}},
	} {
		crds, warnings, err := read(t, c.given)
		got := files{}
		for _, crd := range crds {
			got[crd.File] = crd.Text
		}
		if err != nil || warnings != "" || !maps.Equal(got, c.want) {
			t.Errorf("%s: %v, %s\n%q", name, err, warnings, got)
		}
		if again, _, err := read(t, files{"stream.yaml": string(manifest.Join(Texts(crds)))}); err != nil || len(again) != len(crds) {
			t.Errorf("%s: the stream has %d CRDs: %v", name, len(again), err)
		}
	}
}

func TestBadSources(t *testing.T) {
	for want, given := range map[string]files{
		"srcs has no CustomResourceDefinition":                                  {"a.yaml": configMap},
		"b.yaml:10: the CRD orders.shop.io differs from the one at a.yaml:1":    {"a.yaml": orders, "b.yaml": carts + "---\n" + orders + "  scope: Cluster\n"},
		"a.yaml:10: the CRD lacks metadata.name, spec.group or spec.names":      {"a.yaml": carts + "---\nkind: CustomResourceDefinition\nspec:\n  conversion: {}\n"},
		"a.yaml:18: malformed YAML":                                             {"a.yaml": carts + "---\n" + orders + "  a: b: c\n"},
		`a.yaml:19: the key "scope" appears twice`:                              {"a.yaml": carts + "---\n" + orders + "  scope: a\n  scope: b\n"},
		`a.yaml:1: the CRD orders.shop.io has the apiVersion "apiextensions.k8`: {"a.yaml": strings.Replace(orders, "/v1", "/v1beta1", 1)},
		`a.yaml:1: "../up" is no group`:                                         {"a.yaml": text("orders", "../up")},
		"a.yaml:1: the line is not UTF-8":                                       {"a.yaml": "\xff\xfek\x00"},
		"if this is a Helm template":                                            {"a.yaml": "{{- if .Values.install }}\n" + orders + "{{- end }}\n"},
		"a.yaml:9: a key is not text\n  if this is a Helm template":             {"a.yaml": orders + "  scope: {{ .Values.scope }}\n"},
		"would get the file shop.io_orders.yaml":                                {"a.yaml": orders + "---\n" + strings.Replace(orders, "name: orders", "name: others", 1)},
	} {
		if _, _, err := read(t, given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	if crds, warnings, err := read(t, files{"a.yaml": orders, "role.yaml": configMap}); err != nil || len(crds) != 1 || !strings.HasPrefix(warnings, "//:role.yaml: warning: it has no CRD") {
		t.Errorf("a source without a CRD: %v, %s", err, warnings)
	}
}
