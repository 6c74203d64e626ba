package upstream

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
)

// remember returns the result of an experiment, which runs once per key and process.
func remember[Key comparable, Result any](results *sync.Map, key Key, experiment func() (Result, error)) (Result, error) {
	once, ok := results.Load(key)
	if !ok {
		once, _ = results.LoadOrStore(key, sync.OnceValues(experiment))
	}
	return once.(func() (Result, error))()
}

func newStruct(name string, members ...types.Member) *types.Type {
	return &types.Type{Name: types.Name{Package: "probe", Name: name}, Kind: types.Struct, Members: members}
}

// alone returns a copy of a struct that has its methods, one member and no comment.
func alone(owner *types.Type, m types.Member) *types.Type {
	return &types.Type{Name: owner.Name, Kind: types.Struct, Methods: owner.Methods, Members: []types.Member{m}}
}

// inlining returns a struct that has another's members, even if methods give that one's own schema.
func inlining(t *types.Type) *types.Type {
	return newStruct("Outer", types.Member{Name: "Inner", Embedded: true, Tags: `json:",inline"`, Type: t})
}

// GenerateMemberAlone generates one member of a struct by itself, to see whether an error is its fault.
func (s Scope) GenerateMemberAlone(owner *types.Type, m types.Member) error {
	if _, err := s.Generate(inlining(alone(owner, m))); err != nil {
		return err
	}
	_, err := Report(alone(owner, m))
	return err
}

// TagEffect is what upstream does with a struct's member. Inlined puts the member's own fields in its place, and
// IsProperty makes it a property. With neither, it is left out.
type TagEffect struct{ Inlined, IsProperty bool }

type memberShape struct {
	ownerMethods, tags string
	embedded, private  bool
}

var treatments sync.Map

// Treatments returns the treatment of each of a struct's members, whatever its comment says.
func Treatments(owner *types.Type) ([]TagEffect, error) {
	methods := strings.Join(slices.Sorted(maps.Keys(owner.Methods)), " ")
	all := make([]TagEffect, len(owner.Members))
	for i, m := range owner.Members {
		shape := memberShape{ownerMethods: methods, embedded: m.Embedded, private: namer.IsPrivateGoName(m.Name)}
		if tag, ok := reflect.StructTag(m.Tags).Lookup("json"); ok {
			if name, _, _ := strings.Cut(tag, ","); name != "" && name != "-" {
				tag = "outer" + tag[len(name):]
			}
			shape.tags = "json:" + strconv.Quote(tag)
		}
		var err error
		all[i], err = remember(&treatments, shape, func() (TagEffect, error) {
			inner := newStruct("Inner", types.Member{Name: "Field", Tags: `json:"innerField"`, Type: types.String})
			f, err := Scope{}.Generate(inlining(alone(owner, types.Member{Name: m.Name, Embedded: m.Embedded, Tags: shape.tags, Type: inner})))
			inlined := strings.Contains(f.Text, `"innerField"`)
			return TagEffect{Inlined: inlined, IsProperty: !inlined && strings.Contains(f.Text, "Properties:")}, err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

var enums sync.Map

// IsEnum reports whether a string type with this comment is an enum.
func IsEnum(comment []string) (bool, error) {
	// Leave out +default: upstream would check it against the probe's field, and might fail for that.
	markers := slices.DeleteFunc(marker.Only(comment), func(line string) bool { return strings.Contains(line, "default") })
	if len(markers) == 0 {
		return false, nil
	}
	return remember(&enums, strings.Join(markers, "\n"), func() (bool, error) {
		t := &types.Type{Name: types.Name{Package: "probe", Name: "Enum"}, Kind: types.Alias, Underlying: types.String, CommentLines: markers}
		scope := Scope{Enums: map[*types.Type][]*types.Type{t: nil}}
		f, err := scope.Generate(newStruct("Outer", types.Member{Name: "Field", Type: t}))
		return strings.Contains(f.Text, "\nEnum: "), err
	})
}
