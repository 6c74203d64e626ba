// Command openapi-gen is a faster k8s.io/kube-openapi/cmd/openapi-gen. It takes the same flags and
// package patterns, and writes the same bytes.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
	"k8s.io/kube-openapi/cmd/openapi-gen/args"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

type options struct {
	*args.Args
	patterns, readOnly []string
	references         target.References
	levels             warnings.Levels
}

func main() {
	// The run is short and its live data small, so trade some memory for fewer collections.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	o, err := parseFlags()
	if err == nil {
		err = run(o)
	}
	klog.Flush()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func parseFlags() (o options, err error) {
	o.Args = args.New()
	o.AddFlags(pflag.CommandLine)
	// The oldest kube-openapi that we support lacks this flag.
	const readOnly = "readonly-pkg"
	if pflag.Lookup(readOnly) == nil {
		pflag.StringSlice(readOnly, nil, "a package that gets no model-name file; may be repeated")
	}
	pflag.BoolVar(&o.levels.Strict, "strict", false, "make errors of the warnings that the manual marks as strict")
	levels := pflag.StringToString("warning", nil, "a warning's level, as <code or all>=<off, warn or error>; may be repeated")
	references := pflag.String("references", string(target.Allow), "what becomes of a type that is referred to, but not tagged in an input: allow, link, include or require")
	klog.InitFlags(nil)
	pflag.CommandLine.AddGoFlagSet(flag.CommandLine)
	pflag.Parse()

	o.patterns, o.references = pflag.Args(), target.References(*references)
	if !slices.Contains([]target.References{target.Allow, target.Link, target.Include, target.Require}, o.references) {
		return o, fmt.Errorf("--references must be allow, link, include or require; got %q", *references)
	}
	o.levels.Warnings = map[string]warnings.Level{}
	for code, level := range *levels {
		o.levels.Warnings[code] = warnings.Level(level)
	}
	if o.readOnly, err = pflag.CommandLine.GetStringSlice(readOnly); err != nil {
		return o, err
	}
	return o, errors.Join(o.Validate(), o.levels.Validate())
}
