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
		e("breaking version; breaking .alphaOnly field", "-", ", alphaOnly: {type: string}", "", "served: true, storage: true", "served: false, storage: true"),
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
	checkEdits(t, stored, e("breaking version", "-", betaVersion, ""), e("breaking .old field", "-", "old: {}", ""))
	strict := diff(t, ovens, strings.Replace(ovens, "next: {}", "", 1)).Judged(Options{Alpha: "fail"})
	equal(t, summary(strict), "breaking .next field")
}

func TestAMoveOfStorageKeepsAllValues(t *testing.T) {
	const open, one = "x-kubernetes-preserve-unknown-fields: true", "{type: object, properties: {a: {type: string}}}"
	stored := func(version, field string) string {
		return strings.Replace(crd("K", version, "type: object, "+field), "served:", "storage: true\n    served:", 1)
	}
	for _, c := range []struct{ from, to, lost string }{
		{open, open, ""},
		{"additionalProperties: " + one, open, ""},
		{open, open + ", properties: {k: {" + open + "}}", ""},
		{open, open + ", properties: {k: " + one + "}", ".f.k"},
		{"additionalProperties: " + one, "additionalProperties: true", ".f"},
		{"additionalProperties: " + one, open + ", properties: {k: {type: object}}", ".f.k.a"},
	} {
		before := stored("v1", c.from)
		var lost []string
		for _, change := range diff(t, before, strings.Replace(before, "storage: true", "storage: false", 1)+stored("v2", c.to)).At(Breaking) {
			lost = append(lost, change.Path)
		}
		equal(t, strings.Join(lost, " "), c.lost)
	}
}

func TestWhatTheServerMakesOfAValue(t *testing.T) {
	const inner = "properties: {o: {type: object, properties: {a: {type: string}}}}"
	withDefault, nullable := []string{"{a:", "{b: {default: x}, a:"}, []string{"type: string", "type: string, nullable: true"}
	checkEdits(t, crd("K", "v1", inner), e("compatible .f.o.b field", "-", withDefault...), e("compatible .f.o.a nullable", "-", nullable...))
	checkEdits(t, crd("K", "v1", inner+", oneOf: [{required: [o]}]"), e("compatible .f.o.b field", "-", withDefault...), e("breaking .f.o nullable", "-", "o: {type", "o: {nullable: true, type"))
	checkEdits(t, crd("K", "v1", inner+", enum: [{o: {}}]"), e("breaking .f.o.b field", "-", withDefault...), e("breaking .f.o.a nullable", "-", nullable...))
	checkEdits(t, crd("K", "v1", "type: string, enum: [a]"), e("breaking .f nullable", "-", nullable...))
	checkEdits(t, crd("K", "v1", "x-kubernetes-embedded-resource: true, properties: {kind: {default: Pod}}"), e("breaking .f.kind field", "-", "kind: {default: Pod}", ""))
	// kubectl reads a bare y as true.
	checkEdits(t, strings.Replace(ovens, "next: {}", `"y": {}`, 1), e("alpha .y field; compatible .true field", "-", `"y"`, "y"))
}

func TestOldObjectsMayBeOfTheStoredVersion(t *testing.T) {
	rule := func(name string) []string {
		return []string{"properties: {metadata:", "x-kubernetes-validations: [{rule: '!has(self." + name + ")'}], properties: {" + name + ": {type: string}, metadata:"}
	}
	checkEdits(t, ovens, e("breaking CEL rule; compatible .alphaOnly field", "-", rule("alphaOnly")...), e("compatible CEL rule; compatible .b field", "-", rule("b")...))
}

func TestNewRules(t *testing.T) {
	schema := func(more, enum, rules string) string {
		item := "{type: object, required: [type], properties: {type: {type: string, enum: [A" + enum + "]}, mode: {type: string, enum: [A" + enum + "]}, a: {type: integer}" + more + "}"
		return crd("K", "v1", strings.TrimSuffix(item[1:], "}")+", list: {type: array, items: "+item+"}}}, x-kubernetes-validations: ["+rules+"]")
	}
	const old = `{rule: "has(self.a) || has(self.mode)"}`
	for rule, holds := range map[string]bool{
		"!has(self.b) || self.a > 1":                                            true,
		"!(has(self.b) && self.type != 'New')":                                  true,
		"!(!has(self.b) && self.type == 'New')":                                 true,
		"has(self.b) == (self.type == 'New')":                                   true,
		"self.type == 'New' ? has(self.a) : true":                               true,
		"!has(self.mode) || !(self.mode in ['New', 'Other'])":                   true,
		"!has(self.list) || self.list.all(i, !has(i.b))":                        true,
		"!has(self.list) || self.list.filter(i, i.type == 'New').size() <= 1":   true,
		"(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) <= 1":                    true,
		"[has(self.a), has(self.b)].filter(x, x == true).size() <= 1":           true,
		"!has(oldSelf.b) || has(self.b)":                                        true,
		"self.?b.orValue(1) == 1 && self.d == 3":                                true,
		"has(self.a) || has(self.mode) || has(self.b)":                          true,
		"!self.?b.?c.hasValue() && self.?b.c.orValue(1) == 1":                   true,
		"!self.?list.?c.hasValue()":                                             false,
		"has(self.b)":                                                           false,
		"self.b > 1":                                                            false,
		"self.mode != 'New'":                                                    false,
		"self.list.all(i, !has(i.b))":                                           false,
		"!has(self.d)":                                                          false,
		"self.type != 'A'":                                                      false,
		"!has(self.b) && self.a > 1":                                            false,
		"has(oldSelf.mode) ? self.mode != 'New' : true":                         false,
		"[has(self.a), has(self.b)].exists_one(x, x)":                           false,
		"(has(self.a) ? 1 : 0) + (has(self.mode) ? 1 : 0) <= 1":                 false,
		"!has(self.list) || self.list.exists(i, !has(i.b))":                     false,
		"!has(self.list) || self.list.all(self, has(self.a) || has(self.mode))": false,
		"!has(self.b) ||":                                                       false,
		strings.Repeat("(", 999) + "true" + strings.Repeat(")", 999):            false,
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
