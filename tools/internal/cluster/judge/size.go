package judge

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// checkSize measures JSON, which is how the server and kubectl hold a CRD.
func (c *crd) checkSize() {
	const annotations, etcd = 256 << 10, 1536 << 10
	// A short CRD can't reach a limit: at worst, as for <, one byte of YAML is six of JSON.
	if len(c.Text) < annotations/6 {
		return
	}
	size := jsonSize(c.doc.Root)
	stored, versions := size, c.versions()
	// The server stores a schema once if all versions have it.
	if len(versions) > 1 && !slices.ContainsFunc(versions, func(v version) bool { return !reflect.DeepEqual(v.schema.Object, versions[0].schema.Object) }) {
		stored -= (len(versions) - 1) * jsonSize(versions[0].schema.Object)
	}
	const inGo, inYAML = `drop its descriptions with options = ["maxDescLen=0"]`, "take out its descriptions with an edit"
	// kubectl apply keeps a copy of the whole in one more annotation.
	applied := size + len("kubectl.kubernetes.io/last-applied-configuration\n")
	for key, value := range document.Get[document.Object](c.doc.Root, "metadata", "annotations") {
		applied += len(key) + len(document.Get[string](value))
	}
	if stored > etcd {
		c.warn(problem{code: "crd-too-large-to-store", says: fmt.Sprintf("has a CRD of %d KiB, and etcd stores at most 1536 KiB unless it is set up for more", stored>>10),
			inGo: inGo + ", or give large fields +kubebuilder:validation:Schemaless and +kubebuilder:pruning:PreserveUnknownFields", inYAML: inYAML})
	} else if applied > annotations {
		c.warn(problem{code: "crd-too-large", says: fmt.Sprintf("has a CRD of %d KiB, and plain kubectl apply fails above 256 KiB", applied>>10),
			inGo: "install it with kubectl apply --server-side, or " + inGo, inYAML: "install it with kubectl apply --server-side, or " + inYAML})
	}
}

func jsonSize(value any) int {
	data, _ := json.Marshal(value) // it was read from YAML that JSON can hold
	return len(data)
}
