package finding

import "testing"

func TestSummary(t *testing.T) {
	at := func(file string, line int, code string) Finding {
		return Finding{Position{file, line}, code, "wrong", "fix " + code}
	}
	list := List{at("b/x.go", 1, "many"), at("a/x.go", 10, "many"), at("a/x.go", 9, "many"), at("a/x.go", 9, "many"), at("a/x.go", 11, "many"),
		at("c/x.go", 1, "whole"), at("c/x.go", 2, "whole")}
	const want = `a/x.go:9: warning: wrong [many]
  a/x.go:10: wrong
  b/x.go:1: wrong
  and 1 more: 4 in 2 packages
  fix many
c/x.go:1: warning: wrong [whole]
  fix whole
c/x.go:2: warning: wrong [whole]
  fix whole`
	if got := list.Summary(func(code string) bool { return code == "whole" }); got != want {
		t.Errorf("got:\n%s", got)
	}
}
