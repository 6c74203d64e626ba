package documents

import (
	"errors"
	"strconv"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const (
	httpRoute  = "gateway.networking.k8s.io.v1.HTTPRoute"
	deployment = "apps.v1.Deployment"
)

// pages holds the addresses of those that the tests share, and the one browser.
type pages struct {
	driver
	gateway, kubernetes, awkward string
}

func TestPage(t *testing.T) {
	p := pages{
		startBrowser(t), savePage(t, render(t, true, gatewayAPI(t, "v1.6.3")+"/standard")),
		savePage(t, render(t, true, kubernetes(t))), savePage(t, render(t, true, awkward, shop)),
	}
	for _, s := range []screen{desktop, phone} {
		t.Run(s.name+"/Gateway API", func(t *testing.T) {
			b := visit(t, p, s, p.gateway+"#"+httpRoute+".spec.rules.backendRefs.filters.requestMirror.backendRef.port")
			testLink(b, "HTTPRoute gateway.networking.k8s.io/v1 › spec › rules › backendRefs › filters › requestMirror › backendRef › port")
			testSearchAndBack(b, "gateway.spec.listeners[1].tls.mode", "gateway.networking.k8s.io.v1.Gateway.spec.listeners.tls.mode")
			testMarkedRule(b)
			testContents(b, s, "gateway.networking.k8s.io.v1beta1.ReferenceGrant", "gateway.networking.k8s.io.v1.BackendTLSPolicy")
		})
		t.Run(s.name+"/Kubernetes", func(t *testing.T) {
			b := visit(t, p, s, p.kubernetes+"#"+deployment+".spec.template.spec.containers.resources.limits")
			testLink(b, "Deployment apps/v1 › spec › template › spec › containers › resources › limits")
			testSearchAndBack(b, "statefulset.spec.replicas", "apps.v1.StatefulSet.spec.replicas")
			testNamedType(b)
			testOperation(b)
			testContents(b, s, "storage.k8s.io.v1.StorageClass", "v1.ConfigMap", deployment)
		})
	}
	t.Run("long breadcrumb", p.testLongBreadcrumb)
	t.Run("focus after Back", p.testFocusAfterBack)
	t.Run("rule messages", p.testRuleMessages)
	t.Run("queries", p.testQueries)
	t.Run("refusals", p.testRefusals)
	t.Run("text", p.testText)
	t.Run("copy", p.testCopy)
	t.Run("dark and without scripts", p.testWithoutScripts)
}

func (p pages) testText(t *testing.T) {
	b := visit(t, p, desktop, p.awkward+"#x.io.v1.Odd.spec.note")
	b.expect(`window.ran + " " + document.querySelector(":target > .text").innerHTML`,
		"undefined &lt;script&gt;window.ran = 1&lt;/script&gt; a | b <code>c</code> [d](e)\n\n# f")
	b.expect(`[...document.querySelectorAll("a:not([href^='#'])")].every(link => link.protocol.startsWith("http"))`, "true")
}

func (p pages) testCopy(t *testing.T) {
	b := visit(t, p, phone, p.awkward+"#x.io.v1.Odd")
	b.click(":target figure button")
	b.expect(`document.activeElement.textContent`, "Copied")
	b.press("/", "Paste")
	b.expect(`document.querySelector("input").value.replace(/\s/g, "") === document.querySelector(":target figure pre").textContent.replace(/\s/g, "")`, "true")
}

func (p pages) testWithoutScripts(t *testing.T) {
	c, isChromium := p.driver.(*chromium)
	if !isChromium {
		t.Skip("only Chromium's driver can turn scripts off")
	}
	// This lasts, so the test is the last one. It doesn't stop the driver's own expressions.
	h.Check(t, errors.Join(c.do("Emulation.setScriptExecutionDisabled", document.Object{"value": true}), c.do("Emulation.setEmulatedMedia", document.Object{"features": []any{document.Object{"name": "prefers-color-scheme", "value": "dark"}}})))
	b := visit(t, p, phone, p.kubernetes+"#op-createAppsV1NamespacedDeployment.body")
	b.click("header button")
	h.Same(t, "the search, the colour, the target and the contents", b.eval(`(target => [
		document.querySelector("search").checkVisibility(), getComputedStyle(document.body).backgroundColor,
		target.checkVisibility() && Math.abs(target.getBoundingClientRect().top - parseFloat(getComputedStyle(target).scrollMarginTop)) < 2,
		document.getElementById("contents").checkVisibility(),
	])(document.querySelector(":target"))`), "false,rgb(17, 21, 28),true,true")
}

// BenchmarkPage gives the time until the page for all of Kubernetes is loaded, and that of its first search.
func BenchmarkPage(b *testing.B) {
	url, d := savePage(b, render(b, true, newestKubernetes(b))), startBrowser(b)
	totals := map[string]float64{}
	for b.Loop() {
		tab := visit(b, d, desktop, url)
		for _, metric := range [][2]string{
			{"load-ms", `performance.getEntriesByType("navigation")[0].domComplete`},
			{"search-ms", `(start => { input.value = "pod"; showResults(); return performance.now() - start })(performance.now())`},
		} {
			value, err := strconv.ParseFloat(tab.eval(metric[1]), 64)
			h.Check(b, err)
			totals[metric[0]] += value
		}
	}
	for unit, total := range totals {
		b.ReportMetric(total/float64(b.N), unit)
	}
}
