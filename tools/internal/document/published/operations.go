package published

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

var (
	objectTypes = []any{"application/json", "application/yaml"}
	patchTypes  = []any{"application/json-patch+json", "application/merge-patch+json", "application/apply-patch+yaml"}
	statusTexts = map[string]string{"200": "OK", "201": "Created", "202": "Accepted"}
)

// addOperations fills in the paths. Subresources come last, so that the kind OrderStatus gets its operationIds before Order's status can.
func (p *publisher) addOperations(versions []version) error {
	ofSubresources := make([][]route, len(versions))
	for i, v := range versions {
		if v.Resource.Plural == "" || v.Resource.Scope != "Namespaced" && v.Resource.Scope != "Cluster" {
			return finding.New(finding.Position{File: v.File}, "give the CRD spec.names.plural, and the scope Namespaced or Cluster", "%s has no path", v.ID())
		}
		var main []route
		main, ofSubresources[i] = p.routes(v)
		if err := p.addPaths(v, main); err != nil {
			return err
		}
	}
	for i, v := range versions {
		if err := p.addPaths(v, ofSubresources[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *publisher) addPaths(v version, routes []route) error {
	byPath := map[string][]route{}
	for _, r := range routes {
		byPath[r.path] = append(byPath[r.path], r)
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if p.paths[path] != nil {
			return finding.New(finding.Position{File: v.File}, "give each kind a plural of its own", "%s and another kind both have the path %s", v.ID(), path)
		}
		// What all of a path's operations take is listed once, for the path.
		common := p.parametersOf(v, byPath[path][0])
		for _, r := range byPath[path][1:] {
			own := p.parametersOf(v, r)
			common = slices.DeleteFunc(common, func(c parameter) bool { return !slices.Contains(own, c) })
		}
		item := object{"parameters": p.writeParameters(common)}
		for _, r := range byPath[path] {
			item[r.method] = p.operation(v, r, slices.DeleteFunc(p.parametersOf(v, r), func(own parameter) bool { return slices.Contains(common, own) }))
		}
		p.paths[path] = item
	}
	return nil
}

func (p *publisher) operation(v version, r route, parameters []parameter) object {
	group := strings.TrimSuffix(v.Group, ".k8s.io")
	responses := object{"401": object{"description": "Unauthorized"}}
	for _, status := range append([]string{"200"}, r.statuses...) {
		responses[status] = p.message(object{"description": statusTexts[status]}, r.response, objectTypes)
	}
	o := object{
		"description":             r.description,
		"operationId":             p.newOperationID(r.verb + camelCase(group, true) + camelCase(v.Version, true) + camelCase(r.subject, true)),
		"tags":                    []any{camelCase(group, false) + "_" + camelCase(v.Version, false)},
		"responses":               responses,
		"x-kubernetes-action":     r.name,
		document.GroupVersionKind: v.groupVersionKind(v.Name),
	}
	consumes, written := objectTypes, p.writeParameters(parameters)
	if r.name == patch.name {
		consumes = patchTypes
	}
	if !p.IsV3() {
		o["consumes"], o["produces"], o["schemes"] = consumes, objectTypes, []any{"https"}
	}
	if r.body != nil {
		body := p.message(object{}, r.body, consumes)
		if r.name != deleteOne.name {
			body["required"] = true
		}
		if p.IsV3() {
			o["requestBody"] = body
		} else {
			written = slices.Insert(written, 0, any(p.bodyParameter(body)))
		}
	}
	if written != nil {
		o["parameters"] = written
	}
	return o
}

// message adds a schema to a request's body or a response.
func (p *publisher) message(m, schema object, mediaTypes []any) object {
	if !p.IsV3() {
		m["schema"] = maps.Clone(schema)
		return m
	}
	content := object{}
	for _, mediaType := range mediaTypes {
		content[mediaType.(string)] = object{"schema": maps.Clone(schema)}
	}
	m["content"] = content
	return m
}

// newOperationID numbers an ID that is taken. The server would repeat it, which no valid document does.
func (p *publisher) newOperationID(wanted string) string {
	id := wanted
	for n := 2; p.operationIDs[id]; n++ {
		id = fmt.Sprint(wanted, n)
	}
	p.operationIDs[id] = true
	return id
}
