package benchmark

import (
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// BenchmarkAPIDiff compares the documents of all of k8s.io/api, at v0.37.2 and v0.38.0.
func BenchmarkAPIDiff(b *testing.B) {
	command := []string{"sh", "-c", `"$@"; [ $? -lt 2 ]`, "sh", h.V37.Build(b, h.Module+"/tools/api-diff")}
	for _, v := range []h.Version{h.V37, h.V38} {
		dir := b.TempDir()
		h.Copy(b, v.UserModule(b), dir)
		generator(b, v.Ours(b), dir, dir+"/openapi", "example.com/user/openapi", h.AllOfKubernetes...)()
		root, err := document.FromDefinitions([]document.Library{h.Dump(b, dir, "example.com/user/openapi")}, &document.Base{Root: document.Object{}}, document.Options{OpenAPI: "2.0", AllowDangling: true})
		h.Check(b, err)
		data, err := document.Render(root, "swagger.json")
		h.Check(b, err)
		h.Write(b, dir+"/swagger.json", string(data))
		command = append(command, dir+"/swagger.json")
	}
	c := inTurns(5, func() cost { return measure(b, ".", command...) })[0]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.seconds, "s")
	b.ReportMetric(c.mib, "MiB")
	lines := strings.Split(strings.TrimSpace(h.Run(b, ".", command[0], command[1:]...)), "\n")
	b.Log(lines[len(lines)-1])
}
