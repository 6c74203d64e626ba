//go:build unix

package atomicfile

import (
	"os"
	"syscall"
)

// lock waits for a folder, and holds it until it is closed.
func lock(folder *os.File) error { return syscall.Flock(int(folder.Fd()), syscall.LOCK_EX) }
