package writeback

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
)

// A Ledger is a folder that remembers which target wrote each copy, and what. No file shows that by itself: it
// may have been edited, or come from another target. The ledger is not in the workspace, where it would change
// with every copy and conflict in every merge. Without it, nothing is removed.
type Ledger string

// UserLedger returns the one in the user's cache, or an empty one if there is no such folder.
func UserLedger() Ledger {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Ledger(filepath.Join(dir, "rules_go_openapi", "written"))
}

func (l Ledger) path(f File) string {
	return filepath.Join(string(l), fmt.Sprintf("%x", sha256.Sum256([]byte(f.Copy))))
}

func entry(label string, text []byte) string {
	return fmt.Sprintf("%x %s", sha256.Sum256(normal(text)), label)
}

// writer returns the label of the target that last wrote a file, or "".
func (l Ledger) writer(f File) string {
	if l == "" {
		return ""
	}
	recorded, _ := os.ReadFile(l.path(f)) // without a record, nobody did
	_, label, _ := strings.Cut(string(recorded), " ")
	return label
}

// shows reports whether a target was the last to write a file, and wrote this text.
func (l Ledger) shows(label string, f File, text []byte) bool {
	recorded, err := os.ReadFile(l.path(f))
	return l != "" && err == nil && string(recorded) == entry(label, text)
}

// record does what it can. A ledger that can't be written only leaves files for the user to delete.
func (l Ledger) record(label string, f File, text []byte) {
	if l != "" && !l.shows(label, f, text) {
		_ = atomicfile.Write(l.path(f), []byte(entry(label, text)))
	}
}

func (l Ledger) forget(f File) {
	if l != "" {
		_ = os.Remove(l.path(f))
	}
}
