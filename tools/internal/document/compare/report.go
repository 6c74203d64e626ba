package compare

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// A Report holds changes, worst first.
type Report []*Change

// At returns the changes of one level.
func (r Report) At(level Level) Report {
	return slices.DeleteFunc(slices.Clone(r), func(c *Change) bool { return c.Level != level })
}

// Options say how a report is written.
type Options struct {
	Format       string
	Descriptions bool
	// Alpha is "fail" if a break in an alpha version is one like any other, and otherwise "show".
	Alpha string
}

// Flags declares the options on a command line.
func (o *Options) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Format, "format", "text", "text, markdown or json")
	flags.BoolVar(&o.Descriptions, "descriptions", false, "list changed descriptions too")
	flags.StringVar(&o.Alpha, "alpha", "show", "show or fail, for a break in an alpha version that isn't stored")
}

// Check refuses an unknown value. Call it before any slow work, since Render doesn't check.
func (o Options) Check() error {
	if !slices.Contains([]string{"text", "markdown", "json"}, o.Format) {
		return fmt.Errorf("--format must be text, markdown or json; got %q", o.Format)
	} else if o.Alpha != "show" && o.Alpha != "fail" {
		return fmt.Errorf("--alpha must be show or fail; got %q", o.Alpha)
	}
	return nil
}

// Judged returns the report with the levels that the options ask for.
func (r Report) Judged(o Options) Report {
	if o.Alpha != "fail" {
		return r
	}
	r = slices.Clone(r)
	for i, c := range r {
		if strict := *c; c.Level == Alpha {
			strict.Level, r[i] = Breaking, &strict
		}
	}
	return Join(r)
}

// ExitCode is 1 if a change is breaking.
func (r Report) ExitCode() int { return min(1, len(r.At(Breaking))) }

var headings = map[Level]string{Breaking: "Breaking", Alpha: "Breaking, in alpha versions", Look: "Needs a look", Compatible: "Compatible", Description: "Descriptions"}

// Render writes the report.
func (r Report) Render(o Options) string {
	r = r[:len(r)-len(r.At(same))]
	listed := r
	if !o.Descriptions {
		listed = r[:len(r)-len(r.At(Description))]
	}
	if o.Format == "json" {
		data, _ := json.MarshalIndent(struct { // can't fail: Old and New are valid JSON
			Compatible   bool   `json:"compatible"`
			Changes      Report `json:"changes"`
			Descriptions int    `json:"descriptions"`
		}{r.ExitCode() == 0, append(Report{}, listed...), len(r.At(Description))}, "", "  ")
		return string(data) + "\n"
	}
	var out strings.Builder
	for i, c := range listed {
		first := i == 0 || listed[i-1].Level != c.Level
		last := i == len(listed)-1 || listed[i+1].Level != c.Level
		switch {
		case first && o.Format == "markdown":
			fmt.Fprintf(&out, "### %s\n\n| Kind | Field | Change |\n| --- | --- | --- |\n", headings[c.Level])
		case first:
			fmt.Fprintf(&out, "%s:\n", headings[c.Level])
		}
		if o.Format == "markdown" {
			kind := Place{Group: c.Group, Version: c.Version, Kind: c.Kind}
			fmt.Fprintf(&out, "| %s | %s | %s |\n", document.Markdown(kind.String()), document.Markdown(c.Path), document.Markdown(c.Message+c.elsewhere()))
		} else {
			fmt.Fprintf(&out, "  %s\n", oneLine.Replace(c.String()+": "+c.Message+c.elsewhere()))
		}
		if last {
			out.WriteByte('\n')
		}
	}
	if len(r) == 0 {
		return "No changes.\n"
	}
	fmt.Fprintf(&out, "%d breaking, %d in alpha versions, ", len(r.At(Breaking)), len(r.At(Alpha)))
	if count := len(r.At(Look)); count > 0 {
		fmt.Fprintf(&out, "%d to look at, ", count)
	}
	fmt.Fprintf(&out, "%d compatible, %d in descriptions.\n", len(r.At(Compatible)), len(r.At(Description)))
	return out.String()
}

// maxShown is how many other places a line names. JSON has them all.
const maxShown = 3

func (c *Change) elsewhere() string {
	var notes, places []string
	if c.Shared != "" {
		notes = append(notes, "in "+c.Shared)
	}
	for _, at := range c.Also[:min(len(c.Also), maxShown)] {
		places = append(places, at.String())
	}
	if more := len(c.Also) - maxShown; more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	if places != nil {
		notes = append(notes, "also at "+strings.Join(places, ", "))
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, "; ") + ")"
}
