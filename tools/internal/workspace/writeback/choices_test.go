package writeback

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// vendorCRD has no annotation of controller-gen's.
func vendorCRD(plural, description string) string {
	return fmt.Sprintf("kind: CustomResourceDefinition\nmetadata:\n  name: %[1]s.x.io\nspec:\n  names: {plural: %[1]s}\n  versions:\n  - description: %[2]q\n", plural, description)
}

func TestChoices(t *testing.T) {
	root, built, ledger := t.TempDir(), t.TempDir(), Ledger(t.TempDir())
	put(t, filepath.Join(built, "a.yaml"), vendorCRD("a", "Such as {{ .Name }}"))
	put(t, filepath.Join(built, "b.yaml"), vendorCRD("b", `Such as {{ "{{" }} .Name }}`))
	choose := func(choices ...Choice) (Target, error) {
		target := Target{Label: "//p:set", Holds: CRDs, InUse: []string{"p/vendor", "p/b.yaml"}}
		err := errors.Join(target.Choose(built, choices, func(name string) string { return filepath.Join(root, name) }), target.SearchChoices(root))
		return target, err
	}
	expect := func(err error, want string) {
		t.Helper()
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	put(t, filepath.Join(root, "p/vendor/sub/a.yaml"), vendorCRD("a", ""))
	expect(errors.Join(os.Symlink("p/vendor/sub", filepath.Join(root, "link")), os.Symlink("base", filepath.Join(root, "same"))), "")
	for want, c := range map[string]Choice{
		`write_back: "c*", for chart, matches no file`: {"chart", []string{"a*", "c*"}},
		"p/vendor/sub/a.yaml: //p:set reads this file": {"p/vendor/sub", []string{"a*"}},
		"link/a.yaml: //p:set reads this file":         {"link", []string{"a*"}},
		"p/b.yaml: //p:set reads this file":            {"p", []string{"*"}},
		"chart/templates/a.yaml:7: the schema has {{":  {"chart/templates", []string{"*"}},
		"": {"chart/templates", []string{"b.yaml"}},
	} {
		_, err := choose(c)
		expect(err, want)
	}

	const patch = "kind: CustomResourceDefinition\nmetadata:\n  name: a.x.io\nspec:\n  conversion: {}\n"
	put(t, filepath.Join(root, "base/a.yaml"), patch)
	put(t, filepath.Join(root, "base/patch.yaml"), patch)
	put(t, filepath.Join(root, "chart/own.yaml"), vendorCRD("own", ""))
	both, _ := choose(Choice{"base", []string{"*"}}, Choice{"chart", []string{"a*", "b*"}})
	expect(write(both, ledger, -1), "base/a.yaml:1: refusing to overwrite a file that may be yours: it holds only part of a CRD")
	if _, err := os.Stat(filepath.Join(root, "chart/a.yaml")); err == nil {
		t.Error("a refusal in one folder didn't stop the others")
	}
	put(t, filepath.Join(root, "base/a.yaml"), vendorCRD("a", "")+"  scope: Cluster # mine\n")
	expect(write(both, ledger, -1), "it has a comment that the output lacks")
	put(t, filepath.Join(root, "base/a.yaml"), vendorCRD("a", "An older copy"))
	expect(errors.Join(write(both, ledger, -1), both.Verify()), "")

	fewer, _ := choose(Choice{"base", []string{"*"}}, Choice{"chart", []string{"a*"}})
	expect(fewer.Verify(), "chart/b.yaml is no longer generated")
	expect(errors.Join(write(fewer, ledger, -1), fewer.Verify()), "")

	// What a link to a folder no longer gets stays, if the folder itself gets it.
	for _, glob := range []string{"*", "a*"} {
		linked, _ := choose(Choice{"base", []string{"*"}}, Choice{"same", []string{glob}})
		expect(errors.Join(write(linked, "", -1), write(linked, ledger, -1), linked.Verify()), "")
	}
	left, _ := filepath.Glob(filepath.Join(root, "[bc]*/*"))
	if got := strings.ReplaceAll(strings.Join(left, " "), root+"/", ""); got != "base/a.yaml base/b.yaml base/patch.yaml chart/a.yaml chart/own.yaml" {
		t.Errorf("the folders have %s", got)
	}
}
