package api

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// A Parameter is a request's parameter, or a response's header.
type Parameter struct {
	Name, In string
	Required bool
	// Schema is nil if it has none.
	Schema *Schema
	// Keywords holds the other keys. It always has style and explode, as 3.0 spells them.
	Keywords document.Object
}

// A Message is a request's body, or a response.
type Message struct {
	Required bool
	// Content is keyed by media type, and Headers by name in lower case.
	Content  map[string]*Content
	Headers  map[string]*Parameter
	Keywords document.Object
}

// Content is a message in one media type.
type Content struct {
	// Schema is nil if it has none.
	Schema   *Schema
	Keywords document.Object
}

func (r *pathReader) schema(value any, at *pointer) *Schema {
	if value == nil {
		return nil
	}
	s := r.fill(&Schema{}, value, at)
	r.schemas = append(r.schemas, s)
	return s
}

func (r *pathReader) required(object document.Object, at *pointer) bool {
	if object["required"] != nil && !is[bool](object["required"]) {
		r.bad(at.to("required"), "true or false")
	}
	return object["required"] == true
}

func (r *pathReader) message(object document.Object, at *pointer, mediaTypes []any) *Message {
	m := &Message{Required: r.required(object, at), Content: map[string]*Content{}, Headers: map[string]*Parameter{}, Keywords: Without(object, "required", "headers")}
	for name, value := range r.object(object["headers"], at.to("headers")) {
		header, at := r.resolve(value, at.to("headers", name))
		m.Headers[strings.ToLower(name)] = r.parameter(header, at, name)
	}
	if !r.IsSwagger() {
		delete(m.Keywords, "content")
		for mediaType, value := range r.object(object["content"], at.to("content")) {
			content := r.object(value, at.to("content", mediaType))
			m.Content[mediaType] = &Content{r.schema(content["schema"], at.to("content", mediaType, "schema")), Without(content, "schema")}
		}
	} else if delete(m.Keywords, "schema"); object["schema"] != nil && r.spend(mediaTypes, at) {
		if len(mediaTypes) == 0 {
			mediaTypes = []any{"application/json"}
		}
		content := &Content{Schema: r.schema(object["schema"], at.to("schema"))}
		for _, mediaType := range mediaTypes {
			m.Content[fmt.Sprint(mediaType)] = content
		}
	}
	return m
}

// parameter reads a response's header too, whose name stands outside it.
func (r *pathReader) parameter(object document.Object, at *pointer, header string) *Parameter {
	p := &Parameter{Name: header, In: "header", Required: r.required(object, at), Keywords: object}
	if ref := document.Get[string](object, "$ref"); header == "" && ref != "" {
		p.Name, p.In = ref, "unresolved"
	} else if header == "" && object != nil {
		p.Name, p.In, p.Keywords = r.text(object, at, "name"), r.text(object, at, "in"), Without(object, "name", "in")
	}
	p.Keywords = Without(p.Keywords, "required")
	style := "form"
	if p.In == "path" || p.In == "header" {
		style = "simple"
	}
	if r.IsSwagger() {
		r.splitSwagger(p, at, style)
	} else if content := document.Get[document.Object](object, "content"); len(content) == 1 {
		for mediaType, value := range content {
			p.Schema = r.schema(document.Get[any](value, "schema"), at.to("content", mediaType, "schema"))
			p.Keywords["content"] = document.Object{mediaType: Without(document.Get[document.Object](value), "schema")}
		}
	} else {
		p.Schema = r.schema(object["schema"], at.to("schema"))
		delete(p.Keywords, "schema")
	}
	if p.Keywords["style"] == nil {
		p.Keywords["style"] = style
	}
	if p.Keywords["explode"] == nil {
		p.Keywords["explode"] = p.Keywords["style"] == "form"
	}
	return p
}

// splitSwagger takes the schema out of a 2.0 parameter, whose keywords stand among its own.
func (r *pathReader) splitSwagger(p *Parameter, at *pointer, style string) {
	schema, format := p.Keywords, document.Get[string](p.Keywords, "collectionFormat")
	p.Keywords = document.Object{}
	for key, value := range schema {
		if key == "description" || key == "allowEmptyValue" || strings.HasPrefix(key, "x-") {
			p.Keywords[key] = value
			delete(schema, key)
		}
	}
	if schema["type"] == "array" || format != "" {
		styles := map[string]string{"": style, "csv": style, "multi": style, "ssv": "spaceDelimited", "pipes": "pipeDelimited"}
		p.Keywords["style"], p.Keywords["explode"] = cmp.Or(styles[format], format), format == "multi"
		delete(schema, "collectionFormat")
	}
	p.Schema = r.schema(schema, at)
}
