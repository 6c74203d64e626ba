package crdset

import (
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// ErrNone is the error for sources without any CRD.
var ErrNone = errors.New("srcs has no " + kind + "\n  list kube_crds targets, other sets, or .yaml files or folders that hold CRDs")

// A Source is an entry of srcs.
type Source struct {
	Label  string
	Inputs []manifest.Input
}

// Read returns the CRDs of some sources, and a warning for each source that has none.
func Read(sources []Source) (crds []CRD, warnings finding.List, err error) {
	var all []CRD
	for _, source := range sources {
		own, err := readInputs(source.Inputs...)
		if err != nil {
			return nil, nil, err
		}
		if all = append(all, own...); own == nil {
			warnings = append(warnings, finding.Finding{
				At: finding.Position{File: source.Label}, Code: "source-unused", Message: "it has no CRD in a .yaml, .yml or .json file, so it adds nothing to the set",
				Remedy: "take it out of srcs; a file for the tool or for an edit goes in data",
			})
		}
	}
	if all == nil {
		return nil, nil, ErrNone
	}
	crds, err = named(all)
	return crds, warnings, err
}

// named gives each CRD a file of its own, also where case doesn't count.
func named(all []CRD) ([]CRD, error) {
	crds, err := distinct(all)
	uses := map[string]int{}
	for _, c := range crds {
		uses[strings.ToLower(c.File)]++
	}
	owners := map[string]CRD{}
	for i := range crds {
		c := &crds[i]
		if uses[strings.ToLower(c.File)] > 1 {
			c.File = c.Aliases[0]
		}
		if other, isTaken := owners[strings.ToLower(c.File)]; isTaken {
			return nil, finding.New(c.From, "rename one of the files, or correct the CRD's group or plural", "the CRD %s would get the file %s, as %s from %s does", c.Name, c.File, other.Name, other.From)
		}
		owners[strings.ToLower(c.File)] = *c
	}
	return crds, err
}

// fileName matches what the server accepts in a group and a plural, which holds no path.
var fileName = regexp.MustCompile(`^[\w.-]{1,255}$`)

// readInputs passes over other objects. A CRD that is alone in its file keeps that file's name.
func readInputs(inputs ...manifest.Input) (crds []CRD, err error) {
	objects, err := manifest.Read(inputs...)
	for _, o := range objects {
		if o.Kind() != kind {
			continue
		}
		c := CRD{Text: o.Text, From: o.From, WasBundled: !o.IsAlone}
		h, isWhole := headOf(o.Root)
		if !isWhole {
			if _, err := c.Parse(); err != nil {
				return nil, err
			}
			return nil, finding.New(o.At(o.Root), "add them; or if this is a patch, take it out of srcs, and give it to kustomize as data", "the CRD lacks metadata.name, spec.group or spec.names.plural")
		} else if !fileName.MatchString(h.usualFile()) {
			return nil, finding.New(o.At(o.Root), "use letters, digits, hyphens and dots", "%q is no group, or %q no plural", h.Spec.Group, h.Spec.Names.Plural)
		}
		c.identify(h)
		if c.File, c.Aliases = h.usualFile(), []string{h.usualFile(), path.Base(o.From.File)}; o.IsAlone {
			c.File = c.Aliases[1]
		}
		crds = append(crds, c)
	}
	return crds, err
}

// Generated returns one of controller-gen's files, which users find in a folder. Only its name is read.
func Generated(file, text, folder string) CRD {
	group, plural, _ := strings.Cut(strings.TrimSuffix(file, ".yaml"), "_")
	return CRD{File: file, Name: plural + "." + group, Group: group, Text: text, From: finding.Position{File: path.Join(folder, file), Line: 1}}
}
