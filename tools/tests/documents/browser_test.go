package documents

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A browser is a tab of Chromium, driven over its debugging pipe.
type browser struct {
	t       testing.TB
	in      io.Writer
	out     *bufio.Reader
	id      int
	session string
}

func openPage(t testing.TB, page string) *browser {
	t.Helper()
	dir := t.TempDir()
	h.Write(t, dir+"/page.html", page)
	commands, in, err := os.Pipe()
	h.Check(t, err)
	out, replies, err := os.Pipe()
	h.Check(t, err)
	// Its helper processes may still write there when the test ends, so the profile's removal may fail.
	profile, err := os.MkdirTemp("", "chromium")
	h.Check(t, err)
	// Chromium's sandbox refuses root, which CI is.
	cmd := exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1200,900", "--remote-debugging-pipe", "--user-data-dir="+profile)
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{commands, replies}, &syscall.SysProcAttr{Setpgid: true}
	h.Check(t, errors.Join(cmd.Start(), commands.Close(), replies.Close(), out.SetDeadline(time.Now().Add(5*time.Minute))))
	t.Cleanup(func() {
		_ = errors.Join(syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Wait(), os.RemoveAll(profile))
	})
	b := &browser{t: t, in: in, out: bufio.NewReader(out)}
	target := b.call("Target.createTarget", document.Object{"url": "file://" + dir + "/page.html"})
	b.session = b.call("Target.attachToTarget", document.Object{"targetId": target["targetId"], "flatten": true})["sessionId"].(string)
	b.call("Emulation.setFocusEmulationEnabled", document.Object{"enabled": true})
	b.expect(`location.protocol + document.readyState`, "file:complete")
	return b
}

func (b *browser) call(method string, params document.Object) document.Object {
	b.t.Helper()
	b.id++
	request := document.Object{"id": b.id, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	_, err := io.WriteString(b.in, api.JSON(request)+"\x00")
	h.Check(b.t, err)
	for {
		data, err := b.out.ReadBytes(0)
		h.Check(b.t, err)
		var reply struct {
			ID     int
			Result document.Object
		}
		if h.Check(b.t, json.Unmarshal(data[:len(data)-1], &reply)); reply.ID == b.id {
			return reply.Result
		}
	}
}

func (b *browser) eval(expression string) string {
	b.t.Helper()
	return fmt.Sprint(document.Get[any](b.call("Runtime.evaluate", document.Object{"expression": expression}), "result", "value"))
}

// expect waits until an expression has a value.
func (b *browser) expect(expression, want string) {
	b.t.Helper()
	for range 300 {
		if b.eval(expression) == want {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	b.t.Fatalf("%s is %q, not %q", expression, b.eval(expression), want)
}

func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		text := map[string]string{"Enter": "\r"}[key]
		if len(key) == 1 {
			text = key
		}
		code := map[string]int{"Enter": 13, "Tab": 9}[key]
		b.call("Input.dispatchKeyEvent", document.Object{"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": code})
		b.call("Input.dispatchKeyEvent", document.Object{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code})
	}
}
