package warnings

import (
	"slices"
	"testing"
)

func TestLevels(t *testing.T) {
	codes := []string{"tag-value", "byte-slice", "integer-width"}
	for _, c := range []struct {
		levels Levels
		want   []Level
	}{
		{Levels{}, []Level{Warn, Warn, Off}},
		{Levels{Strict: true}, []Level{Error, Warn, Off}},
		{Levels{true, map[string]Level{All: Warn}}, []Level{Error, Warn, Warn}},
		{Levels{true, map[string]Level{All: Off, "byte-slice": Error}}, []Level{Off, Error, Off}},
		{Levels{true, map[string]Level{All: Error, "tag-value": Warn}}, []Level{Warn, Error, Error}},
	} {
		for i, code := range codes {
			if got := c.levels.Of(code); got != c.want[i] {
				t.Errorf("%v: %s is %s", c.levels, code, got)
			}
		}
	}
}

func TestStrictKeepsItsSixteenCodes(t *testing.T) {
	errors := slices.DeleteFunc(Codes(), func(code string) bool { return Levels{Strict: true}.Of(code) == Levels{}.Of(code) })
	if len(errors) != 16 {
		t.Errorf("got %v", errors)
	}
}

func TestMistakesAreRefused(t *testing.T) {
	for _, levels := range []map[string]Level{{"tag-values": Off}, {All: "on"}, {"tag-value": ""}} {
		if (Levels{Warnings: levels}).Validate() == nil {
			t.Errorf("%v passed", levels)
		}
	}
}
