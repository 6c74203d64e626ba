package checks

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
)

// This program is also the generator, under the name fake, and a program on its PATH.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "fake":
		if err := fake(os.Args[1], os.Args[2:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	case "helper":
		fmt.Print("helped")
	default:
		standin.Serve()
		os.Exit(m.Run())
	}
}

func fake(what string, args []string) error {
	dir, _ := os.Getwd()
	write := func(text string) error {
		_ = os.MkdirAll(filepath.Dir(args[0]), 0o755)
		return os.WriteFile(args[0], []byte(text), 0o644)
	}
	switch what {
	case "echo":
		return write(strings.Join(args, " "))
	case "copy":
		text, err := os.ReadFile(args[1])
		if err != nil {
			return err
		}
		return write(string(text))
	case "run":
		text, err := exec.Command(args[1], args[2:]...).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%s%w", text, err)
		}
		return write(string(text))
	case "where":
		return write(dir)
	case "remove":
		return os.Remove(args[0])
	case "fail":
		return fmt.Errorf("%s", strings.ReplaceAll(args[0], "$PWD", dir))
	case "load":
		loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, args[1:]...)
		if err != nil || packages.PrintErrors(loaded) > 0 {
			return fmt.Errorf("loading: %w", err)
		}
		var lines []string
		for _, p := range loaded {
			folder, _ := filepath.Rel(dir, p.Dir)
			lines = append(lines, fmt.Sprint(p.PkgPath, " in ", folder, " has ", p.Types.Scope().Names()))
		}
		return write(strings.Join(lines, "; "))
	}
	return nil
}

var sources = map[string]string{
	"m.io/x/api/a": `package a

import (
	"m.io/x/dep"
	unused "m.io/x/other"
)

var log = unused.New() // a note

// +paint=Size
// +paint=false

func Do(d dep.Doer) {
	// +inside
	unused.Call(log)
}

// +paint
type Color int

type Size struct{ Of dep.Thing }

func first[T any](list []T) T { return list[0] }

func init() {}
`,
	"m.io/x/api/b": "package b\n\n// +paint\n\nfunc F() {}\n",
	"m.io/x/dep":   "package dep\n\nimport \"m.io/x/other\"\n\ntype Doer interface{}\n\ntype Thing struct{}\n\nfunc (Thing) Get() other.Result { return 0 }\n\ntype Spare int\n",
	"m.io/x/other": "package other\n\ntype Result int\n",
}

func stubsOf(texts map[string]string) stage.Source {
	return func(importPath string) (*stub.Package, error) {
		if texts[importPath] == "" {
			return nil, nil
		}
		return stub.FromText(strings.TrimPrefix(importPath, "m.io/x/")+"/types.go", texts[importPath]), nil
	}
}

// inPackage is a go_kube_library, and together a go_generated_files in the folder above.
func inPackage(args string) Target {
	return Target{
		Target: job.Target{Folder: "api/a", ImportPath: "m.io/x/api/a", Packages: []string{"m.io/x/api/a"}, Header: stage.File{Name: "hack/header", Text: "// Ours"}},
		Runs:   []job.Run{{Tool: "fake", Args: strings.Split(args, "|"), File: "out.go", AskedBy: []string{"+paint"}, Data: []stage.File{{Name: "api/data.txt", Text: "given"}}}},
	}
}

func together(args string) Target {
	t := inPackage(args)
	t.Folder, t.ImportPath, t.Packages, t.Runs[0].File = "api", "m.io/x/api", []string{"m.io/x/api/b", "m.io/x/api/a"}, ""
	return t
}

