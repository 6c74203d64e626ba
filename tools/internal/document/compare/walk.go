package compare

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A spot is a place that is written out only if something changed there.
type spot struct {
	parent *spot
	step   string
	// written is set for a spot without a parent.
	written *Place
}

// maxPath bounds a path's text. References can lead ever deeper, and each change repeats its path.
const maxPath = 1000

func (s *spot) place() Place {
	if s.written == nil {
		at := s.parent.place()
		if s.parent.parent == nil && at.Path != "" && s.step != "" {
			at.Path += " "
		}
		if at.Path += s.step; len(at.Path) > maxPath {
			at.Path = strings.ToValidUTF8(at.Path[:maxPath/3]+"…"+at.Path[len(at.Path)-maxPath/2:], "")
		}
		s.written = &at
	}
	return *s.written
}

// A visit is a place, with the schemas that stand there, if any.
type visit struct {
	old, new *api.Schema
	at       *spot
	pair     *pair
	// field is set if the visit is to a field of pair, which has no pair of its own.
	field *api.Schema
	// name is that of the nearest field, and owner the old schema that has it.
	name  string
	owner *owner
	// shared is the definition that the place is in.
	shared string
	// whole is set within allOf.
	whole *whole
	// stored is the old stored version's schema for the place, if this is another version.
	stored *api.Schema
	// isWatched is true if a schema further up has a condition that may concern this place. isCounted is true if the
	// nearest field's owner has one on which fields it has.
	isWatched, isCounted bool
	// unfolded holds the two schemas as they are written, if old and new are those without allOf.
	unfolded *[2]*api.Schema
}

// visitTo starts at a place of its own.
func visitTo(at Place, u uses) visit { return visit{at: &spot{written: &at}, pair: &pair{uses: u}} }

func (v visit) below(step string) visit {
	if step != "" {
		v.at = &spot{parent: v.at, step: step}
	}
	return v
}

// An owner is the schema of the object that has a field. sum is a hash of its fields' names, by which marks recognises its
// copies.
type owner struct {
	*api.Schema
	sum string
}

var errorStatus = regexp.MustCompile(`^response ([45]..|default)`)

// marks returns the keys by which Join recognises the same field in other places. A CRD writes a type out at each use,
// with or without descriptions.
func (v visit) marks() []string {
	at := v.at.place()
	marks := []string{fmt.Sprintf("place %q %q", at.Kind, at.Path)}
	if strings.Contains(at.Kind, " /") {
		// Operations share parameters and responses, and errors of several statuses share one.
		marks[0] = "operation " + errorStatus.ReplaceAllString(at.Path, "")
	} else if at.Group != "" && at.Version == "" && at.Path == "" {
		return []string{"whole CRD"}
	}
	field := cmp.Or(v.old, v.new)
	if field == nil || v.owner == nil {
		return marks
	} else if description := strings.Fields(field.Text("description")); len(description) > 0 {
		return append(marks, fmt.Sprintf("field %q %x", v.name, sha256.Sum256([]byte(strings.Join(description, " ")))))
	}
	if v.owner.sum == "" {
		v.owner.sum = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Sorted(maps.Keys(v.owner.Properties)))))
	}
	if marks = append(marks, fmt.Sprintf("kind %q %q", at.Kind, v.name)); len(v.owner.Properties) > 1 {
		marks = append(marks, fmt.Sprintf("owner %q %s", v.name, v.owner.sum))
	}
	return marks
}

// A walker visits each pair of schemas once, breadth first, so that a shared type is reported at a short path.
type walker struct {
	pairs map[[2]*api.Schema]*pair
	queue []visit
	// starts holds the pairs that no other leads to.
	starts []start
	// visited holds the definitions that were compared with something.
	visited map[*api.Schema]bool

	// If one reference moves in a recursive API, each type may meet every other. So past room pairs, two schemas are
	// passed over if a chain of visited pairs links them. links is a union-find for that, and shortcut the first such place.
	room     int
	links    map[*api.Schema]*api.Schema
	shortcut *visit
}

// A start is a pair at which a comparison begins, with the uses that it gives to all below it. A spare start gives them
// only if its schemas got no uses from elsewhere.
type start struct {
	*pair
	uses    uses
	isSpare bool
}

func newWalker(before, after *api.API) walker {
	return walker{pairs: map[[2]*api.Schema]*pair{}, visited: map[*api.Schema]bool{}, links: map[*api.Schema]*api.Schema{}, room: 10_000 + 2*(before.Size+after.Size)}
}

func (w *walker) leader(s *api.Schema) *api.Schema {
	for w.links[s] != nil {
		w.links[s] = cmp.Or(w.links[w.links[s]], w.links[s])
		s = w.links[s]
	}
	return s
}

// enqueue has two schemas compared, which stand a step below a visit.
func (w *walker) enqueue(v visit, before, after *api.Schema, step string) {
	key := [2]*api.Schema{before, after}
	next := w.pairs[key]
	if next == nil {
		if len(w.pairs) > w.room {
			x, y := w.leader(before), w.leader(after)
			if x == y {
				w.shortcut = cmp.Or(w.shortcut, &v)
				return
			}
			w.links[x] = y
		}
		next = &pair{}
		inner := v.below(step)
		inner.old, inner.new, inner.pair, inner.field, inner.unfolded = before, after, next, nil, nil
		w.pairs[key], w.queue = next, append(w.queue, inner)
	}
	v.pair.below = append(v.pair.below, edge{to: next, field: before})
}

// begin has two schemas compared at a place of their own.
func (w *walker) begin(at Place, u uses, isSpare bool, before, after *api.Schema) {
	w.enqueue(w.start(visitTo(at, u), isSpare), before, after, "")
}

// start returns a visit that gets its uses only when all is compared.
func (w *walker) start(v visit, isSpare bool) visit {
	w.starts = append(w.starts, start{&pair{}, v.pair.uses, isSpare})
	v.pair = w.starts[len(w.starts)-1].pair
	return v
}

func (c *comparer) walk() {
	for ; len(c.queue) > 0 && !c.isPastLimit(); c.queue = c.queue[1:] {
		c.schema(c.queue[0])
	}
}

// checkShortcuts adds a break if a pair was passed over. That is sound only among schemas that are all alike.
func (c *comparer) checkShortcuts() {
	differs := func(f found) bool { return f.request != same && f.request != Description }
	if c.shortcut != nil && slices.ContainsFunc(c.found, differs) {
		c.add(*c.shortcut, always(Breaking), "$ref", nil, nil, "references have moved so that types meet in too many ways; %s", unjudged)
	}
}

func (w *walker) spreadUses() {
	for _, isSpare := range []bool{false, true} {
		for _, s := range w.starts {
			if s.isSpare == isSpare && (!isSpare || len(s.below) > 0 && s.below[0].to.uses == 0) {
				s.use(s.uses)
			}
		}
	}
}
