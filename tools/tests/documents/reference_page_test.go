package documents

import (
	"errors"
	"strconv"
	"strings"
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
	t.Run("rule messages", p.testRuleMessages)
	t.Run("queries", p.testQueries)
	t.Run("refusals", p.testRefusals)
	t.Run("text", p.testText)
	t.Run("copy", p.testCopy)
	t.Run("dark and without scripts", p.testWithoutScripts)
}

// landed expects an item to be the target, just below the breadcrumb, and its name to show the focus.
func (b browser) landed(id string) {
	b.t.Helper()
	b.expect(`location.hash`, "#"+id)
	b.settle()
	got := b.eval(`(target => [
		target.id, Math.abs(target.getBoundingClientRect().top - parseFloat(getComputedStyle(target).scrollMarginTop)) < 2,
		document.getElementById("breadcrumb").getBoundingClientRect().bottom <= target.getBoundingClientRect().top,
		document.querySelector(":focus-visible")?.hash, document.documentElement.scrollWidth <= innerWidth,
	])(document.querySelector(":target"))`)
	if want := id + ",true,true,#" + id + ",true"; got != want {
		b.t.Fatalf("the target, whether it is in place, whether it is uncovered, the focus and whether the page fits are\n%s, not\n%s", got, want)
	}
}

// place is what the reader sees: the item in the middle of the window, and where it starts.
func (b browser) place() string {
	b.t.Helper()
	b.settle()
	return b.eval(`(item => item.id + " at " + Math.round(item.getBoundingClientRect().top / 2))(
		document.elementsFromPoint(innerWidth * 0.6, innerHeight / 2).find(e => e.matches("main [id], main")))`)
}

func (b browser) expectPlace(after, want string) {
	b.t.Helper()
	if got := b.place(); got != want {
		b.t.Fatalf("after %s, the reader is at %s, not %s", after, got, want)
	}
}

// testLink expects a page that was opened with an anchor.
func testLink(b browser, breadcrumb string) {
	id := b.eval(`location.hash.slice(1)`)
	b.landed(id)
	b.expect(`document.getElementById("breadcrumb").innerText`, breadcrumb)
	b.expect(`performance.getEntriesByType("resource").length`, "0")

	// A reload returns to where the reader has scrolled since.
	b.eval(`scrollBy(0, -700)`)
	before := b.place()
	h.Check(b.t, b.reload())
	b.expectPlace("a reload", before)
	b.expect(`document.querySelector(":target").id`, id)
}

func testSearchAndBack(b browser, query, id string) {
	before, hash := b.place(), b.eval(`location.hash`)
	b.press("/", query[:1], query[1:2], query[2:3])
	b.expectPlace("typing", before)

	// The results close when the focus leaves them, and come back with it.
	const isOpen = `document.getElementById("results").checkVisibility()`
	b.press("ArrowDown", "ArrowDown")
	b.expect(isOpen+` + " " + document.activeElement.matches("#results li:nth-child(2) a")`, "true true")
	b.press("Escape")
	b.expect(isOpen, "false")
	b.press(strings.Split(query[3:], "")...)
	b.expect(isOpen, "true")
	b.press("Enter")
	b.landed(id)
	b.expect(isOpen, "false")

	b.eval(`history.back()`)
	b.expect(`location.hash`, hash)
	b.expectPlace("Back", before)
	b.eval(`history.forward()`)
	b.landed(id)

	// Back works after a reload too, when nothing is open any more.
	h.Check(b.t, b.reload())
	b.landed(id)
	b.eval(`history.back()`)
	b.expect(`location.hash`, hash)
	b.expectPlace("a reload and Back", before)

	b.press("/", "a")
	b.expect(isOpen, "true")
	b.press("Tab")
	b.expect(isOpen, "false")
}

// search fills the box at once, as pasting does.
func (b browser) search(query string) {
	b.t.Helper()
	b.eval(`(box => { box.focus(); box.value = args[0]; box.dispatchEvent(new Event("input")) })(document.querySelector("input"))`, query)
}

