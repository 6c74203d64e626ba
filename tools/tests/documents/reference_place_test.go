package documents

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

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

// A place is what the reader sees: the item in the middle of the window, and where it starts.
type place struct {
	id  string
	top float64
}

func (b browser) place() (p place) {
	b.t.Helper()
	b.settle()
	_, err := fmt.Sscan(b.eval(`(item => item.id + " " + item.getBoundingClientRect().top)(
		document.elementsFromPoint(innerWidth * 0.6, innerHeight / 2).find(e => e.matches("main [id], main")))`), &p.id, &p.top)
	h.Check(b.t, err)
	return p
}

// expectPlace allows for rounding, since a window scrolls by whole pixels.
func (b browser) expectPlace(after string, want place) {
	b.t.Helper()
	b.settle()
	top, err := strconv.ParseFloat(b.eval(`(item => item?.checkVisibility() && item.getBoundingClientRect().top)(document.getElementById(args[0]))`, want.id), 64)
	if err != nil || math.Abs(top-want.top) > 2 {
		b.t.Fatalf("after %s, the reader is at %v, not %v", after, b.place(), want)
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

func (p pages) testFocusAfterBack(t *testing.T) {
	b := visit(t, p, desktop, p.awkward)
	b.best("spec.fraction")
	b.best("spec.version")
	b.eval(`history.back()`)
	b.expect(`document.activeElement.textContent`, "fraction")
}
