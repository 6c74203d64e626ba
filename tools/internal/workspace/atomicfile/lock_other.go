//go:build !unix

package atomicfile

import "os"

// Windows can't lock a folder, so there updates of one file must not overlap.
func lock(*os.File) error { return nil }
