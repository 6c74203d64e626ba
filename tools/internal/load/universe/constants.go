package universe

import (
	"cmp"
	"go/constant"
	gotypes "go/types"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// StringConstant returns the value of a string constant, if it has been loaded.
func (u *Universe) StringConstant(name types.Name) (value string, known bool) {
	if p := u.packages[name.Package]; p != nil && p.types != nil {
		if c, ok := p.types.Scope().Lookup(name.Name).(*gotypes.Const); ok && c.Val().Kind() == constant.String {
			return constant.StringVal(c.Val()), true
		}
	}
	return "", false
}

// Constants returns the string constants of a type, from the inputs and from the type's own package.
// One whose value is unknown is an error.
func (u *Universe) Constants(t *types.Type) ([]*types.Type, finding.List) {
	objects := slices.Clip(u.constants[t])
	for _, c := range u.unknown {
		// The constant's type didn't resolve. If its declaration mentions the enum, count it, so that it is reported.
		d := u.packages[c.Pkg().Path()].index.Lookup(c.Name())[0]
		if slices.ContainsFunc(u.declaration(d).Uses, func(use string) bool { return strings.HasSuffix("."+use, "."+t.Name.Name) }) {
			objects = append(objects, c)
		}
	}
	if own := u.packages[t.Name.Package]; own != nil && u.ReadsComments(t.Name.Package) && !u.IsInput(t.Name.Package) {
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
