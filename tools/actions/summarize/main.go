// Command summarize reduces one package: it is the OpenAPISummary and KubeStub actions. It doesn't link
// kube-openapi, so it starts quickly and its outputs outlive a Kubernetes upgrade.
package main

import (
	"path/filepath"
	"runtime/debug"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

type settings struct {
	source.Platform
	Toolchain
	FirstParty bool
}

func main() {
	debug.SetGCPercent(400)
	action.Main(map[string]action.Step{
		"package": onePackage(summarize), "stdlib": stdlib(summarize), "stub": onePackage(makeStub), "stub_stdlib": stdlib(makeStub),
		toolTagsStep: printToolTags,
	})
}

func summarize(s settings, files []string) (*summary.Package, error) {
	return summary.ForPlatform(s.Platform, files, s.FirstParty)
}

func makeStub(s settings, files []string) (*stub.Package, error) {
	return stub.Make(s.Select(files), stub.Options{FirstParty: s.FirstParty, Pure: s.Pure})
}

// step adds the compiler's own build tags to the settings, and writes what reduce returns.
func step(reduce func(settings, action.Paths) ([]byte, error)) action.Step {
	return action.With(func(s settings, paths action.Paths) (err error) {
		if s.ToolTags, err = toolTags(s); err != nil {
			return err
		}
		data, err := reduce(s, paths)
		if err != nil {
			return err
		}
		return paths.Write("out", data)
	})
}

func onePackage[T any](reduce func(settings, []string) (*T, error)) action.Step {
	return step(func(s settings, paths action.Paths) ([]byte, error) {
		reduced, err := reduce(s, paths["src"])
		if err != nil {
			return nil, err
		}
		return codec.Encode(reduced), nil
	})
}

func stdlib[T any](reduce func(settings, []string) (*T, error)) action.Step {
	return step(func(s settings, paths action.Paths) ([]byte, error) {
		return source.Stdlib(filepath.Dir(paths.One("root_file")), s.Platform, func(files []string) (*T, error) { return reduce(s, files) })
	})
}
