package documents

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// firefox is driven over WebDriver BiDi.
type firefox struct {
	socket *websocket.Conn
	id     int
	tab    string
}

// offline keeps Firefox from the network. It resolves no name, and turns off what would ask in the background.
const offline = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
`

func startFirefox(t testing.TB, profile string) *firefox {
	t.Helper()
	const origin = "http://localhost"
	h.Write(t, profile+"/user.js", offline)
	cmd := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "--remote-allow-origins="+origin, "about:blank")
	cmd.Env = append(cmd.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	log, err := cmd.StderrPipe()
	h.Check(t, err)
	startGroup(t, cmd)
	address := ""
	for lines := bufio.NewScanner(log); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	f := &firefox{}
	f.socket, err = websocket.Dial(address+"/session", "", origin)
	h.Check(t, err)
	h.Check(t, f.socket.SetDeadline(time.Now().Add(10*time.Minute)))
	_, err = f.call("session.new", document.Object{"capabilities": document.Object{}})
	h.Check(t, err)
	tab, err := f.call("browsingContext.create", document.Object{"type": "tab"})
	h.Check(t, err)
	f.tab = document.Get[string](tab, "context")
	return f
}

func (f *firefox) call(method string, params document.Object) (document.Object, error) {
	f.id++
	err := websocket.JSON.Send(f.socket, document.Object{"id": f.id, "method": method, "params": params})
	var reply struct {
		ID             int
		Error, Message string
		Result         document.Object
	}
	for err == nil && reply.ID != f.id {
		err = websocket.JSON.Receive(f.socket, &reply)
	}
	if reply.Error != "" {
		err = errors.New(method + ": " + reply.Message)
	}
	return reply.Result, err
}

// do gives the tab a command.
func (f *firefox) do(method string, params document.Object) error {
	params["context"] = f.tab
	_, err := f.call(method, params)
	return err
}

func (f *firefox) navigate(url string) error {
	return f.do("browsingContext.navigate", document.Object{"url": url, "wait": "complete"})
}

func (f *firefox) reload() error {
	return f.do("browsingContext.reload", document.Object{"wait": "complete"})
}

func (f *firefox) resize(s screen) error {
	return f.do("browsingContext.setViewport", document.Object{"viewport": document.Object{"width": s.width, "height": s.height}})
}

func (f *firefox) evaluate(expression string) (string, error) {
	reply, err := f.call("script.evaluate", document.Object{"expression": expression, "awaitPromise": true, "target": document.Object{"context": f.tab}})
	if reply["exceptionDetails"] != nil {
		err = fmt.Errorf("%.200s: %s", expression, document.Get[string](reply, "exceptionDetails", "text"))
	}
	return document.Get[string](reply, "result", "value"), err
}

func (f *firefox) act(device string, actions ...document.Object) error {
	return f.do("input.performActions", document.Object{"actions": []any{document.Object{"type": device, "id": device, "actions": actions}}})
}

// webDriverKeys has the characters that stand for other keys. Those of one entry are held together.
var webDriverKeys = map[string]string{"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "ArrowUp": "\ue013", "ArrowDown": "\ue015", "Paste": "\ue009v"}

func (f *firefox) press(key string) error {
	var actions []document.Object
	for _, action := range []string{"keyDown", "keyUp"} {
		for _, char := range cmp.Or(webDriverKeys[key], key) {
			actions = append(actions, document.Object{"type": action, "value": string(char)})
		}
	}
	return f.act("key", actions...)
}

func (f *firefox) click(x, y int) error {
	return f.act("pointer", document.Object{"type": "pointerMove", "x": x, "y": y}, document.Object{"type": "pointerDown", "button": 0}, document.Object{"type": "pointerUp", "button": 0})
}
