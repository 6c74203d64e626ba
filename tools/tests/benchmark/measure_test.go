// Package benchmark measures ours beside upstream, in turns, and prints the ratios.
// docs/performance.md has the command and the results.
package benchmark

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A cost is wall time, and peak memory if that was measured.
type cost struct{ seconds, mib float64 }

// measure runs a program under GNU time. A direct child would inherit this process's peak memory.
func measure(b *testing.B, dir string, command ...string) (c cost) {
	b.Helper()
	report := filepath.Join(b.TempDir(), "kib")
	c = timed(func() { h.Run(b, dir, "time", append([]string{"--format=%M", "--output=" + report}, command...)...) })
	_, err := fmt.Sscan(h.Read(b, report), &c.mib)
	h.Check(b, err)
	c.mib /= 1024
	return c
}

func timed(f func()) cost {
	start := time.Now()
	f()
	return cost{seconds: time.Since(start).Seconds()}
}

// inTurns runs each side once to warm the caches, then that many rounds, and returns the medians.
func inTurns(rounds int, sides ...func() cost) []cost {
	seconds, mib := make([][]float64, len(sides)), make([][]float64, len(sides))
	for round := -1; round < rounds; round++ {
		for i, side := range sides {
			if c := side(); round >= 0 {
				seconds[i], mib[i] = append(seconds[i], c.seconds), append(mib[i], c.mib)
			}
		}
	}
	var medians []cost
	for i := range sides {
		slices.Sort(seconds[i])
		slices.Sort(mib[i])
		medians = append(medians, cost{seconds[i][rounds/2], mib[i][rounds/2]})
	}
	return medians
}

// report prints two costs and their ratios, as a benchmark's result.
func report(b *testing.B, names string, costs []cost) {
	first, second, _ := strings.Cut(names, "/")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(costs[0].seconds, first+"-s")
	b.ReportMetric(costs[1].seconds, second+"-s")
	b.ReportMetric(costs[0].seconds/costs[1].seconds, "time-"+names)
	if costs[0].mib > 0 {
		b.ReportMetric(costs[0].mib, first+"-MiB")
		b.ReportMetric(costs[1].mib, second+"-MiB")
		b.ReportMetric(costs[0].mib/costs[1].mib, "memory-"+names)
	}
}

// writeAPI writes an API package with that many structs and an enum. It uses core/v1 and, if
// neighbour isn't empty, the package with that import path.
func writeAPI(b *testing.B, dir, neighbour string, structs int) {
	b.Helper()
	imports, field := "", ""
	if neighbour != "" {
		imports, field = fmt.Sprintf("\tother %q\n", neighbour), "\tOther *other.Type0 `json:\"other,omitempty\"`\n"
	}
	src := "package v1\n\nimport (\n" + imports + `	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Phase is a stage of life.
// +enum
type Phase string

const (
	// Young is the first stage.
	Young Phase = "Young"
	// Old is the last stage.
	Old Phase = "Old"
)
`
	for i := range structs {
		src += strings.ReplaceAll(fmt.Sprintf(`
// Type%d is a resource of typical size.
type Type%[1]d struct {
	metav1.TypeMeta   ~json:",inline"~
	metav1.ObjectMeta ~json:"metadata,omitempty"~

	// Phase is how far it has come.
	Phase Phase ~json:"phase"~
	// Replicas is how many there should be.
	// +default=1
	Replicas *int32 ~json:"replicas,omitempty"~
	// Env is passed to each of them.
	// +listType=atomic
	Env []corev1.EnvVar ~json:"env,omitempty"~
%s}
`, i, field), "~", "`")
	}
	h.Write(b, filepath.Join(dir, "types.go"), src)
	h.Write(b, filepath.Join(dir, "doc.go"), "// +k8s:openapi-gen=true\npackage v1\n")
}

// writeAPIs writes g0/v1 and so on below a folder. Each but the first of ten uses the one before it.
func writeAPIs(b *testing.B, root, importPath string, packages, structs int) {
	b.Helper()
	for i := range packages {
		neighbour := ""
		if i%10 > 0 {
			neighbour = fmt.Sprintf("%s/g%d/v1", importPath, i-1)
		}
		writeAPI(b, filepath.Join(root, fmt.Sprint("g", i), "v1"), neighbour, structs)
	}
}
