// Command summarize is the OpenAPISummary action. It runs once per package and doesn't link
// kube-openapi, so it starts quickly and its outputs outlive a Kubernetes upgrade.
package main

import (
	"path/filepath"
	"runtime/debug"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

type settings struct {
	summary.Platform
	Toolchain
	FirstParty bool
}

func main() {
	debug.SetGCPercent(400)
	action.Main(map[string]action.Step{"package": action.With(onePackage), "stdlib": action.With(stdlib), toolTagsStep: printToolTags})
}

func onePackage(s settings, paths action.Paths) (err error) {
	if s.ToolTags, err = toolTags(s); err != nil {
		return err
	}
	return paths.Write("out", codec.Encode(s.Summarize(paths["src"], s.FirstParty)))
}

func stdlib(s settings, paths action.Paths) (err error) {
	if s.ToolTags, err = toolTags(s); err != nil {
		return err
	}
	data, err := summary.Stdlib(filepath.Dir(paths.One("root_file")), s.Platform)
	if err != nil {
		return err
	}
	return paths.Write("out", data)
}
