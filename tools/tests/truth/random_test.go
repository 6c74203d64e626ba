package truth

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A shape is a Go type with values other than its zero. In both, # stands for a number that is unique
// to the case.
type shape struct {
	typ    string
	values []string
	// declares holds the types that it needs, and markers those that suit a field of it.
	declares string
	markers  []string
	// neverZero is true if the zero value is invalid by intent, as that of an enum is.
	neverZero bool
}

const (
	item     = "type Item# struct {\nName string ~json:\"name\"~\nSize *int32 ~json:\"size,omitempty\"~\n}\n"
	asText   = "func (Custom#) MarshalText() ([]byte, error) { return []byte(\"a text\"), nil }\n"
	asList   = "func (*Custom#) MarshalJSON() ([]byte, error) { return []byte(\"[true]\"), nil }\n"
	isString = "func (Custom#) OpenAPISchemaType() []string { return []string{\"string\"} }\n"
	noFormat = "func (Custom#) OpenAPISchemaFormat() string { return \"\" }\n"
	wrapper  = "type Custom# struct {\nA int32 ~json:\"a,omitempty\"~\n}\n" + itself
	// A struct that encodes itself is judged on its own too, since the field may hide its definition.
	itself = "func init() { Samples[\"t#.go itself\"] = []any{&Custom#{}} }\n"
)

var leaves = []shape{
	{typ: "string", values: []string{`"abc"`}, markers: []string{`+k8s:validation:minLength=2`, `+k8s:validation:pattern="^a"`}, neverZero: true},
	{typ: "string", values: []string{`"abc"`}},
	{typ: "bool", values: []string{"true"}},
	{typ: "int32", values: []string{"4"}, markers: []string{"+k8s:validation:minimum=1", "+k8s:validation:maximum=4", "+k8s:validation:multipleOf=2"}, neverZero: true},
	{typ: "int64", values: []string{"-1 << 63"}},
	{typ: "int", values: []string{"1 << 33"}},
	{typ: "uint32", values: []string{"1<<32 - 1"}},
	{typ: "uint64", values: []string{"1<<63 + 1"}},
	{typ: "float64", values: []string{"1.5"}},
	{typ: "[]byte", values: []string{"[]byte{1, 2}"}},
	{typ: "[]uint8", values: []string{"[]uint8{1, 2}"}},
	{typ: "[]Octet#", values: []string{"[]Octet#{1}"}, declares: "type Octet# byte\n"},
	{typ: "interface{}", values: []string{`"text"`, "map[string]int{}"}},
	{typ: "Mode#", values: []string{"Fast#"}, declares: "// +enum\ntype Mode# string\n\nconst Fast# Mode# = \"Fast\"\n", neverZero: true},
	{typ: "Item#", values: []string{`Item#{Name: "a"}`}, declares: item},
	{typ: "Item#", values: []string{`Item#{Name: "a"}`}, declares: "// +structType=atomic\n" + item},
	{typ: "Item#", values: []string{`Item#{Name: "a"}`}, declares: "// +k8s:openapi-gen=false\n" + item},
	{typ: "Custom#", values: []string{"Custom#{}"}, declares: wrapper + asText},
	{typ: "Custom#", values: []string{"Custom#{}"}, declares: wrapper + asText + isString},
	{typ: "Custom#", values: []string{"Custom#{}"}, declares: wrapper + asText + isString + noFormat + "func (*Custom#) UnmarshalJSON([]byte) error { return nil }\n"},
	{typ: "Custom#", values: []string{"Custom#(1)"}, declares: "type Custom# int32\n" + asText + isString + noFormat},
	{typ: "Custom#", values: []string{`Custom#("a")`}, declares: "type Custom# string\n" + asText},
	{typ: "*Custom#", values: []string{"&Custom#{}"}, declares: wrapper + asList},
	{typ: "Custom#", values: []string{"Custom#{netip.IPv6Loopback()}"}, declares: "type Custom# struct{ netip.Addr }\n" + itself},
	{typ: "Custom#", values: []string{"Custom#{time.Unix(1, 0)}"}, declares: "type Custom# struct {\ntime.Time ~json:\"time\"~\n}\n" + itself},
	{typ: "time.Time", values: []string{"time.Unix(1, 0)"}},
	{typ: "time.Duration", values: []string{"time.Hour"}},
	{typ: "json.RawMessage", values: []string{`json.RawMessage("[1]")`}},
	{typ: "json.Number", values: []string{`json.Number("1")`}},
	{typ: "net.IP", values: []string{"net.IP{1, 2, 3, 4}"}},
	{typ: "netip.Addr", values: []string{"netip.IPv6Loopback()"}},
	{typ: "*big.Int", values: []string{"big.NewInt(1)"}},
	{typ: "*url.URL", values: []string{"&url.URL{}"}},
	{typ: "*runtime.RawExtension", values: []string{`&runtime.RawExtension{Raw: []byte("{\"a\": 1}")}`}},
}

type random struct{ *rand.Rand }

func pick[T any](g random, choices ...T) T { return choices[g.IntN(len(choices))] }

