// Package upstream runs the linked kube-openapi, unmodified. Its versions differ on which tags and
// methods count, so this package asks it by experiment and keeps no table of versions.
package upstream

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/generator"
	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"
	"k8s.io/kube-openapi/cmd/openapi-gen/args"
	"k8s.io/kube-openapi/pkg/generators"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
)

// generatorsFor returns upstream's target for an output package, and new instances of its two generators.
func generatorsFor(importPath string) (target generator.Target, definitions, linter generator.Generator) {
	context := &generator.Context{FileTypes: map[string]generator.FileType{}}
	target = generators.GetOpenAPITargets(context, &args.Args{OutputPkg: importPath}, nil)[0]
	both := target.Generators(context)
	return target, both[0], both[1]
}

// Scope is what upstream looks up in its universe, rather than finds from a type.
type Scope struct {
	// Enums holds the constants of each enum.
	Enums map[*types.Type][]*types.Type
	// Comments holds the markers of each package.
	Comments map[string][]string
}

// A Function is the unformatted code for one struct. It is empty if the struct's methods give its definition.
type Function struct {
	// Text has an index into Names, between two model.Marks, in place of each Go name. Import aliases
	// go to whoever asks first, so names are resolved later, in upstream's order.
	Text  string
	Names []*types.Type
	// Logged holds the errors that upstream reported, and went on from.
	Logged []string
}

// Name stands in for upstream's "raw" namer.
func (f *Function) Name(t *types.Type) string {
	f.Names = append(f.Names, t)
	return model.Mark + strconv.Itoa(len(f.Names)-1) + model.Mark
}

// Generate writes the function for a struct. It is safe for concurrent use.
func (s Scope) Generate(t *types.Type) (*Function, error) {
	f := &Function{}
	logged, err := call(func() error {
		_, g, _ := generatorsFor("")
		var text strings.Builder
		f.Names = nil
		context := &generator.Context{Universe: s.universe(t), Namers: namer.NameSystems{"raw": f, "private": g.Namers(nil)["private"]}}
		err := g.GenerateType(context, t, &text)
		f.Text = text.String()
		return err
	})
	f.Logged = logged
	return f, err
}

// GenerateAs writes the function for a struct whose JSON has another type, or any if that is empty. Upstream has no
// way to say so without methods, so this edits what it writes for an empty struct.
func (s Scope) GenerateAs(t *types.Type, jsonType, format string) (*Function, error) {
	f, err := s.Generate(&types.Type{Name: t.Name, Kind: types.Struct, CommentLines: slices.DeleteFunc(slices.Clone(t.CommentLines), marker.Is)})
	if err != nil {
		return f, err
	}
	const object = "\nType: []string{\"object\"},\n"
	before, after, found := strings.Cut(f.Text, object)
	if !found {
		return f, errors.New("this kube-openapi writes an empty struct in an unknown way")
	}
	if f.Text = before + "\n"; jsonType != "" {
		f.Text += fmt.Sprintf("Type: []string{%q},\nFormat: %q,\n", jsonType, format)
	}
	f.Text += after
	return f, nil
}

// universe has just the enums and packages that a struct's members use, inlined ones included.
// Upstream rescans its whole universe for enums on each type, which would take quadratic time.
func (s Scope) universe(root *types.Type) types.Universe {
	u := types.Universe{}
	// Upstream looks for enums in every package, so they can all go into one.
	all := u.Package("")
	seen := map[*types.Type]bool{}
	var visit func(t *types.Type, inlined bool)
	visit = func(t *types.Type, inlined bool) {
		if t == nil || seen[t] {
			return
		}
		if constants, ok := s.Enums[t]; ok {
			all.Types["string"], all.Types[t.Name.String()] = t.Underlying, t
			for _, c := range constants {
				all.Constants[c.Name.String()] = c
			}
		}
		if t.Kind == types.Struct {
			if s.addPackage(u, t); !inlined {
				return
			}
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

func (s Scope) addPackage(u types.Universe, t *types.Type) {
	if path := t.Name.Package; path != "" && u[path] == nil {
		u[path] = &types.Package{Path: path, Comments: s.Comments[path]}
	}
}

// IsTagged reports whether a type's tags, and those of its package, ask for a definition.
func IsTagged(packageComments []string, t *types.Type) (tagged bool, err error) {
	_, err = call(func() error {
		u := types.Universe{t.Name.Package: {Path: t.Name.Package, Comments: packageComments}}
		tagged = filter.Filter(&generator.Context{Universe: u}, t)
		return nil
	})
	return tagged, err
}

var filter, _, _ = generatorsFor("")

// FunctionNamer returns a function that names the function that upstream writes for a struct.
func FunctionNamer() func(*types.Type) string {
	_, g, _ := generatorsFor("")
	private := g.Namers(nil)["private"]
	return func(t *types.Type) string { return "schema_" + private.Name(t) }
}
