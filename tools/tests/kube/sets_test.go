package kube

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	yamlfiles "github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const ordersFile, ordersCRD = "shop.io_orders.yaml", `# Licence
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: orders.shop.io
spec:
  group: shop.io
  names:
    plural: orders
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: |-
          An order.

          It has "lines".
        properties:
          spec:
            required:
            - lines
            type: object
`

func setOf(t *testing.T, text string) []crdset.CRD {
	t.Helper()
	path := filepath.Join(t.TempDir(), ordersFile)
	h.Write(t, path, text)
	crds, _, err := crdset.Read([]crdset.Source{{Inputs: []yamlfiles.Input{{Name: ordersFile, Path: path}}}})
	h.Check(t, err)
	return crds
}

// program has one variable and one file of data.
func program(t *testing.T, name string) crdset.Program {
	t.Helper()
	path, err := exec.LookPath(name)
	h.Check(t, err)
	data := filepath.Join(t.TempDir(), "labels.yaml")
	h.Write(t, data, "team: shop\n")
	return crdset.Program{Name: name, Path: path, Env: []string{"RELEASE=v2"}, Data: []yamlfiles.Input{{Name: "hack/labels.yaml", Path: data}}, Parent: t.TempDir()}
}

func edited(t *testing.T, crds []crdset.CRD, expressions ...string) (text, warnings string, err error) {
	t.Helper()
	var edits []crdset.Edit
	for _, expression := range expressions {
		edits = append(edits, crdset.Edit{Glob: "*", Expression: expression})
	}
	plan, jobs, err := crdset.Share(crds, edits, 1)
	h.Check(t, err)
	result, err := jobs[0].Run(program(t, "yq"))
	if err != nil {
		return "", "", err
	}
	crds, found := plan.Collect([]crdset.Result{result}, "//:set")
	crds, err = crdset.Check(crds)
	h.Check(t, err)
	return crds[0].Text, found.Error(), nil
}

func TestEditsGiveTheBytesOfAMakefile(t *testing.T) {
	expressions := []string{
		`del(.spec.versions[0].schema.openAPIV3Schema.properties.*.required)`,
		".metadata.annotations.\"a'b\" = \"$HOME $(date) `id` \\\"é→\\\" {in} -- \\n\"",
		".spec.group as $group\n| .metadata.labels.group = $group # a comment",
		`.metadata.labels += load("hack/labels.yaml")`,
		`.metadata.labels.release = strenv(RELEASE)`,
		`.spec.scope line_comment = "only a comment"`,
		`.metadata.annotations.note = ("${RELEASE} strenv(X) envsubst" | envsubst)`,
		`.spec.scope style = "double"`,
		`.metadata.labels |= sort_keys(.)`,
		`.`,
	}
	dir := t.TempDir()
	h.Write(t, filepath.Join(dir, ordersFile), ordersCRD)
	h.Write(t, filepath.Join(dir, "hack/labels.yaml"), "team: shop\n")
	for _, expression := range expressions {
		h.Run(t, dir, "env", "RELEASE=v2", "yq", expression, "-i", ordersFile)
	}
	for _, source := range []string{ordersCRD, "\ufeff" + strings.ReplaceAll(ordersCRD, "\n", "\r\n")} {
		got, warnings, err := edited(t, setOf(t, source), expressions...)
		h.Check(t, err)
		h.Same(t, "the CRD", got, h.Read(t, dir, ordersFile))
		h.Same(t, "the warnings", warnings, "")
	}
}

func TestEditsThatChangeNothing(t *testing.T) {
	// The first also has yq indent the lists.
	_, warnings, err := edited(t, setOf(t, ordersCRD), "del(.spec.renamed)", `.spec.scope = "Namespaced"`, "del(.status) # +openapi:ignore=edit-unused")
	h.Check(t, err)
	h.Contains(t, warnings, "//:set: warning: this edit changes nothing in *: del(.spec.renamed) [edit-unused]", `*: .spec.scope = "Namespaced" [`)
	h.Same(t, "the count", fmt.Sprint(strings.Count(warnings, "warning:")), "2")

	// One file of a glob is enough.
	both := append(setOf(t, ordersCRD), crdset.CRD{File: "z.yaml", Aliases: []string{"z.yaml"}, Text: strings.NewReplacer("orders", "carts", "  scope: Namespaced\n", "").Replace(ordersCRD)})
	_, warnings, err = edited(t, both, "del(.spec.scope)")
	h.Check(t, err)
	h.Same(t, "the warnings", warnings, "")
}

func TestEditsThatFail(t *testing.T) {
	t.Setenv("SECRET", "of this machine")
	for expression, want := range map[string]string{
		`del(.spec`:                        "yq: exit status 1\n  Error: ",
		`--version`:                        "yq: exit status 1",
		`.a = load("hack/other.yaml")`:     "a file that it loads goes in data",
		`.a = strenv(SECRET)`:              "it reads the variable SECRET",
		`.a = ("${SECRET}" | envsubst)`:    "${SECRET} not set",
		`.a = "v\(strenv(SECRET))"`:        "it reads the variable SECRET",
		`.spec.versions[0]`:                "not one whole CRD",
		`select(.spec.scope == "Cluster")`: "not one whole CRD",
		`del(.spec.names)`:                 "not one whole CRD",
		`.a = filename`:                    "the path of a temporary folder",
	} {
		_, _, err := edited(t, setOf(t, ordersCRD), ".spec.first = 1", expression)
		h.Contains(t, fmt.Sprint(err), ordersFile+": this edit fails: "+expression+"\n", want)
	}
}

func TestEditsCountNoDocuments(t *testing.T) {
	_, _, err := edited(t, setOf(t, ordersCRD+"---\nkind: Secret\n"), `(select(di == 1) | .spec.scope) = "Cluster"`)
	h.Contains(t, fmt.Sprint(err), "yq gets one CRD at a time")
}

func TestTool(t *testing.T) {
	t.Setenv("SECRET", "of this machine")
	run := func(inFolder, script string) (string, error) {
		tool := crdset.Tool{Program: program(t, "sh"), Args: []string{"-ec", script, "sh", "{in}", "--to={out}"}, InFolder: inFolder}
		stale := filepath.Join(t.TempDir(), "stale.yaml")
		h.Write(t, stale, strings.ReplaceAll(ordersCRD, "orders", "olds"))
		tool.Data = append(tool.Data, yamlfiles.Input{Name: "hack/bases/stale.yaml", Path: stale})
		crds, _, err := tool.Run(setOf(t, ordersCRD))
		if left, _ := os.ReadDir(tool.Parent); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
		return string(yamlfiles.Join(crdset.Texts(crds))), err
	}
	got, err := run("", `cd "$1"; test "$(ls)" = `+ordersFile+`; sed "s/Namespaced/$RELEASE$SECRET/" * >"${2#--to=}/new.yaml"`)
	h.Check(t, err)
	h.Same(t, "the result", got, strings.Replace(ordersCRD, "Namespaced", "v2", 1))

	got, err = run("hack/bases", `cat hack/bases/*.yaml "$1/../labels.yaml" >"${2#--to=}/new.yaml"`)
	h.Check(t, err)
	h.Same(t, "the result among data", got, ordersCRD+"team: shop\n")

	for script, want := range map[string]string{
		`echo "no $1/x" >&2; exit 3`:          "sh: exit status 3\n  no {in}/x\n",
		`true`:                                "sh wrote no CRD into {out}",
		`echo "a: b: c" >"${2#--to=}/x.yaml"`: "{out}/x.yaml:1: malformed YAML",
		`(cat "$1"/*; echo "# from $1") >"${2#--to=}/x.yaml"`: "the path of a temporary folder",
	} {
		_, err := run("", script)
		h.Contains(t, fmt.Sprint(err), want)
	}
}
