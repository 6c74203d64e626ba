package main

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/install"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/yaml"
)

var scheme = runtime.NewScheme()

func init() { install.Install(scheme) }

// toJSON takes any text that isn't JSON for YAML. The library alone goes by a first {, which YAML may have too.
func toJSON(text string) ([]byte, error) {
	if !json.Valid([]byte(text)) {
		text = "#\n" + text
	}
	return yaml.ToJSON([]byte(text))
}

// createCRD decodes strictly, as kubectl asks the server to. That also sets the defaults, and converts to the internal version.
func createCRD(text string) (*apiextensions.CustomResourceDefinition, []refusal) {
	crd := &apiextensions.CustomResourceDefinition{}
	data, err := toJSON(text)
	if err == nil {
		_, _, err = serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDecoder().Decode(data, nil, crd)
	}
	if err != nil {
		return nil, fromError(err)
	}
	// The server sets these itself, whatever the file says.
	crd.Namespace, crd.Status = "", apiextensions.CustomResourceDefinitionStatus{}
	if stored, err := apiextensions.GetCRDStorageVersion(crd); err == nil {
		crd.Status.StoredVersions = []string{stored}
	}
	return crd, fromFields(validation.ValidateCustomResourceDefinition(context.Background(), crd))
}

func fromFields(errs field.ErrorList) (refusals []refusal) {
	for _, e := range errs {
		refusals = append(refusals, refusal{e.Field, cmp.Or(e.Detail, e.ErrorBody()), e.Error()})
	}
	return refusals
}

func fromError(err error) (refusals []refusal) {
	strict, isStrict := runtime.AsStrictDecodingError(err)
	if !isStrict {
		return []refusal{{Detail: err.Error(), Text: err.Error()}}
	}
	for _, e := range strict.Errors() {
		refusals = append(refusals, unknownField(strings.Trim(strings.TrimPrefix(e.Error(), "unknown field "), `"`)))
	}
	return refusals
}

func unknownField(path string) refusal {
	text := `unknown field "` + path + `"`
	return refusal{path, text, "strict decoding error: " + text}
}
