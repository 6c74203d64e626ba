package document

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// start checks that the base is of the right version, and gives it what every document needs.
func (b *Base) start(o Options) error {
	key, other, version := "swagger", "openapi", "2.0"
	misplaced := []string{"components", "servers"}
	if o.IsV3() {
		key, other, version = other, key, "3.0.3"
		misplaced = []string{"definitions", "basePath", "host", "schemes", "consumes", "produces", "parameters", "responses", "securityDefinitions"}
	}
	const remedy = "convert the base, or set openapi to match it"
	for _, k := range []string{other, key} {
		value, declared := b.Root[k]
		text := fmt.Sprint(value)
		if declared && (k == other || text != o.OpenAPI && (!o.IsV3() || !strings.HasPrefix(text, "3.0."))) {
			return finding.New(b.At("/"+k), remedy, "the base says %s: %s, but the target has openapi = %q", k, text, o.OpenAPI)
		}
		if declared && text != o.OpenAPI {
			version = text
		}
	}
	b.Root[key] = version
	for _, k := range keys(b.Root) {
		if slices.Contains(misplaced, k) {
			return finding.New(b.At("/"+k), remedy, "%s doesn't belong in a document with openapi = %q", k, o.OpenAPI)
		}
		// A slip in spelling or indentation would otherwise drop a whole section from the API.
		if !slices.Contains(topLevel, k) && !strings.HasPrefix(k, "x-") {
			return finding.New(b.At(child("", k)), "check its spelling and indentation; extensions start with x-", "%q is not a top-level key of OpenAPI", k)
		}
	}
	var errs finding.List
	Walk(b.Root, "", func(o Object, pointer string) {
		if ref, has := o["$ref"]; has && (ref == nil || ref == "") {
			errs = append(errs, finding.New(b.At(pointer+"/$ref"), `put the value in quotes, since # starts a comment in YAML`, "$ref has no value"))
		}
	})
	if errs != nil {
		return errs
	}
	_, err := b.section("/paths")
	return err
}

// finish fills the info block. The attributes win over the base.
func (b *Base) finish(o Options) error {
	info, err := b.section("/info")
	if err != nil {
		return err
	}
	for _, f := range []struct{ key, attribute, fallback string }{{"title", o.Title, "API"}, {"version", o.Version, "unversioned"}} {
		switch value := info[f.key].(type) {
		case json.Number:
			info[f.key] = value.String() // version: 1.10 is text that only looks like a number
		case nil:
			info[f.key] = f.fallback
		}
		if f.attribute != "" {
			info[f.key] = f.attribute
		}
	}
	return nil
}

// section returns the object at a pointer, creating it if it is absent or empty.
func (b *Base) section(pointer string) (Object, error) {
	at := b.Root
	for _, key := range strings.Split(pointer, "/")[1:] {
		if key = unescaper.Replace(key); at[key] == nil {
			at[key] = Object{}
		}
		next, ok := at[key].(Object)
		if !ok {
			return nil, finding.New(b.At(pointer), "make it a mapping from names to values", "%s is not an object", key)
		}
		at = next
	}
	return at, nil
}

// add puts named entries into a section. A name that the base has too is a clash, unless equalIsFine
// and the two agree.
func (b *Base) add(pointer string, entries Object, equalIsFine bool) error {
	section, err := b.section(pointer)
	if err != nil {
		return err
	}
	var errs finding.List
	for name, value := range entries {
		if have, clash := section[name]; clash && (!equalIsFine || !reflect.DeepEqual(have, value)) {
			errs = append(errs, finding.New(b.At(child(pointer, name)), "remove it from the base, or rename one of the two",
				"the base has %s in %s, and so does what is generated", name, unescaper.Replace(pointer[1:])))
		}
		section[name] = value
	}
	return errs.Err()
}

// addPaths adds a library's paths, and the parameters that they share.
func (b *Base) addPaths(library Library) error {
	if library.Paths == nil {
		return nil
	}
	generated := operationIDs(library.Paths)
	var errs finding.List
	for id, pointer := range operationIDs(Get[Object](b.Root, "paths")) {
		if other := generated[id]; other != "" && other != pointer {
			errs = append(errs, finding.New(b.At(pointer+"/operationId"), "give this one another", "a generated operation has the operationId %s too", id))
		}
	}
	if errs != nil {
		return errs.Err()
	}
	if len(library.Parameters) > 0 {
		if err := b.add("/parameters", library.Parameters, true); err != nil {
			return err
		}
	}
	return b.add("/paths", library.Paths, true)
}

// operationIDs returns the pointer of each operation, by its ID.
func operationIDs(paths Object) map[string]string {
	pointers := map[string]string{}
	for path, item := range paths {
		for method, operation := range Get[Object](item) {
			pointers[Get[string](operation, "operationId")] = Pointer("/paths", path, method)
		}
	}
	delete(pointers, "")
	return pointers
}

// checkReferences finds each local $ref that points at nothing. origins holds the Go type's key behind each generated $ref.
func (b *Base) checkReferences(origins map[string]string) error {
	var errs finding.List
	Walk(b.Root, "", func(o Object, pointer string) {
		ref, _ := o["$ref"].(string)
		if _, ok := Lookup(b.Root, ref); ok || !strings.HasPrefix(ref, "#") {
			return
		}
		if _, inBase := b.find(pointer + "/$ref"); inBase || origins[ref] == "" {
			errs = append(errs, finding.New(b.At(pointer+"/$ref"), `define it, use the name that the type has in the document, or set dangling = "allow"`,
				"%s refers to %s, which is not defined", pointer, ref))
			return
		}
		errs = append(errs, finding.New(finding.Position{},
			`set references = "include" on its library, add a library that defines it (with references = "link" on both), or set dangling = "allow"`,
			"%s refers to %s, which has no definition", pointer, origins[ref]))
	})
	return errs.Err()
}
