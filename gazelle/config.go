package gazelle

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

const (
	modePackage    = "package"
	modeModelNames = "model_names"
	modeOff        = "off"
)

// directives holds the settings in force in a folder. An empty string is the default.
type directives struct {
	mode, filename, headerYear, references string
	strict, writeBack                      string
	header, knownViolations                label.Label
	heldBy                                 string
	levels                                 map[string]warnings.Level
	// kubeGenerate holds the generators that are allowed. kubeOff tells `kube_generate off`, which removes
	// a go_kube_library, from no directive, which leaves it alone.
	kubeGenerate []string
	kubeOff      bool
	// lists holds the directives that list packages, by name. They aren't inherited.
	lists map[string]packageList
	// clients is the layout of the nearest go_kube_clients at or above. langs saves c.Langs while that is clientFolderLangs.
	clients *clientLayout
	langs   []string
	// afterGo records whether the Go language had registered when we did.
	afterGo bool
}

// A packageList holds the entries of one directive, however often it is repeated.
type packageList struct {
	entries   []string
	malformed bool
}

const sharedDirective = "openapi_packages"

// isShared reports whether the folder holds the definitions of other packages.
func (s directives) isShared() bool {
	_, ok := s.lists[sharedDirective]
	return ok
}

func getDirectives(c *config.Config) directives { return c.Exts[langName].(directives) }

func (*openAPILang) RegisterFlags(_ *flag.FlagSet, _ string, c *config.Config) {
	c.Exts[langName] = directives{afterGo: c.Exts["go"] != nil}
}

func (*openAPILang) CheckFlags(_ *flag.FlagSet, c *config.Config) error {
	if !getDirectives(c).afterGo {
		return errors.New("the openapi language must be listed after Go, whose rules it extends\n" +
			`  in gazelle_binary's languages, put "@rules_go_openapi//gazelle" after "@gazelle//language/go"`)
	}
	return nil
}

var directiveNames = []string{
	"kube_clients", "kube_crds", "kube_generate", "kube_rbac", "kube_webhooks",
	"openapi", "openapi_filename", "openapi_header", "openapi_header_year", "openapi_held_by", "openapi_known_violations",
	"openapi_packages", "openapi_references", "openapi_strict", "openapi_warning", "openapi_write_back",
}

func (*openAPILang) KnownDirectives() []string { return directiveNames }

func (l *openAPILang) Configure(c *config.Config, rel string, f *rule.File) {
	s := getDirectives(c)
	s.lists = nil
	if slices.Equal(c.Langs, clientFolderLangs) {
		c.Langs = s.langs
	}
	if len(c.Langs) > 0 && slices.Contains(c.Langs, "go") && !slices.Contains(c.Langs, langName) {
		c.Langs = append(slices.Clip(c.Langs), langName, excluded)
	}
	if path.Base(rel) == "vendor" {
		s.mode, s.kubeGenerate = modeOff, nil
	}
	l.folders[rel] = newFolder(c, f)
	if f != nil {
		if mentionsUs(c, f) {
			l.folders[rel].edit() // records the comments before the Go language can drop any
		}
		for _, d := range f.Directives {
			if err := l.apply(&s, c, rel, d); err != nil {
				log.Printf("%s:%d: # gazelle:%s %s: %v", f.Path, directiveLine(f, d), d.Key, d.Value, err)
				if c.Strict {
					log.Fatal("exiting, because -strict is set")
				}
			}
		}
	}
	l.folders[rel].heldBy, l.folders[rel].crds = s.heldBy, s.lists[crdsKind].entries
	if _, asked := s.lists["kube_clients"]; asked {
		s.clients = newClientLayout(rel, findListRule(c, f, kubeClients()))
	} else if s.clients.generates(rel) {
		s.langs, c.Langs = c.Langs, clientFolderLangs
	}
	c.Exts[langName] = s
}

// excluded marks c.Langs where -lang or # gazelle:lang leaves this language out. It runs there all the same,
// but only to keep existing rules embedded: the Go language alone would drop them from embed.
const excluded = "openapi (excluded)"

// clientFolderLangs is c.Langs in a generated client's folder, so that the Go language writes no library for
// checked-in copies. Its second entry is no language: it tells this value from a user's own list.
var clientFolderLangs = []string{langName, "kube_clients"}

func isExcluded(c *config.Config) bool { return slices.Contains(c.Langs, excluded) }

var (
	year       = regexp.MustCompile(`^(\d{4}(-\d{4})?)?$`)
	goFilename = regexp.MustCompile(`^([^\s/\\._][^\s/\\]*\.go)?$`)
	importPath = regexp.MustCompile(`^\w[\w.~+-]*(/[\w~+-][\w.~+-]*)*$`)
)

