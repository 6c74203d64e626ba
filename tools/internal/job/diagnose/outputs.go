package diagnose

import (
	"cmp"
	"fmt"
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/libraries"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// about returns a function that makes an error about a whole run. Its message goes on from the tool's name.
func about(plan *job.Plan) func(remedy, format string, args ...any) error {
	return func(remedy, format string, args ...any) error {
		return finding.New(NewIndex(plan).Start(cmp.Or(plan.Marker, plan.Job.Tool)), remedy, "%s %s", plan.Job.Tool, fmt.Sprintf(format, args...))
	}
}

// misplaced returns an error if a tool that succeeded didn't write just where it should.
func misplaced(plan *job.Plan, result *runner.Result) error {
	fail := about(plan)
	expected, strays := "in "+plan.InWorkspace(plan.Job.Output), slices.Clone(result.Strays)
	if plan.WritesForOthers {
		strays = nil
	}
	if plan.File != "" {
		expected = plan.InWorkspace(path.Join(plan.Job.Output, plan.File))
		for _, f := range result.Files {
			if f.Name != plan.File && !plan.WritesForOthers {
				strays = append(strays, path.Join(plan.Job.Output, f.Name))
			}
		}
	}
	switch {
	case plan.Job.Tool == "":
	case result.Edited != nil && isCopy(plan, result.Edited[0]):
		return fail("list the file in outs, and run Gazelle", "wrote %s, whose copy is among the package's srcs", plan.InWorkspace(result.Edited[0]))
	case result.Edited != nil:
		return fail("a generator may only add files; give it the flag that turns this off, or have it write to {out}", "edited or removed its input %s", some(plan, result.Edited))
	case strays != nil:
		return fail("pass {out} to its flag for the output, or correct out", "wrote %s, but its output must be %s", some(plan, strays), expected)
	case result.Files == nil && !plan.MayWriteNothing:
		said := ""
		if first, _, _ := strings.Cut(result.Log, "\n"); first != "" {
			said = "; it printed: " + first
		}
		return fail("pass {out} to its flag for the output; or if that is right, set may_write_nothing", "wrote nothing, but its output must be %s%s", expected, said)
	case result.Unstable != nil:
		return fail("have it write relative paths, or turn that off", "wrote the path of its temporary folder into %s, so no two builds would agree", result.Unstable[0])
	}
	return nil
}

// isCopy reports whether a staged file is a generated Go file of the package in the output folder.
func isCopy(plan *job.Plan, staged string) bool {
	own := plan.Job.Package(plan.ImportPath())
	return plan.File == "" && own != nil && slices.ContainsFunc(own.Files, func(f stage.File) bool {
		parsed, _ := source.Parse(f.Name, []byte(f.Text))
		return path.Join(plan.Job.Output, f.Name) == staged && parsed != nil && ast.IsGenerated(parsed.Syntax)
	})
}

// Listed returns the texts of the files that a target lists, or an error if the tool wrote others.
func Listed(plan *job.Plan, result *runner.Result, outs []string) (texts []string, err error) {
	var written []string
	for _, f := range result.Files {
		written = append(written, f.Name)
	}
	remedy := fmt.Sprintf("pass {out} to its flag for the output, or write outs = %s", strings.ReplaceAll(fmt.Sprintf("%q", written), `" "`, `", "`))
	for _, name := range written {
		staged := path.Join(plan.Job.Output, name)
		if slices.Contains(outs, name) {
			continue
		} else if slices.Contains(plan.Job.Patchable, staged) {
			return nil, about(plan)("if that is meant, list the file in outs", "edited its input %s", plan.InWorkspace(staged))
		}
		return nil, about(plan)(remedy, "wrote %s, which is not in outs", name)
	}
	for _, name := range outs {
		text, found := result.File(name)
		if texts = append(texts, text); !found {
			return nil, about(plan)(remedy, "wrote no %s", name)
		}
	}
	return texts, nil
}

// Imports returns an error if the one Go file of a run wouldn't compile in its package, given what that may import.
func Imports(plan *job.Plan, text string, importable []string) error {
	f, problems := source.Parse(plan.File, []byte(text))
	if f == nil {
		return about(plan)("correct the tool, or its arguments", "wrote what isn't Go: %s: %s", problems[0].At, problems[0].Message)
	}
	for _, imp := range f.Imports() {
		if imp.Path == plan.ImportPath() {
			return about(plan)("tell it to write for this package, or run it with go_generated_files", "wrote %s for another package: it imports %s", plan.File, imp.Path)
		} else if !libraries.IsImportable(imp.Path, importable) {
			return about(plan)("add its library to the generator's imports", "wrote %s, which imports %s", plan.File, imp.Path)
		}
	}
	return nil
}

// some names the first few of some staged files, as the user knows them.
func some(plan *job.Plan, staged []string) string {
	const few = 3
	var names []string
	for _, name := range staged[:min(few, len(staged))] {
		names = append(names, plan.InWorkspace(name))
	}
	if len(staged) > few {
		names = append(names, "more")
	}
	return strings.Join(names, ", ")
}
