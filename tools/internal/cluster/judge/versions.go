package judge

import (
	"fmt"
	"slices"
	"strings"
)

// checkStorage wants one stored version. If nothing converts, the server only prunes an object to the fields of each version that it passes through.
func (c *crd) checkStorage() {
	versions := c.versions()
	stored := slices.DeleteFunc(slices.Clone(versions), func(v version) bool { return !v.has("storage") })
	var names []string
	for _, v := range stored {
		names = append(names, v.text("name"))
	}
	for _, v := range versions {
		if v.schema.Object == nil {
			c.refuse(v.at(), "add schema.openAPIV3Schema", "", "has no schema")
		}
	}
	switch {
	case len(stored) == 0:
		c.refuse(c.spec().at("versions"), "put +kubebuilder:storageversion above the type of one version", "set storage: true in one version", "has no stored version")
	case len(stored) > 1:
		for _, v := range stored {
			c.refuse(v.at("storage"), "keep +kubebuilder:storageversion in one version only", "keep storage: true in one version only", "has more than one stored version (%s)", strings.Join(names, ", "))
		}
	case !c.converts():
		for _, v := range versions {
			if v.has("served") && !v.has("storage") {
				c.warnOfLost(v.schema, stored[0].schema, fmt.Sprintf("is not in the stored version, %s, and nothing converts, so the server drops it", names[0]), names[0])
				c.warnOfLost(stored[0].schema, v.schema, fmt.Sprintf("is not in the served version %s, and nothing converts, so an update through that version erases it", v.text("name")), v.text("name"))
			}
		}
	}
}

// converts takes Go code for a webhook as a sign of one, since most projects add the webhook with kustomize, after the build.
func (c *crd) converts() bool {
	return c.spec().child("conversion").text("strategy") == "Webhook" || slices.ContainsFunc(c.versions(), func(v version) bool {
		t := c.trail(spot{version: v.text("name")})
		return t != nil && t.Kind.Converts
	})
}

// warnOfLost finds the fields of one schema that another prunes.
func (c *crd) warnOfLost(has, other node, says, otherName string) {
	if has.Object == nil || other.Object == nil {
		return
	}
	warn := func(n node, says, remedy string) {
		c.warn(problem{code: "version-loses-field", at: n.at(), says: says,
			inGo:   remedy + "; or give the types Hub, ConvertTo and ConvertFrom for a webhook; or mark the older one +kubebuilder:unservedversion",
			inYAML: remedy + "; or add a conversion webhook; or stop serving the older version"})
	}
	own, others := has.text("type"), other.text("type")
	if others != "" && own != others && (own != "integer" || others != "number") || others == "object" && has.takesAnyKey() && !other.takesAnyKey() {
		warn(has, "may hold what its type in "+otherName+" can't, and nothing converts", "give it one type in both versions")
		return
	}
	for _, name := range has.propertyNames() {
		switch {
		case other.isImplied(name):
		case other.property(name).Object != nil:
			c.warnOfLost(has.property(name), other.property(name), says, otherName)
		case other.takesAnyKey():
			c.warnOfLost(has.property(name), other.child("additionalProperties"), says, otherName)
		default:
			warn(has.property(name), says, "add the field to "+otherName)
		}
	}
	c.warnOfLost(has.element(), other.element(), says, otherName)
}
