package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// A Level says what a change means for users.
type Level string

// The levels, worst first.
const (
	Breaking Level = "breaking"
	// Alpha is a break in an alpha version that isn't stored.
	Alpha Level = "alpha"
	// Look doesn't fail, but may harm users in a way that the files can't show.
	Look        Level = "look"
	Compatible  Level = "compatible"
	Description Level = "description"
	// same is another spelling of the same thing. It is never shown, but a list of accepted breaks may name it.
	same Level = "same"
)

var levels = []Level{Breaking, Alpha, Look, Compatible, Description, same}

// A Place is a field of one version of a kind, or a part of an operation or a document.
type Place struct {
	Group   string `json:"group,omitempty"`
	Version string `json:"version,omitempty"`
	// Kind may also be a definition, an operation such as "GET /orders", or "document".
	Kind string `json:"kind"`
	// Path is as in ".spec.lines[*].count" or "response 200 .id", and empty for the kind itself.
	Path string `json:"path,omitempty"`
}

func (p Place) String() string {
	return strings.TrimSpace(strings.Trim(p.Group+"/"+p.Version, "/") + " " + p.Kind + " " + p.Path)
}

// A Change is one difference.
type Change struct {
	Level Level `json:"level"`
	Place
	// What names what changed: a schema keyword, or a word such as "field", "version" or "status subresource".
	What string `json:"what"`
	// Old and New are JSON, and empty where there is no value.
	Old     json.RawMessage `json:"old,omitempty"`
	New     json.RawMessage `json:"new,omitempty"`
	Message string          `json:"message"`
	// Shared names the definition that changed, if it isn't the kind's own. Place is then one of its uses.
	Shared string `json:"sharedType,omitempty"`
	// Also holds the other places that have the same change.
	Also []Place `json:"also,omitempty"`

	// entries holds what a list of accepted breaks must have for the change, in all its places.
	entries []entry
	// marks holds keys that identify the changed field. Join merges equal changes that have a mark in common.
	marks []string
}

// An entry is a line of a list of accepted breaks.
type entry struct {
	line string
	// asWritten is the line for the same keyword with allOf left as it is, which accepts the change too.
	asWritten string
	// regroups is true if allOf is written another way here. A list may then have any line for the place, or below it.
	regroups bool
}

// line returns a change's line in a list of accepted breaks. It leaves out the message: users check these lines in, so
// rewording a message would fail their tests.
func line(at Place, what string, before, after json.RawMessage) string {
	return oneLine.Replace(fmt.Sprintf("%s: %s: %s -> %s", at, what, cmp.Or(string(before), "none"), cmp.Or(string(after), "none")))
}

// oneLine escapes line breaks, since users' names may have any character.
var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`)

// A verdict is the level of a change for what clients write, and for what they only read.
type verdict struct{ request, response Level }

var (
	tighter = verdict{Breaking, Compatible}
	looser  = verdict{Compatible, Breaking}
)

func always(level Level) verdict { return verdict{level, level} }

func tighterIf(condition bool) verdict {
	if condition {
		return tighter
	}
	return looser
}

func breaksIf(condition bool) verdict {
	if condition {
		return always(Breaking)
	}
	return always(Compatible)
}
