package tags

import (
	"math/rand/v2"
	"testing"

	"k8s.io/gengo/v2/codetags"
)

func TestModelPrefixAgreesWithGengo(t *testing.T) {
	pieces := []string{"=", "=", "com.example", " ", "\t", "(", ")", "()", "//", "#", ":", "-", "é", `"`, ",", "1"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		line := []string{"", " ", "x"}[random.IntN(3)] + "+" + ModelPackage
		for range random.IntN(5) {
			line += pieces[random.IntN(len(pieces))]
		}
		want, malformed := "", false
		for _, text := range codetags.Extract("+", []string{line})[ModelPackage] {
			tag, err := codetags.Parse(text, codetags.RawValues(true))
			want, malformed = tag.Value, err != nil || len(tag.Args) > 0
		}
		if got, err := ModelPrefix([]string{line}); malformed != (err != nil) || !malformed && got != want {
			t.Fatalf("%q gives %q, %v; gengo gives %q, malformed: %v", line, got, err, want, malformed)
		}
	}
}
