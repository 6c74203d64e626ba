package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-openapi/codescan"
	"github.com/go-openapi/spec"
)

type settings struct {
	Packages, Include, Exclude, IncludeTags, ExcludeTags, BuildTags []string
	GOOS, GOARCH                                                    string
	Pure, ScanModels, GoExtensions                                  bool
}

// scan returns, as JSON, what the annotations add to or change in the base.
func scan(s settings, sources *tree, basePath string) (document []byte, warnings string, err error) {
	// The scanner would take a malformed expression for one that matches nothing.
	for _, pattern := range slices.Concat(s.Include, s.Exclude) {
		if _, err := regexp.Compile(pattern); err != nil {
			return nil, "", fmt.Errorf("include_packages or exclude_packages: %w", err)
		}
	}
	base, before, err := readBase(basePath)
	if err != nil {
		return nil, "", err
	}
	// The loader has no options for these two.
	if err := errors.Join(os.Setenv("GOROOT", "/"+gorootDir), os.Setenv("CGO_ENABLED", map[bool]string{true: "0", false: "1"}[s.Pure])); err != nil {
		return nil, "", err
	}
	places, err := findOperations(sources, build.Context{
		GOOS: s.GOOS, GOARCH: s.GOARCH, CgoEnabled: !s.Pure, Compiler: "gc", BuildTags: s.BuildTags, ReleaseTags: build.Default.ReleaseTags,
	})
	if err != nil {
		return nil, "", err
	}
	r := report{sources: sources}
	// With filters, two operations on one route may be intended: the filter picks one.
	if len(slices.Concat(s.Include, s.Exclude, s.IncludeTags, s.ExcludeTags)) == 0 {
		r.warnings.WriteString(places.repeats())
	}
	result, err := codescan.Run(&codescan.Options{
		FS: sources, WorkDir: workDir, GOWORK: "off", GOOS: s.GOOS, GOARCH: s.GOARCH, BuildTags: strings.Join(s.BuildTags, ","),
		Packages: s.Packages, InputSpec: base, ScanModels: s.ScanModels, SkipExtensions: !s.GoExtensions,
		Include: s.Include, Exclude: s.Exclude, IncludeTags: s.IncludeTags, ExcludeTags: s.ExcludeTags,
		OnDiagnostic: r.add,
	})
	if err = r.finish(places.locate(err)); err != nil {
		return nil, r.warnings.String(), err
	}
	if (result.Paths == nil || len(result.Paths.Paths) == 0) && len(result.Definitions)+len(result.Responses) == 0 {
		return nil, r.warnings.String(), fmt.Errorf("the document of %s would be empty: it has no operation and no definition\n"+
			"  run Gazelle, or add the libraries that have swagger:route or swagger:operation to libraries; check any filters too", strings.Join(s.Packages, ", "))
	}
	after, err := toObject(result)
	if err != nil {
		return nil, "", err
	}
	removeUnchanged(after, before, "")
	document, err = json.Marshal(after)
	return document, r.warnings.String(), err
}

// readBase returns the base for the scanner to change, and a record of how it was.
func readBase(path string) (base *spec.Swagger, before map[string]any, err error) {
	if path == "" {
		return nil, nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if err := json.Unmarshal(data, &base); err != nil {
		return nil, nil, fmt.Errorf("the base is not valid Swagger 2.0: %w", err)
	}
	before, err = toObject(base)
	return base, before, err
}

func toObject(document *spec.Swagger) (object map[string]any, err error) {
	data, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	err = decoder.Decode(&object)
	return object, err
}

// removeUnchanged drops the entries that only came from the base. The scanner may have rounded their
// numbers, and the merge takes an entry that both sides have for a clash.
func removeUnchanged(after, before map[string]any, parent string) {
	for key, old := range before {
		if reflect.DeepEqual(after[key], old) {
			delete(after, key)
			continue
		}
		if parent == "" && key != "externalDocs" || parent == "paths" {
			inner, _ := after[key].(map[string]any)
			oldInner, _ := old.(map[string]any)
			removeUnchanged(inner, oldInner, key)
		}
	}
}
