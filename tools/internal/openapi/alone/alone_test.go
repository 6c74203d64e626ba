package alone

import (
	"fmt"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	const head = "package v1\nimport common \"k8s.io/kube-openapi/pkg/common\"\nimport ptr \"k8s.io/utils/ptr\"\n"
	for code, want := range map[string]string{
		"var _ = common.OpenAPIDefinition{Dependencies: ptr.To(1)}":                  "<nil>",
		"var _ = map[string]common.OpenAPIDefinition{Cake{}.OpenAPIModelName(): {}}": "out.go:4: the definitions need their package's Cake",
		"var _ = common.OpenAPIDefinition{Schema: common.S{Default: Lemon}}":         "out.go:4: the definitions need their package's Lemon",
		"var _ = common.OpenAPIDefinition{Schema: common.S{Default: max}}":           "out.go:4: the definitions need their package's max",
		`import lib "shop/lib"`:          "out.go:4: the definitions need shop/lib",
		`import v1 "k8s.io/api/core/v1"`: "out.go:4: the definitions need k8s.io/api/core/v1",
	} {
		if got := fmt.Sprint(Check("out.go", []byte(head+code))); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", code, got)
		}
	}
}
