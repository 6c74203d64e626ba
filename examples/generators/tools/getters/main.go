// Command getters gives each struct that is marked +getters a method per field, which also works on a nil pointer.
package main

import (
	"flag"
	"io"
	"log"
	"slices"

	"k8s.io/gengo/v2"
	"k8s.io/gengo/v2/generator"
	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"
)

func main() {
	headerFile, output := flag.String("header", "", "a file of comments"), flag.String("output", "getters.go", "the name of each package's file")
	flag.Parse()
	header, err := gengo.GoBoilerplate(*headerFile, "", gengo.StdGeneratedBy)
	if err != nil {
		log.Fatal(err)
	}
	targets := func(c *generator.Context) (all []generator.Target) {
		for _, input := range c.Inputs {
			p := c.Universe[input]
			g := &getters{generator.GoGenerator{OutputFilename: *output}, p.Path, generator.NewImportTrackerForPackage(p.Path)}
			all = append(all, generator.SimpleTarget{
				PkgName: p.Name, PkgPath: p.Path, PkgDir: p.Dir, HeaderComment: header,
				GeneratorsFunc: func(*generator.Context) []generator.Generator { return []generator.Generator{g} },
			})
		}
		return all
	}
	if err := gengo.Execute(namer.NameSystems{"public": namer.NewPublicNamer(0)}, "public", targets, "", flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// getters writes one package's file.
type getters struct {
	generator.GoGenerator
	importPath string
	imports    namer.ImportTracker
}

func (g *getters) Filter(_ *generator.Context, t *types.Type) bool {
	return t.Name.Package == g.importPath && slices.Contains(t.CommentLines, "+getters")
}

func (g *getters) Namers(*generator.Context) namer.NameSystems {
	return namer.NameSystems{"raw": namer.NewRawNamer(g.importPath, g.imports)}
}

func (g *getters) Imports(*generator.Context) []string { return g.imports.ImportLines() }

const getter = `
// Get$.name$ returns the zero value if x is nil.
func (x *$.owner|raw$) Get$.name$() (value $.type|raw$) {
	if x != nil {
		value = x.$.name$
	}
	return value
}
`

func (g *getters) GenerateType(c *generator.Context, t *types.Type, out io.Writer) error {
	w := generator.NewSnippetWriter(out, c, "$", "$")
	for _, m := range t.Members {
		w.Do(getter, generator.Args{"owner": t, "name": m.Name, "type": m.Type})
	}
	return w.Error()
}
