package documents

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// best goes to the first result of a query, and returns its anchor and what is marked there.
func (b browser) best(query string) (id, marked string) {
	b.t.Helper()
	b.search(query)
	id, marked, _ = strings.Cut(b.eval(`(link => link ? (link.click(), location.hash.slice(1) + " " + (document.querySelector(".marked")?.textContent ?? "")) : "")(
		document.querySelector("#results a"))`), " ")
	return id, marked
}

// A ruleUse is a rule's message at one field.
type ruleUse struct {
	kind *api.Type
	// path is as the server prints it, and id is the field's anchor.
	path, id, message string
}

func ruleUses(s *api.Schema, at ruleUse) (uses []ruleUse) {
	for _, rule := range s.List(api.Rules) {
		at.message = cmp.Or(document.Get[string](rule, "message"), "failed rule: "+document.Get[string](rule, "rule"))
		uses = append(uses, at)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		uses = append(uses, ruleUses(s.Properties[name], ruleUse{kind: at.kind, path: strings.TrimPrefix(at.path+"."+name, "."), id: at.id + "." + name})...)
	}
	if inner := cmp.Or(s.Items, s.Values); inner != nil {
		uses = append(uses, ruleUses(inner, ruleUse{kind: at.kind, path: at.path + "[0]", id: at.id})...)
	}
	return uses
}

// firstResults is quicker than going to each. It returns the anchor of each query's first result, and the fact that would be marked.
func (b browser) firstResults(queries []string) []string {
	b.t.Helper()
	return strings.Split(b.eval(`args[0].map(query => {
		const box = document.querySelector("input");
		box.value = query;
		box.dispatchEvent(new Event("input"));
		const link = document.querySelector("#results a");
		const fact = link && document.getElementById(link.hash.slice(1)).querySelector(":scope > .facts")?.children[link.dataset.mark];
		return link?.hash.slice(1) + " " + (fact?.querySelector(".message")?.textContent ?? "failed rule: " + fact?.querySelector(".cel")?.textContent);
	}).join("\0")`, queries), "\x00")
}

// Each message must find a field that has it, in a stored version if one has. With its kind and path, it must find that very field.
func (p pages) testRuleMessages(t *testing.T) {
	for _, release := range h.LastIfShort([]string{"v1.4.1", "v1.6.3"}) {
		for _, channel := range []string{"standard", "experimental"} {
			folder := gatewayAPI(t, release) + "/" + channel
			a, err := api.Read(folder)
			h.Check(t, err)
			var refusals, want []string
			isStored := map[string]map[string]bool{}
			for _, kind := range a.Types {
				for _, use := range ruleUses(kind.Schema, ruleUse{kind: kind, id: kind.Group + "." + kind.Version + "." + kind.Name}) {
					if isStored[use.message] == nil {
						isStored[use.message] = map[string]bool{}
					}
					if isStored[use.message][use.id+" "+use.message] = kind.Resource.Storage; kind.Resource.Storage {
						refusals = append(refusals, `The `+kind.Name+` "x" is invalid: `+cmp.Or(use.path, "<nil>")+`: Invalid value: "object": `+use.message)
						want = append(want, use.id+" "+use.message)
					}
				}
			}
			b, messages := visit(t, p, desktop, savePage(t, render(t, true, folder))), slices.Sorted(maps.Keys(isStored))
			for i, got := range b.firstResults(messages) {
				fields := isStored[messages[i]]
				if stored, hasRule := fields[got]; !hasRule || !stored && slices.Contains(slices.Collect(maps.Values(fields)), true) {
					t.Errorf("%q finds %s", messages[i], got)
				}
			}
			h.Same(t, "what the refusals find", strings.Join(b.firstResults(refusals), "\n"), strings.Join(want, "\n"))
			if t.Logf("%s %s has %d messages, and %d rules in stored versions", release, channel, len(messages), len(want)); len(messages) < 50 {
				t.Error("that is too few")
			}
		}
	}
}

