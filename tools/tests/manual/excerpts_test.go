package manual

import (
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/excerpts"
)

// The end-to-end tests check the excerpts of outputs, which need Bazel.
func TestExcerptsOfSources(t *testing.T) { excerpts.CheckSources(t) }
