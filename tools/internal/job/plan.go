package job

import (
	"path/filepath"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Target is what the runs of one rule share.
type Target struct {
	GOOS, GOARCH string
	// Folder is where the outputs belong in the workspace, and ImportPath is that folder's.
	Folder, ImportPath string
	// Packages holds the import paths of the packages to generate for.
	Packages []string
	// Header has a path in the workspace, or no name if there is none.
	Header stage.File
	// HandWritten holds the paths of the user's files in Folder. Some tools look for them by name.
	HandWritten []string
}

// A Run is one use of a go_generator.
type Run struct {
	// The first fields are the generator's attributes. Args has {file:<path>} for each $(location).
	Tool                                           string
	Args, Checks                                   []string
	IgnoresTypeErrors, MayWriteNothing, UsesDriver bool
	// Data has paths in the workspace.
	Data []stage.File

	// Flags go before Args, as they are.
	Flags []string
	// AskedBy holds the markers that ask for the run.
	AskedBy []string
	// File names the one output, in the folder of the one package. Without it, {out} is Subfolder of the target's Folder.
	File, Subfolder string
	// KnownMarkers is what the tool says of the markers that it reads, if it was asked.
	KnownMarkers string
}

// A Plan is a job with what KubeCheck needs to know of it.
type Plan struct {
	// Job is stored apart, since it is KubeGen's cache key.
	Job runner.Job
	// Inputs holds the packages that it is for.
	Inputs  []string
	Origins stage.Origins
	// Root is the staged folder that stands for the workspace's folder Top.
	Root, Top string
	// Marker is the first marker that asks for the run, if any does.
	Marker string
	// File, Checks and MayWriteNothing are copied from the Run.
	File            string
	Checks          []string
	MayWriteNothing bool

	// The rest is for checks to set. Notes holds their warnings from planning.
	Notes finding.List
	// WritesForOthers is true if the tool has further inputs, whose files are dropped.
	WritesForOthers bool
	// Chatter holds the starts of the messages that say nothing new.
	Chatter []string
	Advice  []Advice
	// Lenders holds the packages whose hand-written functions the tool may call.
	Lenders []string
	Guards  []Guard
	// Bodies holds what the package's own hand-written functions mention.
	Bodies []Body
	// Wanted holds the declarations that the output will use, and that no hand-written file has.
	Wanted []stage.Name
}

// A Body is a function's name with its stub's Mentions.
type Body struct {
	Function string
	Mentions []string
}

// Advice is the remedy for the messages of a tool that have some text.
type Advice struct{ Text, Remedy string }

// A Guard makes it an error if the output calls a function. Only a run shows whether it does.
type Guard struct {
	Function stage.Name
	// Problem ends the sentence "The field needs the function, ...".
	Problem, Remedy string
}

// A Draft is a plan that checks can still add to.
type Draft struct {
	Plan
	Target Target
	Run    Run
	Stubs  stage.Source
	// Selection has the target's packages. Mentioned holds the others that their markers name.
	Selection *stage.Selection
	Mentioned []string
	// Variables holds the values of each placeholder in the arguments.
	Variables map[string][]string
}

// NewDraft stages the target's packages, and the files.
func NewDraft(stubs stage.Source, t Target, r Run) (*Draft, error) {
	t.Packages, r.Flags = slices.Compact(slices.Sorted(slices.Values(t.Packages))), slices.Clone(r.Flags)
	d := &Draft{Target: t, Run: r, Stubs: withoutCopies(stubs, r.File).Cached()}
	d.Plan = Plan{Inputs: t.Packages, File: r.File, Checks: r.Checks, MayWriteNothing: r.MayWriteNothing}
	if r.AskedBy != nil {
		d.Marker = r.AskedBy[0]
	}
	if d.Selection = stage.NewTyped(d.Stubs); r.IgnoresTypeErrors {
		d.Selection = stage.New(d.Stubs)
	}
	for _, importPath := range t.Packages {
		d.Mentioned = append(d.Mentioned, d.Selection.Input(importPath)...)
	}
	for _, arg := range slices.Concat(r.Flags, r.Args) {
		d.Selection.Named(arg, false)
	}
	d.Job = runner.Job{Tool: r.Tool, GOOS: t.GOOS, GOARCH: t.GOARCH, RefusesParts: !r.IgnoresTypeErrors, UsesDriver: r.UsesDriver}
	d.placeFiles()
	if err := d.checkNameIsFree(); err != nil {
		return nil, err
	}
	return d, d.setVariables()
}

// Finish returns the plan, or the errors in the staged files.
func (d *Draft) Finish() (Plan, error) {
	packages, origins, err := d.Selection.Finish()
	d.Job.Packages, d.Origins = append(packages, d.Job.Packages...), origins
	d.Job.Files = append(d.Job.Files, stage.File{Name: d.header(), Text: d.Target.Header.Text})
	d.Job.Args = slices.Clone(d.Run.Flags)
	for _, arg := range d.Run.Args {
		d.Job.Args = append(d.Job.Args, d.expand(arg)...)
	}
	return d.Plan, err
}

// withoutCopies hides old copies of a generator's file, as a script would delete them first. Only those with the
// usual build constraint are left out of stubs.
func withoutCopies(stubs stage.Source, name string) stage.Source {
	isCopy := func(f stub.File) bool { return filepath.Base(f.Path) == name && f.Generated }
	return func(importPath string) (*stub.Package, error) {
		p, err := stubs(importPath)
		if p == nil || !p.FirstParty || !slices.ContainsFunc(p.Files, isCopy) {
			return p, err
		}
		without := *p
		without.Files = slices.DeleteFunc(slices.Clone(p.Files), isCopy)
		return &without, err
	}
}

// checkNameIsFree refuses a hand-written file that the tool would overwrite.
func (d *Draft) checkNameIsFree() error {
	for _, in := range d.Selection.Scopes(d.Target.ImportPath) {
		if filepath.Base(in.Path) == d.File {
			return finding.New(finding.Position{File: in.Path, Line: 1}, "rename it, or take the generator out of generators", "this file is hand-written, but has the name of %s's output", d.Job.Tool)
		}
	}
	return nil
}
