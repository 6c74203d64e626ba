package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A kubectl runs that program against one server, and gives an error its output.
type kubectl func(args ...string) (string, error)

// startAPIServer runs etcd and kube-apiserver on loopback.
func startAPIServer(t *testing.T) kubectl {
	t.Helper()
	dir, etcd, peer, server := t.TempDir(), freeAddress(t), "http://"+freeAddress(t), freeAddress(t)
	serve(t, etcd, "etcd", "--data-dir="+dir+"/etcd", "--listen-client-urls=http://"+etcd, "--advertise-client-urls=http://"+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer, "--unsafe-no-fsync")
	h.Run(t, dir, "openssl", "genrsa", "-out", "key", "2048")
	h.Write(t, dir+"/tokens", "test,test,test,system:masters\n")
	_, port, _ := strings.Cut(server, ":")
	serve(t, server, "kube-apiserver", "--etcd-servers=http://"+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port,
		"--endpoint-reconciler-type=none", "--cert-dir="+dir, "--token-auth-file="+dir+"/tokens", "--service-cluster-ip-range=10.0.0.0/24", "--authorization-mode=RBAC",
		"--service-account-key-file="+dir+"/key", "--service-account-signing-key-file="+dir+"/key", "--service-account-issuer=test")
	return func(args ...string) (string, error) {
		out, _, err := h.Try(dir, []string{"KUBECONFIG=" + dir + "/none"}, "kubectl",
			append([]string{"--server=https://" + server, "--certificate-authority=apiserver.crt", "--token=test", "--cache-dir=cache"}, args...)...)
		return out, err
	}
}

// eventually waits for what the server does in the background.
func (k kubectl) eventually(t *testing.T, args ...string) (out string) {
	t.Helper()
	var err error
	for range 120 {
		if out, err = k(args...); err == nil {
			return out
		}
		time.Sleep(500 * time.Millisecond)
	}
	t.Fatal(err)
	return ""
}

func testAPIServer(t *testing.T, w *h.Workspace) {
	k := startAPIServer(t)
	k.eventually(t, "get", "namespace", "default")
	k.eventually(t, "apply", "-k", w.Path("config/crd"))
	k.eventually(t, "apply", "-f", w.Path("charts/cache/crds"), "-f", w.Path("bazel-bin/config/shipped.yaml"), "-f", w.Path("bazel-bin/config/rbac.yaml"))
	h.Contains(t, k.eventually(t, "get", "crd", "caches.cache.example.com", "-o=jsonpath={.metadata.annotations}"), `"helm.sh/resource-policy":"keep"`)
	k.eventually(t, "get", "caches")
	create := func(name, spec string) error {
		path := filepath.Join(t.TempDir(), "cache.yaml")
		h.Write(t, path, "{apiVersion: cache.example.com/v1, kind: Cache, metadata: {name: "+name+"}, spec: {eviction: LRU"+spec+"}}")
		_, err := k("create", "-f", path)
		return err
	}
	h.Contains(t, fmt.Sprint(create("first", ", replicas: 10")), "should be less than or equal to 9")
	h.Contains(t, fmt.Sprint(create("first", ", minReady: 4")), "minReady must not exceed replicas")
	h.Contains(t, fmt.Sprint(create(strings.Repeat("n", 53), "")), "metadata.name: Too long")
	h.Check(t, create("first", ""))
	h.Same(t, "the stored object", k.eventually(t, "get", "cache", "first", "-o=jsonpath={.spec}"), `{"eviction":"LRU","minReady":1,"replicas":3}`)
	h.Contains(t, k.eventually(t, "get", "clusterrole", "manager-role", "-o=yaml"), "caches/status")

	for _, version := range []string{"v1", "v1alpha1"} {
		schema := func(text string) string {
			root, err := document.Decode([]byte(text))
			h.Check(t, err)
			s := document.Get[document.Object](root, "components", "schemas", "com.example.cache."+version+".Cache")
			if document.Get[document.Object](s, "properties", "spec") == nil {
				t.Fatalf("%s has no spec in:\n%.2000s", version, text)
			}
			// The server puts its own in place of these three.
			for _, name := range []string{"apiVersion", "kind", "metadata"} {
				document.Get[document.Object](s, "properties")[name] = document.Get[document.Object](s, "properties", name) != nil
			}
			data, err := json.MarshalIndent(s, "", " ")
			h.Check(t, err)
			return string(data)
		}
		h.Same(t, version, schema(h.Read(t, w.Dir, "bazel-bin/config/openapi.json")), schema(k.eventually(t, "get", "--raw", "/openapi/v3/apis/cache.example.com/"+version)))
	}
}
