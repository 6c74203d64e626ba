// Package manifests knows controller-gen: how it takes options, and its CRDs, RBAC roles and webhook configurations.
package manifests

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Options sets the variable {options}, which follows the name of one of controller-gen's generators. It holds the
// header, and each of the run's flags that starts with no dash.
func Options(d *job.Draft) error {
	isFlag := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	options := slices.DeleteFunc(slices.Clone(d.Run.Flags), isFlag)
	d.Run.Flags = slices.DeleteFunc(d.Run.Flags, func(arg string) bool { return !isFlag(arg) })
	if d.Target.Header.Name != "" {
		options = append(options, "headerFile="+strconv.Quote(d.Variables["header"][0]))
	}
	d.Variables["options"] = []string{strings.TrimSuffix(":"+strings.Join(options, ","), ":")}
	d.Chatter = append(d.Chatter, "Error: not all generators ran", "run `controller-gen ")
	return nil
}

// checkHeader refuses a header that would change what the YAML below it means.
func checkHeader(d *job.Draft) error {
	for i, line := range strings.Split(d.Target.Header.Text, "\n") {
		if line = strings.TrimSpace(line); line != "" && line != "---" && line[0] != '#' || !utf8.ValidString(line) {
			return finding.New(finding.Position{File: d.Target.Header.Name, Line: i + 1}, "save the header as UTF-8, with # at the start of every line", "the header has text outside a YAML comment")
		}
	}
	// Without a final newline, the --- that starts each document would be a part of the comment.
	if text := d.Target.Header.Text; text != "" && !strings.HasSuffix(text, "\n") {
		d.Target.Header.Text += "\n"
	}
	return nil
}

// ExplainOptions returns an error if controller-gen refused an option.
func ExplainOptions(_ *job.Plan, result *runner.Result) error {
	if !strings.Contains(result.Log, "unable to parse option") {
		return nil
	}
	problem, _, _ := strings.Cut(strings.TrimPrefix(result.Log, "Error: "), "\n")
	return finding.New(finding.Position{}, "see controller-gen -www for the generator's options", "options: %s", problem)
}
