package compare

import (
	"strings"
	"testing"
)

const (
	alphaVersion = `  - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: string}, alphaOnly: {type: string}}}}}
`
	betaVersion = `  - {name: v1beta1, served: false, storage: false, schema: {openAPIV3Schema: {type: object, properties: {old: {}}}}}
`
	otherAlpha = `  - {name: v2alpha1, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {next: {}}}}}
`
	ovens = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ovens.x.io
  annotations: {controller-gen.kubebuilder.io/version: v0.1.0, helm.sh/resource-policy: keep}
spec:
  group: x.io
  scope: Namespaced
  names: {kind: Oven, plural: ovens, shortNames: [ov], categories: [bakery]}
  versions:
  - name: v1
    storage: false
    served: true
    selectableFields: [{jsonPath: .a}]
    additionalPrinterColumns: [{name: A, jsonPath: .a}]
    subresources: {scale: {specReplicasPath: .spec.r}}
    schema: {openAPIV3Schema: {type: object, properties: {metadata: {type: object}, a: {type: string}}}}
` + alphaVersion + betaVersion + otherAlpha
	webhook = "  conversion: {strategy: Webhook}\n  group:"
)

func TestTheRestOfACRD(t *testing.T) {
	checkEdits(t, ovens,
		e("breaking categories; breaking shortNames", "compatible categories; compatible shortNames", ", shortNames: [ov], categories: [bakery]", ""),
		e("breaking selectableFields", "compatible selectableFields", "[{jsonPath: .a}]", "[]"),
		e("", "", "plural:", "singular: oven, listKind: OvenList, plural:", "  group:", "  conversion: {strategy: None}\n  preserveUnknownFields: false\n  group:"),
		e("breaking singular", "breaking singular", "plural:", "singular: stove, plural:"),
		e("breaking plural", "breaking plural", "ovens", "stoves"),
		e("breaking metadata.name", "breaking metadata.name", "ovens.x.io", "stoves.x.io"),
		e("look metadata.annotations.helm.sh/resource-policy", "compatible metadata.annotations.helm.sh/resource-policy", ", helm.sh/resource-policy: keep", ""),
		e("description metadata.annotations.controller-gen.kubebuilder.io/version", "-", "v0.1.0", "v0.2.0"),
		e("look additionalPrinterColumns", "compatible additionalPrinterColumns", "[{name: A, jsonPath: .a}]", "[]"),
		e("compatible scale subresource", "breaking scale subresource", ".spec.r}", ".spec.r, labelSelectorPath: .status.s}"),
		e("breaking future", "breaking future", "  group:", "  future: 1\n  group:"),
		e("breaking .metadata.name field", "compatible .metadata.name field", "metadata: {type: object}", "metadata: {type: object, properties: {name: {type: string, maxLength: 5}}}"),
		e("compatible .metadata.name field", "compatible .metadata.name field", "metadata: {type: object}", "metadata: {type: object, properties: {name: {type: string}}}"),
	)
}

func TestStoredData(t *testing.T) {
	move := []string{"storage: true", "storage: false", "    storage: false", "    storage: true"}
	checkEdits(t, ovens,
		e("breaking .alphaOnly field", "compatible .alphaOnly field", ", alphaOnly: {type: string}", ""),
		e("breaking .alphaOnly field; alpha version", "-", ", alphaOnly: {type: string}", "", "served: true, storage: true", "served: false, storage: true"),
		e("alpha .next field", "compatible .next field", "next: {}", ""),
		e("look .old field", "compatible .old field", "old: {}", ""),
		e("look version", "compatible version", betaVersion, ""),
		e("alpha version", "compatible version", otherAlpha, ""),
		e("breaking .alphaOnly stored field; look storage", "look storage", move...),
		e("look conversion; look storage", "-", append(move, "  group:", webhook)...),
		e("breaking version; look conversion; look storage", "-", alphaVersion, "", move[2], move[3], "  group:", webhook),
		e("look conversion", "breaking .next stored field; look conversion", "  group:", webhook),
		e("breaking storage", "-", "storage: true", "storage: false"),
	)
	stored := ovens + "status: {storedVersions: [v1beta1]}\n"
	checkEdits(t, stored, e("breaking version", "-", betaVersion, ""))
	strict := diff(t, ovens, strings.Replace(ovens, "next: {}", "", 1)).Judged(Options{Alpha: "fail"})
	equal(t, summary(strict), "breaking .next field")
}

func TestNewRules(t *testing.T) {
	schema := func(more, enum, rules string) string {
		item := "{type: object, required: [type], properties: {type: {type: string, enum: [A" + enum + "]}, mode: {type: string, enum: [A" + enum + "]}, a: {type: integer}" + more + "}"
		return crd("K", "v1", strings.TrimSuffix(item[1:], "}")+", list: {type: array, items: "+item+"}}}, x-kubernetes-validations: ["+rules+"]")
	}
	const old = `{rule: "has(self.a) || has(self.mode)"}`
	for rule, holds := range map[string]bool{
		"!has(self.b) || self.a > 1":                                          true,
		"!(has(self.b) && self.type != 'New')":                                true,
		"!(!has(self.b) && self.type == 'New')":                               true,
		"has(self.b) == (self.type == 'New')":                                 true,
		"self.type == 'New' ? has(self.a) : true":                             true,
		"!has(self.mode) || !(self.mode in ['New', 'Other'])":                 true,
		"!has(self.list) || self.list.all(i, !has(i.b))":                      true,
		"!has(self.list) || self.list.filter(i, i.type == 'New').size() <= 1": true,
		"(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) <= 1":                  true,
		"[has(self.a), has(self.b)].filter(x, x == true).size() <= 1":         true,
		"!has(oldSelf.b) || has(self.b)":                                      true,
		"self.?b.orValue(1) == 1 && self.d == 3":                              true,
		"has(self.a) || has(self.mode) || has(self.b)":                        true,
		"has(self.b)":                 false,
		"self.b > 1":                  false,
		"self.mode != 'New'":          false,
		"self.list.all(i, !has(i.b))": false,
		"!has(self.d)":                false,
		"self.type != 'A'":            false,
		"!has(self.b) && self.a > 1":  false,
		"has(oldSelf.mode) ? self.mode != 'New' : true":                         false,
		"[has(self.a), has(self.b)].exists_one(x, x)":                           false,
		"(has(self.a) ? 1 : 0) + (has(self.mode) ? 1 : 0) <= 1":                 false,
		"!has(self.list) || self.list.exists(i, !has(i.b))":                     false,
		"!has(self.list) || self.list.all(self, has(self.a) || has(self.mode))": false,
		"!has(self.b) ||": false,
		strings.Repeat("(", 999) + "true" + strings.Repeat(")", 999): false,
	} {
		report := diff(t, schema("", "", old), schema(", b: {type: integer}, d: {type: integer, default: 3}", ", New", old+`, {rule: "`+rule+`"}`))
		if (report.ExitCode() == 0) != holds {
			t.Errorf("%s:\n%s", rule, report.Render(Options{}))
		}
	}
	checkEdits(t, schema("", "", `{rule: "self.type=='A b'"}`),
		e("description .f CEL rule", "description .f CEL rule", `"self.type=='A b'"`, `'( self.type == "A b" ) // why'`),
		e("breaking .f CEL rule", "-", `=='A b'`, `=='A  b'`),
	)
	open := func(rest string) string {
		return crd("K", "v1", "type: object, x-kubernetes-preserve-unknown-fields: true"+rest)
	}
	equal(t, summary(diff(t, open(""), open(`, properties: {b: {}}, x-kubernetes-validations: [{rule: "!has(self.b)"}]`))), "breaking .f CEL rule; breaking .f.b field")
}
