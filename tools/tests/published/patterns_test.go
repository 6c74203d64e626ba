package published

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func (c chooser) join(most int, parts ...string) (text string) {
	for range 1 + c.IntN(most) {
		text += pick(c, parts...)
	}
	return text
}

// The server matches with Go's regexp. An editor's JavaScript must give the same answers.
func TestPatternsMeanTheSameInJavaScript(t *testing.T) {
	var crds []string
	var trials []trial
	for seed := range h.Seeds(150, 1000) {
		c := newChooser(seed)
		pattern := c.join(5, "a", "B", "é", "😀", "-", " ", ".", "^", "$", "|", "*", "+?", "{2}", "{1,}", "{", "}", "]", "(a|-)", "(?:B.)", "(?i)", "(?s)", "(?P<n>a)",
			`\d`, `\w`, `\s`, `\S`, `\b`, `\A`, `\z`, `\-`, `\_`, `\.`, `\/`, `\pL`, `\PL`, `\x{e9}`, `\Q.\E`, "["+c.join(3, "a", "^", "-", "A-Z", `\w`, `\s`, `\-`, `\_`, "[", "]", "[:alpha:]", ".")+"]")
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			continue
		}
		crd, tr := c.crd(fmt.Sprint("Seed", len(trials)), ""), trial{}
		crd["spec"].(object)["versions"] = []any{object{"name": "v1", "served": true, "schema": object{"openAPIV3Schema": object{"properties": object{"spec": object{"type": "string", "pattern": pattern}}}}}}
		for range 12 {
			text := c.join(3, "a", "A", "b", "B", "é", "É", "😀", "1", "_", "-", ".", " ", "\u00a0", "\n", "\r", "{", "]")
			tr.Objects = append(tr.Objects, object{"apiVersion": "random.io/v1", "kind": fmt.Sprint("Seed", len(trials)), "metadata": object{"name": "a"}, "spec": text})
			tr.refusals = append(tr.refusals, map[bool]string{false: "doesn't match " + pattern}[compiled.MatchString(text)])
		}
		crds, trials = append(crds, api.JSON(crd)), append(trials, tr)
	}
	path := filepath.Join(t.TempDir(), "crds.json")
	h.Write(t, path, `{"kind": "List", "items": [`+strings.Join(crds, ",")+"]}")
	files := schemasOf(t, path)
	for i := range trials {
		trials[i].Schema = files[fmt.Sprintf("random.io/seed%d_v1.json", i)]
	}
	judge(t, trials)
}
