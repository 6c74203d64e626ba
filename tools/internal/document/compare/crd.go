package compare

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

func (c *comparer) crds(pairs [][2]*api.CRD) {
	for _, p := range pairs {
		before, after := p[0], p[1]
		sharesVersions := slices.ContainsFunc(before.Versions, func(t *api.Type) bool { return after.Version(t.Version) != nil })
		// Several files may each give some versions.
		wholes := [][2]*api.CRD{p}
		for _, t := range before.Versions {
			if match := after.Version(t.Version); match != nil {
				c.version(t, match, before.Stored)
				wholes = append(wholes, [2]*api.CRD{t.Resource.CRD, match.Resource.CRD})
			} else {
				c.versionRemoved(t)
			}
		}
		for _, whole := range distinct(wholes) {
			c.wholeCRD(whole[0], whole[1], sharesVersions)
		}
		for _, t := range after.Versions {
			if before.Version(t.Version) == nil {
				c.add(visitTo(placeOf(t), inRequest), always(Compatible), "version", nil, t.Name, "the version is new")
			}
		}
		c.storage(before, after)
	}
}

// wholeCRD compares the parts of a CRD that all its versions share.
func (c *comparer) wholeCRD(before, after *api.CRD, sharesVersions bool) {
	v := visitTo(Place{Group: before.Group, Kind: before.Kind}, inRequest)
	// Tools act on labels and annotations, as Helm does on its resource-policy.
	metadata := rules{"labels": eachKey(unlessNew(Look), nil), "annotations": eachKey(unlessNew(Look), rules{"controller-gen.kubebuilder.io/version": is(Description)}), "name": is(Breaking)}
	if document.Get[string](before.Root, "spec", "names", "plural") != document.Get[string](after.Root, "spec", "names", "plural") {
		metadata["name"] = nil
	}
	for _, key := range []string{"creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"} {
		metadata[key] = is(Description) // the server's own
	}
	c.object(v, "", before.Root, after.Root, rules{"apiVersion": implying("apiextensions.k8s.io/v1", is(Breaking)), "kind": nil, "metadata": inner(metadata), "status": is(Description), "spec": nil})
	spec := rules{
		"group": nil, "versions": nil, "names": nil, "scope": nil,
		"preserveUnknownFields": implying(false, is(Breaking)),
		"conversion":            implying(document.Object{"strategy": "None"}, is(Look, "check that stored objects still convert")),
	}
	names := rules{
		"kind": nil, "plural": nil, "shortNames": offers, "categories": offers,
		"singular": implying(strings.ToLower(before.Kind), is(Breaking)), "listKind": implying(before.Kind+"List", is(Breaking)),
	}
	// These are reported at each version that both have.
	if !sharesVersions {
		spec["scope"], names["plural"] = is(Breaking), is(Breaking)
	}
	c.object(v, "", before.Root["spec"], after.Root["spec"], spec)
	c.object(v, "", document.Get[any](before.Root, "spec", "names"), document.Get[any](after.Root, "spec", "names"), names)
}

// served reports a version that starts or stops being served.
func (c *comparer) served(v visit, before, after *api.Type) {
	if before.IsServed() && !after.IsServed() {
		c.add(v, always(Breaking), "version", before.Name, nil, "the version is no longer served")
	} else if after.IsServed() && !before.IsServed() {
		c.add(v, always(Compatible), "version", nil, before.Name, "the version is now served")
	}
}

var versionRules = rules{
	"name": nil, "served": nil, "storage": nil, "subresources": nil, "schema": nil,
	"deprecated": implying(false, is(Compatible)), "deprecationWarning": is(Description), "selectableFields": offers, "additionalPrinterColumns": columns,
}

// version compares one version of a CRD. stored is the old CRD's stored version, or nil.
func (c *comparer) version(before, after, stored *api.Type) {
	c.served(visitTo(placeOf(before), servedUses(before.IsAlpha() && !isStored(after))), before, after)
	v, old, now := visitTo(placeOf(before), usesOf(before, after)), before.Resource, after.Resource
	// The server refuses a new scope, and a new plural is another CRD, with none of the objects.
	c.changed(visitTo(placeOf(before), inRequest), always(Breaking), "scope", old.Scope, now.Scope)
	c.changed(visitTo(placeOf(before), inRequest), always(Breaking), "plural", old.Plural, now.Plural)
	c.object(v, "", old.Entry, now.Entry, versionRules)
	c.object(v, "schema.", old.Entry["schema"], now.Entry["schema"], rules{"openAPIV3Schema": nil})
	c.object(v, "", old.Entry["subresources"], now.Entry["subresources"], rules{"status": status, "scale": scale})
	if stored != nil && stored != before {
		v.stored = stored.Schema
	}
	c.enqueue(c.start(v, false), before.Schema, after.Schema, "")
}

// With a status subresource, an ordinary update no longer writes the status. So a new one breaks too.
func status(c *comparer, v visit, _ string, before, after any) {
	c.changed(v, always(Breaking), "status subresource", before, after)
}

func scale(c *comparer, v visit, _ string, before, after any) {
	c.changed(v, breaksIf(!onlyGrew(before, after)), "scale subresource", before, after)
}

// onlyGrew reports whether an object has all that it had, at any depth.
func onlyGrew(before, after any) bool {
	old, isObject := before.(document.Object)
	now, areObjects := after.(document.Object)
	if !isObject || !areObjects {
		return before == nil || isSame(before, after)
	}
	for key := range old {
		if !onlyGrew(old[key], now[key]) {
			return false
		}
	}
	return true
}

// columns is the rule for printer columns. Scripts read them too, so a removed or moved column needs a look.
func columns(c *comparer, v visit, what string, before, after any) {
	old, now := document.Get[[]any](before), document.Get[[]any](after)
	switch {
	case isSame(withoutProse(old), withoutProse(now)):
		c.changed(v, always(Description), what, before, after)
	case missing(withoutProse(old), withoutProse(now)) == nil && len(old) == len(now):
		c.add(v, always(Look), what, before, after, "the printer columns are in another order")
	default:
		c.members(v, what, withoutProse(old), withoutProse(now), always(Look), always(Compatible))
	}
}

func withoutProse(list []any) []any {
	bare := make([]any, len(list))
	for i, item := range list {
		if bare[i] = item; document.Get[any](item, "description") != nil {
			bare[i] = api.Without(item.(document.Object), "description")
		}
	}
	return bare
}
