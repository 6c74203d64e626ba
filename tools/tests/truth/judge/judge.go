// Package judge is linked into the programs that the tests in truth generate.
package judge

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// Faults holds, for each type, what is wrong with its schema or its first bad value, or "".
type Faults map[string]string

// Add judges samples, which hold pointers to values of one type per name.
func (f Faults) Add(folder string, get common.GetOpenAPIDefinitions, samples map[string][]any) {
	for name, values := range samples {
		var keys []string
		definitions := get(func(key string) spec.Ref {
			keys = append(keys, key)
			return spec.MustCreateRef(fmt.Sprint("#/definitions/", len(keys)-1))
		})
		j := judge{definitions, keys, map[string]*spec.Schema{}}
		if f[folder+"/"+name] = ""; len(values) > 0 {
			if err := j.judge(values); err != nil {
				f[folder+"/"+name] = err.Error()
			}
		}
	}
}

// Print writes the faults as JSON.
func (f Faults) Print() {
	if err := json.NewEncoder(os.Stdout).Encode(f); err != nil {
		log.Fatal(err)
	}
}

type judge struct {
	definitions map[string]common.OpenAPIDefinition
	// keys holds the definition behind each reference, which is an index.
	keys []string
	// models holds the definitions that the type uses, by reference. A fault in another must not count.
	models map[string]*spec.Schema
}

func (j judge) judge(values []any) error {
	t := reflect.TypeOf(values[0]).Elem()
	key := t.PkgPath() + "." + t.Name()
	if named, ok := values[0].(interface{ OpenAPIModelName() string }); ok {
		key = named.OpenAPIModelName()
	}
	definition, ok := j.definitions[key]
	if !ok {
		return fmt.Errorf("%s has no definition", key)
	}
	expanded, err := j.expand(definition.Schema)
	if err != nil {
		return err
	}
	root := &spec.Schema{}
	root.Typed("object", "").SetProperty("apiVersion", *spec.StringProperty()).SetProperty("kind", *spec.StringProperty()).SetProperty("value", *spec.RefSchema("#/definitions/value"))
	root.AddExtension("x-kubernetes-group-version-kind", []any{map[string]any{"group": "g", "version": "v", "kind": "K"}})
	j.models["root"], j.models["value"] = root, &definition.Schema
	converter, err := managedfields.NewTypeConverter(j.models, false)
	if err != nil {
		return err
	}
	for _, value := range values {
		decoded, err := throughJSON(value)
		if err == nil {
			err = validate.AgainstSchema(&expanded, decoded, strfmt.Default)
		}
		if err == nil {
			_, err = converter.ObjectToTyped(&unstructured.Unstructured{Object: map[string]any{"apiVersion": "g/v", "kind": "K", "value": decoded}})
		}
		if err != nil {
			return fmt.Errorf("%v: %w", decoded, err)
		}
	}
	return nil
}

func throughJSON(value any) (decoded any, err error) {
	data, err := json.Marshal(value)
	if err == nil {
		err = kjson.Unmarshal(data, &decoded)
	}
	return decoded, err
}

// expand replaces references, which the validator doesn't follow, and validates each default.
func (j judge) expand(s spec.Schema) (_ spec.Schema, err error) {
	var index int
	if _, notRef := fmt.Sscanf(s.Ref.String(), "#/definitions/%d", &index); notRef == nil {
		definition, ok := j.definitions[j.keys[index]]
		if !ok {
			return s, fmt.Errorf("%s has no definition", j.keys[index])
		}
		j.models[fmt.Sprint(index)] = &definition.Schema
		referred := definition.Schema
		referred.Default = s.Default
		return j.expand(referred)
	}
	inner := func(schema spec.Schema) *spec.Schema {
		if err == nil {
			schema, err = j.expand(schema)
		}
		return &schema
	}
	properties := map[string]spec.Schema{}
	for name, property := range s.Properties {
		properties[name] = *inner(property)
	}
	if s.Properties = properties; s.Items != nil {
		s.Items = &spec.SchemaOrArray{Schema: inner(withoutDefault(*s.Items.Schema))}
	}
	if s.AdditionalProperties != nil {
		s.AdditionalProperties = &spec.SchemaOrBool{Allows: true, Schema: inner(withoutDefault(*s.AdditionalProperties.Schema))}
	}
	if err != nil || s.Default == nil {
		return s, err
	}
	value, err := throughJSON(s.Default)
	if err == nil {
		err = validate.AgainstSchema(&s, value, strfmt.Default)
	}
	if err != nil {
		return s, fmt.Errorf("the default %v: %w", value, err)
	}
	// The validator would let a property that has a default be missing, though it is required.
	return withoutDefault(s), nil
}

// An element is never missing, so the default that some versions give it has no effect.
func withoutDefault(s spec.Schema) spec.Schema {
	s.Default = nil
	return s
}
