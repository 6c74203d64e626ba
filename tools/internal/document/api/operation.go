package api

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// An Operation has one form in 2.0 and 3.0, with what it refers to and inherits written out.
type Operation struct {
	Method, Path string
	Document     *Document
	// Parameters is keyed by what a request shows of each: a path parameter by its position, and a header in lower case.
	Parameters map[string]*Parameter
	// Body is nil if there is none.
	Body      *Message
	Responses map[string]*Message
	// Keywords holds the operation's other keys, and PathKeywords those of its path.
	Keywords, PathKeywords document.Object
}

func (o *Operation) String() string { return o.Method + " " + o.Path }

var pathParameter = regexp.MustCompile(`\{[^{}]*\}`)

// Route is the method and path without the names of path parameters, as in "GET /orders/{}".
func (o *Operation) Route() string { return pathParameter.ReplaceAllString(o.String(), "{}") }

// Names returns the names of the path's parameters, in order.
func (o *Operation) Names() []string { return pathParameter.FindAllString(o.Path, -1) }

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"}

// A pathReader reads the operations of one document.
type pathReader struct {
	*grapher
	*Document
	// values counts the values read so far, for a limit. Many operations can refer to one large part.
	values int
}

// Without returns a copy of an object that lacks some keys.
func Without(object document.Object, keys ...string) document.Object {
	rest := document.Object{}
	maps.Copy(rest, object)
	for _, key := range keys {
		delete(rest, key)
	}
	return rest
}

// resolve follows $refs within the document. One that leads nowhere stays.
func (r *pathReader) resolve(value any, at *pointer) (document.Object, *pointer) {
	for range maxAliases {
		ref := document.Get[string](value, "$ref")
		r.noteReference(ref)
		target, found := document.Lookup(r.Root, ref)
		if !found || !strings.HasPrefix(ref, "#/") {
			if !r.spend(value, at) {
				return nil, at
			}
			return r.object(value, at), at
		}
		r.Used[unescaped(ref)], value, at = true, target, &pointer{written: unescaped(ref)[1:]}
	}
	r.fail(at, "write it out in place of one $ref", at.String()+" refers only to itself, through $ref")
	return nil, at
}

// spend counts a value, and reports whether the operations are still within the limit.
func (r *pathReader) spend(value any, at *pointer) bool {
	if r.values > 2*document.MaxValues {
		return false
	}
	if r.values += weight(value); r.values > 2*document.MaxValues {
		r.fail(at, "split the document, or move large schemas into definitions", "with what they share written out, the operations have more than "+strconv.Itoa(2*document.MaxValues)+" values, which is the limit")
	}
	return true
}

func (r *pathReader) read() {
	paths := r.object(r.Root["paths"], top.to("paths"))
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if strings.HasPrefix(path, "x-") {
			r.OtherPaths[path] = paths[path]
			continue
		}
		item, at := r.resolve(paths[path], top.to("paths", path))
		count, rest := len(r.Operations), Without(item, append(slices.Clip(methods), "parameters")...)
		for _, method := range methods {
			if item[method] != nil {
				o := &Operation{Method: strings.ToUpper(method), Path: path, Document: r.Document, Parameters: map[string]*Parameter{}, Responses: map[string]*Message{}, PathKeywords: rest}
				r.operation(o, item, at, method)
				r.Operations = append(r.Operations, o)
			}
		}
		if len(r.Operations) == count {
			r.OtherPaths[path] = item
		}
	}
}

func (r *pathReader) inherited(own document.Object, key string, at *pointer) []any {
	if own[key] != nil {
		return r.list(own[key], at.to(key))
	}
	if r.Used[key] = true; !r.spend(r.Root[key], at) {
		return nil
	}
	return r.list(r.Root[key], top.to(key))
}

func (r *pathReader) operation(o *Operation, item document.Object, itemAt *pointer, method string) {
	at := itemAt.to(method)
	raw := r.object(item[method], at)
	o.Keywords = Without(raw, "parameters", "responses")
	o.Keywords["security"] = r.inherited(raw, "security", at)
	r.noteUnfollowed(raw["callbacks"])
	var consumes, produces []any
	if r.IsSwagger() {
		consumes, produces = r.inherited(raw, "consumes", at), r.inherited(raw, "produces", at)
		o.Keywords["consumes"], o.Keywords["produces"] = consumes, produces
	} else if delete(o.Keywords, "requestBody"); raw["requestBody"] != nil {
		body, at := r.resolve(raw["requestBody"], at.to("requestBody"))
		o.Body = r.message(body, at, nil)
	}
	positions := map[string]string{}
	for i, name := range o.Names() {
		positions[name[1:len(name)-1]] = "{" + strconv.Itoa(i) + "}"
	}
	for _, at := range []*pointer{itemAt, at} {
		owner := item
		if at != itemAt {
			owner = raw
		}
		for i, entry := range r.list(owner["parameters"], at.to("parameters")) {
			object, at := r.resolve(entry, at.to("parameters", strconv.Itoa(i)))
			if r.IsSwagger() && object["in"] == "body" {
				o.Body = r.message(Without(object, "in", "name"), at, consumes)
				delete(o.Keywords, "consumes") // the body's Content says it
				continue
			}
			switch p := r.parameter(object, at, ""); p.In {
			case "path":
				o.Parameters["path "+cmp.Or(positions[p.Name], p.Name)] = p
			case "header":
				o.Parameters["header "+strings.ToLower(p.Name)] = p
			default:
				o.Parameters[p.In+" "+p.Name] = p
			}
		}
	}
	responses := r.object(raw["responses"], at.to("responses"))
	for _, status := range slices.Sorted(maps.Keys(responses)) {
		if strings.HasPrefix(status, "x-") {
			o.Keywords["responses."+status] = responses[status]
			continue
		}
		object, at := r.resolve(responses[status], at.to("responses", status))
		if o.Responses[status] = r.message(object, at, produces); r.IsSwagger() && object["schema"] != nil {
			delete(o.Keywords, "produces")
		}
	}
}
