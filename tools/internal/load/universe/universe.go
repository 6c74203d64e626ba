// Package universe turns summaries into the gengo types that upstream's generators read.
//
// It builds them as gengo's parser would, quirks included, but without the go command, and it
// remembers where each came from. As upstream does, it sees the comments of fields everywhere, and
// those of packages, types and constants only in the inputs.
package universe

import (
	"go/token"
	gotypes "go/types"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Config says what to load.
type Config struct {
	Source Source
	// Inputs are the import paths of the packages to load whole.
	Inputs []string
	// ReadAllComments makes the comments of packages that aren't inputs count as well.
	ReadAllComments bool
	// Comment may replace the comment of each declaration, before a generator sees it.
	Comment func(Declaration, []string) []string
}

// A Declaration names a package, a type in it, or a field of that.
type Declaration struct{ Package, Type, Field string }

func (d Declaration) String() string {
	return strings.Join(slices.DeleteFunc([]string{d.Package, d.Type, d.Field}, func(part string) bool { return part == "" }), ".")
}

// Universe holds the inputs' types and every type that they reach.
type Universe struct {
	// Inputs is sorted by import path.
	Inputs []*Input

	loader
	config    Config
	inputs    map[string]*Input
	types     map[types.Name]*types.Type
	places    map[*types.Type]Place
	fields    map[*types.Type][]Field
	constants map[*types.Type][]*gotypes.Const
	// packageComments keeps what PackageComments has returned.
	packageComments map[string][]string
	// unknown holds the inputs' constants whose type didn't resolve.
	unknown []*gotypes.Const
	// instances holds the instance that each generic type was first seen as.
	instances map[*types.Type]string
	// tooLarge holds the instances that are over a limit.
	tooLarge map[*types.Type]bool

	methods    map[*pkg]map[*gotypes.TypeName][]method
	signatures map[*gotypes.Signature]*types.Signature
	// signaturePlaces holds the first use of each signature in its file, which is where its errors are.
	signaturePlaces map[*gotypes.Signature]Place
}

// Input is a package that is loaded whole.
type Input struct {
	Path string
	*summary.Package
	// Types holds the types that it declares, by name.
	Types []*types.Type
	// Aliased holds the types of other packages that have the comment of an alias in this one.
	Aliased []*types.Type
}

// Load reads the inputs.
func Load(config Config) (*Universe, error) {
	u := &Universe{
		loader: loader{
			source: config.Source, allConstants: config.ReadAllComments, fset: token.NewFileSet(), summaries: map[string]*summary.Package{},
			packages: map[string]*pkg{}, files: map[*token.File]*file{}, typeErrors: map[finding.Position]string{},
		},
		config: config, inputs: map[string]*Input{}, types: map[types.Name]*types.Type{},
		places: map[*types.Type]Place{}, fields: map[*types.Type][]Field{},
		constants: map[*types.Type][]*gotypes.Const{}, instances: map[*types.Type]string{}, tooLarge: map[*types.Type]bool{},
		methods: map[*pkg]map[*gotypes.TypeName][]method{}, signatures: map[*gotypes.Signature]*types.Signature{},
		signaturePlaces: map[*gotypes.Signature]Place{}, packageComments: map[string][]string{},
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
	return u, nil
}

func (u *Universe) declare(input *Input) {
	p := u.packages[input.Path]
	scope := p.types.Scope()
	for _, name := range scope.Names() {
		if d := p.index.Lookup(name); d != nil && u.declaration(d[0]).Kind == summary.Signature {
			continue
		}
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
				// As in gengo, a type without a comment gets that of its alias, so a tag above the alias counts.
				t.CommentLines = slices.Clip(u.place(obj.Pos()).Doc().Lines)
				if t.CommentLines != nil && t.Name.Package != "" && !u.IsInput(t.Name.Package) {
					input.Aliased = append(input.Aliased, t)
				}
			}
		}
	}
}

// IsInput reports whether a package is among the inputs.
func (u *Universe) IsInput(importPath string) bool { return u.inputs[importPath] != nil }

// ReadsComments reports whether the package and type comments of a package count.
func (u *Universe) ReadsComments(importPath string) bool {
	return u.config.ReadAllComments || u.IsInput(importPath)
}

// Package returns the summary of a package that the inputs reach, or nil.
func (u *Universe) Package(importPath string) *summary.Package {
	if p := u.packages[importPath]; p != nil && p.index.Needed {
		return p.Package
	}
	return nil
}

// PackageMarkers returns the markers in a package's doc.go, and where each is.
func (u *Universe) PackageMarkers(importPath string) (lines []string, places []Place) {
	if p := u.packages[importPath]; p != nil {
		for _, f := range p.files {
			for _, block := range f.Markers {
				for _, m := range block.Markers {
					if marker.IsDoc(f.Path) {
						lines, places = append(lines, m.Text), append(places, Place{finding.Position{File: f.Path, Line: m.Line}, p.FirstParty, f})
					}
				}
			}
		}
	}
	return lines, places
}

// PackageComments returns the lines of PackageMarkers as Config.Comment leaves them, whether or not they count.
func (u *Universe) PackageComments(importPath string) []string {
	lines, known := u.packageComments[importPath]
	if !known && u.packages[importPath] != nil {
		lines, _ = u.PackageMarkers(importPath)
		lines = u.comment(Declaration{Package: importPath}, lines)
		u.packageComments[importPath] = lines
	}
	return lines
}

func (u *Universe) comment(d Declaration, lines []string) []string {
	if u.config.Comment != nil {
		lines = u.config.Comment(d, lines)
	}
	// Generators append to comments, and may run concurrently.
	return slices.Clip(lines)
}

// Declares reports whether a package has a constant, variable or function of this name. If the
// package can't be read, known is false.
func (u *Universe) Declares(name types.Name) (declared, known bool) {
	u.read([]string{name.Package})
	s := u.summaries[name.Package]
	if s == nil || s.Errors != nil {
		return false, false
	}
	for _, f := range s.Files {
		for _, d := range f.Decls {
			declared = declared || d.Kind == summary.Constants && slices.Contains(d.Names, name.Name)
		}
	}
	return declared || slices.Contains(s.Values, name.Name), true
}

// IsTooLarge reports whether a type is Invalid for being over MaxInstances or MaxInstanceName.
func (u *Universe) IsTooLarge(t *types.Type) bool { return u.tooLarge[t] }

// Place returns where a named type or a method is declared.
func (u *Universe) Place(t *types.Type) Place { return u.places[t] }

// Field is what gengo doesn't keep of a member.
type Field struct {
	Place
	// SeenAs names another instance of the member's generic struct, if the member has that one's fields.
	SeenAs string
}

// Field returns a struct's i'th member.
func (u *Universe) Field(t *types.Type, i int) Field { return u.fields[t][i] }
