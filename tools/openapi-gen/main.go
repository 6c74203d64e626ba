// Command openapi-gen is a faster k8s.io/kube-openapi/cmd/openapi-gen. It takes the same flags and
// package patterns, and writes the same bytes.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
	"k8s.io/kube-openapi/cmd/openapi-gen/args"
)

type options struct {
	*args.Args
	patterns, readOnly []string
	strict             bool
}

func main() {
	// The run is short and its live data small, so trade some memory for fewer collections.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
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
	pflag.BoolVar(&o.strict, "strict", false, "make warnings errors")
	klog.InitFlags(nil)
	pflag.CommandLine.AddGoFlagSet(flag.CommandLine)
	pflag.Parse()

	o.patterns = pflag.Args()
	if o.readOnly, err = pflag.CommandLine.GetStringSlice(readOnly); err != nil {
		return o, err
	}
	return o, o.Validate()
}
