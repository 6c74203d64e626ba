package document

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Object is a JSON object.
type Object = map[string]any

// Decode reads JSON that a program of ours wrote.
func Decode(data []byte) (Object, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var o Object
	err := decoder.Decode(&o)
	return o, err
}

// Get follows keys through nested objects. It returns the zero value if there is no such T.
func Get[T any](value any, path ...string) T {
	for _, key := range path {
		object, _ := value.(Object)
		value = object[key]
	}
	result, _ := value.(T)
	return result
}

// Clone returns a copy of a value that shares nothing with it.
func Clone[T any](value T) T {
	switch v := any(value).(type) {
	case Object:
		object := maps.Clone(v)
		for key := range v {
			object[key] = Clone(v[key])
		}
		return any(object).(T)
	case []any:
		list := slices.Clone(v)
		for i := range v {
			list[i] = Clone(v[i])
		}
		return any(list).(T)
	}
	return value
}

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// child extends a JSON pointer.
func child(pointer, key string) string { return pointer + "/" + escaper.Replace(key) }

// Pointer extends a JSON pointer by several keys.
func Pointer(pointer string, keys ...string) string {
	for _, key := range keys {
		pointer = child(pointer, key)
	}
	return pointer
}

// refTo returns the $ref for a JSON pointer.
func refTo(pointer string) string { return (&url.URL{Fragment: pointer}).String() }

// Lookup returns what a local $ref points at.
func Lookup(root Object, ref string) (any, bool) {
	pointer, err := url.PathUnescape(strings.TrimPrefix(ref, "#"))
	if err != nil || pointer != "" && pointer[0] != '/' {
		return nil, false
	}
	var at any = root
	for _, key := range strings.Split(pointer, "/")[1:] {
		ok := false
		switch node := at.(type) {
		case Object:
			at, ok = node[unescaper.Replace(key)]
		case []any:
			if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(node) {
				at, ok = node[i], true
			}
		}
		if !ok {
			return nil, false
		}
	}
	return at, true
}

// In these objects the keys are names that users chose, such as a property called "default".
var namespaces = []string{"properties", "patternProperties", "definitions", "schemas", "responses", "parameters", "headers", "requestBodies"}

// Walk visits each object that is part of the document's structure, children first. It passes over
// data, such as examples, in which "$ref" and "default" mean nothing.
func Walk(node any, pointer string, visit func(o Object, pointer string)) {
	switch n := node.(type) {
	case []any:
		for i, item := range n {
			Walk(item, child(pointer, strconv.Itoa(i)), visit)
		}
	case Object:
		for _, key := range keys(n) {
			names, isObject := n[key].(Object)
			switch {
			case isObject && slices.Contains(namespaces, key):
				for _, name := range keys(names) {
					Walk(names[name], child(child(pointer, key), name), visit)
				}
			case isObject && key == "examples":
				// Only an entry itself may be a reference. In 2.0 they are data, under a media type.
				for _, name := range keys(names) {
					if example, ok := names[name].(Object); ok && len(example) == 1 && !strings.Contains(name, "/") {
						visit(example, child(child(pointer, key), name))
					}
				}
			case slices.Contains([]string{"default", "enum", "example", "examples"}, key), strings.HasPrefix(key, "x-"):
			default:
				Walk(n[key], child(pointer, key), visit)
			}
		}
		visit(n, pointer)
	}
}
