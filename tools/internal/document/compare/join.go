package compare

import (
	"cmp"
	"slices"
)

// Join returns one report of several, worst first. A change that stands in several places is one, with its other places.
func Join(reports ...Report) Report {
	type placed struct {
		*Change
		place string
	}
	var all []placed
	for _, change := range slices.Concat(reports...) {
		own := *change
		all = append(all, placed{&own, own.String()})
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(slices.Index(levels, a.Level)-slices.Index(levels, b.Level), cmp.Compare(a.place, b.place), cmp.Compare(a.Message, b.Message))
	})
	// first is a union-find, in which each change leads to an earlier one that is the same.
	first, marked := make([]int, len(all)), map[[6]string]int{}
	find := func(i int) int {
		for ; first[i] != i; i = first[i] {
			first[i] = first[first[i]]
		}
		return i
	}
	for i, c := range all {
		first[i] = i
		for _, mark := range c.marks {
			key := [6]string{string(c.Level), c.What, string(c.Old), string(c.New), c.Message, mark}
			if other, ok := marked[key]; ok {
				x, y := find(i), find(other)
				first[max(x, y)] = min(x, y)
			}
			marked[key] = i
		}
	}
	var joined Report
	for i, c := range all {
		if leader := all[find(i)].Change; leader == c.Change {
			c.Also, c.entries, c.marks, joined = slices.Clip(c.Also), slices.Clip(c.entries), slices.Clip(c.marks), append(joined, leader)
		} else {
			leader.Also, leader.entries, leader.marks = append(append(leader.Also, c.Place), c.Also...), append(leader.entries, c.entries...), append(leader.marks, c.marks...)
		}
	}
	for _, c := range joined {
		c.Also, c.entries, c.marks = distinct(append([]Place{c.Place}, c.Also...))[1:], distinct(c.entries), distinct(c.marks)
	}
	return joined
}

func distinct[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		isRepeated := seen[item]
		seen[item] = true
		return isRepeated
	})
}
