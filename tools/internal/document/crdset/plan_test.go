package crdset

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestGlobs(t *testing.T) {
	crds, _, err := read(t, files{"all.yaml": orders + "---\n" + carts, "own.yaml": text("bins", "stock.io"), "repeat.yaml": orders})
	if err != nil {
		t.Fatal(err)
	}
	for glob, want := range map[string]string{
		"*":           "shop.io_carts.yaml shop.io_orders.yaml own.yaml",
		"*_[c-d]*":    "shop.io_carts.yaml",
		"all.yaml":    "shop.io_carts.yaml shop.io_orders.yaml",
		"repeat.yaml": "shop.io_orders.yaml",
		"stock.io_*":  "own.yaml",
		"[a":          `edits: "[a" is no glob`,
		"crds/*.yaml": "matches no file\n  write a file's name, without a folder; the set has own.yaml, shop.io_carts.yaml, shop.io_orders.yaml",
	} {
		_, jobs, err := Share(crds, []Edit{{glob, "."}}, 1)
		var names []string
		for _, job := range jobs {
			for _, task := range job.Tasks {
				names = append(names, task.CRD.File)
			}
		}
		if strings.Join(names, " ") != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, %v", glob, names, err)
		}
	}
}

// A change to one CRD changes one job, which has only CRDs of its group.
func TestAnEditRerunsOneGroup(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		groups := 1 + random.IntN(5)
		crds := make([]CRD, 1+random.IntN(20))
		for i := range crds {
			crds[i] = CRD{File: fmt.Sprint(i, ".yaml"), Aliases: []string{fmt.Sprint(i, ".yaml")}, Group: fmt.Sprint(random.IntN(groups)), Text: "old"}
		}
		edits, count := []Edit{{"*", "a"}, {"0.yaml", "b"}}, groups+random.IntN(10)
		_, before, _ := Share(crds, edits, count)
		changed := random.IntN(len(crds))
		for i := range crds {
			crds[i].From.Line += i // as in a bundle
		}
		crds[changed].Text = "new"
		_, after, err := Share(crds, edits, count)
		tasks, rerun := 0, 0
		for i, job := range after {
			if tasks += len(job.Tasks); !reflect.DeepEqual(job, before[i]) {
				if rerun++; slices.ContainsFunc(job.Tasks, func(task Task) bool { return task.CRD.Group != crds[changed].Group }) || count >= len(crds) && len(job.Tasks) > 1 {
					t.Errorf("seed %d: this reruns: %v", seed, job)
				}
			}
		}
		if err != nil || tasks != len(crds) || rerun != 1 {
			t.Errorf("seed %d: %d of %d CRDs are in a job, and %d jobs rerun: %v", seed, tasks, len(crds), rerun, err)
		}
	}
}
