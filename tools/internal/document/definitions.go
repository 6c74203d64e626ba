package document

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Options are the attributes of openapi_spec.
type Options struct {
	OpenAPI, Title, Version   string
	ShortNames, AllowDangling bool
	Rename                    [][2]string
	// UpstreamStyle keeps kube-openapi's defaults and order of keys.
	UpstreamStyle bool
}

func (o Options) v3() bool { return o.OpenAPI == "3.0" }

// schemas returns the JSON pointer of the object that holds definitions.
func (o Options) schemas() string {
	if o.v3() {
		return "/components/schemas"
	}
	return "/definitions"
}

// A Library is what tools/dump printed: schemas by key.
type Library struct {
	Name    string
	Schemas Object
}

// goKey returns the key that a schema from tools/dump refers to.
func goKey(schema Object) (string, bool) {
	ref, _ := schema["$ref"].(string)
	encoded, ok := strings.CutPrefix(ref, "#/go/")
	key, err := hex.DecodeString(encoded)
	return string(key), ok && err == nil
}

// FromDefinitions merges libraries into a base, which it consumes.
func FromDefinitions(libraries []Library, base *Base, o Options) (Object, error) {
	if err := base.start(o); err != nil {
		return nil, err
	}
	defined, err := o.collect(libraries)
	if err != nil {
		return nil, err
	}
	var referred []string
	for _, schema := range defined {
		walk(schema, "", func(s Object, _ string) {
			if key, ok := goKey(s); ok {
				referred = append(referred, key)
			}
		})
	}
	names, err := o.name(defined, referred)
	if err != nil {
		return nil, err
	}

	generated := Object{}
	origins := map[string]string{} // the key behind each $ref
	for key, schema := range defined {
		generated[names[key]] = schema
		walk(schema, "", func(s Object, _ string) {
			if key, ok := goKey(s); ok {
				ref := refTo(child(o.schemas(), names[key]))
				s["$ref"], origins[ref] = ref, min(key, cmp.Or(origins[ref], key))
			}
		})
	}
	if err := base.add(o.schemas(), generated, false); err != nil {
		return nil, err
	}
	if !o.AllowDangling {
		if err := base.checkReferences(origins); err != nil {
			return nil, err
		}
	}
	if !o.UpstreamStyle {
		walk(Object{"definitions": generated}, "", func(s Object, _ string) { dropInvalidZero(s, base.Root) })
	}
	if o.v3() {
		for _, schema := range generated {
			walk(schema, "", wrapRef)
		}
	}
	return base.Root, base.finish(o)
}

// collect takes each definition in the form that this version of the format uses.
func (o Options) collect(libraries []Library) (map[string]Object, error) {
	defined, origin := map[string]Object{}, map[string]string{}
	var errs finding.List
	for _, library := range libraries {
		for key, value := range library.Schemas {
			schema, ok := value.(Object)
			if !ok {
				return nil, fmt.Errorf("%s: the definition of %s is not an object", library.Name, key)
			}
			if v2, ok := schema[common.ExtensionV2Schema].(Object); ok && !o.v3() {
				schema = v2
			}
			delete(schema, common.ExtensionV2Schema)
			if first, twice := defined[key]; twice && !reflect.DeepEqual(first, schema) {
				errs = append(errs, finding.New(finding.Position{}, "cover the type in one library only, or give both the same references and markers",
					"%s and %s have different schemas for %s", origin[key], library.Name, key))
			}
			defined[key], origin[key] = schema, library.Name
		}
	}
	return defined, errs.Err()
}

// dropInvalidZero removes a default that its own schema rejects, as validators would. Upstream
// gives each field that is never omitted its Go zero value, even {} for a struct with required fields.
func dropInvalidZero(s, root Object) {
	var zero any
	switch d := s["default"]; {
	case d == "", reflect.DeepEqual(d, Object{}):
		zero = d
	case d == json.Number("0"):
		zero = int64(0)
	default:
		return
	}
	own := maps.Clone(s)
	if ref, ok := s["$ref"].(string); ok {
		target, _ := Lookup(root, ref)
		resolved, _ := target.(Object)
		maps.Copy(own, resolved)
	}
	// A zero value has no parts, and the validator can't follow references.
	for _, key := range []string{"$ref", "properties", "additionalProperties", "items", "allOf"} {
		delete(own, key)
	}
	walk(own, "", func(inner Object, _ string) {
		if inner["$ref"] != nil {
			zero = nil
		}
	})
	var schema spec.Schema
	data, err := json.Marshal(own)
	if zero == nil || err != nil || json.Unmarshal(data, &schema) != nil || validate.AgainstSchema(&schema, zero, strfmt.Default) != nil {
		delete(s, "default")
	}
}

// wrapRef moves a $ref into allOf if it has siblings, which OpenAPI 3.0 would ignore.
func wrapRef(s Object, _ string) {
	if ref, ok := s["$ref"].(string); ok && len(s) > 1 {
		others, _ := s["allOf"].([]any)
		s["allOf"] = append([]any{Object{"$ref": ref}}, others...)
		delete(s, "$ref")
	}
}