// wrap puts a shape into a pointer, a list or a map.
func (g random) wrap(inner shape) shape {
	values := inner.values
	if !inner.neverZero {
		values = append(slices.Clone(values), "*new("+inner.typ+")")
	}
	outer := shape{declares: inner.declares}
	var format string
	switch g.IntN(3) {
	case 0:
		outer.typ, format = "*"+inner.typ, "pointer["+inner.typ+"](%s)"
		switch inner.typ {
		case "Mode#":
			outer.markers = []string{`+default="Fast"`, `+default="Slow"`, "+default=4", "+default=ref(Fast#)"}
		case "int32":
			outer.markers = []string{"+default=4", "+default=1.5", `+default="4"`, "+k8s:validation:maximum=4\n// +default=5"}
		case "Item#":
			outer.markers = []string{`+default={"name": "a"}`, `+default={"size": 1}`, `+default={"name": 1}`}
		}
	case 1:
		outer.typ, format = "[]"+inner.typ, "[]"+inner.typ+"{%s}"
		outer.markers = []string{"+listType=atomic", "+listType=set", "+listType=names", "+listType=map", "+listType=map\n// +listMapKey=name", "+listType=map\n// +listMapKey=Name"}
		if inner.typ == "Item#" {
			outer.markers = append(outer.markers, "+listType=map\n// +listMapKey=size")
		} else if inner.typ != "string" && inner.typ != "bool" && !strings.HasPrefix(inner.typ, "[]string") {
			outer.markers = []string{"+listType=atomic", "+listType=names", "+listType=map"}
		}
	default:
		outer.typ, format = "map[string]"+inner.typ, "map[string]"+inner.typ+`{"k": %s}`
		outer.markers = []string{"+mapType=atomic", "+mapType=granular", "+mapType=whole"}
	}
	for _, value := range values {
		outer.values = append(outer.values, fmt.Sprintf(format, value))
	}
	return outer
}

// declare returns the source of T#, which has one random field, and of its samples.
func (g random) declare() string {
	s, name, marker := pick(g, leaves...), "F", ""
	for range pick(g, 0, 0, 1, 1, 2) {
		s = g.wrap(s)
	}
	if s.markers != nil && g.IntN(2) == 0 {
		marker = "// " + pick(g, s.markers...) + "\n"
	}
	options := pick(g, ",omitempty", ",omitempty", ",omitempty", "", "", ",omitzero", ",string", ",omitempty,string", ",string,omitempty")
	field := fmt.Sprintf("%s%sF %s ~json:\"f%s\"~", marker, pick(g, "", "", "// +optional\n"), s.typ, options)
	if strings.TrimPrefix(s.typ, "*") == "Item#" && g.IntN(2) == 0 {
		name, field = "Item#", s.typ+pick(g, "", ` ~json:",inline"~`, ` ~json:",inline"~`, ` ~json:"item,inline"~`, ` ~json:"item,omitempty"~`)
	}
	var samples string
	// Where the zero value is written, or is left out though it is required, it is a sample too.
	if !s.neverZero || strings.Contains(options, "omit") {
		samples = "&T#{}, "
	}
	for _, value := range s.values {
		samples += fmt.Sprintf("&T#{%s: %s}, ", name, value)
	}
	return fmt.Sprintf("%s\ntype T# struct {\n%s\n}\n\nfunc init() { Samples[\"t#.go\"] = []any{%s} }\n", s.declares, field, samples)
}

var undefinedType = regexp.MustCompile(`refers to (\w+\.\w+), which isn't tagged`)

// For each type, some value fails if and only if there is a warning in its file.
func TestWarningsAreTrueAndComplete(t *testing.T) {
	dir, g := newModule(t), random{rand.New(rand.NewPCG(1, 0))}
	h.Write(t, filepath.Join(dir, "v1/doc.go"), "// +k8s:openapi-gen=true\npackage v1\n\nvar Samples = map[string][]any{}\n\nfunc pointer[T any](v T) *T { return &v }\n")
	sources := map[string]string{}
	for i := range 1000 {
		file := fmt.Sprintf("v1/t%d.go", i)
		sources[file] = source(strings.ReplaceAll(g.declare(), "#", fmt.Sprint(i)))
		h.Write(t, filepath.Join(dir, file), sources[file])
	}
	warned, codes := map[string][]warning{}, map[string]bool{}
	for _, w := range generate(t, h.V37, dir, "v1", "--warning=mixed-names=off", "k8s.io/apimachinery/pkg/runtime") {
		warned[w.file], codes[w.code] = append(warned[w.file], w), true
		// One warning stands for all the fields that refer to a type.
		if m := undefinedType.FindStringSubmatch(w.message); m != nil {
			for file, text := range sources {
				if strings.Contains(text, m[1]) && !strings.Contains(text, `"f,string`) {
					warned[file] = append(warned[file], w)
				}
			}
		}
	}
	faults, clean := judge(t, dir, "v1"), 0
	for file := range sources {
		fault, judged := faults[file]
		if fault += faults[file+" itself"]; !judged || (fault == "") != (warned[file] == nil) {
			t.Errorf("fault: %s\nwarnings: %v\n%s", fault, warned[file], sources[file])
		}
		if fault == "" {
			clean++
		}
	}
	if clean < 150 || len(codes) < 15 {
		t.Errorf("of %d types, %d are clean; the codes are %v", len(sources), clean, codes)
	}
}
