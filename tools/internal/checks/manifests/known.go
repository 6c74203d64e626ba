package manifests

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/spelling"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const (
	codeUnknown = "marker-unknown"
	prefix      = "kubebuilder:"
)

// ofOtherTools holds the starts of the markers that kubebuilder's command and its book read.
var ofOtherTools = []string{"kubebuilder:scaffold", "kubebuilder:docs-gen"}

// AskMarkers returns controller-gen's own list of the markers that it knows, as JSON. run starts it.
func AskMarkers(run func(*runner.Job) (*runner.Result, error)) (string, error) {
	usual := []string{"-wwww", "crd", "object", "rbac:roleName=any", "webhook"}
	var result *runner.Result
	// Before v0.18, it has no applyconfiguration.
	for _, args := range [][]string{append(usual, "applyconfiguration"), usual} {
		var err error
		if result, err = run(&runner.Job{Tool: "controller-gen", Args: args}); err != nil {
			return "", err
		} else if !result.Failed {
			return result.Log, nil
		}
	}
	// A wrapper may take only the usual arguments. Its run for the target says what else is wrong.
	return "", nil
}

// known holds where each marker may stand: above a "field", above a "type", or in a "package".
type known map[string][]string

func readKnown(text string) (k known) {
	var categories []struct {
		Markers []struct{ Name, Target string }
	}
	if _, list, _ := strings.Cut("\n"+text, "\n["); json.NewDecoder(strings.NewReader("["+list)).Decode(&categories) != nil {
		return nil
	}
	k = known{}
	for _, c := range categories {
		for _, m := range c.Markers {
			k[m.Name] = append(k[m.Name], m.Target)
		}
	}
	return k
}

// ReportUnknown warns of the +kubebuilder: markers in a plan's first-party packages that controller-gen passes over.
func ReportUnknown(d *job.Draft, plan *job.Plan) {
	k := readKnown(d.Run.KnownMarkers)
	for _, staged := range plan.Job.Packages {
		p := d.Selection.Stub(staged.Path)
		if len(k) == 0 || p == nil || !p.FirstParty || !slices.Contains(plan.Inputs, staged.Path) && !d.Selection.IsNeeded(staged.Path) {
			continue
		}
		var ignores []string
		for _, f := range p.Files {
			if marker.IsDoc(f.Path) {
				ignores = marker.Block{Markers: marker.All(f.Markers)}.Texts()
			}
		}
		for _, f := range p.Files {
			aboveType := ignores
			for _, b := range f.Markers {
				// A type's comment comes before those of its fields.
				if b.Where == marker.AboveType || b.Where == marker.BeforeType {
					aboveType = slices.Concat(ignores, b.Texts())
				}
				for _, m := range b.Markers {
					if says, remedy := k.judge(m, b); says != "" && !tags.Silences(slices.Concat(aboveType, b.Texts()), codeUnknown) {
						plan.Notes = append(plan.Notes, finding.Finding{At: finding.Position{File: f.Path, Line: m.Line}, Code: codeUnknown, Message: says, Remedy: remedy})
					}
				}
			}
		}
	}
}

// judge returns "" for a marker that counts, or is none of controller-gen's business.
func (k known) judge(m marker.Marker, b marker.Block) (says, remedy string) {
	name, _, hasValue := strings.Cut(strings.TrimSpace(m.Text)[1:], "=")
	// One word of its arguments may follow the name.
	shorter := name[:max(0, strings.LastIndex(name, ":"))]
	targets := k[name]
	if hasValue {
		targets = slices.Concat(targets, k[shorter])
	}
	if targets == nil {
		first, _, _ := strings.Cut(name, ":")
		if spelling.Nearest(first, []string{"kubebuilder"}) == "" || slices.ContainsFunc(ofOtherTools, func(start string) bool { return strings.HasPrefix(name, start) }) {
			return "", ""
		}
		return "controller-gen knows no marker +" + name + ", and ignores it", k.suggest(name, shorter, hasValue)
	}
	place := "package"
	if b.Where == marker.InType {
		place = "field"
	} else if b.Where == marker.AboveType || b.Where == marker.BeforeType && m.Scope != marker.Package {
		place = "type"
	}
	// A misplaced package marker is left to the warning marker-dropped.
	if !strings.HasPrefix(name, prefix) || slices.Contains(targets, place) || slices.Contains(targets, "package") {
		return "", ""
	}
	where := "a " + strings.Join(slices.Compact(slices.Sorted(slices.Values(targets))), " or a ")
	return fmt.Sprintf("controller-gen ignores +%s here, since it is for %s", name, where), "put it directly above " + where
}

func (k known) suggest(name, shorter string, hasValue bool) string {
	names := slices.Sorted(maps.Keys(k))
	// Compare the last part of each name: the prefix that all share would make any two look alike.
	nearest := func(word string) (found string) {
		var same []string
		start := word[:strings.LastIndex(word, ":")+1]
		for _, other := range names {
			if rest, has := strings.CutPrefix(other, start); has {
				same = append(same, rest)
			}
		}
		if near := spelling.Nearest(word[len(start):], same); near != "" {
			return start + near
		}
		last := func(name string) string { return name[strings.LastIndex(name, ":")+1:] }
		return spelling.Nearest(word, slices.DeleteFunc(slices.Clone(names), func(other string) bool { return spelling.Nearest(last(word), []string{last(other)}) == "" }))
	}
	if near := nearest(name); near != "" {
		return "did you mean +" + near + "?"
	}
	for _, other := range names {
		if strings.HasPrefix(other, prefix) && strings.EqualFold(other[strings.LastIndex(other, ":"):], name[max(0, strings.LastIndex(name, ":")):]) {
			return "did you mean +" + other + "?"
		}
	}
	if near := nearest(shorter); hasValue && near != "" {
		return "did you mean +" + near + "?"
	}
	return "delete it, or use a controller-gen that has it; controller-gen crd -w lists the markers"
}
