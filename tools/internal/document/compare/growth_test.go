package compare

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

// allocated returns the bytes that a comparison allocates, which grow as its time does, and what it says.
func allocated(t *testing.T, before, after string) (uint64, string) {
	t.Helper()
	var start, end runtime.MemStats
	runtime.ReadMemStats(&start)
	report, err := Files([]string{write(t, "old.yaml", before)}, []string{write(t, "new.yaml", after)})
	runtime.ReadMemStats(&end)
	return end.TotalAlloc - start.TotalAlloc, fmt.Sprint(report.Render(Options{}), err)
}

func repeated(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("@", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(format))
	}
	return out.String()
}

const documentHead = "swagger: '2.0'\ndefinitions:\n  v1.K: {properties: {apiVersion: {}, kind: {}, metadata: {}, spec: {$ref: '#/definitions/T0'}}}\n"

// graph has n types that refer to each other at random. first is where the first reference leads, and last has more keywords.
func graph(n, first int, last string) string {
	d, text := rand.New(rand.NewPCG(2, 0)), documentHead
	for i := range n {
		to := []any{i, d.IntN(n), d.IntN(n), (i + 1) % n, ""}
		switch i {
		case 0:
			to[1] = first
		case n - 1:
			to[4] = last
		}
		text += fmt.Sprintf("  T%d: {properties: {a: {$ref: '#/definitions/T%d'}, b: {$ref: '#/definitions/T%d'}, c: {$ref: '#/definitions/T%d'}}%s}\n", to...)
	}
	return text
}

func TestCostIsNearLinear(t *testing.T) {
	for name, c := range map[string]struct {
		texts func(n int) (before, after string)
		says  string
	}{
		"a reference moves": {func(n int) (string, string) { return graph(n, 1, ""), graph(n, 7, "") }, "No changes."},
		"and a type differs": {func(n int) (string, string) {
			return graph(n, 1, ", maxProperties: 1"), graph(n, 7, ", maxProperties: 1")
		}, "Breaking:"},
		"a long chain": {func(n int) (string, string) {
			text := documentHead + repeated(2*n, "  T@: {maximum: 2, properties: {next: {$ref: '#/definitions/T^'}}}\n")
			return text, strings.ReplaceAll(text, "maximum: 2", "maximum: 1")
		}, "maximum changed"},
		"a chain of allOf": {func(n int) (string, string) {
			text := documentHead + repeated(n, "  T@: {allOf: [{$ref: '#/definitions/T^'}, {description: old, properties: {f@: {}}}]}\n")
			return text, strings.ReplaceAll(text, "old", "new")
		}, "0 breaking"},
		"a long key": {func(n int) (string, string) {
			text := crd("K", "v1", "properties: {? "+strings.Repeat("k", 100*n)+" : {properties: {"+repeated(n, "f@: {}, ")+"}}}")
			return text, text
		}, "No changes."},
	} {
		before, after := c.texts(500)
		small, _ := allocated(t, before, after)
		before, after = c.texts(2000)
		if large, said := allocated(t, before, after); large > 7*small || !strings.Contains(said, c.says) {
			t.Errorf("%s: four times the input allocates %d bytes after %d, and gives %.300s", name, large, small, said)
		}
	}
}

func TestWhatIsPastALimitIsRefusedEarly(t *testing.T) {
	for want, text := range map[string]string{
		"more than 2000000 values":                           "kind: List\nitems: [" + strings.Repeat("1,", 3_000_000) + "]",
		"old.yaml:19: the file has more than 2000000 values": "a0: &a0 {a: 1}\n" + repeated(30, "a^: &a^ {a: *a@, b: *a@, c: 1}\n"),
		"with its aliases written out":                       "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 40) + "]",
		"nests more than 200 levels":                         "a: &a [*a]",
	} {
		if bytes, said := allocated(t, text, "swagger: '2.0'"); bytes > 64<<20 || !strings.Contains(said, want) {
			t.Errorf("after %d bytes, it gave %s, and not %s", bytes, said, want)
		}
	}
	wide := "  T0: {properties: {" + repeated(3000, "f@: {$ref: '#/definitions/Big'}, ") + "}}\n  Big: {enum: [" + strings.Repeat("x", 100_000) + "]}\n"
	if _, said := allocated(t, documentHead+wide, documentHead+strings.ReplaceAll(wide, "$ref: '#/definitions/Big'", "")); !strings.Contains(said, "too many ways to list") {
		t.Errorf("a huge report gave %.300s", said)
	}
}