func (p pages) testQueries(t *testing.T) {
	const odd, pod = "x.io.v1.Odd", deployment + ".spec.template.spec"
	for url, cases := range map[string][][3]string{
		p.gateway: {
			{"httproute", httpRoute},
			{"referencegrant", "gateway.networking.k8s.io.v1beta1.ReferenceGrant"}, // the stored version
			{"spec.rules[0].matches[0].path", httpRoute + ".spec.rules.matches.path"},
			{"HTTPRoute .spec.rules[*].timeo", httpRoute + ".spec.rules.timeouts"},
			{"spec.infrastructure.labels[example.com/team]", "gateway.networking.k8s.io.v1.Gateway.spec.infrastructure.labels"},
			{"spec.infrastructure.labels.example.com/team", "gateway.networking.k8s.io.v1.Gateway.spec.infrastructure.labels"},
			{`unknown field "spec.rules[0].matches[0].path.foo"`, httpRoute + ".spec.rules.matches.path"},
			{"spec.controllerName: Required value", "gateway.networking.k8s.io.v1.GatewayClass.spec.controllerName", "required"},
			{"value must be an absolute path", httpRoute + ".spec.rules.matches.path", "value must be an absolute path"},
			{`failed to create typed patch object (default/x; gateway.networking.k8s.io/v1beta1, Kind=HTTPRoute): .spec.foo: field not declared in schema`,
				"gateway.networking.k8s.io.v1beta1.HTTPRoute.spec"},
			{"The HTTPRoute \"x\" is invalid: \n* <nil>: Invalid value: null: some validation rules were not checked\n* spec.hostnames[0]: Too long: may not be more than 253 bytes",
				httpRoute + ".spec.hostnames", "Max length"},
		},
		p.kubernetes: {
			{"deployment spec", deployment + ".spec"},
			{"deployment.spec.replicas", deployment + ".spec.replicas"},
			{"deployments.spec.replicas", deployment + ".spec.replicas"},
			{"deployment replicas", deployment + ".spec.replicas"},
			{"deployment.imagePullPolicy", pod + ".containers.imagePullPolicy"},
			{"resources.limits", "io.k8s.api.core.v1.Container.resources.limits"},
			{`apps.v1.Deployment.spec.template.spec.containers[name="a.b"].image`, pod + ".containers.image"},
			{"customresourcedefinition.spec.versions[0].schema.openAPIV3Schema.properties[spec].not.not.pattern",
				"apiextensions.k8s.io.v1.CustomResourceDefinition.spec.versions.schema.openAPIV3Schema.properties.not.not.pattern"},
			{`error validating data: ValidationError(Deployment.spec.template.spec.containers[0]): unknown field "colour" in io.k8s.api.core.v1.Container`, pod + ".containers"},
			{"tolerations[0].operator: Invalid value: \"Is\"", "io.k8s.api.core.v1.PodSpec.tolerations.operator"},
			{"DeploymentList", deployment + "List"},
			{"createAppsV1NamespacedDeployment", "op-createAppsV1NamespacedDeployment"},
			{"PATCH /apis/apps/v1/namespaces/default/deployments/web/scale", "op-patchAppsV1NamespacedDeploymentScale"},
		},
		p.awkward: {
			{"inner", odd + ".spec.a~2eb~20c.inner"},
			{"spec.limits.example.com/gpu.most", odd + ".spec.limits.most"},
			{`spec.limits.gpu.most: Invalid value: 3: spec.limits.gpu.most in body should be less than or equal to 2`, odd + ".spec.limits.most", "Maximum"},
			{`spec.limits[gpu].least: Invalid value: 3: least is above most`, odd + ".spec.limits", "least is above most"},
			{`spec.limits[gpu]: Invalid value: "object": 7 is more than a node has`, odd + ".spec.limits", "is more than a node has"},
			{`failed rule: self.most != 13`, odd + ".spec.limits", "self.most != 13"},
			{"spec.proxyUrl", odd + ".spec.proxyUrl"},
			{"odd.spec.free.most", odd + ".spec.free"},
			{`spec.proxyUrl: Too long: may not be more than 3 bytes`, odd + ".spec.proxyUrl", "Max length 3"},
			{`unknown field "spec.Note"`, odd + ".spec"},
			{`unknown field "spec.limits.most.x"`, odd + ".spec.limits"},
			{`spec.limits.most: Invalid value: "object": 7 is more than a node has`, odd + ".spec.limits", "is more than a node has"},
			{`spec.limits.a.least.most: Invalid value: 3`, odd + ".spec.limits.most"},
			{`Odd.x.io "a" is invalid: spec.limits.a b.most: Invalid value: 3`, odd + ".spec.limits.most"},
			{`spec.limits.a:b.most: Invalid value: 3`, odd + ".spec.limits.most"},
			{`spec.ends: Invalid value: "a when: Required value": spec.ends in body should match 'b$'`, odd + ".spec.ends", "Pattern b$"},
			{`spec.grid[0]: Too many: 2: must have at most 1 item`, odd + ".spec.grid", "Each item: Max items 1"},
			{`spec.grid[0]: Invalid value: "array": a bad size`, odd + ".spec.grid", "self.size() != 0"},
			{`spec.grid[0]: Invalid value: "array": a short row`, odd + ".spec.grid", "self.size() == 1"},
			{"get /orders/17", "op-getOrder"},
			{"X-Request-ID", "op-getOrder.header.X-Request-ID"},
			{"order.parent.parent.total", "Order.parent.parent.total"},
		},
	} {
		b := visit(t, p, desktop, url)
		for _, c := range cases {
			if id, marked := b.best(c[0]); id != c[1] || !strings.Contains(marked, c[2]) {
				t.Errorf("%s\nfinds %s and marks %q, not %s and %q", c[0], id, marked, c[1], c[2])
			}
		}
	}
}

