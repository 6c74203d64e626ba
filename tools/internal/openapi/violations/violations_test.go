package violations

import (
	"bytes"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

const list = `API rule violation: list_type_missing,example.com/a,A,Items
API rule violation: names_match,example.com/a,A,URL
API rule violation: names_match,example.com/other,B,ID
API rule violation: streaming_list_type_field_order,k8s.io/api/core/v1,List,
`

func parse(t *testing.T, text string) List {
	t.Helper()
	entries, err := Parse("known.list", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func found(fields ...string) Found {
	f := Found{Scope: []string{"example.com/a"}}
	for _, field := range fields {
		rule := map[bool]string{true: "list_type_missing", false: "names_match"}[field == "Items"]
		f.Entries = append(f.Entries, Entry{Violation{rule, "example.com/a", "A", field}, finding.Position{File: "a/types.go", Line: 7}})
	}
	return f
}

func TestListsAsUsersSaveThem(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(list), "\n")
	messy := "\ufeff" + strings.Join([]string{lines[3], "", " " + lines[1] + "\t", lines[2], lines[1], lines[0]}, "\r\n")
	if err := found("Items", "URL").Compare(parse(t, messy), "fix"); err != nil {
		t.Error(err)
	}
	if got := found("URL", "Items").Accept(parse(t, messy)); string(got) != list {
		t.Errorf("got:\n%s", got)
	}
}

func TestCompareShowsOnlyTheDifferences(t *testing.T) {
	want := `New API rule violations:
a/types.go:7: API rule violation: names_match,example.com/a,A,ID
  the JSON name should be the Go name in lowerCamelCase
Fixed, but still listed:
known.list:2: API rule violation: names_match,example.com/a,A,URL
To rewrite the list to match the code, run:
bazel run //a:accept`
	if err := found("Items", "ID").Compare(parse(t, list), "bazel run //a:accept"); err == nil || err.Error() != want {
		t.Errorf("got:\n%v", err)
	}
}

func TestAcceptKeepsOtherTargetsLines(t *testing.T) {
	if got := found().Accept(parse(t, list)); string(got) != strings.SplitAfterN(list, "\n", 3)[2] {
		t.Errorf("got:\n%s", got)
	}
}

const commented = `# Copyright
#
# Licence

API rule violation: names_match,example.com/other,B,ID
# About URL
API rule violation: names_match,example.com/a,A,URL # too late to rename
# The end
`

func TestAcceptKeepsComments(t *testing.T) {
	const head, other = "# Copyright\n#\n# Licence\n\n", prefix + "names_match,example.com/other,B,ID\n# The end\n"
	for want, f := range map[string]Found{
		head + prefix + "list_type_missing,example.com/a,A,Items\n# About URL\n" + prefix + "names_match,example.com/a,A,URL # too late to rename\n" + other: found("Items", "URL"),
		head + "# About URL\n# too late to rename\n" + other: found(),
	} {
		if got := f.Accept(parse(t, strings.ReplaceAll(commented, "\n", "\r\n"))); string(got) != want {
			t.Errorf("got:\n%s", got)
		}
	}
}

func TestMalformedLinesAreNamed(t *testing.T) {
	for _, line := range []string{"// a comment", "API rule violation: a,b,c", "API rule violation: a, b, c, d", "API rule violation: a;b;c;d", "\xff\xfeA\x00"} {
		if _, err := Parse("known.list", []byte(list+line)); err == nil || !strings.HasPrefix(err.Error(), "known.list:5: ") {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

// Rewriting a list loses nothing, and is stable.
func FuzzParse(f *testing.F) {
	f.Add([]byte(list))
	f.Add([]byte(commented))
	f.Add([]byte("\ufeff\r\n" + list + " \r"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := Parse("known.list", data)
		if err != nil {
			return
		}
		once := Found{}.Accept(entries)
		if twice := (Found{}).Accept(parse(t, string(once))); !bytes.Equal(once, twice) {
			t.Errorf("%q became %q", once, twice)
		}
		for _, e := range entries.Entries {
			if !bytes.Contains(once, []byte(e.String())) {
				t.Errorf("%v was lost", e)
			}
		}
	})
}
