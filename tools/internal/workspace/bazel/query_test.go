package bazel

import (
	"fmt"
	"strings"
	"testing"
)

func TestSplitFlags(t *testing.T) {
	flags, others := SplitFlags(strings.Fields("--base main --config ci //a/... -c opt --format=json --define=a=b --nostamp"), func(name string) bool { return name == "base" || name == "format" })
	if got := fmt.Sprint(flags, others); got != "[--config ci -c opt --define=a=b --nostamp] [--base main //a/... --format=json]" {
		t.Error(got)
	}
}

func TestOnlyAWildcardSkipsManualTargets(t *testing.T) {
	for pattern, skips := range map[string]bool{"//...": true, "...": true, "a/...:all": true, ":*": true, "//a:b": false, "//a:install": false} {
		if strings.Contains(Named([]string{pattern}), "manual") != skips {
			t.Errorf("%s is %s", pattern, Named([]string{pattern}))
		}
	}
}
