package writeback

import (
	"fmt"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

// maxDiffLines keeps a failure readable, and its diff quick, when a huge file has changed throughout.
const maxDiffLines = 200

// diff shows the first differences. difflib is quadratic, so it gets a window that starts near them.
func (c version) diff() string {
	have, want := difflib.SplitLines(string(c.have)), difflib.SplitLines(string(c.want))
	same := 0
	for same < min(len(have), len(want)) && have[same] == want[same] {
		same++
	}
	start := max(0, same-3)
	end := 0
	for end < min(len(have), len(want))-same-3 && have[len(have)-1-end] == want[len(want)-1-end] {
		end++
	}
	end = max(0, end-3)
	window := func(lines []string) []string { return lines[start:min(len(lines)-end, start+maxDiffLines)] }
	a, b := window(have), window(want)

	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s (generated)\n", c.Name, c.Name)
	for _, hunk := range difflib.NewMatcher(a, b).GetGroupedOpCodes(3) {
		first, last := hunk[0], hunk[len(hunk)-1]
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n", start+first.I1+1, last.I2-first.I1, start+first.J1+1, last.J2-first.J1)
		mark := func(sign string, lines []string) {
			for _, line := range lines {
				out.WriteString(sign + line)
			}
		}
		for _, op := range hunk {
			if op.Tag == 'e' {
				mark(" ", a[op.I1:op.I2])
			} else {
				mark("-", a[op.I1:op.I2])
				mark("+", b[op.J1:op.J2])
			}
		}
	}
	if max(len(a), len(b)) == maxDiffLines {
		out.WriteString("(further differences are not shown)\n")
	}
	return out.String()
}
