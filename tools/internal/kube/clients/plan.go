// Package clients plans and checks the four generators of kube_codegen.sh's gen_client, and merges the
// files of each package that they write.
package clients

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// Config describes a go_kube_clients. The fields without a comment are gen_client's flags.
type Config struct {
	// ImportPath is that of the output folder, and APIs holds those of the input packages.
	ImportPath, GOARCH string
	APIs               []string
	// Header and Schema are nil if there is none.
	Header, Schema []byte
	// HandWritten holds the paths of the user's files in the output folder. Generators look for some by name.
	HandWritten []string

	WithWatch, WithApplyconfig, PrefersProtobuf                               bool
	ClientsetName, VersionedName, ApplyconfigName, ListersName, InformersName string
	ApplyconfigExternals, PluralExceptions, LintRules                         []string
}

const schemaFile = "schema.json"

// Tools returns the generators that the options ask for.
func (c Config) Tools() []string {
	tools := []string{"client-gen"}
	if c.WithApplyconfig {
		tools = append(tools, "applyconfiguration-gen")
	}
	if c.WithWatch {
		tools = append(tools, "lister-gen", "informer-gen")
	}
	return tools
}

// Plans returns a plan for each of Tools.
func Plans(stubs stage.Source, c Config) (plans []runner.Plan, err error) {
	c.APIs = slices.Compact(slices.Sorted(slices.Values(c.APIs)))
	s := stage.New(stubs)
	for _, api := range c.APIs {
		s.Input(api)
	}
	shared, err := runner.NewPlan(s, runner.Job{GOARCH: c.GOARCH, Output: runner.Out}, c.APIs...)
	if err == nil {
		err = c.checkAPIs(s)
	}
	if err != nil {
		return nil, err
	}
	for _, tool := range c.Tools() {
		plan := shared
		plan.Job.Tool, plan.Job.Args, plan.Job.Files = tool, c.args(tool), []stage.File{{Name: runner.Header, Text: string(c.Header)}}
		for _, name := range c.HandWritten {
			plan.Job.Files = append(plan.Job.Files, stage.File{Name: path.Join(runner.Out, name)})
		}
		if tool == "applyconfiguration-gen" && c.Schema != nil {
			plan.Job.Files = append(plan.Job.Files, stage.File{Name: schemaFile, Text: string(c.Schema)})
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func (c Config) args(tool string) []string {
	var args []string
	flag := func(name string, values ...string) {
		if value := strings.Join(values, ","); value != "" {
			args = append(args, "--"+name+"="+value)
		}
	}
	pkg := func(folders ...string) string { return path.Join(c.ImportPath, path.Join(folders...)) }
	folder := map[string]string{"client-gen": c.ClientsetName, "applyconfiguration-gen": c.ApplyconfigName, "lister-gen": c.ListersName, "informer-gen": c.InformersName}[tool]
	flag("output-dir", path.Join(runner.Out, folder))
	flag("output-pkg", pkg(folder))
	flag("lint-rules", c.LintRules...)
	if c.Header != nil {
		flag("go-header-file", runner.Header)
	}
	if tool != "applyconfiguration-gen" {
		flag("plural-exceptions", c.PluralExceptions...)
	}
	switch tool {
	case "client-gen":
		flag("clientset-name", c.VersionedName)
		flag("input", c.APIs...)
		if c.WithApplyconfig {
			flag("apply-configuration-package", pkg(c.ApplyconfigName))
		}
		if c.PrefersProtobuf {
			flag("prefers-protobuf", "true")
		}
		return append(args, "--input-base=")
	case "applyconfiguration-gen":
		flag("external-applyconfigurations", c.ApplyconfigExternals...)
		if c.Schema != nil {
			flag("openapi-schema", schemaFile)
		}
	case "informer-gen":
		flag("versioned-clientset-package", pkg(c.ClientsetName, c.VersionedName))
		flag("listers-package", pkg(c.ListersName))
	}
	return append(args, c.APIs...)
}

// checkAPIs refuses a package for which the tools would write nothing.
func (c Config) checkAPIs(s *stage.Selection) error {
	var problems finding.List
	for _, api := range c.APIs {
		if p := s.Stub(api); !kubetags.Markers(p.Markers()).Contains("+genclient") {
			problems = append(problems, finding.New(finding.Position{File: p.Files[0].Path, Line: 1},
				"put +genclient above each type that should have a client, or take the package out of apis", "%s has no +genclient type", api))
		}
	}
	return problems.Err()
}
