// Package target decides which structs one set of generated files defines, and has upstream write each.
// It refuses only the types that upstream can't be run on, such as unresolved ones. Package check finds the other errors.
package target

import (
	"cmp"
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// References says what becomes of a type that is referred to, but is not tagged in an input.
type References string

// The values of the references attribute.
const (
	Allow   References = "allow"
	Link    References = "link"
	Include References = "include"
	Require References = "require"
)

// Config describes a target.
type Config struct {
	Source universe.Source
	// Path is the package that gets the definitions. Name may be empty if it is an input or has no files.
	Path, Name string
	// Inputs are the packages whose tagged structs get a definition.
	Inputs []string
	// ModelNames holds the inputs that get a model-name file if they ask for one.
	ModelNames []string
	// NamesOnly leaves out the definitions.
	NamesOnly  bool
	References References
	// Markers holds comment lines to add, by package, package.Type or package.Type.Field.
	Markers map[string][]string
}

// Target is a loaded Config.
type Target struct {
	Config
	Universe *universe.Universe
	// Structs is sorted by full name.
	Structs []*Struct
	Scope   upstream.Scope
	// Errors holds what was found on the way. With any, some structs lack their fields and code.
	Errors finding.List

	structs         map[*types.Type]*Struct
	descriptions    map[*types.Type]*Description
	isEnum, isNamed map[*types.Type]bool
	// standIns holds the struct that stands for each other type with an encoder.
	standIns   map[*types.Type]*types.Type
	modelNames []model.Names
	index      *upstream.Index
	indexErr   error
	overLimit  bool
}

// A Struct is a type that gets a definition.
type Struct struct {
	*types.Type
	// Fields includes those of inlined structs. It is nil if the type's methods give its schema.
	Fields []Field
	// Code is nil if upstream wasn't run, since the type is generic or has a broken field. Err is upstream's error.
	Code *upstream.Function
	Err  error
	// Encoding is set if the definition states the struct's JSON type in place of its Fields.
	Encoding *Encoding
	// Via is the first-party field that made an included struct part of the target, or nil.
	Via *Field

	broken, isIncluded bool
}

// FirstPartyField returns the user's field through which one of Fields is in the target, or nil. That is the field
// itself, one that inlines it, or one that refers to its struct.
func (s *Struct) FirstPartyField(index int) *Field {
	for i := index; i >= 0; i-- {
		if s.Fields[i].FirstParty {
			return &s.Fields[i]
		}
	}
	return s.Via
}

// Load reads the inputs and generates each struct.
func Load(config Config) (*Target, error) {
	added := addedMarkers{config.Markers, map[string]universe.Declaration{}}
	u, err := universe.Load(universe.Config{
		Source: config.Source, Inputs: config.Inputs, Comment: added.apply,
		ReadAllComments: config.References == Link || config.References == Include,
	})
	if err != nil {
		return nil, err
	}
	if err := added.check(u); err != nil {
		return nil, err
	}
	t := &Target{
		Config: config, Universe: u, structs: map[*types.Type]*Struct{}, isEnum: map[*types.Type]bool{}, isNamed: map[*types.Type]bool{},
		descriptions: map[*types.Type]*Description{}, standIns: map[*types.Type]*types.Type{},
		Scope: upstream.Scope{Enums: map[*types.Type][]*types.Type{}, Comments: map[string][]string{}},
	}
	for _, input := range u.Inputs {
		if input.Path == t.Path {
			t.Name = cmp.Or(t.Name, input.Name)
		}
		if slices.Contains(t.ModelNames, input.Path) {
			t.addModelNames(input)
		}
		if !t.NamesOnly {
			t.addTagged(input)
		}
	}
	t.Name = cmp.Or(t.Name, source.PackageName(t.Path))
	if !t.NamesOnly {
		t.addFields()
		t.generate()
	}
	return t, nil
}

func (t *Target) fail(at universe.Place, remedy, format string, args ...any) {
	t.Errors = append(t.Errors, finding.New(at.Position, remedy, format, args...))
}

// Struct returns a type's definition, or nil if this target has none.
func (t *Target) Struct(typ *types.Type) *Struct { return t.structs[typ] }

func (t *Target) add(typ *types.Type) {
	if t.structs[typ] == nil {
		t.structs[typ] = &Struct{Type: typ}
		t.Structs = append(t.Structs, t.structs[typ])
	}
}

// addFields walks each struct and, under Include, adds all that they refer to.
func (t *Target) addFields() {
	for i := 0; i < len(t.Structs); i++ {
		s := t.Structs[i]
		t.addPackageMarkers(s.Type)
		if s.broken = IsGeneric(s.Type); s.broken {
			continue
		}
		if s.Encoding = t.encodingOf(s); s.Encoding != nil || HasOwnSchema(s.Type) {
			continue
		}
		var complete bool
		s.Fields, complete = t.fields(s.Type, s.isIncluded)
		s.broken = !complete
		for i, f := range s.Fields {
			// An unexported struct gets a function that nothing calls, so its references don't count.
			if f.To != nil && t.References == Include && IsExported(s.Type) && IsExported(f.To) && !IsGeneric(f.To) && t.structs[f.To] == nil {
				t.add(f.To)
				t.structs[f.To].isIncluded, t.structs[f.To].Via = true, s.FirstPartyField(i)
			}
		}
	}
	slices.SortFunc(t.Structs, func(a, b *Struct) int { return cmp.Compare(a.Name.String(), b.Name.String()) })
}

// addPackageMarkers gives upstream the markers of a type's package, if that is an input or References is Link or Include.
func (t *Target) addPackageMarkers(typ *types.Type) {
	if t.Universe.ReadsComments(typ.Name.Package) {
		t.Scope.Comments[typ.Name.Package] = t.Universe.PackageComments(typ.Name.Package)
	}
}

func (t *Target) types() []*types.Type {
	all := make([]*types.Type, len(t.Structs))
	for i, s := range t.Structs {
		all[i] = s.Type
	}
	return all
}

func (t *Target) generate() {
	// The nil item stands for the index of all types, which is written meanwhile.
	_, _ = parallel.Map(append([]*Struct{nil}, t.Structs...), func(s *Struct) (*Struct, error) {
		switch {
		case s == nil:
			t.index, t.indexErr = t.Scope.Index(t.Path, t.types())
		case s.Encoding != nil:
			s.Code, s.Err = t.Scope.GenerateAs(s.Type, s.Encoding.Type, s.Encoding.Format)
		case !s.broken:
			if s.Code, s.Err = t.Scope.Generate(s.Type); s.Err == nil {
				_, s.Err = upstream.Report(s.Type)
			}
		}
		return s, nil
	})
}

// Model returns the code of a target that has passed the checks.
func (t *Target) Model() (*model.Model, error) {
	m := &model.Model{Name: t.Name, ModelNames: t.modelNames}
	if t.NamesOnly || t.indexErr != nil {
		return m, t.indexErr
	}
	var functions []*upstream.Function
	for _, s := range t.Structs {
		functions = append(functions, s.Code)
	}
	t.index.Link(m, functions)
	return m, nil
}