// What a real server answers to Gateway API's own invalid examples must find the field of its first cause.
func (p pages) testRefusals(t *testing.T) {
	h.SkipIfShort(t)
	cluster, crds := h.StartCluster(t), gatewayAPI(t, "v1.6.3")
	invalid, err := manifest.Read(manifest.Input{Path: filepath.Join(crds, "../../hack/invalid-examples/standard")})
	h.Check(t, err)
	for _, plural := range []string{"gateways", "httproutes"} {
		h.Same(t, plural, cluster.Create(t, h.CRDs, h.Read(t, crds, "standard/gateway.networking.k8s.io_"+plural+".yaml"), false), "")
	}
	b, count, indexes := visit(t, p, desktop, p.gateway), 0, regexp.MustCompile(`\[[^]]*\]`)
	for _, o := range invalid {
		if o.Kind() != "Gateway" && o.Kind() != "HTTPRoute" {
			continue
		}
		answer := cluster.Create(t, "/apis/"+manifest.Field(o.Root, "apiVersion").Value+"/namespaces/default/"+strings.ToLower(o.Kind())+"s", o.Text, true)
		status, err := document.Decode([]byte(answer))
		h.Check(t, err)
		// The cause of a oneOf has the path only in its message.
		path := regexp.MustCompile(`spec\.[\w.\[\]]*`).FindString(document.Get[string](status, "message"))
		want := "gateway.networking.k8s.io.v1." + o.Kind() + "." + indexes.ReplaceAllString(path, "")
		for _, pasted := range []string{document.Get[string](status, "message"), answer} {
			if id, marked := b.best(pasted); id != want || marked == "" {
				t.Errorf("%s\nfinds %s and marks %q, not %s", pasted, id, marked, want)
			}
		}
		count++
	}
	if t.Logf("%d refusals", count); count < 20 {
		t.Error("that is too few")
	}

	b = visit(t, p, desktop, p.kubernetes)
	for field, want := range map[string]string{
		`name: a`: "containers.image", `name: a, image: a, colour: red`: "containers", `name: a, image: a, resources: {limits: {example.com/gpu: -1}}`: "containers.resources.limits",
		`name: a, image: a, ports: [{containerPort: http}]`: "containers.ports.containerPort",
	} {
		answer := cluster.Create(t, "/apis/apps/v1/namespaces/default/deployments",
			`{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{`+field+`}]}}}}`, true)
		if id, _ := b.best(answer); id != deployment+".spec.template.spec."+want {
			t.Errorf("%s\nfinds %s", answer, id)
		}
	}
}
