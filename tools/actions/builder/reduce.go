package main

import (
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

type reduceSettings struct {
	source.Platform
	Toolchain
	FirstParty bool
}

func summarize(s reduceSettings, files []string) (*summary.Package, error) {
	return summary.ForPlatform(s.Platform, files, s.FirstParty)
}

func makeStub(s reduceSettings, files []string) (*stub.Package, error) {
	return stub.ForPlatform(s.Platform, files, s.FirstParty)
}

// reducing adds the compiler's own build tags to the settings, and writes what reduce returns.
func reducing(reduce func(reduceSettings, action.Paths) ([]byte, error)) action.Step {
	return action.With(func(s reduceSettings, paths action.Paths) (err error) {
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

func onePackage[T any](reduce func(reduceSettings, []string) (*T, error)) action.Step {
	return reducing(func(s reduceSettings, paths action.Paths) ([]byte, error) {
		reduced, err := reduce(s, paths["src"])
		if err != nil {
			return nil, err
		}
		return codec.Encode(reduced), nil
	})
}

func stdlib[T any](reduce func(reduceSettings, []string) (*T, error)) action.Step {
	return reducing(func(s reduceSettings, paths action.Paths) ([]byte, error) {
		return source.Stdlib(filepath.Dir(paths.One("root_file")), s.Platform, func(files []string) (*T, error) { return reduce(s, files) })
	})
}
