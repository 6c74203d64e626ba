package kube

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

type object = document.Object

func decoded(t *testing.T, text string) object {
	t.Helper()
	o, err := document.Decode([]byte(text))
	h.Check(t, err)
	return o
}

// upgradeRules are about the fields that an oven's spec has or gains. Some hold of all old objects, and some don't.
var upgradeRules = []string{
	"!has(self.added) || has(self.size)", "has(self.added)", "!has(self.added)", "self.fuel != 'aaaa'", "self.fuel != 'bb'", "!has(self.mode) || self.mode != 'aaaa'", "self.mode != 'aaaa'",
	"has(self.added) == (self.fuel == 'aaaa')", "(has(self.size) ? 1 : 0) + (has(self.added) ? 1 : 0) <= 1", "[has(self.size), has(self.added)].exists_one(x, x)",
	"!has(self.trays) || self.trays.all(t, !has(t.added))", "!has(self.trays) || self.trays.filter(t, t.id == 'aaaa').size() <= 1", "self.?added.orValue(2) == 2", "has(self.size) || has(self.added)",
}

// vary makes one change to a schema, here or further down. Most are of the sort that may be compatible.
func (c chooser) vary(s object) {
	properties := document.Get[object](s, "properties")
	if below := document.Get[object](s, "items"); below != nil && c.IntN(2) == 0 {
		c.vary(below)
		return
	} else if len(properties) > 0 && c.IntN(2) == 0 {
		c.vary(properties[pick(c, slices.Sorted(maps.Keys(properties))...)].(object))
		return
	}
	choices := map[any]object{
		"integer": {"minimum": c.IntN(3), "maximum": 2 + c.IntN(5), "multipleOf": 1 + c.IntN(2), "default": 2},
		"string":  {"minLength": c.IntN(3), "maxLength": 2 + c.IntN(3), "pattern": pick(c, "^[ab]", "a"), "enum": pick(c, []any{"a", "bb"}, []any{"a", "bb", "aaaa"}), "default": "a"},
		"array":   {"minItems": c.IntN(2), "maxItems": 2 + c.IntN(3), api.ListType: "atomic"},
		"object":  {"maxProperties": 2 + c.IntN(3), api.KeepsUnknown: true, "required": []any{pick(c, "added", "size", "id")}},
	}[s["type"]]
	choices["nullable"] = true
	keyword := pick(c, slices.Sorted(maps.Keys(choices))...)
	switch {
	case properties != nil && c.IntN(2) == 0:
		properties["added"] = pick(c, object{"type": "integer"}, object{"type": "integer"}, object{"type": "integer", "default": 2})
		if properties["fuel"] != nil {
			s[api.Rules] = append(document.Get[[]any](s, api.Rules), object{"rule": pick(c, upgradeRules...)})
		} else if c.IntN(2) == 0 {
			s["required"] = append(document.Get[[]any](s, "required"), "added")
		}
	case s[keyword] != nil && c.IntN(2) == 0:
		delete(s, keyword)
	default:
		s[keyword] = choices[keyword]
	}
}

const ovenSpec = `{"type": "object", "required": ["fuel"], "properties": {
	"fuel": {"type": "string", "enum": ["a", "bb"]}, "mode": {"type": "string", "enum": ["a", "bb"]}, "size": {"type": "integer"},
	"trays": {"type": "array", "maxItems": 3, "items": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string", "maxLength": 4}}}}}}`

// An upgrade is a CRD before and after, with the objects that the server stored before.
type upgrade struct {
	plural string
	crds   [2]object
	stored []object
}

func (u *upgrade) path(version string) string {
	return "/apis/up.example.com/" + version + "/" + u.plural
}

func ovenVersion(name string, isStored bool, spec object) object {
	return object{"name": name, "served": true, "storage": isStored, "schema": object{"openAPIV3Schema": object{"type": "object", "properties": object{"spec": spec}}}}
}

func specOf(version any) object {
	return document.Get[object](version, "schema", "openAPIV3Schema", "properties", "spec")
}

func versionsOf(crd object) []any { return document.Get[[]any](crd, "spec", "versions") }

func randomUpgrade(t *testing.T, seed int) *upgrade {
	c, u, spec := chooser{rand.New(rand.NewPCG(uint64(seed), 2))}, &upgrade{plural: fmt.Sprint("ovens", seed)}, decoded(t, ovenSpec)
	for range c.IntN(3) {
		c.vary(spec["properties"].(object)[pick(c, "size", "trays", "mode")].(object))
	}
	name := pick(c, "v1", "v1alpha1")
	u.crds[0] = object{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": u.plural + ".up.example.com"},
		"spec": object{"group": "up.example.com", "scope": "Cluster", "names": object{"kind": fmt.Sprint("Oven", seed), "plural": u.plural}, "versions": []any{ovenVersion(name, true, spec)}}}
	u.crds[1] = decoded(t, api.JSON(u.crds[0]))
	versions := versionsOf(u.crds[1])
	if c.IntN(4) == 0 {
		next := decoded(t, api.JSON(spec))
		if c.vary(next); c.IntN(2) == 0 {
			delete(next["properties"].(object), "trays")
		}
		versions[0].(object)["storage"] = false
		u.crds[1]["spec"].(object)["versions"] = append(versions[c.IntN(4)/3:], ovenVersion("v2", true, next))
		return u
	}
	for range 1 + c.IntN(2) {
		c.vary(specOf(versions[0]))
	}
	return u
}

