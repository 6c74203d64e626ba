package reference

import (
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

func TestSamplesAreTheExamples(t *testing.T) {
	samples := map[string][]manifest.Object{"x.io/v1 Oven": {
		{Text: "---\n\n# A <small> one.\nkind: Oven\n\n", From: finding.Position{File: "samples/small.yaml"}},
		{Text: "kind: Oven\nnote: |\n  ```\n  ---\n", From: finding.Position{File: "large.yaml"}},
	}}
	for asHTML, want := range map[bool][]string{
		false: {"Stored version\n\nExample from small.yaml\n\n```yaml\n# A <small> one.\nkind: Oven\n```", "````yaml\nkind: Oven\nnote: |\n  ```\n  ---\n````\n\n| Field"},
		true:  {"Example from small.yaml", "># A &lt;small&gt; one.\nkind: Oven\n</pre>", "<summary>1 more example</summary>", "Example from large.yaml"},
	} {
		page, err := Render(read(t, oven("{}")), Options{AsHTML: asHTML, Samples: samples})
		if err != nil {
			t.Fatal(err)
		}
		inOrder(t, string(page), want...)
	}
}

func TestSampleKeepsItsLastBlankLines(t *testing.T) {
	const text = "note: |+\n  a\n\n"
	if all, err := examples(nil, []manifest.Object{{Text: text}}); err != nil || all[0].Text != text {
		t.Error(all, err)
	}
}
