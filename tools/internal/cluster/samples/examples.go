package samples

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Examples returns the objects in some files and folders that are of an API's kinds, by the ID of the kind.
// It passes over those of other kinds, and those that must be refused.
func Examples(a *api.API, paths ...string) (map[string][]manifest.Object, error) {
	var inputs []manifest.Input
	for _, path := range paths {
		inputs = append(inputs, manifest.Input{Name: path, Path: path})
	}
	objects, _, err := Read(inputs...)
	if err != nil || inputs == nil {
		return nil, err
	}
	byName, byGroup := map[string][]*api.Type{}, map[string][]string{}
	for _, t := range a.Kinds() {
		byName[t.Name] = append(byName[t.Name], t)
		if t.Declared && t.Group != "" {
			byGroup[t.Group] = append(byGroup[t.Group], t.Name)
		}
	}
	examples, seen := map[string][]manifest.Object{}, map[finding.Position]string{}
	var problems finding.List
	for _, o := range objects {
		// A file may be given both by itself and in its folder.
		if expected(o) != nil || seen[o.From] == o.Text {
			continue
		}
		seen[o.From] = o.Text
		apiVersion := manifest.Field(o.Root, "apiVersion")
		if kind, others := kindOf(apiVersion.Value, byName[o.Kind()]); kind != nil {
			examples[kind.ID()] = append(examples[kind.ID()], o)
		} else if others != nil {
			problems = append(problems, finding.New(o.At(apiVersion), "write apiVersion: "+strings.Join(others, " or "), "%s isn't served as %s", o.Kind(), apiVersion.Value))
		} else if remedy := mistyped(o, byGroup, "srcs"); remedy != "" {
			problems = append(problems, finding.New(o.At(o.Root), remedy, "this is in a group of the API, but its apiVersion and kind name none of its kinds"))
		}
	}
	if problems == nil && len(examples) == 0 {
		return nil, finding.New(finding.Position{File: paths[0]}, "list manifests of the kinds in srcs, named .yaml, .yml or .json and without "+refused+"; or remove samples",
			"no object in samples is an example of a kind in srcs")
	}
	return examples, problems.Err()
}

// kindOf picks from the kinds that have an object's name. If none has its version, it returns the apiVersions that its group has.
func kindOf(apiVersion string, kinds []*api.Type) (kind *api.Type, others []string) {
	group, version, hasGroup := strings.Cut(apiVersion, "/")
	if !hasGroup {
		group, version = "", apiVersion
	}
	for _, t := range kinds {
		if t.Declared && t.GroupVersion() == apiVersion {
			return t, nil
		} else if t.Declared && t.Group == group && apiVersion != "" {
			others = append(others, t.GroupVersion())
		}
	}
	// A document made from Go types doesn't say a kind's group, so the name and the version must tell.
	undeclared := slices.DeleteFunc(slices.Clone(kinds), func(t *api.Type) bool { return t.Declared || t.Version != "" && t.Version != version })
	if len(undeclared) > 1 {
		// Its package is mostly named after the group, as shop/v1 is for shop.example.com.
		label, _, _ := strings.Cut(group, ".")
		undeclared = slices.DeleteFunc(undeclared, func(t *api.Type) bool { return !slices.Contains(strings.Split(t.Group, "."), label) })
	}
	if len(undeclared) == 1 && others == nil {
		return undeclared[0], nil
	}
	return nil, others
}
