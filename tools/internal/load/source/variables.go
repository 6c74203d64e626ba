package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// MeasuredVariables returns the variables whose size a type or constant may depend on, as [len(table)]int does. No
// other variable matters to a type. The value is what gives the size: the declaration, less any value beside a type.
func (p *Package) MeasuredVariables() map[*ast.ValueSpec]*ast.ValueSpec {
	type variable struct {
		spec *ast.ValueSpec
		file *File
	}
	var wanted []string
	byName := map[string]variable{}
	for _, f := range p.Files {
		for _, decl := range f.Syntax.Decls {
			switch gen, _ := decl.(*ast.GenDecl); {
			case gen == nil || gen.Tok == token.IMPORT:
			case gen.Tok == token.VAR:
				for _, spec := range gen.Specs {
					for _, name := range declared(spec) {
						if byName[name] = (variable{spec.(*ast.ValueSpec), f}); token.IsExported(name) && isArray(spec.(*ast.ValueSpec)) {
							wanted = append(wanted, name) // another package may take its length
						}
					}
				}
			case slices.ContainsFunc(f.Uses(gen), measures):
				wanted = append(wanted, f.Uses(gen)...)
			}
		}
	}
	measured := map[*ast.ValueSpec]*ast.ValueSpec{}
	for ; len(wanted) > 0; wanted = wanted[1:] {
		name, _, _ := strings.Cut(wanted[0], ".")
		if v, ok := byName[name]; ok && name != "_" && measured[v.spec] == nil {
			sized := &ast.ValueSpec{Names: v.spec.Names, Type: v.spec.Type}
			if sized.Type == nil {
				sized.Values = v.spec.Values
			}
			measured[v.spec], wanted = sized, append(wanted, v.file.Uses(sized)...)
		}
	}
	return measured
}

// VariableSymbols returns the symbols of a variable that MeasuredVariables returned.
func (f *File) VariableSymbols(sized *ast.ValueSpec) Symbols {
	return Symbols{Names: declared(sized), Uses: f.Uses(sized)}
}

func measures(use string) bool {
	return use == "len" || use == "cap" || strings.HasPrefix(use, "unsafe.")
}

func isArray(spec *ast.ValueSpec) bool {
	typ := spec.Type
	if len(spec.Values) == 1 && typ == nil {
		if literal, ok := spec.Values[0].(*ast.CompositeLit); ok {
			typ = literal.Type
		}
	}
	array, ok := typ.(*ast.ArrayType)
	return ok && array.Len != nil
}
