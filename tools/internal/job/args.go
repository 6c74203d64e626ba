package job

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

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
	if !slices.ContainsFunc(d.Run.Args, func(arg string) bool { return strings.Contains(arg, "{values}") }) {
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

// markerValues returns those of the markers that ask for the run, in the order of the source. One that has no
// value stands for the type below it.
func (d *Draft) markerValues() (values []string, err error) {
	var start finding.Position
	for _, importPath := range d.Inputs {
		for _, in := range d.Selection.Scopes(importPath) {
			start = cmp.Or(start, finding.Position{File: in.Path, Line: 1})
			for _, block := range in.Markers {
				for _, m := range block.Markers {
					value, asks := kubetags.Asks(m, d.Run.AskedBy...)
					if value = cmp.Or(value, block.Type); asks && value == "" {
						return nil, finding.New(finding.Position{File: in.Path, Line: m.Line}, "put it above a type, or write "+strings.TrimSpace(m.Text)+"=<value>",
							"%s needs a value from this marker", d.Job.Tool)
					} else if asks && !slices.Contains(values, value) {
						values = append(values, value)
					}
				}
			}
		}
	}
	// A package that doesn't parse has no files, and Finish says why.
	if values == nil && start.File != "" {
		return nil, finding.New(start, "add one, or run Gazelle", "%s needs the values of %s, and there is no such marker", d.Job.Tool, strings.Join(d.Run.AskedBy, " or "))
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
			if file, isFile := strings.CutPrefix(name, "file:"); isFile {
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
