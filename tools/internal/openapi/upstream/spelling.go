package upstream

import (
	"strings"
	"sync"

	"k8s.io/gengo/v2/codetags"
	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
)

// Markers returns a comment's markers, each spelled as the plain +name or +name=value that the
// linked version takes it for.
func Markers(comment []string) []string {
	markers := marker.Only(comment)
	for i, line := range markers {
		markers[i] = Plain(line)
	}
	return markers
}

// Plain is Markers for one line. Since Kubernetes 1.38, "+k8s:optional // why" is "+optional".
func Plain(line string) string {
	text := strings.TrimPrefix(strings.TrimSpace(line), "+")
	name, _, _ := strings.Cut(text, "=")
	if (line != "+"+text || strings.ContainsAny(name, "( \t/")) && sameEffect("+optional", "+optional // why") {
		// What doesn't parse is upstream's to report.
		if tag, err := codetags.Parse(text, codetags.RawValues(true)); err == nil {
			name, line = tag.Name, strings.TrimSuffix("+"+tag.Name+"="+tag.Value, "=")
		}
	}
	if short, ok := strings.CutPrefix(name, "k8s:"); ok && samples[short] != "" && sameEffect("+"+samples[short], "+k8s:"+samples[short]) {
		return strings.Replace(line, "k8s:", "", 1)
	}
	return line
}

// samples holds a valid use of each marker that the checks reason about.
var samples = map[string]string{
	"optional": "optional", "required": "required", "default": "default=[]",
	"listType": "listType=set", "listMapKey": "listMapKey=a", "mapType": "mapType=atomic", "structType": "structType=atomic",
}

var effects sync.Map

// sameEffect reports whether two markers give a field the same schema.
func sameEffect(a, b string) bool {
	code := func(line string) (string, error) {
		lines := []string{line}
		if strings.Contains(line, "listMapKey") {
			lines = append(lines, "+listType=map")
		}
		list := &types.Type{Name: types.Name{Name: "[]string"}, Kind: types.Slice, Elem: types.String}
		f, err := Scope{}.Generate(newStruct("Outer",
			types.Member{Name: "Required", Type: list, CommentLines: lines},
			types.Member{Name: "Optional", Type: list, CommentLines: lines, Tags: `json:"optional,omitempty"`}))
		return f.Text, err
	}
	// A spelling that upstream refuses counts as different. Its error is reported where a field uses it.
	same, _ := remember(&effects, [2]string{a, b}, func() (bool, error) {
		first, errA := code(a)
		second, errB := code(b)
		return errA == nil && errB == nil && first == second, nil
	})
	return same
}