// apply follows one directive. After a bad value, the inherited one stays in force.
func (l *openAPILang) apply(s *directives, c *config.Config, rel string, d rule.Directive) (err error) {
	set := func(to *string, ok bool, allowed string) {
		if ok {
			*to = d.Value
		} else {
			err = fmt.Errorf("the value must be %s", allowed)
		}
	}
	oneOf := func(to *string, allowed ...string) {
		set(to, d.Value == "" || slices.Contains(allowed, d.Value), "one of "+strings.Join(allowed, ", "))
	}
	setFile := func(to *label.Label) {
		var file label.Label
		if file, err = l.resolveFile(c, rel, d.Value); err == nil {
			*to = file
		}
	}
	switch d.Key {
	case "openapi":
		oneOf(&s.mode, modePackage, modeModelNames, modeOff)
	case "openapi_references":
		oneOf(&s.references, "allow", "link", "include", "require")
	case "openapi_strict":
		oneOf(&s.strict, "true", "false")
	case "openapi_write_back":
		oneOf(&s.writeBack, "true", "false")
	case "openapi_header_year":
		set(&s.headerYear, year.MatchString(d.Value), "a year such as 2026, or a range such as 2019-2026")
	case "openapi_filename":
		set(&s.filename, goFilename.MatchString(d.Value) && !strings.HasSuffix(d.Value, "_test.go") && d.Value != modelNamesFile,
			"a file name that ends in .go, without a folder, such as "+defaultFilename)
	case "openapi_header":
		setFile(&s.header)
	case "openapi_known_violations":
		setFile(&s.knownViolations)
	case "openapi_held_by":
		rel, below, ok := parsePattern(d.Value)
		set(&s.heldBy, d.Value == "" || ok && !below && d.Value == "//"+rel, "a package, such as //pkg/apis/pipeline/v1")
	case "openapi_warning":
		err = s.setLevel(strings.Fields(d.Value))
	case "kube_generate":
		err = s.setGenerators(strings.Fields(strings.ReplaceAll(d.Value, ",", " ")))
	case "kube_clients", "kube_crds", "kube_rbac", "kube_webhooks", "openapi_packages":
		if s.lists == nil {
			s.lists = map[string]packageList{}
		}
		entries, before := strings.Fields(d.Value), s.lists[d.Key]
		err = checkEntries(entries)
		// Even a mistyped entry marks the folder, so that its rule isn't deleted.
		s.lists[d.Key] = packageList{append(before.entries, entries...), before.malformed || err != nil}
	}
	return err
}

func (s *directives) setGenerators(names []string) error {
	if len(names) == 0 || slices.Equal(names, []string{modeOff}) {
		s.kubeGenerate, s.kubeOff = nil, true
		return nil
	}
	allowed := []string{"all"}
	for _, g := range generators {
		allowed = append(allowed, g.name)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(allowed, name) }); i >= 0 {
		return fmt.Errorf("%q is no generator; the value must be off, or some of %s", names[i], strings.Join(allowed, ", "))
	}
	s.kubeGenerate = names
	return nil
}

// setLevel takes a code and its level. A code alone, or nothing, restores the default.
func (s *directives) setLevel(words []string) error {
	if len(words) == 0 {
		s.levels = nil
		return nil
	}
	level := warnings.Level(cmp.Or(strings.Join(words[1:], " "), string(warnings.Warn)))
	if err := (warnings.Levels{Warnings: map[string]warnings.Level{words[0]: level}}).Validate(); err != nil {
		return err
	}
	levels := map[string]warnings.Level{}
	maps.Copy(levels, s.levels)
	if levels[words[0]], s.levels = level, levels; len(words) == 1 {
		delete(levels, words[0])
	}
	return nil
}

// checkEntries names the first entry of a list of packages that is malformed.
func checkEntries(entries []string) error {
	const want = "import paths, //dir and //dir/... patterns, separated by spaces"
	if len(entries) == 0 {
		return errors.New("the value must be " + want)
	}
	for _, entry := range entries {
		if _, _, ok := parsePattern(entry); !ok && !importPath.MatchString(entry) {
			return fmt.Errorf("%q is no package; the value must be %s", entry, want)
		}
	}
	return nil
}

// parsePattern reads //dir, or //dir/... for all that is below it too.
func parsePattern(entry string) (rel string, below, ok bool) {
	rel, ok = strings.CutPrefix(entry, "//")
	if below = rel == "..." || strings.HasSuffix(rel, "/..."); below {
		rel = strings.TrimSuffix(strings.TrimSuffix(rel, "..."), "/")
	}
	return rel, below, ok && !strings.Contains(rel, ":") && !strings.Contains(rel, "...") && (rel == "" || fs.ValidPath(rel))
}

func (s directives) definitionsFile() string { return cmp.Or(s.filename, defaultFilename) }

// directiveLine finds a directive again, since Gazelle doesn't keep its position.
func directiveLine(f *rule.File, d rule.Directive) int {
	return 1 + max(0, slices.IndexFunc(strings.Split(string(f.Content), "\n"), func(line string) bool {
		_, value, ok := strings.Cut(line, "gazelle:"+d.Key)
		return ok && strings.TrimSpace(value) == d.Value
	}))
}
