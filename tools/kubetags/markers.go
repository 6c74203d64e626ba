// Package kubetags decides what Go source asks of code-generator and controller-gen, by their rules. Gazelle and
// the actions both ask it, so they can't disagree.
package kubetags

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
)

// The names of controller-gen's markers that are about a package.
const (
	GroupName   = "groupName"
	VersionName = "versionName"
	Skip        = "kubebuilder:skip"
	RBAC        = "kubebuilder:rbac"
	Webhook     = "kubebuilder:webhook"
	// WebhookConfiguration names the object that holds the webhooks.
	WebhookConfiguration = "kubebuilder:webhookconfiguration"
)

// A Marker is one line of a comment that starts with +.
type Marker = marker.Marker

// Markers holds the markers of a file or a package, in order.
type Markers []Marker

// MayOccur is false if a file certainly has no marker.
func MayOccur(src []byte) bool { return marker.MayOccur(src) }

// Scan returns the markers of a file that was parsed with its comments.
func Scan(source *token.File, syntax *ast.File) Markers {
	return marker.All(marker.Scan(source, syntax))
}

// Values returns the rest of each marker that starts with a prefix, such as +k8s:deepcopy-gen=, without any comment after it.
func (l Markers) Values(prefix string) (values []string) {
	for _, m := range l {
		if value, ok := strings.CutPrefix(strings.TrimSpace(m.Text), prefix); ok {
			value, _, _ = strings.Cut(value, " #")
			value, _, _ = strings.Cut(value, " //")
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

// Has reports whether a marker starts with a prefix, and has another value than false.
func (l Markers) Has(prefix string) bool {
	return slices.ContainsFunc(l.Values(prefix), func(value string) bool { return value != "false" })
}

// Asks reports whether a marker has one of some names, such as +stringer, and isn't turned off with =false. It returns
// any value but true.
func Asks(m Marker, names ...string) (value string, asks bool) {
	for _, name := range names {
		for _, rest := range (Markers{m}).Values(name) {
			if value, hasValue := strings.CutPrefix(rest, "="); rest == "" || rest == "=true" {
				return "", true
			} else if hasValue && value != "false" {
				return strings.TrimSpace(value), true
			}
		}
	}
	return "", false
}

// Contains reports whether there is a marker with just this text.
func (l Markers) Contains(text string) bool { return slices.Contains(l.Values(text), "") }

// Is reports whether controller-gen knows a marker by a name. One word of its arguments may follow that, after a colon.
func Is(m Marker, name string) bool {
	head, _, hasValue := strings.Cut(strings.TrimSpace(m.Text)[1:], "=")
	return head == name || hasValue && head[:max(0, strings.LastIndex(head, ":"))] == name
}

// Value returns a marker's one argument, as controller-gen reads it.
func Value(m Marker) string {
	_, value, _ := strings.Cut(m.Text, "=")
	if unquoted, err := strconv.Unquote(strings.TrimSpace(value)); err == nil {
		return unquoted
	}
	return strings.TrimSpace(value)
}

// Named returns the markers that have one of the names, wherever they stand.
func (l Markers) Named(names ...string) (named Markers) {
	for _, m := range l {
		if slices.ContainsFunc(names, func(name string) bool { return Is(m, name) }) {
			named = append(named, m)
		}
	}
	return named
}

// OfPackage returns the markers of this name that controller-gen takes for the package's. The name must not also be a
// marker for types.
func (l Markers) OfPackage(name string) Markers {
	return slices.DeleteFunc(l.Named(name), func(m Marker) bool { return m.Scope == marker.Local })
}

// IsSkipped reports whether controller-gen writes no CRD for the package.
func (l Markers) IsSkipped() bool { return len(l.OfPackage(Skip)) > 0 }

// Group returns the group of the package's CRDs, or "".
func (l Markers) Group() string {
	if groups := l.OfPackage(GroupName); len(groups) > 0 && !l.IsSkipped() {
		return Value(groups[0])
	}
	return ""
}

// DefaultPackages returns the import paths in each +default=ref(path.Name).
func (l Markers) DefaultPackages() (importPaths []string) {
	for _, value := range l.Values("+default=ref(") {
		if importPath := PackageOf(value); importPath != "" {
			importPaths = append(importPaths, importPath)
		}
	}
	return importPaths
}

// PackageOf returns the import path in path.Name or *path.Name, or "" for a name alone.
func PackageOf(name string) string {
	return strings.TrimPrefix(name[:max(0, strings.LastIndex(name, "."))], "*")
}
