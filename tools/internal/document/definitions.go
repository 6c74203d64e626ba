package document

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"k8s.io/kube-openapi/pkg/common"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Options are the attributes of openapi_spec.
type Options struct {
	OpenAPI, Title, Version   string
	ShortNames, AllowDangling bool
	Rename                    [][2]string
	// UpstreamStyle keeps kube-openapi's defaults and order of keys.
	UpstreamStyle bool
	// Paths asks for the operations of the CRDs.
	Paths bool
}

// IsV3 is true of OpenAPI 3.0.
func (o Options) IsV3() bool { return o.OpenAPI == "3.0" }

// schemas returns the JSON pointer of the object that holds definitions.
func (o Options) schemas() string {
	if o.IsV3() {
		return "/components/schemas"
	}
	return "/definitions"
}

// A Library is what tools/dump printed, or what some CRDs give. Its references are GoRefs.
type Library struct {
	Name string
	// Schemas holds the definitions, by key.
	Schemas Object
	// Paths and Parameters hold entries for those sections of the document.
	Paths, Parameters Object
	// HasOwnDefaults is true if someone chose each default, so that none is a mere zero value of Go.
	HasOwnDefaults bool
}

// GoRef returns a schema that refers to a key, as tools/dump writes it.
func GoRef(key string) Object { return Object{"$ref": "#/go/" + hex.EncodeToString([]byte(key))} }

// GoKey returns the key that a schema from tools/dump refers to.
func GoKey(schema Object) (string, bool) {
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
		Walk(schema, "", func(s Object, _ string) {
			if key, ok := GoKey(s); ok {
				referred = append(referred, key)
			}
		})
	}
	names, err := o.name(defined, referred)
	if err != nil {
		return nil, err
	}

	origins := map[string]string{} // the key behind each $ref
	link := func(s Object, _ string) {
		if key, ok := GoKey(s); ok {
			ref := refTo(child(o.schemas(), names[key]))
			s["$ref"], origins[ref] = ref, min(key, cmp.Or(origins[ref], key))
		}
	}
	generated := Object{}
	for key, schema := range defined {
		generated[names[key]] = schema
		Walk(schema, "", link)
	}
	if err := base.add(o.schemas(), generated, false); err != nil {
		return nil, err
	}
	for _, library := range libraries {
		Walk(Object{"paths": library.Paths, "parameters": library.Parameters}, "", link)
		if err := base.addPaths(library); err != nil {
			return nil, err
		}
	}
	if !o.AllowDangling {
		if err := base.checkReferences(origins); err != nil {
			return nil, err
		}
	}
	if !o.UpstreamStyle {
		fromGo := maps.Clone(generated)
		for _, library := range libraries {
			for key := range library.Schemas {
				if library.HasOwnDefaults {
					delete(fromGo, names[key])
				}
			}
		}
		Walk(Object{"definitions": fromGo}, "", func(s Object, _ string) { dropInvalidZero(s, base.Root) })
	}
	if o.IsV3() {
		for _, schema := range generated {
			Walk(schema, "", wrapRef)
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
			if v2, ok := schema[common.ExtensionV2Schema].(Object); ok && !o.IsV3() {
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

// wrapRef moves a $ref into allOf if it has siblings, which OpenAPI 3.0 would ignore.
func wrapRef(s Object, _ string) {
	if ref, ok := s["$ref"].(string); ok && len(s) > 1 {
		others, _ := s["allOf"].([]any)
		s["allOf"] = append([]any{Object{"$ref": ref}}, others...)
		delete(s, "$ref")
	}
}
