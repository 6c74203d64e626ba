// Package directive reads the values of our # gazelle: directives.
package directive

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// Names holds all our directives.
var Names = []string{
	Clients, CRDs, "kube_flags", "kube_generate", "kube_generator", RBAC, Webhooks,
	"openapi", "openapi_filename", "openapi_header", "openapi_header_year", "openapi_held_by", "openapi_known_violations",
	Shared, "openapi_references", "openapi_strict", "openapi_warning", "openapi_write_back",
}

// The values of the openapi directive. Off is one of kube_generate too.
const (
	PerPackage = "package"
	ModelNames = "model_names"
	Off        = "off"
)

// The usual names of the files that a go_openapi_library generates.
const (
	DefinitionsFile = "zz_generated.openapi.go"
	ModelNamesFile  = "zz_generated.model_name.go"
)

// Settings holds the directives in force in a folder. An empty string is the default.
type Settings struct {
	Mode, Filename, HeaderYear, References string
	Strict, WriteBack                      string
	// Header and KnownViolations are absolute. Either may name a file that is in a subpackage of the label's.
	Header, KnownViolations label.Label
	HeldBy                  string
	Levels                  map[string]warnings.Level
	// KubeGenerate holds the generators that are allowed.
	KubeGenerate []string
	// KubeOff tells `kube_generate off`, which removes a go_kube_library, from no directive, which leaves it alone.
	KubeOff bool
	// Declared holds the values of kube_generator, and Flags those of kube_flags, by a generator's name or absolute label.
	Declared []Declared
	Flags    map[string][]string
	// Lists holds the directives that list packages, by name. They aren't inherited.
	Lists map[string]List
	// GoVisibility holds the values of Go's go_visibility directive, which a rule in a go_library's place follows.
	GoVisibility []string
	// LeftOut is true where -lang or # gazelle:lang has Go and not this language.
	LeftOut bool
}

// Has reports whether the folder has a directive that lists packages.
func (s *Settings) Has(list string) bool {
	_, ok := s.Lists[list]
	return ok
}

var (
	year       = regexp.MustCompile(`^(\d{4}(-\d{4})?)?$`)
	goFilename = regexp.MustCompile(`^([^\s/\\._][^\s/\\]*\.go)?$`)
)

// Apply follows one directive of the folder rel. After a bad value, the inherited one stays in force.
func (s *Settings) Apply(rel string, d rule.Directive) (err error) {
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
	switch d.Key {
	case "openapi":
		oneOf(&s.Mode, PerPackage, ModelNames, Off)
	case "openapi_references":
		oneOf(&s.References, "allow", "link", "include", "require")
	case "openapi_strict":
		oneOf(&s.Strict, "true", "false")
	case "openapi_write_back":
		oneOf(&s.WriteBack, "true", "false")
	case "openapi_header_year":
		set(&s.HeaderYear, year.MatchString(d.Value), "a year such as 2026, or a range such as 2019-2026")
	case "openapi_filename":
		set(&s.Filename, goFilename.MatchString(d.Value) && !strings.HasSuffix(d.Value, "_test.go") && d.Value != ModelNamesFile,
			"a file name that ends in .go, without a folder, such as "+DefinitionsFile)
	case "openapi_header":
		err = setFile(&s.Header, rel, d.Value)
	case "openapi_known_violations":
		err = setFile(&s.KnownViolations, rel, d.Value)
	case "openapi_held_by":
		holder, ok := ParsePattern(d.Value)
		set(&s.HeldBy, d.Value == "" || ok && d.Value == "//"+holder.Rel, "a package, such as //pkg/apis/pipeline/v1")
	case "openapi_warning":
		err = s.setLevel(strings.Fields(d.Value))
	case "kube_generate":
		err = s.setGenerators(strings.Fields(strings.ReplaceAll(d.Value, ",", " ")))
	case "kube_generator":
		err = s.declare(rel, strings.Fields(d.Value))
	case "kube_flags":
		err = s.setFlags(rel, strings.Fields(d.Value))
	case Clients, CRDs, RBAC, Webhooks, Shared:
		err = s.addToList(d.Key, strings.Fields(d.Value))
	case "go_visibility":
		s.GoVisibility = append(slices.Clip(s.GoVisibility), d.Value)
	}
	return err
}

func setFile(to *label.Label, rel, value string) error {
	if value == "" {
		*to = label.NoLabel
		return nil
	}
	file, err := label.Parse(value)
	if err != nil || strings.ContainsAny(value, " \t") || slices.Contains(strings.Split(file.Name, "/"), "..") {
		return errors.New("the value must be a label, such as boilerplate.go.txt or //hack:boilerplate.go.txt")
	}
	*to = file.Abs("", rel)
	return nil
}

// setLevel takes a code and its level. A code alone, or nothing, restores the default.
func (s *Settings) setLevel(words []string) error {
	if len(words) == 0 {
		s.Levels = nil
		return nil
	}
	level := warnings.Level(cmp.Or(strings.Join(words[1:], " "), string(warnings.Warn)))
	if err := (warnings.Levels{Warnings: map[string]warnings.Level{words[0]: level}}).Validate(); err != nil {
		return err
	}
	levels := map[string]warnings.Level{}
	maps.Copy(levels, s.Levels)
	if levels[words[0]], s.Levels = level, levels; len(words) == 1 {
		delete(levels, words[0])
	}
	return nil
}
