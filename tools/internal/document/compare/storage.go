package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

const migration = "the server refuses the upgrade until its objects are migrated and it has left status.storedVersions"

func (c *comparer) versionRemoved(t *api.Type) {
	v := visitTo(placeOf(t), usesOf(t, nil))
	switch {
	case holdsObjects(t):
		c.add(visitTo(placeOf(t), inRequest), always(Breaking), "version", t.Name, nil, "the stored version was removed; %s", migration)
	case t.Resource == nil:
		c.add(v, always(Breaking), "version", t.Name, nil, "the version is no longer served")
	case t.IsServed():
		c.add(v, always(Breaking), "version", t.Name, nil, "the version is no longer served, and was removed; if it was ever the storage version, %s", migration)
	default:
		c.add(v, always(Look), "version", t.Name, nil, "the version was removed; if it was ever the storage version, %s", migration)
	}
}

func converts(crd *api.CRD) bool {
	return document.Get[string](crd.Root, "spec", "conversion", "strategy") == "Webhook"
}

// storage finds what the stored version can't hold, if that or the conversion has changed.
func (c *comparer) storage(before, after *api.CRD) {
	stored := slices.DeleteFunc(slices.Clone(after.Versions), func(t *api.Type) bool { return !isStored(t) })
	for _, t := range after.Versions {
		switch old, v := before.Version(t.Version), visitTo(placeOf(t), inRequest); {
		case len(stored) != 1:
			c.changed(v, always(Breaking), "storage", isStored(old), isStored(t), "exactly one version must be stored")
		case isStored(t) && !isStored(old):
			c.add(v, always(Look), "storage", false, true, "this version is now the stored one; objects stay in the old one until they are written again")
		}
	}
	if before.Stored == nil || after.Stored == nil || converts(after) {
		return
	}
	for _, t := range before.Versions {
		// Without conversion, what another version had and the stored one lacked was lost before too.
		if t.Version != after.Stored.Version && (t == before.Stored || converts(before) && t.IsServed() && after.Version(t.Version) != nil) {
			c.lost(visitTo(placeOf(after.Stored), inRequest), t.Version, t.Schema, after.Stored.Schema)
		}
	}
}

// lost reports what the server prunes when it stores one version's object as another.
func (c *comparer) lost(v visit, version string, from, stored *api.Schema) {
	report := func(v visit, what string) {
		c.add(v, always(Breaking), "stored field", version, nil, "nothing converts from %s, and the stored version %s", version, what)
	}
	if c.work += from.Weight; from.IsBuiltIn || c.isPastLimit() {
		return
	}
	switch {
	case stored == nil:
		report(v, "lacks this field")
		return
	case stored.Text("type") != "" && stored.Text("type") != from.Text("type") && (from.Text("type") != "integer" || stored.Text("type") != "number"):
		report(v, "gives this field another type")
		return
	case from.Keywords["nullable"] == true && stored.Keywords["nullable"] != true:
		report(v, "drops a null here")
	case from.IsResource && !stored.IsResource && !stored.IsOpen:
		report(v, "has no embedded resource here")
	case from.MayHaveAny() && !stored.MayHaveAny() && from.Items == nil, from.IsOpen && stored.Values != nil:
		report(v, "drops unknown fields here")
	case (from.IsOpen || from.Values != nil) && !stored.IsOpen && stored.Values == nil && from.Items == nil:
		report(v, "drops what is inside unknown fields here") // as additionalProperties: true does
	case from.IsOpen && from.Text("type") == "" && stored.Text("type") != "":
		report(v, "gives a type to a field that may have any value")
	}
	for _, name := range slices.Sorted(maps.Keys(stored.Properties)) {
		switch field := stored.Properties[name]; {
		case from.Properties[name] != nil || field.IsBuiltIn:
		case from.Values != nil:
			c.lost(v.below(step(name)), version, from.Values, field)
		case from.MayHaveAny():
			c.lost(v.below(step(name)), version, &api.Schema{IsOpen: true}, field)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(from.Properties)) {
		if field := cmp.Or(stored.Properties[name], stored.Values); field != nil || !stored.IsOpen {
			c.lost(v.below(step(name)), version, from.Properties[name], field)
		}
	}
	if from.Items != nil && stored.Items != nil {
		c.lost(v.below("[*]"), version, from.Items, stored.Items)
	}
	if from.Values != nil && stored.Values != nil {
		c.lost(v.below("[*]"), version, from.Values, stored.Values)
	}
}
