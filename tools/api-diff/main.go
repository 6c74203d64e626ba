// Command api-diff compares two documents or CRD streams. It exits with 0 if the second is compatible
// with the first, 1 if it isn't, and 2 on an error.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/pflag"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
)

func main() {
	debug.SetGCPercent(400)
	var options compare.Options
	options.Flags(pflag.CommandLine)
	pflag.Usage = func() {
		fmt.Fprint(os.Stderr, "usage: api-diff [flags] OLD NEW\n\nEach is a Swagger 2.0 or OpenAPI 3.0 document, CRDs, or a folder of those.\n\n", pflag.CommandLine.FlagUsages())
	}
	if pflag.Parse(); pflag.NArg() != 2 {
		pflag.Usage()
		os.Exit(2)
	}
	// Under `bazel run`, paths are still the caller's.
	err := errors.Join(options.Check(), os.Chdir(cmp.Or(os.Getenv("BUILD_WORKING_DIRECTORY"), ".")))
	var report compare.Report
	if err == nil {
		report, err = compare.Files(pflag.Args()[:1], pflag.Args()[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	report = report.Judged(options)
	fmt.Print(report.Render(options))
	os.Exit(report.ExitCode())
}
