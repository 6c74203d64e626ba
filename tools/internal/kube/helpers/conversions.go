package helpers

import (
	"fmt"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

var (
	autoConvert = regexp.MustCompile(`(?ms)^func auto(Convert_\w+)\(in \*(\S+), out \*(\S+), s [\w.]+\) error \{$.*?^\}$`)
	// conversion-gen leaves these comments for a field that it skipped, and for a pair of types that has no function.
	skippedField = regexp.MustCompile(`// WARNING: (?:in|out)\.(\w+) (.*)`)
	missingPair  = regexp.MustCompile(`// FIXME: Provide conversion function to convert (\S+) to (\S+)\s+compileErrorOnMissingConversion`)
	importLine   = regexp.MustCompile(`(?m)^\t(\w+) "(.+)"$`)
)

// A conversionFile is the output of conversion-gen, which exits with 0 even if that doesn't compile.
type conversionFile struct {
	*diagnose.Index
	// packages holds the import path behind each qualifier. The file's own has the empty one.
	packages map[string]string
}

// missingConversions returns an error for each function that the user has to write.
func missingConversions(plan *runner.Plan, text string) (problems finding.List) {
	if !skippedField.MatchString(text) && !missingPair.MatchString(text) {
		return nil
	}
	c := conversionFile{diagnose.NewIndex(plan), map[string]string{"": plan.Inputs[0]}}
	for _, m := range importLine.FindAllStringSubmatch(text, -1) {
		c.packages[m[1]] = m[2]
	}
	for _, m := range autoConvert.FindAllStringSubmatch(text, -1) {
		body, name, in, out := m[0], m[1], m[2], m[3]
		for _, pair := range missingPair.FindAllStringSubmatch(body, -1) {
			from := regexp.MustCompile(`\b` + regexp.QuoteMeta(pair[1][strings.LastIndex(pair[1], ".")+1:]) + `$`)
			at, field := c.field(in, func(f diagnose.Field) bool { return from.MatchString(f.Type) && !isConverted(body, f.Text) })
			problems = append(problems, finding.New(at, c.remedy("Convert_"+c.publicName(pair[1])+"_To_"+c.publicName(pair[2]), pair[1], pair[2], "\n  if another package has it, add that to peers, with a # keep comment"),
				"%s needs a conversion from %s to %s, and there is none", field, pair[1], pair[2]))
		}
		if strings.Contains(text, "\nfunc "+name+"(") || isHandWritten(plan, name) {
			continue
		}
		for _, skipped := range skippedField.FindAllStringSubmatch(body, -1) {
			at, field := c.field(in, func(f diagnose.Field) bool { return f.Text == skipped[1] })
			problems = append(problems, finding.New(at, c.remedy(name, in, out, "\n  it can call auto"+name+" for the other fields"), "%s, converted to %s, %s", field, out, skipped[2]))
		}
	}
	return problems
}

// isConverted reports whether a function assigns or converts a field directly.
func isConverted(body, field string) bool {
	return strings.Contains(body, "out."+field+" = ") || strings.Contains(body, "(&in."+field+", &out.")
}

func isHandWritten(plan *runner.Plan, name string) bool {
	return slices.ContainsFunc(plan.Job.Packages, func(p stage.Package) bool {
		return slices.ContainsFunc(p.Files, func(f stage.File) bool { return strings.Contains(f.Text, "func "+name+"(") })
	})
}

func (c conversionFile) split(typ string) (importPath, name string) {
	dot := strings.LastIndex(typ, ".")
	return c.packages[typ[:max(0, dot)]], typ[dot+1:]
}

// field returns the place and name of a struct's first field that passes a test, or else of the struct.
func (c conversionFile) field(typ string, test func(diagnose.Field) bool) (finding.Position, string) {
	t := c.Type(c.split(typ))
	if t == nil {
		return c.Start("conversion-gen"), "a field of " + typ
	}
	if i := slices.IndexFunc(t.Fields, test); i >= 0 {
		return t.Fields[i].Position, typ + "." + t.Fields[i].Text
	}
	return t.Position, "a field of " + typ
}

// publicName returns a type's part in the name of a function, as conversion-gen looks for it.
func (c conversionFile) publicName(typ string) string {
	for prefix, word := range map[string]string{"*": "Pointer_", "[]": "Slice_", "map[string]": "Map_string_To_"} {
		if element, ok := strings.CutPrefix(typ, prefix); ok {
			return word + c.publicName(element)
		}
	}
	if types.Universe.Lookup(typ) != nil {
		return typ
	}
	importPath, name := c.split(typ)
	return strings.NewReplacer("-", "_", ".", "").Replace(path.Base(importPath)) + "_" + name
}

func (c conversionFile) remedy(name, in, out, more string) string {
	return fmt.Sprintf("in %s, write func %s(in *%s, out *%s, s conversion.Scope) error%s", c.packages[""], name, in, out, more)
}
