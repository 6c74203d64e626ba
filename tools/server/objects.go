package main

import (
	"fmt"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// kinds holds each served version. One is set up only if an object needs it, since that compiles its rules.
type kinds map[schema.GroupVersionKind]func() (*version, error)

type version struct {
	schema       *structural.Structural
	validator    validation.SchemaValidator
	rules        *cel.Validator
	subresources apiextensions.CustomResourceSubresources
	isNamespaced bool
}

func (k kinds) add(crd *apiextensions.CustomResourceDefinition) {
	for _, v := range crd.Spec.Versions {
		if kind := (schema.GroupVersionKind{Group: crd.Spec.Group, Version: v.Name, Kind: crd.Spec.Names.Kind}); v.Served {
			k[kind] = sync.OnceValues(func() (*version, error) { return newVersion(crd, kind) })
		}
	}
}

func newVersion(crd *apiextensions.CustomResourceDefinition, kind schema.GroupVersionKind) (v *version, err error) {
	// These fail only for a version that the CRD lacks.
	own, _ := apiextensions.GetSchemaForVersion(crd, kind.Version)
	subresources, _ := apiextensions.GetSubresourcesForVersion(crd, kind.Version)
	if v = (&version{isNamespaced: crd.Spec.Scope == apiextensions.NamespaceScoped}); subresources != nil {
		v.subresources = *subresources
	}
	if v.schema, err = structural.NewStructural(own.OpenAPIV3Schema); err != nil {
		return nil, err
	}
	if err := defaulting.PruneDefaults(v.schema); err != nil {
		return nil, err
	}
	v.rules = cel.NewValidator(v.schema, true, celconfig.PerCallLimit)
	v.validator, _, err = validation.NewSchemaValidator(own.OpenAPIV3Schema)
	return v, err
}

// maxRequest is the server's fixed limit on a body.
const maxRequest = 3 << 20

// send returns an object as it reaches the server. kubectl decodes and encodes it first, which makes 1.0 an integer.
func send(text string) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	data, err := toJSON(text)
	if err == nil {
		err = object.UnmarshalJSON(data)
	}
	if err == nil {
		data, err = object.MarshalJSON()
	}
	if err != nil {
		return nil, err
	} else if len(data) > maxRequest {
		return nil, fmt.Errorf("request entity too large: limit is %d", maxRequest)
	}
	return object, object.UnmarshalJSON(data)
}

func (k kinds) create(text string) []refusal {
	object, err := send(text)
	if err != nil {
		return fromError(err)
	}
	setUp := k[object.GroupVersionKind()]
	if setUp == nil {
		missing := fmt.Sprintf("no matches for kind %q in version %q", object.GetKind(), object.GetAPIVersion())
		return []refusal{{"apiVersion", missing, missing}}
	}
	v, err := setUp()
	if err != nil {
		return fromError(err)
	}
	if refusals := v.decode(object); refusals != nil {
		return refusals
	}
	v.prepare(object)
	return fromFields(v.validate(object))
}

// decode refuses unknown fields, drops nulls and sets defaults.
func (v *version) decode(object *unstructured.Unstructured) (refusals []refusal) {
	_, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return []refusal{{"metadata", err.Error(), err.Error()}}
	}
	unknown = append(unknown, pruning.PruneWithOptions(object.Object, v.schema, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, v.schema)
	malformed, embedded := objectmeta.CoerceWithOptions(nil, object.Object, v.schema, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if malformed != nil {
		return []refusal{{malformed.Field, malformed.Detail, malformed.Error()}}
	}
	seen := map[string]bool{}
	for _, path := range append(unknown, embedded...) {
		if !seen[path] {
			seen[path], refusals = true, append(refusals, unknownField(path))
		}
	}
	defaulting.Default(object.Object, v.schema)
	return refusals
}
