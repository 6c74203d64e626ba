package documents

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// chromium is driven over its debugging pipe.
type chromium struct {
	in      io.Writer
	out     *bufio.Reader
	id      int
	session string
	// isLoaded is set by a page's load event.
	isLoaded bool
}

func startChromium(t testing.TB, profile string) *chromium {
	t.Helper()
	commands, in, err := os.Pipe()
	h.Check(t, err)
	out, replies, err := os.Pipe()
	h.Check(t, err)
	// Chromium's sandbox refuses root, which CI is.
	cmd := exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1200,900", "--remote-debugging-pipe", "--user-data-dir="+profile)
	cmd.ExtraFiles = []*os.File{commands, replies}
	startGroup(t, cmd)
	h.Check(t, errors.Join(commands.Close(), replies.Close(), out.SetDeadline(time.Now().Add(10*time.Minute))))
	c := &chromium{in: in, out: bufio.NewReader(out)}
	target, err := c.call("Target.createTarget", document.Object{"url": "about:blank"})
	h.Check(t, err)
	attached, err := c.call("Target.attachToTarget", document.Object{"targetId": target["targetId"], "flatten": true})
	h.Check(t, err)
	c.session = document.Get[string](attached, "sessionId")
	h.Check(t, errors.Join(c.do("Page.enable", nil), c.do("Emulation.setFocusEmulationEnabled", document.Object{"enabled": true})))
	return c
}

type chromiumMessage struct {
	ID            int
	Method        string
	Result, Error document.Object
}

func (c *chromium) read() (m chromiumMessage, err error) {
	data, err := c.out.ReadBytes(0)
	if err == nil {
		err = json.Unmarshal(data[:len(data)-1], &m)
	}
	c.isLoaded = c.isLoaded || m.Method == "Page.loadEventFired"
	return m, err
}

func (c *chromium) call(method string, params document.Object) (document.Object, error) {
	c.id++
	request := document.Object{"id": c.id, "method": method, "params": params}
	if c.session != "" {
		request["sessionId"] = c.session
	}
	_, err := io.WriteString(c.in, api.JSON(request)+"\x00")
	var reply chromiumMessage
	for err == nil && reply.ID != c.id {
		reply, err = c.read()
	}
	if reply.Error != nil {
		err = fmt.Errorf("%s: %v", method, reply.Error)
	}
	return reply.Result, err
}

func (c *chromium) do(method string, params document.Object) error {
	_, err := c.call(method, params)
	return err
}

func (c *chromium) load(method string, params document.Object) error {
	c.isLoaded = false
	err := c.do(method, params)
	for err == nil && !c.isLoaded {
		_, err = c.read()
	}
	return err
}

func (c *chromium) navigate(url string) error {
	return c.load("Page.navigate", document.Object{"url": url})
}

func (c *chromium) reload() error { return c.load("Page.reload", nil) }

func (c *chromium) resize(s screen) error {
	return c.do("Emulation.setDeviceMetricsOverride", document.Object{"width": s.width, "height": s.height, "deviceScaleFactor": 1, "mobile": s == phone})
}

func (c *chromium) evaluate(expression string) (string, error) {
	reply, err := c.call("Runtime.evaluate", document.Object{"expression": expression, "awaitPromise": true})
	if reply["exceptionDetails"] != nil {
		err = fmt.Errorf("%.200s: %s", expression, document.Get[string](reply, "result", "description"))
	}
	return document.Get[string](reply, "result", "value"), err
}

func (c *chromium) press(key string) error {
	down := document.Object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": map[string]int{"Enter": 13, "Tab": 9, "Escape": 27}[key]}
	if len(key) == 1 {
		down["text"] = key
	} else if key == "Enter" {
		down["text"] = "\r"
	} else if key == "Paste" {
		down["commands"] = []any{"paste"}
	}
	return errors.Join(c.do("Input.dispatchKeyEvent", down), c.do("Input.dispatchKeyEvent", document.Object{"type": "keyUp", "key": key}))
}

func (c *chromium) click(x, y int) error {
	mouse := func(action string) error {
		return c.do("Input.dispatchMouseEvent", document.Object{"type": action, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
	return errors.Join(mouse("mousePressed"), mouse("mouseReleased"))
}
