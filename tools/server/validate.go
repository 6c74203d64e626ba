package main

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// This file repeats the checks that the server's strategy for custom resources makes. Importing that package would bring
// in etcd's client, and users would need one more override in MODULE.bazel.

// prepare makes the changes that come between decoding and validation.
func (v *version) prepare(object *unstructured.Unstructured) {
	if object.SetNamespace(cmp.Or(object.GetNamespace(), "default")); !v.isNamespaced {
		object.SetNamespace("")
	}
	// The server adds five random characters to generateName, and keeps the name within 63 characters.
	if start := object.GetGenerateName(); object.GetName() == "" && start != "" {
		object.SetName(start[:min(len(start), 58)] + "xxxxx")
	}
	// It rebuilds managedFields, and drops an owner that is repeated.
	object.SetManagedFields(nil)
	var owners []metav1.OwnerReference
	for _, owner := range object.GetOwnerReferences() {
		if !slices.ContainsFunc(owners, func(other metav1.OwnerReference) bool { return reflect.DeepEqual(owner, other) }) {
			owners = append(owners, owner)
		}
	}
	object.SetOwnerReferences(owners)
	if object.SetGeneration(1); v.subresources.Status != nil {
		delete(object.Object, "status")
	}
}

func (v *version) validate(object *unstructured.Unstructured) field.ErrorList {
	errs := slices.Concat(
		metavalidation.ValidateObjectMetaAccessor(object, v.isNamespaced, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, object.Object, v.validator),
		v.validateScale(object.Object),
		v.validateEmbedded(object.Object),
		listtype.ValidateListSetsAndMaps(nil, v.schema, object.Object),
	)
	// A rule takes types, bounds and required fields for granted.
	stopping := []field.ErrorType{field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid}
	if v.rules == nil || slices.ContainsFunc(errs, func(e *field.Error) bool { return slices.Contains(stopping, e.Type) }) {
		return errs
	}
	broken, _ := v.rules.Validate(context.Background(), nil, v.schema, object.Object, nil, celconfig.RuntimeCELCostBudget)
	return append(errs, broken...)
}

// validateEmbedded calls a function that takes a context only in newer releases.
func (v *version) validateEmbedded(object map[string]any) field.ErrorList {
	if older, is := any(objectmeta.Validate).(func(*field.Path, any, *structural.Structural, bool) field.ErrorList); is {
		return older(nil, object, v.schema, false)
	}
	newer := any(objectmeta.Validate).(func(context.Context, *field.Path, any, *structural.Structural, bool) field.ErrorList)
	return newer(context.Background(), nil, object, v.schema, false)
}

// validateScale checks that the values at the scale subresource's paths fit in a Scale.
func (v *version) validateScale(object map[string]any) (errs field.ErrorList) {
	scale := v.subresources.Scale
	if scale == nil {
		return nil
	}
	for _, path := range []string{scale.SpecReplicasPath, scale.StatusReplicasPath} {
		if replicas, _, err := unstructured.NestedInt64(object, strings.Split(path, ".")[1:]...); err != nil || replicas < 0 || replicas > math.MaxInt32 {
			errs = append(errs, field.Invalid(field.NewPath(path), replicas, "should be a non-negative integer of 32 bits"))
		}
	}
	if path := scale.LabelSelectorPath; path != nil && *path != "" {
		if selector, _, err := unstructured.NestedString(object, strings.Split(*path, ".")[1:]...); err != nil {
			errs = append(errs, field.Invalid(field.NewPath(*path), selector, err.Error()))
		}
	}
	return errs
}
