package check

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"
	"k8s.io/kube-openapi/pkg/common"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// maxFields bounds one struct with all that it inlines, which can double at each level.
const maxFields = 100_000

const hideField = `hide the field with json:"-" or +` + tags.Gen + "=false"

// A field is a member of a defined struct, or of one that is inlined into it.
type field struct {
	types.Member
	emit.Treatment
	owner  *types.Type
	place  universe.Place
	seenAs string
}

func (f field) String() string { return f.owner.Name.Name + "." + f.Name }

// jsonTag returns the name and options that the field's tag gives.
func (f field) jsonTag() (name string, options []string) {
	parts := strings.Split(reflect.StructTag(f.Tags).Get("json"), ",")
	return parts[0], parts[1:]
}

// property returns the name under which a listed field appears.
func (f field) property() string {
	if name, _ := f.jsonTag(); name != "" {
		return name
	}
	return f.Name
}

// fields returns a struct's members in upstream's order, without those that opt out.
func (c *checker) fields(root *types.Type) []field {
	if c.overLimit {
		return nil // every struct in a long chain would take as long to say the same
	}
	var all []field
	var visit func(owner *types.Type, outer []*types.Type) bool
	visit = func(owner *types.Type, outer []*types.Type) bool {
		for i, m := range owner.Members {
			if tags.OptsOut(m.CommentLines) {
				continue
			}
			f := field{m, emit.Treat(m), owner, c.u.Field(owner, i).Place, c.u.Field(owner, i).SeenAs}
			if all = append(all, f); len(all) > maxFields {
				c.fail(c.u.Place(root), "split the type", "%s has more than %d fields with those it inlines, which is the limit", root.Name.Name, maxFields)
				c.overLimit = true
				return false
			}
			if !f.Inlined || c.chain(f) == nil {
				continue
			}
			inner := m.Type
			for inner.Kind == types.Pointer {
				inner = inner.Elem
			}
			switch {
			case slices.Contains(outer, inner):
				c.fail(f.place, "give the field a JSON name, so that it becomes a reference", "%s inlines %s into itself, without end", f, inner.Name.Name)
				return false
			case len(outer) > summary.MaxNesting:
				c.fail(f.place, "give the field a JSON name", "%s is inlined more than %d levels deep, which is the limit", f, summary.MaxNesting)
				c.overLimit = true
				return false
			case !visit(inner, append(outer, inner)):
				return false
			}
		}
		return true
	}
	if !visit(root, []*types.Type{root}) {
		return nil
	}
	return all
}

// chain returns a field's type and those inside it, down to the first that has no elements. It
// reports a chain that doesn't end or doesn't resolve, and then returns nil.
func (c *checker) chain(f field) []*types.Type {
	var chain []*types.Type
	for t := f.Type; t != nil; {
		switch {
		case slices.Contains(chain, t):
			c.fail(f.place, "put a struct between the levels, or "+hideField, "%s has type %s, which contains itself without end", f, shortName(t))
			return nil
		case len(chain) > 2*summary.MaxNesting: // a named level takes two links
			c.fail(f.place, "put a struct between the levels", "the type of %s nests more than %d levels deep, which is the limit", f, summary.MaxNesting)
			return nil
		}
		chain = append(chain, t)
		if t.Kind == universe.Invalid || t.Key != nil && unwrap(t.Key).Kind == universe.Invalid {
			places := []universe.Place{f.place}
			for _, link := range chain {
				places = append(places, c.u.Place(link))
			}
			reason, remedy := c.u.Explain(places...)
			c.fail(f.place, remedy, "the type of %s doesn't resolve: %s", f, reason)
			return nil
		}
		if t.Kind == types.Alias {
			t = t.Underlying
		} else {
			t = t.Elem
		}
	}
	return chain
}

// unwrap looks through names and pointers, as upstream does.
func unwrap(t *types.Type) *types.Type {
	for range summary.MaxNesting {
		switch t.Kind {
		case types.Alias:
			t = t.Underlying
		case types.Pointer:
			t = t.Elem
		default:
			return t
		}
	}
	return t
}

// isSimple reports whether a type is a JSON scalar, as time.Time and []byte are too.
func isSimple(t *types.Type) bool {
	kind, _ := common.OpenAPITypeFormat(t.String())
	return kind != ""
}

func isExported(t *types.Type) bool {
	return t.Name.Package != "" && !namer.IsPrivateGoName(t.Name.Name)
}

func isGeneric(t *types.Type) bool { return t.Name.Package != "" && strings.Contains(t.Name.Name, "[") }

func shortName(t *types.Type) string {
	if t.Name.Package == "" {
		return t.Name.Name
	}
	return path.Base(t.Name.Package) + "." + t.Name.Name
}

// returns reports whether a type has a method without parameters whose one result is as given.
func returns(t *types.Type, method string, result types.Name) bool {
	m := t.Methods[method]
	return m != nil && len(m.Signature.Parameters) == 0 && len(m.Signature.Results) == 1 && m.Signature.Results[0].Type.Name == result
}

var (
	stringType     = types.Name{Name: "string"}
	definitionType = types.Name{Package: "k8s.io/kube-openapi/pkg/common", Name: "OpenAPIDefinition"}
)

// hasOwnSchema reports whether a type's methods give its schema, so that its members don't count.
func hasOwnSchema(t *types.Type) bool {
	return returns(t, "OpenAPIDefinition", definitionType) || returns(t, "OpenAPIV3Definition", definitionType) ||
		returns(t, "OpenAPISchemaType", types.Name{Name: "[]string"}) && returns(t, "OpenAPISchemaFormat", stringType)
}
