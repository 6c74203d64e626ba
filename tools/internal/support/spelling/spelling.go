// Package spelling finds the name that a user probably meant.
package spelling

import "strings"

// Nearest returns the name that the fewest edits make of a word, or "" if that takes more than a third of it. Case costs nothing.
func Nearest(word string, names []string) (nearest string) {
	fewest := max(1, len(word)/3) + 1
	for _, name := range names {
		if edits := distance(strings.ToLower(word), strings.ToLower(name)); edits < fewest {
			nearest, fewest = name, edits
		}
	}
	return nearest
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	var older, old []int
	for i := 0; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = old[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(older[j-2], old[j], row[j-1])
			default:
				row[j] = 1 + min(old[j-1], old[j], row[j-1])
			}
		}
		older, old = old, row
	}
	return old[len(b)]
}
