// Package universe turns summaries into the gengo types that upstream's generators read.
//
// It builds them as gengo's parser would, quirks included, but without the go command, and it
// remembers where each came from. As upstream does, it sees the comments of fields everywhere, and
// those of packages, types and constants only in the inputs.
package universe

import (
	"cmp"
	"go/constant"
	"go/token"
	gotypes "go/types"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Config says what to load.
type Config struct {
	Source Source
	// Inputs are the import paths of the covered packages.
	Inputs []string
	// SeeAll makes the comments of packages that aren't inputs count as well.
	SeeAll bool
	// Markers holds comment lines to add, by package, package.Type or package.Type.Field.
	Markers map[string][]string
}

// Universe holds the inputs' types and every type that they reach.
type Universe struct {
	// Inputs is sorted by import path.
	Inputs []*Input
	// Tagged holds the structs that are tagged for generation.
	Tagged []*types.Type

	loader
	config    Config
	inputs    map[string]*Input
	types     map[types.Name]*types.Type
	places    map[*types.Type]Place
	fields    map[*types.Type][]Field
	constants map[*types.Type][]*gotypes.Const
	// unknown holds the inputs' constants whose type didn't resolve.
	unknown []*gotypes.Const
	// instances holds the instance that each generic type was first seen as.
	instances  map[*types.Type]string
	usedMarker map[string]bool
}

// Input is a covered package.
type Input struct {
	Path string
	*summary.Package
	// Types holds the types that it declares, by name.
	Types []*types.Type
}

// Load reads the inputs.
func Load(config Config) (*Universe, error) {
	u := &Universe{
		loader: loader{
			source: config.Source, allConstants: config.SeeAll, fset: token.NewFileSet(), summaries: map[string]*summary.Package{},
			packages: map[string]*pkg{}, files: map[*token.File]*file{}, typeErrors: map[finding.Position]string{},
		},
		config: config, inputs: map[string]*Input{}, types: map[types.Name]*types.Type{},
		places: map[*types.Type]Place{}, fields: map[*types.Type][]Field{},
		constants: map[*types.Type][]*gotypes.Const{}, instances: map[*types.Type]string{}, usedMarker: map[string]bool{},
	}
	paths := slices.Compact(slices.Sorted(slices.Values(config.Inputs)))
	if err := u.load(paths); err != nil {
		return nil, err
	}
	for _, path := range paths {
		u.inputs[path] = &Input{Path: path, Package: u.packages[path].Package}
		u.Inputs = append(u.Inputs, u.inputs[path])
	}
	for _, input := range u.Inputs {
		u.declare(input)
	}
	for _, input := range u.Inputs {
		comments := u.PackageComments(input.Path)
		for _, t := range input.Types {
			// Upstream skips what an old JSON library generated.
			if t.Kind == types.Struct && tags.Covered(comments, t.CommentLines) && !strings.HasPrefix(t.Name.Name, "codecSelfer") {
				u.Tagged = append(u.Tagged, t)
			}
		}
	}
	return u, u.checkMarkers()
}

func (u *Universe) declare(input *Input) {
	scope := u.packages[input.Path].types.Scope()
	for _, name := range scope.Names() {
		switch obj := scope.Lookup(name).(type) {
		case *gotypes.Const:
			if named, ok := gotypes.Unalias(obj.Type()).(*gotypes.Named); ok {
				t := u.convert(named)
				u.constants[t] = append(u.constants[t], obj)
			} else if obj.Type() == gotypes.Typ[gotypes.Invalid] {
				u.unknown = append(u.unknown, obj)
			}
		case *gotypes.TypeName:
			t := u.convert(obj.Type())
			if !obj.IsAlias() {
				input.Types = append(input.Types, t)
			} else if len(t.CommentLines) == 0 && t != types.Byte {
				// An alias lends its comment to a target that has none, and so can tag it.
				t.CommentLines = slices.Clip(u.place(obj.Pos()).Doc().Lines)
				if t.Kind == types.Struct && t.Name.Package != "" && !u.IsInput(t.Name.Package) && tags.OptsIn(t.CommentLines) {
					u.Tagged = append(u.Tagged, t)
				}
			}
		}
	}
}

// IsInput reports whether a package is covered.
func (u *Universe) IsInput(importPath string) bool { return u.inputs[importPath] != nil }

// Sees reports whether the package and type comments of a package count.
func (u *Universe) Sees(importPath string) bool { return u.config.SeeAll || u.IsInput(importPath) }

// PackageComments returns a package's tag lines, whether or not they count.
func (u *Universe) PackageComments(importPath string) []string {
	if p := u.packages[importPath]; p != nil {
		return u.mark(importPath, p.Tags.Comments)
	}
	return nil
}

// Place returns where a named type is declared.
func (u *Universe) Place(t *types.Type) Place { return u.places[t] }

// Field is what gengo doesn't keep of a member.
type Field struct {
	Place
	// SeenAs names another instance of the member's generic struct, if the member has that one's fields.
	SeenAs string
}

// Field returns a struct's i'th member.
func (u *Universe) Field(t *types.Type, i int) Field { return u.fields[t][i] }

// Constants returns the string constants of a type, from the inputs and from the type's own package.
// One whose value is unknown is an error.
func (u *Universe) Constants(t *types.Type) ([]*types.Type, finding.List) {
	objects := slices.Clip(u.constants[t])
	for _, c := range u.unknown {
		// If its declaration mentions the enum, it may well be a value.
		d := u.packages[c.Pkg().Path()].byName[c.Name()][0]
		if slices.ContainsFunc(d.file.Decls[d.index].Uses, func(use string) bool { return strings.HasSuffix("."+use, "."+t.Name.Name) }) {
			objects = append(objects, c)
		}
	}
	if own := u.packages[t.Name.Package]; own != nil && u.Sees(own.path) && !u.IsInput(own.path) {
		for _, name := range own.types.Scope().Names() {
			if c, ok := own.types.Scope().Lookup(name).(*gotypes.Const); ok && nameOf(gotypes.Unalias(c.Type())) == t.Name {
				objects = append(objects, c)
			}
		}
	}
	var constants []*types.Type
	for _, c := range objects {
		place := u.place(c.Pos())
		if c.Val().Kind() != constant.String {
			reason, remedy := u.Explain(place)
			return nil, finding.List{finding.New(place.Position, remedy, "the value of %s, of enum %s, is unknown: %s", c.Name(), t.Name.Name, reason)}
		}
		value := constant.StringVal(c.Val())
		constants = append(constants, &types.Type{
			Name: types.Name{Package: c.Pkg().Path(), Name: c.Name()}, Kind: types.DeclarationOf,
			Underlying: t, ConstValue: &value, CommentLines: place.Doc().Lines,
		})
	}
	// Among equal values with equal comments upstream picks at random; we pick the first by name.
	key := func(c *types.Type) string { return *c.ConstValue + "\x00" + strings.Join(c.CommentLines, " ") }
	slices.SortFunc(constants, func(a, b *types.Type) int {
		return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a.Name.String(), b.Name.String()))
	})
	return slices.CompactFunc(constants, func(a, b *types.Type) bool { return key(a) == key(b) }), nil
}

// Explain says why what is declared at the first of these places with a type error didn't resolve.
func (u *Universe) Explain(places ...Place) (reason, remedy string) {
	for _, place := range places {
		if reason = u.typeErrors[place.Position]; reason == "" {
			continue
		}
		name, undefined := strings.CutPrefix(reason, "undefined: ")
		_, isQualifier := place.file.resolved[name]
		var imports []string
		for _, imp := range place.file.missing {
			if likelyName(imp) == name {
				imports = []string{imp.Path}
				break
			}
			if imp.Name == "." || imp.Name == "" && isQualifier {
				imports = append(imports, imp.Path)
			}
		}
		switch {
		case undefined && name == "C":
			return "it is a C type", "use a Go type in the API"
		case undefined && imports != nil:
			return "the import " + strings.Join(imports, " or ") + " was not found", "add it to deps by running Gazelle, or to go.mod with go get"
		}
		if place != places[0] {
			reason += " (" + place.String() + ")"
		}
		return reason, "fix the declaration; files with the !" + summary.BuildTag + " constraint are not read"
	}
	return "it depends on a declaration with an error", "fix the package so that it compiles"
}
