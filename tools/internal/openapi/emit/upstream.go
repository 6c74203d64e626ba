// Package emit runs upstream's generators over a model, and formats what they write.
//
// Upstream rescans its whole universe for enums on each type. Here each type gets a universe of just
// the enums that it uses, which also lets types be generated side by side.
package emit

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/generator"
	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"
	"k8s.io/kube-openapi/cmd/openapi-gen/args"
	"k8s.io/kube-openapi/pkg/generators"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/gofmt"
)

// upstream returns new instances of upstream's two generators, writing into the given package.
func upstream(importPath string) (definitions, violations generator.Generator) {
	context := &generator.Context{FileTypes: map[string]generator.FileType{}}
	both := generators.GetOpenAPITargets(context, &args.Args{OutputPkg: importPath}, nil)[0].Generators(context)
	return both[0], both[1]
}

// A function is the unformatted code for one type.
type function struct {
	// text has a gofmt.Hole in place of each qualified name. Import aliases go to whoever asks
	// first, so names are resolved later, in upstream's order.
	text  string
	names []*types.Type
}

// Name stands in for upstream's "raw" namer.
func (f *function) Name(t *types.Type) string {
	f.names = append(f.names, t)
	return gofmt.Hole + strconv.Itoa(len(f.names)-1) + gofmt.Hole
}

func generateFunction(g generator.Generator, t *types.Type, enums map[*types.Type][]*types.Type) (f *function, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p) // upstream panics on some malformed unions
		}
	}()
	f = &function{}
	context := &generator.Context{
		Universe: enumUniverse(t, enums),
		Namers:   namer.NameSystems{"raw": f, "private": g.Namers(nil)["private"]},
	}
	var buf strings.Builder
	err = g.GenerateType(context, t, &buf)
	f.text = buf.String()
	return f, err
}

// enumUniverse returns a universe with the enums among a struct's members, inlined ones included.
func enumUniverse(root *types.Type, enums map[*types.Type][]*types.Type) types.Universe {
	u := types.Universe{}
	if len(enums) == 0 {
		return u
	}
	// Upstream looks through every package, so one will do.
	all := u.Package("")
	seen := map[*types.Type]bool{}
	var visit func(t *types.Type, inlined bool)
	visit = func(t *types.Type, inlined bool) {
		if constants, ok := enums[t]; ok {
			all.Types["string"], all.Types[t.Name.String()] = t.Underlying, t
			for _, c := range constants {
				all.Constants[c.Name.String()] = c
			}
		}
		if t == nil || seen[t] || t.Kind == types.Struct && !inlined {
			return
		}
		seen[t] = t.Name.Package != "" || t.Kind == types.Struct
		visit(t.Elem, inlined)
		visit(t.Underlying, inlined)
		for _, m := range t.Members {
			visit(m.Type, m.Embedded || strings.Contains(m.Tags, "inline"))
		}
	}
	visit(root, true)
	return u
}

// Report returns upstream's report of API rule violations.
func Report(structs []*types.Type) ([]byte, error) {
	_, linter := upstream("")
	var report bytes.Buffer
	for _, t := range structs {
		if err := linter.GenerateType(nil, t, &report); err != nil {
			return nil, err
		}
	}
	err := linter.Finalize(nil, &report)
	return report.Bytes(), err
}

// FunctionNamer returns a function that names the function that upstream writes for a struct.
func FunctionNamer() func(*types.Type) string {
	g, _ := upstream("")
	private := g.Namers(nil)["private"]
	return func(t *types.Type) string { return "schema_" + private.Name(t) }
}
