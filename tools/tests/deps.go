// Package tests holds the tests that need heavy modules or a real Bazel. It is a module of its own,
// so that its requirements don't raise users' versions.
package tests

// The tests generate from the sources of the first two, and a generated client imports the last.
import (
	_ "k8s.io/api/core/v1"
	_ "k8s.io/apimachinery/pkg/version"

	_ "github.com/oapi-codegen/runtime"
)
