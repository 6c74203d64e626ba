package compare

import (
	"cmp"
	"path"
)

// copies holds what several files define under one name, as a project's standard and experimental CRDs do.
type copies[T comparable] struct {
	all              []T
	files            []string
	byFile, byFolder map[string]T
}

func group[T comparable](items []T, name, file func(T) string) map[string]*copies[T] {
	groups := map[string]*copies[T]{}
	for _, item := range items {
		key := name(item)
		if groups[key] == nil {
			groups[key] = &copies[T]{}
		}
		groups[key].all, groups[key].files = append(groups[key].all, item), append(groups[key].files, file(item))
	}
	return groups
}

// nearest returns the copy in a file, or else one in its folder, or else the first. Without copies, it returns zero.
func (c *copies[T]) nearest(file string) (found T) {
	if c == nil {
		return found
	} else if len(c.all) > 1 && c.byFile == nil {
		c.byFile, c.byFolder = map[string]T{}, map[string]T{}
		for i, item := range c.all {
			own, folder := c.files[i], path.Dir(c.files[i])
			c.byFile[own], c.byFolder[folder] = cmp.Or(c.byFile[own], item), cmp.Or(c.byFolder[folder], item)
		}
	}
	return cmp.Or(c.byFile[file], c.byFolder[path.Dir(file)], c.all[0])
}

// pairCopies pairs old and new copies: by file, then by folder, and then the rest in order. An old copy that is left over
// is paired with the nearest. So is a new one if isEachNew is true.
func pairCopies[T comparable](before, after *copies[T], isEachNew bool) (pairs [][2]T) {
	taken := map[T]bool{}
	for _, key := range []func(string) string{path.Clean, path.Dir, func(string) string { return "" }} {
		free := map[string][]T{}
		for i, item := range after.all {
			if k := key(after.files[i]); !taken[item] {
				free[k] = append(free[k], item)
			}
		}
		for i, item := range before.all {
			if k := key(before.files[i]); !taken[item] && len(free[k]) > 0 {
				taken[item], taken[free[k][0]] = true, true
				pairs, free[k] = append(pairs, [2]T{item, free[k][0]}), free[k][1:]
			}
		}
	}
	for i, item := range before.all {
		if !taken[item] {
			pairs = append(pairs, [2]T{item, after.nearest(before.files[i])})
		}
	}
	for i, item := range after.all {
		if !taken[item] && isEachNew {
			pairs = append(pairs, [2]T{before.nearest(after.files[i]), item})
		}
	}
	return pairs
}
