package job

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
)

// outside is the folder of a run for the files that have no place among the packages.
const outside = "data"

// placeFiles puts the tool and its files where they are in the workspace, relative to each other. A command
// line from a script or from go:generate then works as it is, and a tool that records it writes the same bytes.
func (d *Draft) placeFiles() {
	t := d.Target
	// The folder and its import path end alike, up to the root of the module.
	d.Root, d.Top = t.ImportPath, t.Folder
	for d.Top != "" && strings.Contains(d.Root, "/") && path.Base(d.Root) == path.Base(d.Top) {
		d.Root, d.Top = path.Dir(d.Root), strings.TrimSuffix(d.Top[:len(d.Top)-len(path.Base(d.Top))], "/")
	}
	d.Root = path.Join(runner.Sources, d.Root)
	if d.Job.Dir, d.Job.Output = d.Root, path.Join(runner.Sources, t.ImportPath); len(t.Packages) == 1 {
		d.Job.Dir = path.Join(runner.Sources, t.Packages[0])
	}

	for _, name := range t.HandWritten {
		d.Job.Files = append(d.Job.Files, stage.File{Name: path.Join(d.Job.Output, name)})
	}
	for _, f := range d.Run.Data {
		name := d.place(f.Name)
		// An older copy of the one output is no input.
		if d.File != "" && name == path.Join(d.Job.Output, d.File) {
			continue
		}
		if d.Job.Files = append(d.Job.Files, stage.File{Name: name, Text: f.Text}); d.File == "" && strings.HasPrefix(name, d.Job.Output+"/") {
			d.Job.Patchable = append(d.Job.Patchable, name)
		}
	}
}

// header returns the staged path of the header, which is an empty file if the target has none.
func (d *Draft) header() string { return d.place(cmp.Or(d.Target.Header.Name, "../header.txt")) }

// place returns the staged path of a file in the workspace. Bazel starts another repository's with "../".
func (p *Plan) place(name string) string {
	if inner, ok := strings.CutPrefix(name, strings.TrimPrefix(p.Top+"/", "/")); ok && !strings.HasPrefix(name, "../") {
		return path.Join(p.Root, inner)
	}
	return path.Join(outside, strings.TrimPrefix(name, "../"))
}

// InWorkspace returns the path in the workspace that a staged one stands for, or else the import path of its folder.
func (p *Plan) InWorkspace(staged string) string {
	if inner, ok := strings.CutPrefix(staged+"/", p.Root+"/"); ok {
		return cmp.Or(path.Join(p.Top, inner), ".")
	}
	_, inner, _ := strings.Cut(staged, "/")
	return cmp.Or(inner, staged)
}

// ImportPath returns the import path of the output folder.
func (p *Plan) ImportPath() string { return strings.TrimPrefix(p.Job.Output, runner.Sources+"/") }

// fromStart returns how the tool names a staged path.
func (d *Draft) fromStart(staged string) string {
	relative, _ := filepath.Rel(d.Job.Dir, staged) // both are inside the run's folder
	return filepath.ToSlash(relative)
}
