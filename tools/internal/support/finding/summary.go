package finding

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// shownPlaces is how many places of one cause a summary spells out.
const shownPlaces = 3

// Summary prints findings that share a code and a remedy as one, with the first places and a count.
// A finding whose code passes whole is printed by itself.
func (l List) Summary(whole func(code string) bool) string {
	var groups []List
	index := map[[2]string]int{}
	for _, f := range l.sorted() {
		cause := [2]string{f.Code, f.Remedy}
		if i, known := index[cause]; known && !whole(f.Code) {
			groups[i] = append(groups[i], f)
		} else {
			index[cause], groups = len(groups), append(groups, List{f})
		}
	}
	texts := make([]string, len(groups))
	for i, group := range groups {
		texts[i] = group.asOne()
	}
	return strings.Join(texts, "\n")
}

func (l List) asOne() string {
	// Each package's first place goes before any package's second.
	var firsts, others List
	packages := map[string]bool{}
	for _, f := range l {
		if dir := path.Dir(f.At.File); packages[dir] {
			others = append(others, f)
		} else {
			packages[dir], firsts = true, append(firsts, f)
		}
	}
	shown := slices.Concat(firsts, others)[:min(len(l), shownPlaces)].sorted()
	var lines []string
	for _, f := range shown[1:] {
		lines = append(lines, f.At.String()+": "+f.Message)
	}
	if more := len(l) - len(shown); more > 0 {
		where := "this package"
		if len(packages) > 1 {
			where = fmt.Sprint(len(packages), " packages")
		}
		lines = append(lines, fmt.Sprintf("and %d more: %d in %s", more, len(l), where))
	}
	first := shown[0]
	first.Remedy = strings.Join(append(lines, first.Remedy), "\n  ")
	return first.Error()
}
