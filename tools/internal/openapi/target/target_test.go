package target

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
)

var sources = map[string]string{
	"a": `package a

import "ext"

// +k8s:openapi-gen=true
type Order struct {
	Meta ` + "`json:\",inline\"`" + `
	To ext.Address
	Hidden ext.Spare ` + "`json:\"-\"`" + `
}

type Meta struct{ Name string }
`,
	"ext": `package ext

type Address struct {
	Since Time
	Zone  Zone
}

type Time struct{ Wall Spare }

func (Time) MarshalText() ([]byte, error) { return nil, nil }

type Zone int

func (Zone) MarshalJSON() ([]byte, error) { return nil, nil }

type Spare struct{}
`,
}

// load has package a for its input. Only that is first-party.
func load(t *testing.T, config Config, old, replacement string) (*Target, error) {
	t.Helper()
	dir := t.TempDir()
	config.Path, config.Inputs = "a", []string{"a"}
	config.Source = func(importPath string) (*summary.Package, error) {
		path := filepath.Join(dir, importPath+".go")
		if err := os.WriteFile(path, []byte(strings.Replace(sources[importPath], old, replacement, 1)), 0o644); err != nil || sources[importPath] == "" {
			return nil, err
		}
		return summary.Summarize([]string{path}, source.Options{FirstParty: importPath == "a"})
	}
	target, err := Load(config)
	if err == nil {
		err = target.Errors.Err()
	}
	return target, err
}

func TestWhichStructs(t *testing.T) {
	for want, config := range map[string]Config{
		"":                 {NamesOnly: true},
		"a.Order;":         {References: Allow},
		"a.Meta; a.Order;": {Markers: map[string][]string{"a.Meta": {"+k8s:openapi-gen=true"}}},
		"a.Order; ext.Address via line 8; ext.Time via line 8 encodes itself; ext.Zone via line 8 encodes itself;": {References: Include},
	} {
		target, err := load(t, config, "", "")
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, s := range target.Structs {
			fmt.Fprint(&got, " ", s.Name)
			if s.Via != nil {
				fmt.Fprint(&got, " via line ", s.Via.Line)
			}
			if s.Encoding != nil {
				got.WriteString(" encodes itself")
			}
			if got.WriteString(";"); s.Code == nil {
				t.Errorf("%s has no code: %v", s.Name, s.Err)
			}
		}
		if strings.TrimSpace(got.String()) != want {
			t.Errorf("%+v gave\n%s, and not\n %s", config, &got, want)
		}
	}
}

func TestWhatUpstreamCannotRunOn(t *testing.T) {
	if _, err := load(t, Config{}, "ext.Address", "ext.Gone"); err == nil || !strings.Contains(err.Error(), "a.go:8: the type of Order.To doesn't resolve") {
		t.Errorf("a missing type gave %v", err)
	}
	if _, err := load(t, Config{Markers: map[string][]string{"a.Order.From": {"+optional"}}}, "", ""); err == nil || !strings.Contains(err.Error(), "a.Order.From") {
		t.Errorf("a marker for no field gave %v", err)
	}
}
