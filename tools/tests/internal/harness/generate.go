package harness

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// Output is what one run of a generator wrote.
type Output struct{ Definitions, Report, Stderr string }

// Generate runs our command or upstream's in a module.
func Generate(t testing.TB, program, dir, outputPkg string, args ...string) Output {
	t.Helper()
	out := t.TempDir()
	_, stderr, err := Try(dir, nil, program, slices.Concat([]string{
		"--output-dir", out, "--output-pkg", outputPkg, "--output-file", "out.go", "--report-filename", filepath.Join(out, "report"),
	}, args)...)
	Check(t, err)
	return Output{Read(t, out, "out.go"), Read(t, out, "report"), stderr}
}

// Fixtures is the module in which cases are laid out, each in a folder of its name.
const Fixtures = "example.com/fixtures"

// A Case is a few packages, from testdata/cases, that test one way in which a summary can go wrong.
type Case struct {
	Name string
	// Inputs holds import paths.
	Inputs []string
	// Want holds text that the definitions must have, which shows that the case tests what it means to.
	Want        []string
	CommandOnly bool
	// Since is the Minor of the first version that can read it.
	Since int
}

// ExtractCases writes every case into a module.
func ExtractCases(t testing.TB, dir string) (cases []Case) {
	t.Helper()
	files, err := filepath.Glob(Path("tools/tests/testdata/cases/*.txtar"))
	Check(t, err)
	for _, file := range files {
		c := Case{Name: strings.TrimSuffix(filepath.Base(file), ".txtar")}
		for line := range strings.Lines(Extract(t, Read(t, file), filepath.Join(dir, c.Name))) {
			switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
			case "inputs":
				for _, input := range strings.Fields(value) {
					c.Inputs = append(c.Inputs, Fixtures+"/"+c.Name+"/"+input)
				}
			case "want":
				c.Want = append(c.Want, value)
			case "since":
				c.Since, err = strconv.Atoi(value)
				Check(t, err)
			case "command only":
				c.CommandOnly = true
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// Dump returns what the OpenAPIDump action prints for a package of a module.
func Dump(t testing.TB, dir, importPath string) document.Library {
	t.Helper()
	scratch := t.TempDir()
	Write(t, scratch+"/main.go", Read(t, Path("tools/dump/main.go")))
	Write(t, scratch+"/bind.go", "package main\n\nimport library \""+importPath+"\"\n\nfunc init() { getDefinitions = library.GetOpenAPIDefinitions }\n")
	Run(t, dir, "go", "run", scratch+"/main.go", scratch+"/bind.go", scratch+"/out")
	schemas, err := document.Decode([]byte(Read(t, scratch, "out")))
	Check(t, err)
	return document.Library{Name: importPath, Schemas: schemas}
}
