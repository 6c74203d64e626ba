//go:build tools

// Package rules keeps in go.mod, as a direct requirement, a module that only generated code imports.
package rules

import _ "k8s.io/utils/ptr"
