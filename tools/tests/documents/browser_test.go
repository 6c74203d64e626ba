package documents

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A driver controls one tab of a browser.
type driver interface {
	// navigate and reload return when the page is loaded.
	navigate(url string) error
	reload() error
	resize(s screen) error
	// evaluate waits for an expression's promise, which must give a string.
	evaluate(expression string) (string, error)
	press(key string) error
	click(x, y int) error
}

type screen struct {
	name          string
	width, height int
}

var desktop, phone = screen{"desktop", 1200, 900}, screen{"phone", 360, 700}

// A browser is a tab as one test uses it.
type browser struct {
	driver
	t testing.TB
}

// startBrowser starts Chromium, or Firefox if the variable REFERENCE_BROWSER says so.
func startBrowser(t testing.TB) driver {
	t.Helper()
	// Its helper processes may still write there when the test ends, so the profile's removal may fail.
	profile, err := os.MkdirTemp("", "browser")
	h.Check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	switch name := os.Getenv("REFERENCE_BROWSER"); name {
	case "", "chromium":
		return startChromium(t, profile)
	case "firefox":
		return startFirefox(t, profile)
	default:
		t.Fatalf("REFERENCE_BROWSER must be chromium or firefox, not %s", name)
		return nil
	}
}

// startGroup starts a program that ends with the test, as do those that it starts.
func startGroup(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	h.Check(t, cmd.Start())
	t.Cleanup(func() { _ = errors.Join(syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Wait()) })
}

// savePage returns the address of a page.
func savePage(t testing.TB, page string) string {
	path := t.TempDir() + "/page.html"
	h.Write(t, path, page)
	return "file://" + path
}

// visit loads a page anew, even if only the anchor differs.
func visit(t testing.TB, d driver, s screen, url string) browser {
	t.Helper()
	h.Check(t, errors.Join(d.navigate("about:blank"), d.resize(s), d.navigate(url)))
	return browser{d, t}
}

// eval returns an expression's value as text. It may use the arguments as args.
func (b browser) eval(expression string, args ...any) string {
	b.t.Helper()
	value, err := b.evaluate("(async args => String(await (" + expression + ")))(" + api.JSON(args) + ")")
	h.Check(b.t, err)
	return value
}

// settle waits for some frames, in which a browser lays out what has come into sight.
func (b browser) settle() {
	b.t.Helper()
	b.eval(`(async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) })()`)
}

// expect waits until an expression has a value.
func (b browser) expect(expression, want string) {
	b.t.Helper()
	for start := time.Now(); b.eval(expression) != want; b.settle() {
		if time.Since(start) > 30*time.Second {
			b.t.Fatalf("%s is %q, not %q", expression, b.eval(expression), want)
		}
	}
}

func (b browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		h.Check(b.t, b.driver.press(key))
	}
}

// click clicks where an element is, so it misses one that is hidden or covered.
func (b browser) click(selector string) {
	b.t.Helper()
	var x, y int
	_, err := fmt.Sscan(b.eval(`(r => Math.round(r.left + r.width / 2) + " " + Math.round(r.top + r.height / 2))(document.querySelector(args[0]).getClientRects()[0])`, selector), &x, &y)
	h.Check(b.t, errors.Join(err, b.driver.click(x, y)))
}
