package main

import (
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
)

func TestKubectlExplains(t *testing.T) {
	handler, err := newHandler()
	if err != nil {
		t.Fatal(err)
	}
	kubectl, err := exec.LookPath("kubectl")
	if err != nil {
		t.Skip("kubectl is not on PATH")
	}
	server := httptest.NewServer(handler)
	defer server.Close()

	// The two outputs read /openapi/v3 and /openapi/v2.
	for _, output := range []string{"plaintext", "plaintext-openapiv2"} {
		for field, want := range map[string]string{
			"orders.spec.lines.price.currency":         "Currency is what the amount is in.",
			"orders.spec.packer.spec.containers.image": "image name.",
		} {
			cmd := exec.Command(kubectl, "--server", server.URL, "explain", "--output", output, field)
			cmd.Env = []string{"HOME=" + t.TempDir()}
			if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
				t.Errorf("%s: %v\n%s\nwant %q", cmd, err, out, want)
			}
		}
	}
}