// holds reports whether a value has all that another has. Defaults may have added to it.
func holds(value, all any) bool {
	switch all := all.(type) {
	case object:
		for key := range all {
			if inner, found := document.Get[object](value)[key]; !found || !holds(inner, all[key]) {
				return false
			}
		}
		return true
	case []any:
		return slices.EqualFunc(document.Get[[]any](value), all, holds)
	}
	return value == all
}

// testUpgrades checks each random upgrade that the diff calls compatible.
func testUpgrades(t *testing.T, cluster *h.Cluster) {
	var upgrades []*upgrade
	dir, seeds := t.TempDir(), h.Seeds(70, 400)
	for seed := range seeds {
		u := randomUpgrade(t, seed)
		h.Write(t, dir+"/old.json", api.JSON(u.crds[0]))
		h.Write(t, dir+"/new.json", api.JSON(u.crds[1]))
		report, err := compare.Files([]string{dir + "/old.json"}, []string{dir + "/new.json"})
		h.Check(t, err)
		// Whether the server takes each CRD as a new one is for the build to say.
		if report.ExitCode() == 0 && cluster.Create(t, h.CRDs, api.JSON(u.crds[1]), true) == "" && cluster.Create(t, h.CRDs, api.JSON(u.crds[0]), false) == "" {
			upgrades = append(upgrades, u)
		}
	}
	t.Run("before", func(t *testing.T) { eachAtOnce(t, upgrades, func(t *testing.T, u *upgrade) { u.fill(t, cluster) }) })
	t.Run("after", func(t *testing.T) { eachAtOnce(t, upgrades, func(t *testing.T, u *upgrade) { u.check(t, cluster) }) })
	objects := 0
	for _, u := range upgrades {
		objects += len(u.stored)
	}
	if t.Logf("of %d upgrades, %d are compatible, with %d objects", seeds, len(upgrades), objects); len(upgrades) < seeds/4 || objects < seeds {
		t.Error("that is too few")
	}
}

// eachAtOnce overlaps the two seconds for which the server holds up requests for a new CRD.
func eachAtOnce(t *testing.T, upgrades []*upgrade, run func(*testing.T, *upgrade)) {
	for batch := range slices.Chunk(upgrades, 50) {
		var all sync.WaitGroup
		for _, u := range batch {
			all.Go(func() { t.Run(u.plural, func(t *testing.T) { run(t, u) }) })
		}
		all.Wait()
	}
}

func (u *upgrade) version() string { return document.Get[string](versionsOf(u.crds[0])[0], "name") }

func (u *upgrade) manifest(name string, spec any) string {
	return api.JSON(object{"apiVersion": "up.example.com/" + u.version(), "kind": document.Get[string](u.crds[0], "spec", "names", "kind"), "metadata": object{"name": name}, "spec": spec})
}

func (u *upgrade) fill(t *testing.T, cluster *h.Cluster) {
	c := chooser{rand.New(rand.NewPCG(uint64(len(api.JSON(u.crds[1]))), 3))}
	cluster.Create(t, u.path(u.version()), u.manifest("first", nil), true)
	for i := range 16 {
		spec := c.value(specOf(versionsOf(u.crds[0])[0]))
		if fields, ok := spec.(object); ok && c.IntN(2) == 0 {
			fields["fuel"], fields["added"] = pick(c, "a", "bb"), "pruned, unless the old schema keeps it"
		}
		if status, body := cluster.Request(t, http.MethodPost, u.path(u.version()), u.manifest(fmt.Sprint("o", i), spec)); status == http.StatusCreated {
			u.stored = append(u.stored, decoded(t, body))
		}
	}
}

func (u *upgrade) check(t *testing.T, cluster *h.Cluster) {
	path, both := h.CRDs+"/"+u.plural+".up.example.com", fmt.Sprintf("\n%s\n%s", api.JSON(u.crds[0]), api.JSON(u.crds[1]))
	// A field of the new schemas tells when the server has started to use them.
	for _, version := range versionsOf(u.crds[1]) {
		document.Get[object](version, "schema", "openAPIV3Schema", "properties")["isNew"] = object{"type": "boolean"}
	}
	_, current := cluster.Request(t, http.MethodGet, path, "")
	u.crds[1]["metadata"] = decoded(t, current)["metadata"]
	if status, body := cluster.Request(t, http.MethodPut, path, api.JSON(u.crds[1])); status != http.StatusOK {
		t.Fatalf("the upgrade is refused: %s%s", body, both)
	}
	probe := decoded(t, u.manifest("probe", nil))
	probe["isNew"] = true
	for tries := 0; cluster.Create(t, u.path(u.version()), api.JSON(probe), true) != ""; tries++ {
		if time.Sleep(50 * time.Millisecond); tries == 200 {
			t.Fatalf("the new schema isn't in use%s", both)
		}
	}
	for _, old := range u.stored {
		// A new object gets no leniency for what is unchanged, and it is stored in the new version.
		name := document.Get[string](old, "metadata", "name")
		if status, body := cluster.Request(t, http.MethodPost, u.path(u.version()), u.manifest(name+"-again", old["spec"])); status != http.StatusCreated {
			t.Fatalf("%s is no longer valid: %s%s", api.JSON(old["spec"]), body, both)
		}
		for _, name := range []string{name, name + "-again"} {
			if _, body := cluster.Request(t, http.MethodGet, u.path(u.version())+"/"+name, ""); !holds(decoded(t, body)["spec"], old["spec"]) {
				t.Fatalf("%s became %s%s", api.JSON(old["spec"]), body, both)
			}
		}
	}
}