// build returns each file's name and text, or the error.
func build(t *testing.T, target Target) string {
	t.Helper()
	target.GOOS, target.GOARCH = "linux", "amd64"
	plans, err := target.Plans(stubsOf(sources))
	if err != nil {
		return err.Error()
	}
	self, err := os.Executable()
	helper := filepath.Join(t.TempDir(), "helper")
	if err != nil || os.Symlink(self, helper) != nil || os.Mkdir(helper+".runfiles", 0o755) != nil {
		t.Fatal("no programs")
	}
	result, err := runner.Run(&plans[0].Job, runner.Programs{Tool: self, OnPath: []string{helper}, Self: self}, t.TempDir())
	if err == nil {
		_, err = Verify(plans, []*runner.Result{result})
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(result.Files)
}

func TestWhatAToolGets(t *testing.T) {
	withFlags := inPackage("{out}|{package}")
	withFlags.Runs[0].Flags = []string{"echo", "out.go", "{out}"}
	for want, target := range map[string]Target{
		"[{out.go out.go m.io/x/api/a Size,Color ../../hack/header {other} {file:x}}]": inPackage("echo|{out}|{package}|{values}|{header}|{other}|{file:x}"),
		"[{f api/f -p=m.io/x/api/a -p=m.io/x/api/b m.io/x/api api/data.txt}]":          together("echo|{out}/f|-p={package}|{importpath}|{file:api/data.txt}"),
		"[{out.go out.go {out} out.go m.io/x/api/a}]":                                  withFlags,
		"[{out.go // Ours}]": inPackage("copy|{out}|{header}"),
		"[{out.go given}]":   inPackage("copy|{out}|../data.txt"),
		"[{data.txt given}]": together("copy|{out}/data.txt|api/data.txt"),
		"[{out.go helped}]":  inPackage("run|{out}|helper"),
		"[{out.go dep\n}]":   inPackage("run|{out}|go|list|-f|{{.Name}}|../../dep"),

		"[{out.go m.io/x/api/a in . has [Color Do Size first]}]":                               inPackage("load|{out}|."),
		"[{out.go m.io/x/dep in ../../dep has [Doer Spare Thing]}]":                            inPackage("load|{out}|m.io/x/dep"),
		"[{f m.io/x/api/a in api/a has [Color Do Size first]; m.io/x/api/b in api/b has [F]}]": together("load|{out}/f|./..."),
	} {
		if got := build(t, target); got != want {
			t.Errorf("%q gave\n%s, and not\n%s", target.Runs[0].Args, got, want)
		}
	}
}

func TestWhatAToolMayNotDo(t *testing.T) {
	unasked, unknown := inPackage("echo|{values}"), inPackage("nothing")
	unasked.Runs[0].AskedBy, unknown.Runs[0].Checks = nil, []string{"crd"}
	for want, target := range map[string]Target{
		"api/a/types.go:10: fake wrote nothing, but its output must be api/a/out.go": inPackage("nothing"),
		"fake wrote api/a/other.go, but its output must be api/a/out.go":             inPackage("echo|other.go"),
		"fake wrote docs/f, but its output must be in api":                           together("echo|docs/f"),
		"fake edited or removed its input api/a/types.go":                            inPackage("echo|types.go"),
		"fake edited or removed its input api/data.txt":                              inPackage("remove|../data.txt"),
		"fake wrote the path of its temporary folder into out.go":                    inPackage("where|{out}"),
		"add the program to the generator's path_tools":                              inPackage("run|{out}|protoc"),
		"go build: a generator has only go list":                                     inPackage("run|{out}|go|build"),
		"m.io/x/dep is staged only as far as other packages use it":                  inPackage("load|{out}|../../dep"),
		"m.io/y is not among the target's deps":                                      inPackage("load|{out}|m.io/y"),
		"api/a/types.go:19: fake: bad Color":                                         inPackage("fail|bad Color"),
		"the tool crashed":                                                           inPackage("fail|panic: runtime error: index out of range"),
		"api/b/types.go:3: fake needs a value from this marker":                      together("echo|{values}"),
		"the arguments of fake have {values}, but no marker asks for it here":        unasked,
		`checks: "crd" is not the name of a check`:                                   unknown,
	} {
		if got := build(t, target); !strings.Contains(got, want) {
			t.Errorf("%q gave\n%s, and not\n%s", target.Runs[0].Args, got, want)
		}
	}
}

// with runs a test on another text for package a.
func with(t *testing.T, text string) {
	before := sources["m.io/x/api/a"]
	sources["m.io/x/api/a"] = text
	t.Cleanup(func() { sources["m.io/x/api/a"] = before })
}

func TestWhichTypeAMarkerMeans(t *testing.T) {
	for text, want := range map[string]string{
		"// +paint\n\ntype A int":                  "[{out.go out.go A}]",
		"type (\n\tA int\n\t// +paint\n\tB int\n)": "[{out.go out.go B}]",
		"type A int // +paint=A\ntype B int":       "[{out.go out.go A}]",
		"type A int":                               "[]",
		"type A int // +paint\ntype B int":         "api/a/types.go:2: fake needs a value",
		"// +paint\ntype (\n\tA int\n\tB int\n)":   "api/a/types.go:2: fake needs a value",
	} {
		with(t, "package a\n"+text+"\n")
		if got := build(t, inPackage("echo|{out}|{values}")); !strings.HasPrefix(got, want) {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestAToolSeesCommentsBetweenDeclarations(t *testing.T) {
	with(t, "package a\n\n//gen:1\n\nimport \"m.io/x/dep\"\n\n//gen:2\nvar v = f()\n\n// +paint\ntype A dep.Thing\n\n//gen:3\n\n//gen:4\nfunc f() {}\n\n//gen:5")
	if got := build(t, inPackage("copy|{out}|types.go")); strings.Count(got, "//gen:") != 5 || !strings.Contains(got, "//gen:3\n\n//gen:4\nfunc f()") {
		t.Error(got)
	}
	if got := build(t, inPackage("load|{out}|.")); !strings.Contains(got, "has [A f]") {
		t.Error(got)
	}
}

func TestAnOldCopyAmongTheSources(t *testing.T) {
	with(t, "// Code generated by fake. DO NOT EDIT.\n\npackage a\n")
	target := inPackage("echo|types.go")
	target.Runs[0].File = ""
	if got := build(t, target); !strings.Contains(got, "list the file in outs") {
		t.Error(got)
	}
}

func TestMessagesHaveRealLines(t *testing.T) {
	plans, err := inPackage("nothing").Plans(stubsOf(sources))
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(plans[0].Job.Package("m.io/x/api/a").Files[0].Text, "type Size")
	for _, name := range []string{"types.go", "./types.go", "$PWD/types.go"} {
		got := build(t, inPackage(fmt.Sprintf("fail|%s:%d:6: no good", name, 1+strings.Count(before, "\n"))))
		if !strings.HasPrefix(got, "api/a/types.go:21: fake: no good\n") {
			t.Errorf("%s gave %s", name, got)
		}
	}
}

func TestWhatChangesAJob(t *testing.T) {
	jobAfter := func(importPath, old, replacement string, isQuick bool) string {
		edited := map[string]string{}
		for path, text := range sources {
			if edited[path] = text; path == importPath {
				edited[path] = strings.Replace(text, old, replacement, 1)
			}
		}
		target := inPackage("nothing")
		target.Runs[0].IgnoresTypeErrors = isQuick
		plans, err := target.Plans(stubsOf(edited))
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(plans[0].Job)
	}
	for _, c := range []struct {
		importPath, old, replacement string
		// quick and typed say whether it matters to a tool that ignores type errors, and to any other.
		quick, typed bool
	}{
		{"m.io/x/api/a", "unused.Call(log)", "unused.Call(log)\n\tunused.Again()", false, false},
		{"m.io/x/api/a", "unused.New()", "unused.Make()", false, false},
		{"m.io/x/api/a", "package a\n", "package a\n\n\n", false, false},
		{"m.io/x/dep", "Spare int", "Spare string", false, false},
		{"m.io/x/api/a", "func first", "func head", false, true},
		{"m.io/x/api/a", "func first", "// A comment.\nfunc first", false, true},
		{"m.io/x/other", "Result int", "Result string", false, true},
		{"m.io/x/dep", "Thing struct{}", "Thing int", true, true},
		{"m.io/x/api/a", "+paint=Size", "+paint=Other", true, true},
	} {
		for isQuick, matters := range map[bool]bool{true: c.quick, false: c.typed} {
			if changed := jobAfter(c.importPath, c.old, c.replacement, isQuick) != jobAfter("", "", "", isQuick); changed != matters {
				t.Errorf("%q, for a tool that ignores type errors (%v): the job changed: %v", c.replacement, isQuick, changed)
			}
		}
	}
}
