package published

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-openapi/loads"
	"github.com/go-openapi/strfmt"
	"github.com/go-openapi/validate"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// publishedAt waits until a document of the server has all of our paths that start with a prefix.
func (in *installation) publishedAt(t *testing.T, url, prefix string, ours object) object {
	for range 120 {
		theirs := decode(t, in.Eventually(t, "get", "--raw", url))
		if !slices.ContainsFunc(slices.Collect(maps.Keys(ours["paths"].(object))), func(path string) bool {
			return strings.HasPrefix(path, prefix) && document.Get[any](theirs, "paths", path) == nil
		}) {
			return theirs
		}
		time.Sleep(500 * time.Millisecond)
	}
	t.Fatalf("%s lacks some of our paths", url)
	return nil
}

// sameEntries compares each entry that both have, and those that one lacks if all must be there.
func sameEntries(t *testing.T, ours, theirs object, mustBeInOurs func(key string) bool) {
	t.Helper()
	text := func(value any) string {
		data, err := json.MarshalIndent(json.RawMessage(api.JSON(value)), "", " ")
		h.Check(t, err)
		return string(data)
	}
	for key := range theirs {
		if ours[key] == nil && mustBeInOurs(key) {
			t.Errorf("we lack %s", key)
		}
	}
	for key := range ours {
		h.Same(t, key, text(ours[key]), text(theirs[key]))
	}
}

// dropDifferences takes from some definitions what docs/documents.md lists as different from the server's.
func dropDifferences(definitions object, isSwagger bool) {
	for name, definition := range definitions {
		isScale, isMeta := strings.HasPrefix(name, "io.k8s.api.autoscaling."), strings.HasPrefix(name, "io.k8s.apimachinery.")
		if strings.HasSuffix(name, ".DeleteOptions") {
			delete(definition.(object), document.GroupVersionKind)
		}
		document.Walk(definition, "", func(s object, pointer string) {
			if isSwagger || isScale || isMeta || strings.Contains(pointer, "/additionalProperties") {
				delete(s, "default")
			}
			if isScale {
				delete(s, "description")
			}
			if parts := document.Get[[]any](s, "allOf"); len(s) == 1 && document.Get[string](append(parts, nil)[0], "$ref") != "" {
				s["$ref"] = parts[0].(object)["$ref"]
				delete(s, "allOf")
			}
			if s["additionalProperties"] == true {
				delete(s, "additionalProperties")
			}
			if s[api.Embedded] == true {
				delete(document.Get[object](s, "properties", "apiVersion"), "description")
				delete(document.Get[object](s, "properties", "kind"), "description")
			}
			if isOpenResource := s[api.KeepsUnknown] == true && (s[api.Embedded] == true || pointer == ""); isSwagger && isOpenResource {
				maps.DeleteFunc(s, func(keyword string, _ any) bool { return keyword != document.GroupVersionKind })
				s["type"] = "object"
			}
		})
	}
}

func (in *installation) testOpenAPI3(t *testing.T) {
	ours := decode(t, in.document(t, document.Options{OpenAPI: "3.0", Paths: true}, in.files()...))
	paths, schemas := object{}, object{}
	for _, groupVersion := range []string{"my-shop.io/v1", "3d.k8s.io/v1beta1", "random.io/v1", "gateway.networking.k8s.io/v1", "gateway.networking.k8s.io/v1beta1"} {
		theirs := in.publishedAt(t, "/openapi/v3/apis/"+groupVersion, "/apis/"+groupVersion+"/", ours)
		maps.Copy(paths, theirs["paths"].(object))
		maps.Copy(schemas, document.Get[object](theirs, "components", "schemas"))
	}
	all := func(string) bool { return true }
	sameEntries(t, ours["paths"].(object), paths, all)
	dropDifferences(schemas, false)
	dropDifferences(document.Get[object](ours, "components", "schemas"), false)
	sameEntries(t, document.Get[object](ours, "components", "schemas"), schemas, all)
	t.Logf("%d paths and %d schemas are the server's", len(paths), len(schemas))
}

func (in *installation) testSwagger(t *testing.T) {
	ours := decode(t, in.document(t, document.Options{OpenAPI: "2.0", Paths: true}, in.files()...))
	theirs := in.publishedAt(t, "/openapi/v2", "/", ours)
	// The server's one document has its own kinds too.
	isCustom := func(key string) bool {
		return slices.ContainsFunc([]string{"my-shop", "3d", "random", "gateway"}, func(group string) bool { return strings.Contains(key, group) })
	}
	dropDifferences(ours["definitions"].(object), true)
	dropDifferences(theirs["definitions"].(object), true)
	for _, section := range []string{"paths", "parameters", "definitions"} {
		sameEntries(t, ours[section].(object), theirs[section].(object), isCustom)
	}
}

func (in *installation) testDocumentsAreValid(t *testing.T) {
	for _, hasPaths := range []bool{false, true} {
		files := []string{cakes, in.random}
		if hasPaths {
			files = files[:1] // the validator takes a second for each kind's operations
		}
		swagger, err := loads.Analyzed([]byte(in.document(t, document.Options{OpenAPI: "2.0", Paths: hasPaths, ShortNames: true}, files...)), "")
		h.Check(t, err)
		h.Check(t, validate.Spec(swagger, strfmt.Default))
		v3, err := openapi3.NewLoader().LoadFromData([]byte(in.document(t, document.Options{OpenAPI: "3.0", Paths: hasPaths}, cakes)))
		h.Check(t, err)
		h.Check(t, v3.Validate(t.Context()))
	}
}

func (in *installation) testTypeScript(t *testing.T) {
	dir := h.NodeProject(t)
	h.Write(t, dir+"/openapi.json", in.document(t, document.Options{OpenAPI: "3.0", Paths: true}, append([]string{cakes}, in.gateway...)...))
	h.Write(t, dir+"/client.ts", h.Read(t, "testdata/client.ts"))
	h.Run(t, dir, "node_modules/.bin/openapi-typescript", "openapi.json", "--output", "api.ts", "--default-non-nullable=false")
	h.Run(t, dir, "node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", "client.ts")
	url, certificate, token := in.Access()
	out, _, err := h.Try(dir, []string{"NODE_EXTRA_CA_CERTS=" + certificate}, "node", "--input-type=module", "--eval",
		`import {run} from "./client.js"; console.log(await run(...process.argv.slice(1)))`, url, token)
	h.Check(t, err)
	h.Same(t, "what the client saw", out, "201 plain first 5 9 Success 422\n")
}
