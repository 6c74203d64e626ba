// Command dump is the OpenAPIDump action: it writes a library's definitions as JSON. openapi_spec
// compiles it with each library, beside a file that sets getDefinitions. So it may import only the
// standard library and what generated code imports.
package main

import (
	"encoding/hex"
	"encoding/json"
	"log"
	"os"

	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

var getDefinitions common.GetOpenAPIDefinitions

func main() {
	log.SetFlags(0)
	// Keys may hold anything, so they are encoded until the document gives them their final names.
	definitions := getDefinitions(func(key string) spec.Ref { return spec.MustCreateRef("#/go/" + hex.EncodeToString([]byte(key))) })
	schemas := map[string]spec.Schema{}
	for key, definition := range definitions {
		schemas[key] = definition.Schema
	}
	data, err := json.Marshal(schemas)
	if err == nil {
		err = os.WriteFile(os.Args[1], data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