func testMarkedRule(b browser) {
	const message = "filter.extensionRef must be specified for ExtensionRef filter.type"
	const marked = `(rule => rule.querySelector(".message").textContent + " " + (rule.getBoundingClientRect().bottom <= innerHeight))(document.querySelector(".marked"))`
	b.search(`The HTTPRoute "x" is invalid: spec.rules[0].filters[2]: Invalid value: "object": ` + message)
	b.click("#results a")
	b.expect(`location.hash`, "#"+httpRoute+".spec.rules.filters")
	b.expect(marked, message+" true")
	h.Check(b.t, b.reload())
	b.expect(marked, message+" true")
}

func testNamedType(b browser) {
	// An anchor may also be typed.
	b.eval(`location.hash = args[0]`, deployment+".status")
	b.landed(deployment + ".status")

	// From the field, Tab leads to its type, then to the opener, and then to the first field, whose link stays under the kind.
	b.press("Tab", "Tab", "Enter")
	b.expect(`document.activeElement.parentElement.innerText.includes("readyReplicas")`, "true")
	b.press("Tab", "Enter")
	b.landed(deployment + ".status.availableReplicas")
	b.click("#breadcrumb a:nth-child(2)")
	b.landed(deployment + ".status")
	b.click(":target > .type a")
	b.landed("io.k8s.api.apps.v1.DeploymentStatus")
}

func testOperation(b browser) {
	const operation = "op-patchBatchV1NamespacedJob"
	b.search("patch job namespaces")
	b.click(`#results a[href="#` + operation + `"]`)
	b.landed(operation)
	b.click(":target > details > summary")
	b.expect(`[...document.querySelectorAll(":target > details[open] > ul > li > .name")].map(name => name.innerText).slice(0, 5)`, "namespace,name,query,body,200")
}

func testContents(b browser, s screen, ids ...string) {
	for _, id := range ids {
		if s == phone {
			b.click("header button")
		}
		link := `#contents a[href="#` + id + `"]`
		b.eval(`document.querySelector(args[0]).scrollIntoView({block: "center"})`, link)
		b.click(link)
		b.landed(id)
		b.expect(`document.getElementById("contents").checkVisibility()`, strconv.FormatBool(s == desktop))
	}
}

func (p pages) testLongBreadcrumb(t *testing.T) {
	b := visit(t, p, phone, p.awkward+"#Order"+strings.Repeat(".parent", 25)+".total")
	b.settle()
	b.expect(`(bar => bar.children.length + " " + Math.round(Math.abs(document.querySelector(":target").getBoundingClientRect().top - bar.getBoundingClientRect().bottom) / 4))(
		document.getElementById("breadcrumb"))`, "27 0")

	// A link to a field that is gone leads to the nearest one above.
	b.eval(`location.hash = "Order.parent.gone"`)
	b.expect(`document.activeElement.hash`, "#Order.parent")
}

func (p pages) testText(t *testing.T) {
	b := visit(t, p, desktop, p.awkward+"#x.io.v1.Odd.spec.note")
	b.expect(`window.ran + " " + document.querySelector(":target > .text").innerHTML`,
		"undefined <p>&lt;script&gt;window.ran = 1&lt;/script&gt; a | b <code>c</code> [d](e)</p><p># f</p>")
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
	allow := func(isAllowed bool) error {
		return c.do("Emulation.setScriptExecutionDisabled", document.Object{"value": !isAllowed})
	}
	h.Check(t, errors.Join(allow(false), c.do("Emulation.setEmulatedMedia", document.Object{"features": []any{document.Object{"name": "prefers-color-scheme", "value": "dark"}}})))
	b := visit(t, p, phone, p.gateway+"#"+httpRoute+".spec.rules.timeouts")
	h.Check(t, allow(true))
	b.expect(`document.querySelector("search").checkVisibility() + " " + getComputedStyle(document.body).backgroundColor`, "false rgb(17, 21, 28)")
	b.expect(`(target => target.checkVisibility() && Math.abs(target.getBoundingClientRect().top - 122) < 2)(document.querySelector(":target"))`, "true")
	b.click("header button")
	b.expect(`document.getElementById("contents").checkVisibility()`, "true")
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
