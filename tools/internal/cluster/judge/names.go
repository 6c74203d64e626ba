package judge

import (
	"regexp"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

var (
	label  = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`)
	domain = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$`)
	// Kubernetes keeps these groups for APIs that it has reviewed.
	protected = regexp.MustCompile(`(^|\.)(k8s|kubernetes)\.io$`)
)

func (c *crd) checkNames() {
	const approval, labelRemedy = "api-approved.kubernetes.io", "use lower-case letters, digits and hyphens, and start with a letter"
	spec, names := c.spec(), c.spec().child("names")
	group := spec.text("group")
	if !domain.MatchString(group) {
		c.refuse(spec.at("group"), "write a domain in lower case, such as shop.example.com", "", "has the group %q, which is no domain with a dot", group)
	} else if protected.MatchString(group) && document.Get[any](c.doc.Root, "metadata", "annotations", approval) == nil {
		c.refuse(spec.at("group"), `use a domain of your own, or add +kubebuilder:metadata:annotations="`+approval+`=<the URL of the review>" above the type`,
			"use a domain of your own, or add the annotation", "is in a group of Kubernetes' own, and lacks the annotation %s", approval)
	}
	if want := names.text("plural") + "." + group; c.Name != want {
		c.refuse([]string{"metadata", "name"}, "name it "+want, "", "is named %s, and not after its plural and group", c.Name)
	}
	if scope := spec.text("scope"); scope != "Namespaced" && scope != "Cluster" {
		c.refuse(spec.at("scope"), "write Namespaced or Cluster", "", "has the scope %q", scope)
	}
	for _, key := range []string{"plural", "singular", "shortNames", "categories"} {
		for _, name := range append(names.texts(key), names.text(key)) {
			if name != "" && !label.MatchString(name) {
				c.refuse(names.at(key), labelRemedy, "", "has %q as its %s", name, key)
			}
		}
	}
	for _, v := range c.versions() {
		if !label.MatchString(v.text("name")) {
			c.refuse(v.at("name"), labelRemedy+"; +versionName gives a version another name than its package", labelRemedy, "has the version %q", v.text("name"))
		}
	}
}
