package upstream

import (
	"bytes"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/generator"
	"k8s.io/gengo/v2/types"
	"k8s.io/kube-openapi/pkg/generators"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// An Index is GetOpenAPIDefinitions, with the import aliases that it has given out.
type Index struct {
	text      strings.Builder
	generator generator.Generator
	context   *generator.Context
}

// Index writes the map of some structs, for the package with this import path.
func (s Scope) Index(importPath string, structs []*types.Type) (index *Index, err error) {
	_, err = call(func() error {
		_, g, _ := generatorsFor(importPath)
		index = &Index{generator: g, context: &generator.Context{Universe: types.Universe{}, Order: structs, Namers: g.Namers(nil)}}
		for _, t := range structs {
			s.addPackage(index.context.Universe, t)
		}
		return g.Init(index.context, &index.text)
	})
	return index, err
}

// Link fills a model with the index and the functions, whose Go names it resolves.
func (index *Index) Link(m *model.Model, functions []*Function) {
	m.Index = index.text.String()
	for _, f := range functions {
		if f.Text == "" {
			continue
		}
		var names []string
		for _, t := range f.Names {
			names = append(names, index.context.Namers["raw"].Name(t))
		}
		pieces := strings.Split(f.Text, model.Mark)
		for i := 1; i < len(pieces); i += 2 {
			n, _ := strconv.Atoi(pieces[i]) // Function.Name wrote it
			pieces[i] = names[n]
		}
		m.Functions = append(m.Functions, strings.Join(pieces, model.Mark))
	}
	m.Imports = index.generator.Imports(index.context)
}

// ModelNameMethod returns the method that names a struct as prefix.Name.
func ModelNameMethod(name types.Name, prefix string) (string, error) {
	var code strings.Builder
	_, err := call(func() error {
		code.Reset()
		g := generators.NewSchemaNameGen("", name.Package, "")
		t := &types.Type{Name: name, Kind: types.Struct, CommentLines: []string{"+" + tags.ModelPackage + "=" + prefix}}
		return g.GenerateType(&generator.Context{Namers: g.Namers(nil)}, t, &code)
	})
	return code.String(), err
}

// Report returns the report of API rule violations.
func Report(structs ...*types.Type) ([]byte, error) {
	var report bytes.Buffer
	_, err := call(func() error {
		report.Reset()
		_, _, linter := generatorsFor("")
		for _, t := range structs {
			if err := linter.GenerateType(nil, t, &report); err != nil {
				return err
			}
		}
		return linter.Finalize(nil, &report)
	})
	return report.Bytes(), err
}
