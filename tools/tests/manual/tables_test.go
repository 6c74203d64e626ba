package manual

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

var update = flag.Bool("update", false, "rewrite the attribute tables in docs/")

var markedTable = regexp.MustCompile(`(?s)(<!-- attributes of (\w+), from its doc strings -->\n).*?(<!-- end -->)`)

// Each public rule has one table in the manual, which says what its doc strings say.
func TestAttributeTables(t *testing.T) {
	rules := publicRules(t)
	pages, err := filepath.Glob(h.Path("docs/*.md"))
	h.Check(t, err)
	for _, path := range pages {
		page, text := filepath.Base(path), h.Read(t, path)
		want := markedTable.ReplaceAllStringFunc(text, func(old string) string {
			m := markedTable.FindStringSubmatch(old)
			rule, ok := rules[m[2]]
			if !ok {
				t.Fatalf("docs/%s: %s is no public rule, or has a table already", page, m[2])
			}
			delete(rules, m[2])
			return m[1] + "\n" + table(t, page, rule) + "\n" + m[3]
		})
		switch {
		case text == want:
		case *update:
			h.Write(t, path, want)
		default:
			h.Same(t, "docs/"+page, text, want)
			t.Log("edit the doc string and not the table, then run: go -C tools/tests test ./manual -update")
		}
	}
	for name := range rules {
		t.Errorf("no page has a table for %s\n  add the lines <!-- attributes of %[1]s, from its doc strings --> and <!-- end -->", name)
	}
}

// table lists the required attributes, then the others, each in alphabetical order.
func table(t *testing.T, page string, rule attributes) string {
	// A doc string's links start at the repository's root, where a reader of the source would look.
	cell := strings.NewReplacer("](docs/"+page+"#", "](#", "](docs/", "](", "|", `\|`)
	var required, optional string
	for _, name := range slices.Sorted(maps.Keys(rule)) {
		a := rule[name]
		doc := cell.Replace(strings.Join(strings.Fields(a.doc), " "))
		if doc == "" {
			t.Fatalf("docs/%s: the attribute %s has no doc string", page, name)
		}
		// A macro's Args start in lower case.
		doc = strings.ToUpper(doc[:1]) + doc[1:]
		switch {
		case a.required:
			required += fmt.Sprintf("| `%s` | required | %s |\n", name, doc)
		case a.initial == "":
			optional += fmt.Sprintf("| `%s` | | %s |\n", name, doc)
		default:
			optional += fmt.Sprintf("| `%s` | `%s` | %s |\n", name, a.initial, doc)
		}
	}
	return "| Attribute | Default | Meaning |\n| --- | --- | --- |\n" + required + optional
}
