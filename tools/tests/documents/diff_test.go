package documents

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestTwoReleasesOfClusterAPI(t *testing.T) {
	program := h.V37.Build(t, h.Module+"/tools/api-diff")
	out, _, err := h.Try(".", nil, program, clusterAPI(t, "v1.7.1"), clusterAPI(t, "v1.8.0"))
	h.Contains(t, fmt.Sprint(err), "exit status 1")
	h.Contains(t, out,
		`  cluster.x-k8s.io/v1beta1 Cluster .spec.topology.variables: x-kubernetes-list-type changed from "atomic" to "map"`,
		"MachineHealthCheck .spec.unhealthyConditions: the field is now optional", "13 breaking, 1 in alpha versions, 9 compatible, 12 in descriptions.")
	h.Same(t, "one release", h.Run(t, ".", program, clusterAPI(t, "v1.8.0"), clusterAPI(t, "v1.8.0")), "No changes.\n")
	_, _, err = h.Try(".", nil, program, "missing.json", "missing.json")
	h.Contains(t, fmt.Sprint(err), "exit status 2", "missing.json")
}

func gatewayAPI(t *testing.T, version string) string {
	return h.ModuleDir(t, "sigs.k8s.io/gateway-api@"+version) + "/config/crd"
}

func TestTwoReleasesOfGatewayAPI(t *testing.T) {
	report, err := compare.Files([]string{gatewayAPI(t, "v1.4.1") + "/standard"}, []string{gatewayAPI(t, "v1.6.3") + "/standard"})
	h.Check(t, err)
	var breaks []string
	for _, c := range report.At(compare.Breaking) {
		breaks = append(breaks, c.Kind+c.Path+" "+c.What)
	}
	h.Same(t, "the breaks", strings.Join(breaks, ", "), "Gateway.spec.listeners CEL rule, HTTPRoute.spec.rules minItems, ReferenceGrant.spec required")
	h.Contains(t, report.At(compare.Compatible).Render(compare.Options{}), `"self.filter(f, f.type == 'CORS').size() <= 1" is new`)
}

type dice struct{ *rand.Rand }

func roll(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 0))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// alter changes, removes or adds one value, at a random depth. It returns the result and the way there.
func (d dice) alter(value any) (any, string) {
	switch v := value.(type) {
	case document.Object:
		if v = maps.Clone(v); len(v) == 0 || d.IntN(25) == 0 {
			v["x-added"] = document.Object{"description": "new"}
			return v, "/x-added"
		}
		key, way := pick(d, slices.Sorted(maps.Keys(v))...), " removed"
		// Most of a file is below a few keys.
		for range 2 {
			if other := pick(d, slices.Sorted(maps.Keys(v))...); document.Get[document.Object](v[other]) != nil || document.Get[[]any](v[other]) != nil {
				key = other
			}
		}
		if d.IntN(12) == 0 {
			delete(v, key)
		} else {
			v[key], way = d.alter(v[key])
		}
		return v, document.Pointer("", key) + way
	case []any:
		if v = slices.Clone(v); len(v) == 0 {
			return append(v, "new"), "/0 added"
		}
		i, way := d.IntN(len(v)), " removed"
		if d.IntN(6) == 0 {
			v = slices.Delete(v, i, i+1)
		} else {
			v[i], way = d.alter(v[i])
		}
		return v, fmt.Sprint("/", i, way)
	case string:
		return v + "x", ""
	case bool:
		return !v, ""
	}
	return 7777, ""
}

// implied holds, by key, the value that says what its absence says too.
var implied = map[string]string{
	"apiVersion": `"apiextensions.k8s.io/v1"`, "creationTimestamp": "null", "storage": "false", "x-kubernetes-list-type": `"atomic"`, "subresources": "{}", "minItems": "0",
}

// isImplied reports whether a change removed such a value, or a name that the server works out from the kind.
func isImplied(root document.Object, way string) bool {
	pointer, isRemoved := strings.CutSuffix(way, " removed")
	value, _ := document.Lookup(root, pointer)
	return isRemoved && (implied[filepath.Base(pointer)] == api.JSON(value) || pointer == "/spec/names/singular" || pointer == "/spec/names/listKind")
}

func TestAnyChangeIsReported(t *testing.T) {
	converted := filepath.Dir(kubernetes(t)) + "/../../openapiconv/testdata_generated_from_k8s/"
	for _, file := range []string{
		clusterAPI(t, "v1.8.0") + "/cluster.x-k8s.io_machinehealthchecks.yaml", gatewayAPI(t, "v1.6.3") + "/standard/gateway.networking.k8s.io_gatewayclasses.yaml",
		converted + "v2_apiextensions.k8s.io.v1.json", converted + "v3_apiextensions.k8s.io.v1.json",
	} {
		base, err := document.ReadBase(file)
		h.Check(t, err)
		before, err := api.Read(file)
		h.Check(t, err)
		changed, refused, seeds := t.TempDir()+"/changed.json", 0, h.Seeds(80, 1000)
		for seed := range seeds {
			root, way := roll(seed).alter(base.Root)
			h.Write(t, changed, api.JSON(root))
			after, err := api.Read(changed)
			if err != nil {
				refused++
				continue
			}
			report, err := compare.APIs(before, after)
			h.Check(t, err)
			if report.Render(compare.Options{}) == "No changes.\n" && !isImplied(base.Root, way) {
				t.Errorf("%s, seed %d: %s is no change", filepath.Base(file), seed, way)
			}
		}
		if refused > seeds/2 {
			t.Errorf("%s: %d of %d can't be read", file, refused, seeds)
		}
	}
}
