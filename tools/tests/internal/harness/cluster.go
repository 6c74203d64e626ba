package harness

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// FreeAddress returns one on loopback.
func FreeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	Check(t, listener.Close())
	return listener.Addr().String()
}

// Serve starts a server that stops with the test, and waits until it listens.
func Serve(t *testing.T, address, program string, args ...string) (stop func()) {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stderr = &log
	Check(t, cmd.Start())
	stop = func() {
		_ = cmd.Process.Kill() // it may have been stopped already
		_ = cmd.Wait()
	}
	t.Cleanup(stop)
	for range 600 {
		if conn, err := net.Dial("tcp", address); err == nil {
			Check(t, conn.Close())
			return stop
		}
		time.Sleep(100 * time.Millisecond)
	}
	stop()
	t.Fatalf("%s did not start:\n%s", program, &log)
	return nil
}

// A Cluster is etcd and kube-apiserver on loopback.
type Cluster struct {
	dir, address string
	client       *http.Client
}

// StartCluster returns one that is ready, and stops with the test.
func StartCluster(t *testing.T) *Cluster {
	t.Helper()
	dir, etcd, peer, server := t.TempDir(), FreeAddress(t), "http://"+FreeAddress(t), FreeAddress(t)
	Serve(t, etcd, "etcd", "--data-dir="+dir+"/etcd", "--listen-client-urls=http://"+etcd, "--advertise-client-urls=http://"+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer, "--unsafe-no-fsync")
	Run(t, dir, "openssl", "genrsa", "-out", "key", "2048")
	Write(t, dir+"/tokens", "test,test,test,system:masters\n")
	_, port, _ := strings.Cut(server, ":")
	Serve(t, server, "kube-apiserver", "--etcd-servers=http://"+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port,
		"--endpoint-reconciler-type=none", "--cert-dir="+dir, "--token-auth-file="+dir+"/tokens", "--service-cluster-ip-range=10.0.0.0/24", "--authorization-mode=RBAC",
		"--service-account-key-file="+dir+"/key", "--service-account-signing-key-file="+dir+"/key", "--service-account-issuer=test")
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(Read(t, dir, "apiserver.crt")))
	c := &Cluster{dir, server, &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}}
	c.Eventually(t, "get", "namespace", "default")
	return c
}

// Access returns the server's URL, the file of the certificate to trust, and a token.
func (c *Cluster) Access() (url, certificate, token string) {
	return "https://" + c.address, c.dir + "/apiserver.crt", "test"
}

// Kubectl gives an error that program's output.
func (c *Cluster) Kubectl(args ...string) (string, error) {
	out, _, err := Try(c.dir, []string{"KUBECONFIG=" + c.dir + "/none"}, "kubectl",
		append([]string{"--server=https://" + c.address, "--certificate-authority=apiserver.crt", "--token=test", "--cache-dir=cache"}, args...)...)
	return out, err
}

// Eventually runs kubectl until what the server does in the background is done.
func (c *Cluster) Eventually(t *testing.T, args ...string) (out string) {
	t.Helper()
	var err error
	for range 120 {
		if out, err = c.Kubectl(args...); err == nil {
			return out
		}
		time.Sleep(500 * time.Millisecond)
	}
	t.Fatal(err)
	return ""
}

// CRDs is the path at which a server takes those.
const CRDs = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// Request sends YAML, and returns the status and the JSON of the answer.
func (c *Cluster) Request(t *testing.T, method, path, text string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, "https://"+c.address+path, strings.NewReader(text))
	Check(t, err)
	request.Header = http.Header{"Authorization": {"Bearer test"}, "Content-Type": {"application/yaml"}}
	response, err := c.client.Do(request)
	Check(t, err)
	body, err := io.ReadAll(response.Body)
	Check(t, errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(body)
}

// Create posts YAML with strict validation, as kubectl does, and returns the server's refusal or "". It waits for a path that isn't served yet.
func (c *Cluster) Create(t *testing.T, path, text string, isDryRun bool) string {
	t.Helper()
	if path += "?fieldValidation=Strict"; isDryRun {
		path += "&dryRun=All"
	}
	for range 600 {
		if status, body := c.Request(t, http.MethodPost, path, text); status == http.StatusCreated {
			return ""
		} else if status != http.StatusNotFound {
			return body
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatalf("%s isn't served", path)
	return ""
}

// ServerProgram returns the path of tools/server.
func ServerProgram(t testing.TB) string {
	t.Helper()
	return once(t, "server", func(out string) error {
		_, _, err := Try(Path("tools/server"), nil, "go", "build", "-o", out, ".")
		return err
	})
}
