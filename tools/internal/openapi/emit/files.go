// Package emit turns a model into files: it adds the header and imports, and formats the code.
package emit

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/generator"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/gofmt"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Definitions returns the file with GetOpenAPIDefinitions.
func Definitions(m *model.Model, header []byte) ([]byte, error) {
	imports, err := addLiteralImports(m)
	if err != nil {
		return nil, err
	}
	formatter := &gofmt.Formatter{}
	// The empty item stands for the file's head and index, which are formatted meanwhile.
	parts, err := parallel.Map(append([]string{""}, m.Functions...), func(function string) ([]byte, error) {
		if function == "" {
			return assemble(header, m.Name, imports, m.Index)
		}
		text, err := formatter.Function(function)
		return []byte(text), err
	})
	return bytes.Join(parts, []byte("\n")), err
}

// addLiteralImports repairs files that wouldn't compile. Upstream writes "spec." and "common." as
// plain text, but may import those packages under other names, or not at all.
func addLiteralImports(m *model.Model) ([]string, error) {
	imports := slices.Clone(m.Imports)
	for _, literal := range []struct{ name, path, use string }{
		{"spec", "k8s.io/kube-openapi/pkg/validation/spec", "Schema: spec.Schema{\n"},
		{"common", "k8s.io/kube-openapi/pkg/common", " common.EmbedOpenAPIDefinitionIntoV2Extension("},
	} {
		line := literal.name + " " + strconv.Quote(literal.path)
		uses := func(code string) bool { return strings.Contains(code, literal.use) }
		if slices.Contains(imports, line) || !uses(m.Index) && !slices.ContainsFunc(m.Functions, uses) {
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
	return assemble(header, names.Name, nil, names.Methods)
}

func assemble(header []byte, name string, imports []string, body string) ([]byte, error) {
	file := &generator.File{Header: header, PackageName: name, Imports: map[string]struct{}{}, Body: *bytes.NewBufferString(body)}
	for _, line := range imports {
		file.Imports[line] = struct{}{}
	}
	var src bytes.Buffer
	generator.NewGoFile().Assemble(&src, file)
	return gofmt.File(src.Bytes())
}
