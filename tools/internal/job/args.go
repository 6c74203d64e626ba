package job

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

var placeholder = regexp.MustCompile(`\{(\w+|file:[^}]+)\}`)

func (d *Draft) setVariables() error {
	d.Variables = map[string][]string{
		"package":    slices.Clone(d.Target.Packages),
		"out":        {cmp.Or(d.File, d.fromStart(path.Join(d.Job.Output, d.Run.Subfolder)))},
		"importpath": {path.Join(d.Target.ImportPath, d.Run.Subfolder)},
		"header":     {d.fromStart(d.header())},
	}
	// The marker may be in a file that this platform doesn't build.
	if d.File != "" && d.Run.AskedBy != nil && len(d.askingMarkers()) == 0 {
		d.Job.IsIdle, d.MayWriteNothing = true, true
	}
	if d.Job.IsIdle || !slices.ContainsFunc(d.Run.Args, func(arg string) bool { return strings.Contains(arg, "{values}") }) {
		return nil
	}
	if d.Run.AskedBy == nil {
		return finding.New(finding.Position{}, "add # gazelle:kube_generator <marker> <label> and run Gazelle, or set asked_by",
			"the arguments of %s have {values}, but no marker asks for it here", d.Job.Tool)
	}
	values, err := d.markerValues()
	d.Variables["values"] = []string{strings.Join(values, ",")}
	return err
}

// An asking marker is one of the run's AskedBy. One that has no value stands for the type below it, if that is clear.
type asking struct {
	at          finding.Position
	text, value string
}

// askingMarkers returns the inputs' markers that ask for the run, in the order of the source.
func (d *Draft) askingMarkers() (all []asking) {
	for _, importPath := range d.Inputs {
		for _, in := range d.Selection.Scopes(importPath) {
			for _, block := range in.Markers {
				for _, m := range block.Markers {
					value, asks := kubetags.Asks(m, d.Run.AskedBy...)
					if value == "" && !block.IsUnclear {
						value = block.Type
					}
					if asks {
						all = append(all, asking{finding.Position{File: in.Path, Line: m.Line}, strings.TrimSpace(m.Text), value})
					}
				}
			}
		}
	}
	return all
}

func (d *Draft) markerValues() (values []string, err error) {
	for _, m := range d.askingMarkers() {
		if m.value == "" {
			return nil, finding.New(m.at, "put it on a line of its own above one type, or write "+m.text+"=<value>", "%s needs a value from this marker", d.Job.Tool)
		} else if !slices.Contains(values, m.value) {
			values = append(values, m.value)
		}
	}
	// A package that doesn't parse has no files, and Finish says why.
	if files := d.Selection.Scopes(d.Inputs[0]); values == nil && files != nil {
		return nil, finding.New(finding.Position{File: files[0].Path, Line: 1}, "add one, or correct asked_by",
			"%s needs the values of %s, and there is no such marker", d.Job.Tool, strings.Join(d.Run.AskedBy, " or "))
	}
	return values, nil
}

// expand returns an argument with its placeholders replaced, once for each package if it has {package}. What is
// put in is never expanded again, and a name that we don't know stays as it is.
func (d *Draft) expand(arg string) (args []string) {
	count := 1
	if strings.Contains(arg, "{package}") {
		count = len(d.Variables["package"])
	}
	for i := range count {
		args = append(args, placeholder.ReplaceAllStringFunc(arg, func(match string) string {
			name := match[1 : len(match)-1]
			if file, isFile := strings.CutPrefix(name, "file:"); isFile && slices.ContainsFunc(d.Run.Data, func(f stage.File) bool { return f.Name == file }) {
				return d.fromStart(d.place(file))
			}
			if values := d.Variables[name]; values != nil {
				return values[min(i, len(values)-1)]
			}
			return match
		}))
	}
	return args
}
