package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/judge"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/origin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/samples"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// judgeCRDs judges a set, or else the CRDs of one job of a kube_crds. Folder is where users find those.
func judgeCRDs(s struct{ Folder string }, paths action.Paths) error {
	j := judge.Judge{Server: paths.One("server")}
	for i, path := range paths["part"] {
		// KubeCheck writes these.
		files, err := codec.Read[[]struct{ Name, Text string }](path)
		if err != nil {
			return err
		}
		var g judge.Generated
		for _, f := range *files {
			g.CRDs = append(g.CRDs, crdset.Generated(f.Name, f.Text, s.Folder))
		}
		if g.Graph, err = codec.Read[origin.Graph](paths["origins"][i]); err != nil {
			return err
		}
		j.Generated = append(j.Generated, g)
	}
	var crds []crdset.CRD
	if paths["set"] == nil {
		crds = j.Generated[0].CRDs
	} else if set, err := codec.Read[[]crdset.CRD](paths.One("set")); err != nil {
		return err
	} else {
		crds = *set
	}
	verdict, err := j.CRDs(crds)
	if err != nil {
		return err
	}
	return paths.Write("verdict", codec.Encode(&verdict))
}

// reportVerdicts is apart from judging, so that a target says each thing once, and a new level reruns only this.
func reportVerdicts(levels warnings.Levels, paths action.Paths) error {
	var all judge.Verdict
	for _, path := range paths["verdict"] {
		v, err := codec.Read[judge.Verdict](path)
		if err != nil {
			return err
		}
		all.Errors, all.Warnings = append(all.Errors, v.Errors...), append(all.Warnings, v.Warnings...)
	}
	isUnchecked := func(f finding.Finding) bool { return f.Code == judge.Unchecked }
	if first := slices.IndexFunc(all.Warnings, isUnchecked); first >= 0 {
		all.Warnings = append(all.Warnings[:first+1], slices.DeleteFunc(all.Warnings[first+1:], isUnchecked)...)
	}
	shown, refused := levels.Sort(all.Warnings)
	if shown != nil {
		fmt.Fprintln(os.Stderr, levels.Summary(shown))
	}
	err := all.Errors.Err()
	if err != nil {
		err = errors.Join(err, finding.Finding{Message: "these CRDs are judged as they are", Remedy: "if something changes them before they are installed, do that in a kube_crd_set of this package, or set ships = False"})
	}
	if refused != nil {
		err = errors.Join(err, levels.Refusal(refused))
	}
	if err != nil {
		return err
	}
	return paths.Write("stamp", nil)
}

// objectsSettings has pairs of a name and a runfiles path.
type objectsSettings struct {
	Server     string
	CRDs, Srcs []manifest.Input
}

func testObjects(s objectsSettings, _ action.Paths) error {
	program, err := runfiles.Rlocation(s.Server)
	for _, inputs := range [][]manifest.Input{s.CRDs, s.Srcs} {
		for i := 0; i < len(inputs) && err == nil; i++ {
			inputs[i].Path, err = runfiles.Rlocation(inputs[i].Path)
		}
	}
	if err != nil {
		return err
	}
	crds, _, err := crdset.Read([]crdset.Source{{Inputs: s.CRDs}})
	if errors.Is(err, crdset.ErrNone) {
		return errors.New("crds has no CustomResourceDefinition\n  list kube_crds or kube_crd_set targets, or .yaml files that hold CRDs")
	} else if err != nil {
		return err
	}
	objects, unread, err := samples.Read(s.Srcs...)
	if err != nil {
		return err
	}
	for _, name := range unread {
		fmt.Println(name, "is passed over, since it isn't named .yaml, .yml or .json")
	}
	summary, err := samples.Judge(program, crds, objects)
	fmt.Println(summary)
	return err
}
