package check

import (
	"go/token"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
)

// blame generates a field by itself, and reports upstream's error there if it has one.
func (c *checker) blame(f target.Field) {
	m := f.Member
	if f.Inlined {
		m.Type = &types.Type{Kind: types.Struct} // its fields are tried in their turn
	}
	err := c.Scope.GenerateMemberAlone(f.Owner, m)
	if err == nil {
		return
	}
	remedy := "correct the field's markers"
	if n := len(f.Chain); n > 1 && f.Chain[n-1].Kind == types.Interface && strings.Contains(err.Error(), "kind Interface") {
		c.fail(f.Place, useRawExtension+"; or "+target.HideField, "%s: upstream has no schema for %s inside a list or map, although JSON can hold it", f, target.ShortName(f.Chain[n-1]))
		return
	}
	if m.CommentLines = nil; c.Scope.GenerateMemberAlone(f.Owner, m) != nil && !strings.Contains(m.Tags, "patch") {
		remedy = "correct the markers on its type, use a type that JSON can hold, or " + target.HideField
	}
	c.fail(f.Place, remedy, "%s: %s", f, target.OneLine(err))
}

// checkCode looks at what upstream wrote for a struct.
func (c *checker) checkCode(s *target.Struct) {
	c.warnOfLog(s)
	isOurs := c.Universe.Place(s.Type).FirstParty || slices.ContainsFunc(s.Fields, func(f target.Field) bool { return f.FirstParty })
	if !isOurs && !slices.ContainsFunc(s.Code.Names, mayBeConstant) || target.HasOwnSchema(s.Type) || s.Encoding != nil {
		return
	}
	d := c.Describe(s.Type)
	if d == nil {
		c.fail(c.Universe.Place(s.Type), "write its markers' values without quotes or backslashes", "a marker of %s or of a field would break the generated Go", s.Name.Name)
		return
	}
	for _, f := range s.Fields {
		if f.IsProperty {
			for _, name := range d.Properties[f.Property()].DefaultConstants() {
				c.checkConstant(f, name)
			}
		}
	}
	if isOurs && target.IsExported(s.Type) {
		c.warnOfStruct(s.Type, d)
	}
}

// mayBeConstant reports whether a name in generated code may be the X of +default=ref(X), rather than a type, or a
// function of kube-openapi or ptr.
func mayBeConstant(t *types.Type) bool {
	return t.Kind == types.Unknown && !strings.HasPrefix(t.Name.Package, "k8s.io/kube-openapi/") && t.Name.Package != "k8s.io/utils/ptr"
}

func (c *checker) checkConstant(f target.Field, name types.Name) {
	const remedy = "write +default=ref(Name) or +default=ref(import/path.Name)"
	if !token.IsIdentifier(name.Name) || strings.ContainsAny(name.Package, "\\ ()") {
		c.fail(f.Place, remedy, "the default of %s doesn't name a constant", f)
		return
	}
	switch declared, known := c.Universe.Declares(name); {
	case name.Package == c.Path && slices.Contains([]string{"true", "false", "nil"}, name.Name):
	case known && !declared:
		c.fail(f.Place, "correct the name, or "+remedy, "the default of %s doesn't name a constant: %s has no %s", f, name.Package, name.Name)
	case name.Package != c.Path && !token.IsExported(name.Name):
		c.fail(f.Place, "export it", "the default of %s is %s, which the generated file in %s can't use", f, name, c.Path)
	default:
		c.checkImport(f.Place, f.String(), name.Package)
	}
}

// warnOfLog places the errors that upstream only logged.
func (c *checker) warnOfLog(s *target.Struct) {
	for _, message := range s.Code.Logged {
		const remedy = "correct the marker; upstream went on, but its extensions may be missing or wrong"
		subject, problem, _ := strings.Cut(message, ": ")
		i := slices.IndexFunc(s.Fields, func(f target.Field) bool {
			qualified := f.Owner.Name.String() + "." + f.Name
			return strings.HasPrefix(subject, "["+f.Owner.Name.String()+"] "+f.Name+" ") || strings.HasSuffix(problem, qualified) || strings.HasPrefix(problem, qualified+":")
		})
		if i >= 0 {
			c.warnOfField(s.Fields[i], "upstream-error", remedy, "%s: %s", s.Fields[i], problem)
		} else {
			c.warnOfType(s.Type, "upstream-error", remedy, "%s: %s", s.Name.Name, problem)
		}
	}
}
