package universe

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
)

// load reads package a among packages of one file each, and also returns those that were asked for.
func load(t *testing.T, sources map[string]string) (u *Universe, asked []string, err error) {
	t.Helper()
	dir := t.TempDir()
	var lock sync.Mutex
	u, err = Load(Config{Inputs: []string{"a"}, Source: func(path string) (*summary.Package, error) {
		lock.Lock()
		defer lock.Unlock()
		asked = append(asked, path)
		file := filepath.Join(dir, path+".go")
		if err := os.WriteFile(file, []byte("package "+path+"\n"+sources[path]), 0o644); err != nil {
			return nil, err
		}
		return summary.Summarize([]string{file}, source.Options{FirstParty: true})
	}})
	slices.Sort(asked)
	return u, asked, err
}

func TestSignaturesAreTrueAndLoadLittle(t *testing.T) {
	u, asked, err := load(t, map[string]string{
		"a":     `import ("param"; "body"); type A struct{}; func (*A) Any(p param.P, rest ...int) ([]byte, error) { return body.F() }`,
		"param": `import "deep"; type P struct{ D deep.D }`,
	})
	if err != nil {
		t.Fatal(err)
	}
	s := u.Inputs[0].Types[0].Methods["Any"].Signature
	if s.Receiver.Kind != types.Pointer || s.Parameters[0].Type.Name.String() != "param.P" || !s.Variadic || s.Results[0].Type.Name.Name != "[]byte" {
		t.Errorf("got %+v", s)
	}
	if !slices.Equal(asked, []string{"a", "param"}) {
		t.Errorf("loaded %v", asked)
	}
}

func TestLimitsSpanPackages(t *testing.T) {
	sources := map[string]string{"a": `import p "p"; const C = p.C + p.C`}
	for name := "p"; len(name) < 60; name += "p" {
		sources[name] = `import next "` + name + `p"; const C = next.C + next.C`
	}
	sources[strings.Repeat("p", 60)] = `const C = "x"`
	if _, _, err := load(t, sources); err == nil || !strings.Contains(err.Error(), "a.go:2: the constant C is over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestImportCycle(t *testing.T) {
	if _, _, err := load(t, map[string]string{"a": `import "b"; type A struct{ B *b.B }`, "b": `import "a"; type B struct{ A *a.A }`}); err == nil || !strings.Contains(err.Error(), "import cycle") {
		t.Errorf("got %v", err)
	}
}
