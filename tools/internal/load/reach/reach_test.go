package reach

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A fixture has one file per package. Each declaration is written as name:use,use, and one that starts with = is an alias.
type fixture map[string]struct {
	name    string
	imports []source.Import
	decls   string
}

type loader struct {
	fixture
	opened map[string]*Package
}

func (l loader) Name(importPath string) (string, bool) {
	p, found := l.fixture[importPath]
	return p.name, found
}

func (l loader) symbols(importPath string) (all []source.Symbols) {
	for _, text := range strings.Fields(l.fixture[importPath].decls) {
		name, uses, _ := strings.Cut(strings.TrimPrefix(text, "="), ":")
		s := source.Symbols{Names: []string{name}, Uses: strings.Split(uses, ",")}
		if text[0] == '=' {
			s.Joins = s.Uses
		}
		all = append(all, s)
	}
	return all
}

func (l loader) Open(importPath string) *Package {
	if l.opened[importPath] == nil {
		l.opened[importPath] = NewPackage(importPath, false, []Outline{{l.fixture[importPath].imports, l.symbols(importPath)}})
	}
	return l.opened[importPath]
}

func TestNamesAreFollowed(t *testing.T) {
	l := loader{fixture{
		"a":        {"a", []source.Import{{Path: "x/go-odd"}, {Name: ".", Path: "x/dot"}, {Path: "x/gone"}, {Path: "x/spare"}}, "Root:Own,odd.Thing,Far,gone.T =Near:Dotted Own:int =Alias:Own Lone:spare.S =Far:Near"},
		"x/go-odd": {"odd", nil, "Thing:int Other:int"},
		"x/dot":    {"dot", nil, "Dotted:int Own:int"},
		"x/spare":  {"spare", nil, "S:int"},
	}, map[string]*Package{}}
	g := New(l)
	g.Reach(All, l.Open("a").Lookup("Root")...)
	var reached, undeclared []string
	for round := g.Next(); round != nil; round = g.Next() {
		for _, d := range round {
			s := l.symbols(d.File.Package.Path)[d.Index]
			reached = append(reached, d.File.Package.Path+"."+s.Names[0])
			undeclared = append(undeclared, slices.DeleteFunc(s.Uses, func(use string) bool { return g.Use(d.File, use, All) })...)
		}
	}
	slices.Sort(reached)
	const want = "[a.Alias a.Far a.Near a.Own a.Root x/dot.Dotted x/go-odd.Thing] [gone.T] [{ x/gone}] 2 false"
	if f := l.Open("a").Files[0]; fmt.Sprint(reached, undeclared, f.Missing, len(f.Used), l.opened["x/spare"] != nil) != want {
		t.Errorf("got %v, without %v; the file has %+v", reached, undeclared, f)
	}
}
