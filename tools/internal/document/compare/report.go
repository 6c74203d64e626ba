package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// A Report holds changes, worst first.
type Report []*Change

var levels = []Level{Breaking, Alpha, Compatible, Description}

func newReport(changes []*Change) Report {
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(slices.Index(levels, a.Level)-slices.Index(levels, b.Level), cmp.Compare(a.String(), b.String()), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(changes, func(a, b *Change) bool { return a.Place == b.Place && a.Level == b.Level && a.Message == b.Message })
}

// Join returns the changes of several reports, without repeats.
func Join(reports ...Report) Report { return newReport(slices.Concat(reports...)) }

// At returns the changes of one level.
func (r Report) At(level Level) Report {
	return slices.DeleteFunc(slices.Clone(r), func(c *Change) bool { return c.Level != level })
}

// Options say how a report is written.
type Options struct {
	Format       string
	Descriptions bool
}

// Flags declares the options on a command line.
func (o *Options) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Format, "format", "text", "text, markdown or json")
	flags.BoolVar(&o.Descriptions, "descriptions", false, "list changed descriptions too")
}

// Check refuses an unknown format. Call it before any slow work, since Render doesn't check.
func (o Options) Check() error {
	if !slices.Contains([]string{"text", "markdown", "json"}, o.Format) {
		return fmt.Errorf("--format must be text, markdown or json; got %q", o.Format)
	}
	return nil
}

// ExitCode is 1 if a change is breaking.
func (r Report) ExitCode() int { return min(1, len(r.At(Breaking))) }

var headings = map[Level]string{Breaking: "Breaking", Alpha: "Breaking, in alpha versions", Compatible: "Compatible", Description: "Descriptions"}

// Render writes the report.
func (r Report) Render(o Options) string {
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
			fmt.Fprintf(&out, "  %s: %s%s\n", c.Place, c.Message, c.elsewhere())
		}
		if last {
			out.WriteByte('\n')
		}
	}
	if len(r) == 0 {
		return "No changes.\n"
	}
	return out.String() + fmt.Sprintf("%d breaking, %d in alpha versions, %d compatible, %d in descriptions.\n",
		len(r.At(Breaking)), len(r.At(Alpha)), len(r.At(Compatible)), len(r.At(Description)))
}

func (c *Change) elsewhere() string {
	switch {
	case c.Shared != "":
		return " (in " + c.Shared + ")"
	case len(c.Also) == 1:
		return " (also at " + c.Also[0].String() + ")"
	case c.Also != nil:
		return fmt.Sprintf(" (also in %d other places)", len(c.Also))
	}
	return ""
}
