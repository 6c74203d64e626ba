package main

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/golist"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/check"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
)

type output struct {
	path string
	data []byte
}

// run writes nothing until every file has been generated.
func run(o options) error {
	header, err := emit.Header(o.GoHeaderFile, strconv.Itoa(time.Now().UTC().Year()))
	if err != nil {
		return err
	}
	listing, err := golist.List(o.patterns)
	if err != nil {
		return err
	}
	t, err := target.Load(config(o, listing))
	if err != nil {
		return err
	}
	shown, err := check.Run(t, checkOptions(o, listing, t.ModelNames))
	if err != nil {
		return err
	}
	if shown.List != nil {
		fmt.Fprintln(os.Stderr, shown.Summary())
	}

	m, err := t.Model()
	if err != nil {
		return err
	}
	definitions, err := emit.Definitions(m, header)
	if err != nil {
		return err
	}
	outputs := []output{{filepath.Join(o.OutputDir, o.OutputFile), definitions}}
	for _, names := range m.ModelNames {
		data, err := emit.ModelNames(names, header)
		if err != nil {
			return err
		}
		outputs = append(outputs, output{filepath.Join(listing.Packages[names.Path].Dir, o.OutputModelNameFile), data})
	}
	report, err := t.Report()
	if err != nil {
		return err
	}
	if o.ReportFilename != "-" {
		outputs = slices.Insert(outputs, 0, output{o.ReportFilename, report})
	} else if _, err := os.Stdout.Write(report); err != nil {
		return err
	}
	for _, out := range outputs {
		if err := atomicfile.Write(out.path, out.data); err != nil {
			return err
		}
	}
	return nil
}

func checkOptions(o options, listing *golist.Listing, getNames []string) check.Options {
	ignored := map[string]*summary.Package{}
	importers := listing.Importers(o.OutputPkg)
	return check.Options{
		Levels: o.levels, NamesSuffice: o.OutputModelNameFile != "",
		// An earlier run may have written the method, into a file that generators don't see.
		LacksModelName: func(t types.Name) bool {
			if slices.Contains(getNames, t.Package) || !listing.Packages[t.Package].FirstParty() {
				return false
			}
			if ignored[t.Package] == nil {
				ignored[t.Package], _ = listing.Ignored(t.Package) // no warning rests on a file that can't be read
			}
			return ignored[t.Package] != nil && !ignored[t.Package].HasMethod(t.Name, target.ModelNameMethod)
		},
		CantImport: func(importPath string) (reason, remedy string) {
			if importers[importPath] {
				return "that package imports " + o.OutputPkg + ": an import cycle", "write the definitions into a package that no input imports"
			}
			return "", ""
		},
	}
}

func config(o options, listing *golist.Listing) target.Config {
	c := target.Config{Source: listing.Summary, Path: o.OutputPkg, Name: packageIn(o.OutputDir), Inputs: listing.Matches, References: o.references}
	for _, path := range listing.Matches {
		if o.OutputModelNameFile != "" && listing.Packages[path].Editable() && !slices.Contains(o.readOnly, path) {
			c.ModelNames = append(c.ModelNames, path)
		}
	}
	return c
}

// packageIn returns the name of the hand-written package in a folder, or "" if there is none.
func packageIn(dir string) string {
	context := build.Default
	context.BuildTags = []string{source.BuildTag}
	if p, _ := context.ImportDir(dir, 0); p != nil {
		return p.Name
	}
	return ""
}
