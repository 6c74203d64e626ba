package gofmt

import (
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
)

// In these samples ~ stands for model.Mark.
const usual = `func schema_a_A(ref ~common.ReferenceCallback~) ~common.OpenAPIDefinition~ {
return ~common.OpenAPIDefinition~{
Schema: spec.Schema{
SchemaProps: spec.SchemaProps{
Description: "A is \"a\": { // }",
Type: []string{"object"},
Properties: map[string]~spec.Schema~{
"name": {
VendorExtensible: spec.VendorExtensible{
Extensions: spec.Extensions{
"x-kubernetes-list-type": "map",
"x-a": []interface{}{
"b",
},
},
},
SchemaProps: spec.SchemaProps{
Default: map[string]interface {}{"a":-1, "bb":interface {}(nil)},
Minimum: ~ptr.To~[float64](0),
Ref: ref(~B~{}.OpenAPIModelName()),
},
},
},
Required: []string{"name"},
},
},
Dependencies: []string{
"a.B",~B~{}.OpenAPIModelName(),},
}
}

`

// Each of these would come out wrong if its strings were cut out.
var unknown = []string{
	"func f() T { return T{\"" + strings.Repeat("long ", 30) + "\"} }\n",
	"func f() T {\nreturn T{\nA: \"long text\", // one\nB: \"b\", // two\n}\n}\n",
	"func f() T {\nreturn T{\nA: `\"`,\nLonger: `\"`,\n}\n}\n",
	"func f() T {\nreturn T{\n~a.Long~: 1,\n~B~: 2,\n}\n}\n",
	"func f() T {\nreturn T{\n\"long key\": {\n},\n\"b\": {\n},\n}\n}\n",
	"func f() T {\nreturn T{\nA: _._,\nB: \"\",\n}\n}\n",
	"func f() T {\nreturn T{\nProperties: map[string]S{\n\"a\": {\nA: '\"',\n},\n},\n}\n}\n",
	"func f() T {\nreturn T{\nA: \"" + strings.Repeat("x", 1_000_000) + "\",\nLonger: 1,\n}\n}\n",
}

func marked(sample string) string { return strings.ReplaceAll(sample, "~", model.Mark) }

func TestOnlyKnownShapesGoTheFastWay(t *testing.T) {
	if _, ok := new(Formatter).byShape(marked(usual)); !ok {
		t.Error("upstream's usual shape is not known")
	}
	for _, sample := range unknown {
		if _, ok := new(Formatter).byShape(marked(sample)); ok {
			t.Errorf("this shape counts as known:\n%.200s", sample)
		}
	}
}

func FuzzSameAsFormatSource(f *testing.F) {
	f.Add(usual)
	for _, sample := range unknown {
		if len(sample) < 1000 {
			f.Add(sample)
		}
	}
	f.Fuzz(func(t *testing.T, sample string) {
		src := marked(sample)
		got, err := new(Formatter).Function(src)
		// Invalid escapes in a string are the compiler's to refuse.
		if want, invalid := plain(strings.ReplaceAll(src, model.Mark, "")); invalid == nil && (err != nil || got != want) {
			t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
		}
	})
}
