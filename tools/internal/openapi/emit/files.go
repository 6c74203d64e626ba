package emit

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/generator"
	"k8s.io/gengo/v2/types"
	"k8s.io/kube-openapi/pkg/generators"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/gofmt"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Definitions returns the file with GetOpenAPIDefinitions.
func Definitions(m *model.Model, header []byte) ([]byte, error) {
	g, _ := upstream(m.Path)
	formatter := &gofmt.Formatter{}
	context := &generator.Context{Universe: types.Universe{}, Order: m.Types, Namers: g.Namers(nil)}
	var index bytes.Buffer
	// The nil item stands for the index of all types, which is written meanwhile.
	functions, err := parallel.Map(append([]*types.Type{nil}, m.Types...), func(t *types.Type) (*function, error) {
		if t == nil {
			return &function{}, g.Init(context, &index)
		}
		f, err := generateFunction(g, t, m.Enums)
		if err == nil && f.text != "" {
			f.text, err = formatter.Function(f.text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
		return f, nil
	})
	if err != nil {
		return nil, err
	}

	var body bytes.Buffer
	for _, f := range functions {
		if f.text == "" {
			continue
		}
		var names []string
		for _, t := range f.names {
			names = append(names, context.Namers["raw"].Name(t))
		}
		body.WriteByte('\n')
		for i, piece := range strings.Split(f.text, gofmt.Hole) {
			if i%2 == 1 {
				n, _ := strconv.Atoi(piece)
				piece = names[n]
			}
			body.WriteString(piece)
		}
	}
	imports, err := addLiteralImports(g.Imports(context), index.Bytes(), body.Bytes())
	if err != nil {
		return nil, err
	}
	head, err := assemble(header, m.Name, imports, &index)
	return append(head, body.Bytes()...), err
}

// addLiteralImports repairs files that wouldn't compile. Upstream writes "spec." and "common." as
// plain text, but may import those packages under other names, or not at all.
func addLiteralImports(imports []string, index, body []byte) ([]string, error) {
	for _, literal := range []struct{ name, path, use string }{
		{"spec", "k8s.io/kube-openapi/pkg/validation/spec", "Schema: spec.Schema{\n"},
		{"common", "k8s.io/kube-openapi/pkg/common", " common.EmbedOpenAPIDefinitionIntoV2Extension("},
	} {
		line := literal.name + " " + strconv.Quote(literal.path)
		if use := []byte(literal.use); slices.Contains(imports, line) || !bytes.Contains(body, use) && !bytes.Contains(index, use) {
			continue
		}
		if i := slices.IndexFunc(imports, func(l string) bool { return strings.HasPrefix(l, literal.name+" ") }); i >= 0 {
			return nil, finding.New(finding.Position{}, "rename that package's folder", "the generated import %s hides %s", imports[i], literal.path)
		}
		imports = append(imports, line)
	}
	return imports, nil
}

// ModelNames returns one package's file of OpenAPIModelName methods.
func ModelNames(names model.Names, header []byte) ([]byte, error) {
	g := generators.NewSchemaNameGen("", names.Path, "")
	context := &generator.Context{Namers: g.Namers(nil)}
	var body bytes.Buffer
	for _, name := range names.Types {
		t := &types.Type{
			Name: types.Name{Package: names.Path, Name: name.Type}, Kind: types.Struct,
			CommentLines: []string{"+" + tags.ModelPackage + "=" + name.Prefix},
		}
		if err := g.GenerateType(context, t, &body); err != nil {
			return nil, err
		}
	}
	return assemble(header, names.Name, nil, &body)
}

func assemble(header []byte, name string, imports []string, body *bytes.Buffer) ([]byte, error) {
	file := &generator.File{Header: header, PackageName: name, Imports: map[string]struct{}{}, Body: *body}
	for _, line := range imports {
		file.Imports[line] = struct{}{}
	}
	var src bytes.Buffer
	generator.NewGoFile().Assemble(&src, file)
	return gofmt.File(src.Bytes())
}
