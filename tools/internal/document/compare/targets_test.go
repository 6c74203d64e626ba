package compare

import (
	"strings"
	"testing"
)

func TestWhatShipsIsCompared(t *testing.T) {
	texts := map[rune]string{'a': crd("A", "v1", "maximum: 9"), 'A': crd("A", "v1", "maximum: 5"), 'b': crd("B", "v1", "maximum: 9"), 'B': crd("B", "v1", "maximum: 5")}
	// A target is written as label=CRDs<feeder<feeder, with a ! after the label if it is written back, and a ? if it is extra. A capital is a tighter CRD.
	targets := func(text string) (all []Target) {
		for _, word := range strings.Fields(text) {
			label, rest, _ := strings.Cut(word, "=")
			parts := strings.Split(rest, "<")
			stream := ""
			for _, letter := range parts[0] {
				stream += texts[letter]
			}
			all = append(all, Target{Label: strings.TrimRight(label, "!?"), IsExtra: strings.HasSuffix(label, "?"), Files: []string{write(t, "crds.yaml", stream)}, HoldsCRDs: true, Feeders: parts[1:], IsWrittenBack: strings.HasSuffix(label, "!")})
		}
		return all
	}
	const tighterA, tighterB = "A: maximum changed from 9 to 5", "B: maximum changed from 9 to 5"
	for name, c := range map[string]struct{ before, after, want string }{
		"an edit hides a change":          {"crds=a set=a<crds", "crds=A set=a<crds", ""},
		"an edit makes a change":          {"crds=a set=a<crds", "crds=a set=A<crds", tighterA},
		"a new set":                       {"crds=a", "crds=a set=A<crds", tighterA},
		"a new set that hides a change":   {"crds=a", "crds=A set=a<crds", ""},
		"a new set of two":                {"x=a y=b", "x=a y=b set=aB<x<y", tighterB},
		"two new sets":                    {"crds=ab", "crds=ab x=Ab<crds y=aB<crds", tighterA + ", " + tighterB},
		"a set gains a feeder":            {"x=a y=b set=a<x", "x=a y=b set=aB<x<y", tighterB},
		"a set loses a feeder":            {"x=a y=b set=ab<x<y", "x=a y=b set=a<x", "B: the kind was removed"},
		"a set is gone":                   {"crds=A set=a<crds", "crds=A", tighterA},
		"a set is renamed":                {"crds=a x=A<crds", "crds=a y=A<crds", ""},
		"a chain of sets":                 {"x=a y=a<x", "x=A y=a<x", ""},
		"a set that ships and feeds":      {"full!=a minimal=a<full", "full!=A minimal=a<full", tighterA},
		"a feeder is now written back":    {"full=a minimal=a<full", "full!=A minimal=a<full", tighterA},
		"a second set of a feeder":        {"crds=a minimal=a<crds", "crds=A minimal=a<crds full=A<crds", tighterA},
		"a renamed set, by its name":      {"crds?=A x?=a<crds other?=b", "crds?=A y=A<crds other?=B", tighterA},
		"a feeder, by its name":           {"crds=a set?=a<crds", "crds=A set?=a<crds", tighterA},
		"a variant is new":                {"full!=a", "full!=a minimal=A<full", "A: the kind is new"},
		"a variant is gone":               {"full!=a minimal=A<full", "full!=a", "A: the kind was removed"},
		"a kind moves between targets":    {"x=ab", "x=a y=B", tighterB},
		"a set takes over from a variant": {"crds=a set=A", "crds=a set=A<crds", tighterA},
	} {
		report, err := Targets(targets(c.before), targets(c.after))
		var got []string
		for _, change := range report {
			got = append(got, change.Kind+": "+change.Message)
		}
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}
