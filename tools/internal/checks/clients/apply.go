package clients

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// VerifyApply refuses a list of pointers to strings or the like. Its With method appends values, and so doesn't compile.
func VerifyApply(plan *job.Plan, result *runner.Result) (_ finding.List, err error) {
	var problems finding.List
	for _, f := range result.Files {
		if !strings.Contains(f.Text, "*values[i]") {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), f.Name, f.Text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(syntax) {
			spec, isType := node.(*ast.TypeSpec)
			if !isType {
				continue
			}
			body, _ := spec.Type.(*ast.StructType)
			for i := 0; body != nil && i < len(body.Fields.List); i++ {
				field := body.Fields.List[i]
				item, isList := strings.CutPrefix(types.ExprString(field.Type), "[]")
				if isList && len(field.Names) == 1 && strings.Contains(f.Text, " With"+field.Names[0].Name+"(values ..."+item+")") && strings.Contains(f.Text, "b."+field.Names[0].Name+", *values[i])") {
					problems = append(problems, pointerList(plan, path.Dir(f.Name), strings.TrimSuffix(spec.Name.Name, "ApplyConfiguration"), field.Names[0].Name))
				}
			}
		}
	}
	return nil, problems.Err()
}

// pointerList returns the error for the field owner.name. folder is the apply configuration's, and ends in the same group
// and version as the API's import path.
func pointerList(plan *job.Plan, folder, owner, name string) finding.Finding {
	x := diagnose.NewIndex(plan)
	at, written := x.Start("+groupName"), "[]*T"
	for _, api := range plan.Inputs {
		t := x.Type(api, owner)
		for i := 0; t != nil && i < len(t.Fields); i++ {
			if t.Fields[i].Text == name && (written == "[]*T" || strings.HasSuffix(strings.ToLower(api), "/"+path.Base(path.Dir(folder))+"/"+path.Base(folder))) {
				at, written = t.Fields[i].Position, t.Fields[i].Type
			}
		}
	}
	remedy := "make its items values, and no pointers"
	if item, isList := strings.CutPrefix(written, "[]*"); isList {
		remedy = "use []" + item + ", which has the same JSON"
	}
	return finding.New(at, remedy, "%s.%s is a list of pointers, for which applyconfiguration-gen writes code that doesn't compile", owner, name)
}
