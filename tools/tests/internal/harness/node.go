package harness

import (
	"os"
	"path/filepath"
	"testing"
)

// NodeProject returns an empty folder whose scripts can import the packages that tools/tests/node lists.
// Their programs are in its node_modules/.bin.
func NodeProject(t testing.TB) string {
	t.Helper()
	installed := once(t, "node", func(dir string) error {
		Copy(t, Path("tools/tests/node"), dir)
		_, _, err := Try(dir, nil, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
		return err
	})
	dir := t.TempDir()
	Write(t, filepath.Join(dir, "package.json"), `{"type": "module"}`)
	Check(t, os.Symlink(filepath.Join(installed, "node_modules"), filepath.Join(dir, "node_modules")))
	return dir
}
