package judge

// checkMetadata warns of an ObjectMeta below the top. controller-gen gives it no fields, so the server keeps none.
func (c *crd) checkMetadata(n node) {
	if n.text("type") != "object" || n.propertyNames() != nil || n.takesAnyKey() || n.isRoot() || n.parent.isImplied(n.keys[len(n.keys)-1]) {
		return
	}
	isMetadata := n.keys[len(n.keys)-1] == "metadata"
	if t := c.trail(c.spotAt(n.at())); t != nil && t.IsWhole {
		isMetadata = t.Type().Package == "k8s.io/apimachinery/pkg/apis/meta/v1" && t.Type().Name == "ObjectMeta"
	}
	if isMetadata {
		c.warn(problem{code: "metadata-pruned", at: n.at(), says: "is a nested ObjectMeta without fields, so the server drops its labels, annotations and name",
			inGo: `add options = ["generateEmbeddedObjectMeta=true"] to the kube_crds`, inYAML: "give it those properties, or " + keepsUnknown + ": true"})
	}
}
