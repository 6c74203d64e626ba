package emit

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"k8s.io/gengo/v2/types"
	"k8s.io/klog/v2"
)

// Try generates one type for the sake of its errors. It returns the code, unformatted, and the
// declarations that the code names.
func Try(t *types.Type) (code string, names []*types.Type, err error) {
	// Upstream also logs each error, with a dump of the member.
	klog.SetLogger(klog.Logger{})
	defer klog.ClearLogger()
	g, _ := upstream("")
	f, err := generateFunction(g, t, nil)
	return f.text, f.names, err
}

// Treatment is what the linked kube-openapi makes of a member's json tag. Versions differ.
type Treatment struct {
	Inlined, Listed, Required bool
}

type tagShape struct {
	embedded bool
	tags     string
}

var treatments sync.Map

// Treat finds a member's treatment by generating a member of the same shape.
func Treat(m types.Member) Treatment {
	shape := tagShape{embedded: m.Embedded}
	if tag, ok := reflect.StructTag(m.Tags).Lookup("json"); ok {
		name, _, _ := strings.Cut(tag, ",")
		// The floor finds "omitempty" even inside a name.
		if name != "" && name != "-" && !strings.Contains(name, "omitempty") {
			tag = "outer" + tag[len(name):]
		}
		shape.tags = "json:" + strconv.Quote(tag)
	}
	if known, ok := treatments.Load(shape); ok {
		return known.(Treatment)
	}
	inner := &types.Type{Name: types.Name{Package: "p", Name: "Inner"}, Kind: types.Struct, Members: []types.Member{
		{Name: "Field", Tags: `json:"innerField"`, Type: types.String},
	}}
	code, _, _ := Try(&types.Type{Name: types.Name{Package: "p", Name: "Outer"}, Kind: types.Struct, Members: []types.Member{
		{Name: "Field", Embedded: shape.embedded, Tags: shape.tags, Type: inner},
	}})
	t := Treatment{Inlined: strings.Contains(code, `"innerField"`)}
	t.Listed = !t.Inlined && strings.Contains(code, "Properties:")
	t.Required = t.Listed && strings.Contains(code, "Required:")
	treatments.Store(shape, t)
	return t
}
