package reference

import (
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// An operationWriter turns operations into fields.
type operationWriter struct {
	*page
	parameters *sharedParameters
	// ids holds the anchors that are taken.
	ids map[string]bool
}

func (w *operationWriter) operation(o *api.Operation, owner *section) *field {
	name := document.Get[string](o.Keywords, "operationId")
	f := &field{ID: "op-" + step(name), Method: o.Method, Name: o.Path, Type: link{Text: name}}
	if name == "" || w.ids[f.ID] {
		f.ID = "op-" + step(name+o.Method+o.Path)
	}
	w.ids[f.ID] = true
	summary, description := document.Get[string](o.Keywords, "summary"), document.Get[string](o.Keywords, "description")
	if f.Description = parseProse(description); !strings.HasPrefix(description, summary) {
		f.Description = append(parseProse(summary), f.Description...)
	}
	if o.Keywords["deprecated"] == true {
		f.Note = "deprecated"
	}
	for _, list := range parameterLists(o) {
		f.Fields = append(f.Fields, w.parameterList(f.ID+"."+step(list[0].In), list, owner)...)
	}
	if o.Body != nil {
		f.Fields = append(f.Fields, w.message(field{ID: f.ID + ".body", Name: "body", Required: o.Body.Required}, o.Body, owner)...)
	}
	for _, status := range slices.Sorted(maps.Keys(o.Responses)) {
		f.Fields = append(f.Fields, w.message(field{ID: f.ID + "." + step(status), Name: status, Note: "response"}, o.Responses[status], owner)...)
	}
	return f
}

// parameterList returns a field for each parameter, or one that links to the section of a shared list.
func (w *operationWriter) parameterList(id string, list []*api.Parameter, owner *section) []*field {
	each := func(id string, owner *section) (fields []*field) {
		for _, parameter := range list {
			fields = append(fields, w.parameter(field{ID: id + "." + step(parameter.Name), Note: "in " + parameter.In}, parameter, owner))
		}
		return fields
	}
	shared, isNew := w.parameters.section(id, list)
	if shared == nil {
		return each(id, owner)
	} else if isNew {
		shared.Fields = each(shared.ID, shared)
	}
	var names []string
	for _, parameter := range list {
		names = append(names, parameter.Name)
	}
	return []*field{{ID: id, Name: list[0].In, Type: link{strings.Join(names, ", "), shared.ID}}}
}

func (w *operationWriter) parameter(f field, parameter *api.Parameter, owner *section) *field {
	f.Name, f.Required = parameter.Name, parameter.Required
	if parameter.Keywords["deprecated"] == true {
		f.Note += ", deprecated"
	}
	return w.value(f, parameter.Schema, parameter.Keywords, owner)
}

// value describes a parameter or a message. The description among its keywords goes before its schema's.
func (w *operationWriter) value(f field, s *api.Schema, keywords document.Object, owner *section) *field {
	description := document.Get[string](keywords, "description")
	if s != nil {
		w.describe(&f, s, owner, 1)
		// A named type's description is in its own section.
		if own := s.Text("description"); own == "" && s.Ref != nil || own != "" && own == description {
			f.Description = nil
		}
	}
	f.Description = append(parseProse(description), f.Description...)
	return &f
}

// message returns a field for each schema that a body or a response may have, and then one for each header.
func (w *operationWriter) message(f field, m *api.Message, owner *section) (fields []*field) {
	var outlines []string
	mediaTypes := map[string][]string{}
	for _, mediaType := range slices.Sorted(maps.Keys(m.Content)) {
		key := api.JSON(outline(m.Content[mediaType].Schema))
		if mediaTypes[key] == nil {
			outlines = append(outlines, key)
		}
		mediaTypes[key] = append(mediaTypes[key], mediaType)
	}
	for i, key := range outlines {
		own := f
		if i > 0 {
			own.ID += "-" + step(mediaTypes[key][0])
		}
		described := w.value(own, m.Content[mediaTypes[key][0]].Schema, m.Keywords, owner)
		described.Facts = append(described.Facts, fact{Label: "Sent as", Value: line{{Text: strings.Join(mediaTypes[key], ", ")}}})
		fields = append(fields, described)
	}
	if fields == nil {
		// A $ref that is left names another file.
		f.Type.Text = document.Get[string](m.Keywords, "$ref")
		fields = append(fields, w.value(f, nil, m.Keywords, owner))
	}
	for _, name := range slices.Sorted(maps.Keys(m.Headers)) {
		fields = append(fields, w.parameter(field{ID: f.ID + "-header-" + step(name), Note: "header of " + f.Name}, m.Headers[name], owner))
	}
	return fields
}
