package document

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// RenderAsUpstream writes JSON as a program does that marshals kube-openapi's own types.
func (b *Base) RenderAsUpstream(root Object) ([]byte, error) {
	var typed any = &spec.Swagger{}
	if root["openapi"] != nil {
		typed = &spec3.OpenAPI{}
	}
	const remedy = "correct the base, or leave out style"
	data, err := json.Marshal(root)
	if err == nil {
		err = json.Unmarshal(data, typed)
	}
	if err == nil {
		data, err = json.MarshalIndent(typed, "", "  ")
	}
	if err != nil {
		return nil, finding.New(b.At(""), remedy, "kube-openapi can't read the document: %v", err)
	}
	kept, err := Decode(data)
	if pointer := lost(root, kept, ""); err == nil && pointer != "" {
		return nil, finding.New(b.At(pointer), remedy, "kube-openapi would drop or change %s", pointer)
	}
	return append(data, '\n'), err
}

// lost returns the pointer of a value that kube-openapi's types dropped or changed. A dropped false or "" doesn't count.
func lost(before, after any, pointer string) (found string) {
	switch v := before.(type) {
	case Object:
		for _, key := range keys(v) {
			found = cmp.Or(found, lost(v[key], Get[any](after, key), child(pointer, key)))
		}
	case []any:
		kept := append(Get[[]any](after), make([]any, len(v))...)
		for i := range v {
			found = cmp.Or(found, lost(v[i], kept[i], child(pointer, strconv.Itoa(i))))
		}
	case json.Number:
		n, _ := v.Float64() // one that is out of range differs below
		kept, _ := Get[json.Number](after).Float64()
		if n != kept || after == nil || math.Abs(n) > 1<<53 && v != after {
			return pointer
		}
	default:
		// A $ref may come back in another spelling.
		if before != after && (after != nil || before != false && before != "") && (after == nil || !strings.HasSuffix(pointer, "/$ref")) {
			return pointer
		}
	}
	return found
}
