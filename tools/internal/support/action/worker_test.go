package action

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestWorkerAnswersEachRequestAlone(t *testing.T) {
	steps := map[string]Step{"say": With(func(s struct{ Fail bool }, paths Paths) error {
		fmt.Fprint(os.Stderr, paths.One("text"))
		if s.Fail {
			return errors.New("wrong")
		}
		return nil
	})}
	long := strings.Repeat("x", 1<<20) // more than a pipe holds
	var out strings.Builder
	err := serve(steps, strings.NewReader(`
		{"arguments": ["say", "{\"fail\": true}", "text=a \"warning\"\n"], "inputs": [{"path": "p", "digest": "d"}]}
		{"arguments": ["say", "{}"], "requestId": 7}
		{"arguments": ["say", "{}", "text=`+long+`"]}`), &out)
	want := `{"exitCode":1,"output":"a \"warning\"\nwrong\n","requestId":0}
{"exitCode":0,"output":"","requestId":7}
{"exitCode":0,"output":"` + long + `","requestId":0}
`
	if err != nil || out.String() != want {
		t.Errorf("got %.300s, %v", out.String(), err)
	}
}
