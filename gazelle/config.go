package gazelle

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const (
	defaultFilename = "zz_generated.openapi.go"
	modelNamesFile  = "zz_generated.model_name.go"

	modePackage    = "package"
	modeModelNames = "model_names"
	modeOff        = "off"
)

// settings holds the directives in force in a folder. An empty string is the default.
type settings struct {
	mode, filename, headerYear, references string
	strict, writeBack                      string
	header, knownViolations                label.Label
	// packages isn't inherited.
	packages []string
	// afterGo records whether the Go language had registered when we did.
	afterGo bool
}

func getSettings(c *config.Config) settings { return c.Exts[langName].(settings) }

func (*openAPILang) RegisterFlags(_ *flag.FlagSet, _ string, c *config.Config) {
	c.Exts[langName] = settings{afterGo: c.Exts["go"] != nil}
}

func (*openAPILang) CheckFlags(_ *flag.FlagSet, c *config.Config) error {
	if !getSettings(c).afterGo {
		return errors.New("the openapi language must be listed after Go, whose rules it extends\n" +
			`  in gazelle_binary's languages, put "@rules_go_openapi//gazelle" after "@gazelle//language/go"`)
	}
	return nil
}

func (*openAPILang) KnownDirectives() []string {
	return []string{
		"openapi", "openapi_filename", "openapi_header", "openapi_header_year", "openapi_known_violations",
		"openapi_packages", "openapi_references", "openapi_strict", "openapi_write_back",
	}
}

func (l *openAPILang) Configure(c *config.Config, rel string, f *rule.File) {
	s := getSettings(c)
	s.packages = nil
	if path.Base(rel) == "vendor" {
		s.mode = modeOff
	}
	l.folders[rel] = newFolder(c, f)
	if f != nil {
		for _, d := range f.Directives {
			if err := l.apply(&s, c, rel, d); err != nil {
				log.Printf("%s:%d: # gazelle:%s %s: %v", f.Path, directiveLine(f, d), d.Key, d.Value, err)
				if c.Strict {
					log.Fatal("exiting, because -strict is set")
				}
			}
		}
	}
	c.Exts[langName] = s
}

var (
	year       = regexp.MustCompile(`^(\d{4}(-\d{4})?)?$`)
	goFilename = regexp.MustCompile(`^([^\s/\\._][^\s/\\]*\.go)?$`)
	packageArg = regexp.MustCompile(`^(//([^:]+/)?\.\.\.|\w[\w.~+-]*(/[\w~+-][\w.~+-]*)*)$`)
)

// apply follows one directive. After a bad value, the inherited one stays in force.
func (l *openAPILang) apply(s *settings, c *config.Config, rel string, d rule.Directive) (err error) {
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
	case "openapi_packages":
		entries := strings.Fields(d.Value)
		// Even a mistyped entry marks the folder, so that its rule isn't deleted.
		s.packages = append(append([]string{}, s.packages...), entries...)
		if entries == nil || slices.ContainsFunc(entries, func(e string) bool { return !packageArg.MatchString(e) }) {
			err = errors.New("the value must be import paths and //dir/... patterns, separated by spaces")
		}
	}
	return err
}

func (s settings) definitionsFile() string { return cmp.Or(s.filename, defaultFilename) }

// directiveLine finds a directive again, since Gazelle doesn't keep its position.
func directiveLine(f *rule.File, d rule.Directive) int {
	return 1 + max(0, slices.IndexFunc(strings.Split(string(f.Content), "\n"), func(line string) bool {
		_, value, ok := strings.Cut(line, "gazelle:"+d.Key)
		return ok && strings.TrimSpace(value) == d.Value
	}))
}
