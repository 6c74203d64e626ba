package spelling

import "testing"

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{"Maximun": "Maximum", "MINIMUM": "Minimum", "anme": "name", "replica": "replicas", "zone": "", "": ""} {
		if got := Nearest(word, []string{"Minimum", "Maximum", "name", "replicas"}); got != want {
			t.Errorf("%q gives %q", word, got)
		}
	}
}
