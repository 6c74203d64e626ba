package directive

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

// The directives that list packages.
const (
	Shared   = "openapi_packages"
	Clients  = "kube_clients"
	CRDs     = "kube_crds"
	RBAC     = "kube_rbac"
	Webhooks = "kube_webhooks"
)

// A List holds the entries of one directive, however often it is repeated.
type List struct {
	// Entries holds import paths and patterns.
	Entries   []string
	Malformed bool
}

// addToList records even a mistyped entry, so that the folder's rule isn't deleted.
func (s *Settings) addToList(name string, entries []string) error {
	if s.Lists == nil {
		s.Lists = map[string]List{}
	}
	before, err := s.Lists[name], checkEntries(entries)
	s.Lists[name] = List{append(before.Entries, entries...), before.Malformed || err != nil}
	return err
}

var importPath = regexp.MustCompile(`^\w[\w.~+-]*(/[\w~+-][\w.~+-]*)*$`)

// checkEntries names the first entry that is malformed.
func checkEntries(entries []string) error {
	const want = "import paths, //dir and //dir/... patterns, separated by spaces"
	if len(entries) == 0 {
		return errors.New("the value must be " + want)
	}
	for _, entry := range entries {
		if _, ok := ParsePattern(entry); !ok && !importPath.MatchString(entry) {
			return fmt.Errorf("%q is no package; the value must be %s", entry, want)
		}
	}
	return nil
}

// A Pattern is //dir, or //dir/... for all that is below it too.
type Pattern struct {
	Rel   string
	Below bool
}

// ParsePattern reports whether an entry is a pattern.
func ParsePattern(entry string) (Pattern, bool) {
	rel, ok := strings.CutPrefix(entry, "//")
	below := rel == "..." || strings.HasSuffix(rel, "/...")
	if below {
		rel = strings.TrimSuffix(strings.TrimSuffix(rel, "..."), "/")
	}
	return Pattern{rel, below}, ok && !strings.Contains(rel, ":") && !strings.Contains(rel, "...") && (rel == "" || fs.ValidPath(rel))
}

// Matches reports whether the pattern covers a folder.
func (p Pattern) Matches(rel string) bool {
	return p.Rel == rel || p.Below && (p.Rel == "" || strings.HasPrefix(rel, p.Rel+"/"))
}
