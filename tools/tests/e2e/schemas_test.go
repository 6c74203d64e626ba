package e2e

import (
	"os"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func testSchemasWriteBack(t *testing.T, w *h.Workspace) {
	defer w.Edit(t, "config/BUILD.bazel", `name = "schemas",`, `name = "schemas", write_back = "//schemas",`)()
	defer func() { h.Check(t, os.RemoveAll(w.Path("schemas"))) }()
	const folder = "schemas/cache.example.com/"
	h.Write(t, w.Path(folder+"cache_v1.json"), "{}")
	h.Contains(t, w.Fail(t, "run", "//config:schemas_write"), folder+"cache_v1.json:1: refusing to overwrite")
	h.Check(t, os.Rename(w.Path(folder+"cache_v1.json"), w.Path(folder+"own.json")))
	runFix(t, w, w.Fail(t, "test", "//config:schemas_write_test", "--test_output=errors"), "//config:schemas_write")
	h.Same(t, "the copy", h.Read(t, w.Dir, folder+"cache_v1.json"), h.Read(t, w.Dir, "bazel-bin/config", folder+"cache_v1.json"))

	// A version that is no longer served loses its file.
	defer w.Edit(t, "config/BUILD.bazel", "# Uninstalling", `'(.spec.versions[] | select(.name == "v1alpha1")).served = false', # Uninstalling`)()
	h.Contains(t, w.Fail(t, "test", "//config:schemas_write_test", "--test_output=errors"), folder+"cache_v1alpha1.json is no longer generated")
	w.Run(t, "run", "//config:schemas_write")
	h.Same(t, "the folder", strings.Join(strings.Fields(h.Run(t, w.Path(folder), "ls")), " "), "cache_v1.json own.json")
}
