package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// envtest takes the same folder, as its CRDDirectoryPaths.
func TestFolderHasTheCRD(t *testing.T) {
	crd, err := os.ReadFile(filepath.Join(os.Getenv("CRDS"), "cache.example.com_caches.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if versions := strings.Count(string(crd), "served: true"); versions != 2 {
		t.Errorf("%d versions are served in:\n%s", versions, crd)
	}
}
