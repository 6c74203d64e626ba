package upstream

import (
	"reflect"
	"testing"

	"k8s.io/gengo/v2/types"
	"k8s.io/klog/v2"
)

// A worker must answer, and go on to its next request.
func TestFatalBecomesAnError(t *testing.T) {
	if _, err := call(func() error { klog.Fatalf("bad %s", "tag"); return nil }); err == nil || err.Error() != "bad tag" {
		t.Errorf("got %v", err)
	}
	if logged, err := call(func() error { klog.Errorf("odd"); return nil }); err != nil || !reflect.DeepEqual(logged, []string{"odd"}) {
		t.Errorf("got %q, %v", logged, err)
	}
}

func TestSchemaReadsTheCode(t *testing.T) {
	list := &types.Type{Name: types.Name{Name: "[]int32"}, Kind: types.Slice, Elem: types.Int32}
	f, err := Scope{}.Generate(newStruct("A",
		types.Member{Name: "N", Type: types.Int32, Tags: `json:"n"`, CommentLines: []string{"+k8s:validation:minimum=-2"}},
		types.Member{Name: "L", Type: list, Tags: `json:"l,omitempty"`, CommentLines: []string{"+listType=set", "+default=[1]"}},
		types.Member{Name: "R", Type: newStruct("B"), Tags: `json:"r,omitempty"`}))
	if err != nil {
		t.Fatal(err)
	}
	s, err := f.Schema()
	if err != nil {
		t.Fatal(err)
	}
	n, l := s.Properties["n"], s.Properties["l"]
	got := []any{s.Required, n.Format, n.Bounds["Minimum"], l.Default, l.Extensions["x-kubernetes-list-type"], l.Elem.Type, s.Properties["r"].IsRef}
	if want := []any{[]string{"n"}, "int32", -2.0, []any{1.0}, []any{"set"}, "integer", true}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
