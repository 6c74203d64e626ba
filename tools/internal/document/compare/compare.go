// Package compare lists what changed between two APIs, and whether each change can break their users.
//
// Every difference is a change. Rules say which are harmless, and one that no rule knows is breaking.
package compare

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/cel"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Files reads both sides at once, and compares them.
func Files(before, after []string) (Report, error) {
	apis, err := parallel.Map([][]string{before, after}, func(paths []string) (*api.API, error) { return api.Read(paths...) })
	if err != nil {
		return nil, err
	}
	return APIs(apis[0], apis[1])
}

// The limits on a comparison. Kubernetes' whole API needs under a hundredth of each.
const (
	maxReportSize = 64 << 20
	maxWork       = 50_000_000
)

type comparer struct {
	walker
	prover cel.Prover
	found  []found
	// gains holds the answers of gained.
	gains map[[2]*api.Schema][]string
	// size is the report's length in bytes so far, and work the weight of the schemas that were compared.
	size, work int
}

// found is a change whose level isn't known yet.
type found struct {
	*Change
	verdict
	// of is the pair that the change is in, and field the schema that leads from there to it, if any.
	of    *pair
	field *api.Schema
}

// APIs compares two APIs.
func APIs(before, after *api.API) (Report, error) {
	c := &comparer{walker: newWalker(before, after), gains: map[[2]*api.Schema][]string{}}
	types := newTypeMatcher(c, before, after)
	c.crds(types.matchCRDs())
	types.compare()
	c.documents(before.Documents, after.Documents)
	c.fragments(before.Fragments, after.Fragments)
	for _, file := range after.Unread {
		c.add(visitTo(Place{Kind: file}, inRequest), always(Look), "file", nil, nil, "a $ref names this file, which wasn't compared; give the folder that has both")
	}
	c.walk()
	types.finish()
	if c.isPastLimit() {
		return nil, errors.New("the two sides differ in too many ways to list: the limits are 64 MiB of report, and 50 million values compared\n  check that they are two versions of one API, or compare a part at a time")
	}
	c.checkShortcuts()
	c.spreadUses()
	var changes []*Change
	for _, f := range c.found {
		f.Level, changes = f.of.uses.through(f.field).level(f.verdict), append(changes, f.Change)
	}
	return Join(changes), nil
}

func (c *comparer) isPastLimit() bool { return c.size > maxReportSize || c.work > maxWork }

func raw(value any) json.RawMessage {
	if value == nil {
		return nil
	}
	return json.RawMessage(api.JSON(value))
}

func (c *comparer) add(v visit, judged verdict, what string, before, after any, format string, args ...any) *Change {
	if c.isPastLimit() {
		return &Change{}
	}
	change := &Change{Place: v.at.place(), What: what, Old: raw(before), New: raw(after), Message: fmt.Sprintf(format, args...), Shared: v.shared, marks: v.marks()}
	change.entries = []entry{{line: line(change.Place, what, change.Old, change.New)}}
	if v.unfolded != nil && v.field == nil {
		change.entries[0].asWritten = line(change.Place, what, raw(valueOf(v.unfolded[0], what)), raw(valueOf(v.unfolded[1], what)))
	}
	c.size += len(change.entries[0].line) + len(change.Message) + len(change.Shared)
	c.found = append(c.found, found{change, judged, v.pair, v.field})
	return change
}

func isSame(before, after any) bool {
	return reflect.DeepEqual(before, after) || api.JSON(before) == api.JSON(after)
}

// changed adds a change if two values differ.
func (c *comparer) changed(v visit, judged verdict, what string, before, after any, note ...string) {
	if c.isPastLimit() || isSame(before, after) {
		return
	}
	message := fmt.Sprintf("%s changed from %s to %s", what, api.JSON(before), api.JSON(after))
	if before == nil {
		message = fmt.Sprintf("%s %s is new", what, api.JSON(after))
	} else if after == nil {
		message = fmt.Sprintf("%s %s was removed", what, api.JSON(before))
	}
	c.add(v, judged, what, before, after, "%s", strings.Join(append([]string{message}, note...), "; "))
}
