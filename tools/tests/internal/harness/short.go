package harness

import (
	"os"
	"strconv"
	"testing"
)

// SkipIfShort leaves a test to tools/check --release. It is for those that need another version, another
// configuration or all of client-go, any of which takes minutes to compile.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("tools/check --release runs this")
	}
}

// LastIfShort leaves all versions but the last to tools/check --release.
func LastIfShort[V any](versions []V) []V {
	if testing.Short() {
		return versions[len(versions)-1:]
	}
	return versions
}

// Seeds returns how many a property test runs, with -short and without. The variable SEEDS asks for more.
func Seeds(short, long int) int {
	if n, err := strconv.Atoi(os.Getenv("SEEDS")); err == nil {
		return n
	} else if testing.Short() {
		return short
	}
	return long
}
