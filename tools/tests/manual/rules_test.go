package manual

import (
	"strings"
	"testing"

	"github.com/bazelbuild/buildtools/build"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// An attribute is something that a user can set: a macro's argument, or an attribute of the rule behind it.
type attribute struct {
	doc      string
	initial  string // the default, as Starlark, or "" if it is empty
	required bool
}

// attributes holds those of one public rule, by name.
type attributes map[string]attribute

// publicRules reads every rule and macro that the two modules export.
func publicRules(t *testing.T) map[string]attributes {
	rules := map[string]attributes{}
	for _, path := range []string{"rules/defs.bzl", "rules/swagger/defs.bzl"} {
		defs := parse(t, h.Path(path))
		for _, statement := range defs.Stmt {
			export, ok := statement.(*build.AssignExpr)
			if !ok {
				continue
			}
			if f, rule := asRule(defs, export.RHS); rule != nil {
				rules[nameOf(export.LHS)] = ruleAttributes(f, rule)
			} else {
				f, macro := defs.resolve(export.RHS)
				rules[nameOf(export.LHS)] = macroAttributes(f, macro.(*build.DefStmt))
			}
		}
	}
	return rules
}

// asRule returns the call that defines the rule with some name, or nil if the name is no rule's.
func asRule(f bzlFile, name build.Expr) (bzlFile, *build.CallExpr) {
	f, value := f.resolve(name)
	if call, ok := value.(*build.CallExpr); ok && (nameOf(call.X) == "rule" || nameOf(call.X) == "go_rule") {
		return f, call
	}
	return f, nil
}

// ruleAttributes leaves out the private attributes, and those whose doc starts with "Internal:".
func ruleAttributes(f bzlFile, rule *build.CallExpr) attributes {
	found := attributes{}
	f.eachEntry(keyword(rule, "attrs"), func(f bzlFile, name string, value build.Expr) {
		call := value.(*build.CallExpr)
		docExpr := keyword(call, "doc")
		if nameOf(call.X) == "tool_attr" {
			docExpr = call.List[1]
		}
		a := attribute{doc: f.text(docExpr), initial: initial(f, keyword(call, "default"))}
		if strings.HasPrefix(name, "_") || strings.HasPrefix(a.doc, "Internal:") {
			return
		}
		a.required = nameOf(keyword(call, "mandatory")) == "True" || nameOf(keyword(call, "allow_empty")) == "False"
		if a.initial == "" && f.text(call.X) == "attr.bool" {
			a.initial = "False"
		}
		if values, ok := keyword(call, "values").(*build.ListExpr); ok {
			for _, value := range values.List {
				if !strings.Contains(a.doc, "`"+build.FormatString(value)+"`") {
					f.t.Errorf("%s: the doc of %s doesn't name the value %s", f.Path, name, build.FormatString(value))
				}
			}
		}
		found[name] = a
	})
	return found
}

// macroAttributes returns a macro's own arguments, and the attributes that it passes on to its rule.
func macroAttributes(f bzlFile, macro *build.DefStmt) attributes {
	ruleFile, rule := mainRule(f, macro)
	if rule == nil {
		f.t.Fatalf("%s: %s calls no rule with name = name", f.Path, macro.Name)
	}
	found, docs := ruleAttributes(ruleFile, rule), argumentDocs(f.text(macro.Body[0]))

	// A macro gives its rule's attributes other defaults with `kwargs = defaults | kwargs`.
	for _, statement := range macro.Body {
		if s, ok := statement.(*build.AssignExpr); ok && nameOf(s.LHS) == "kwargs" {
			if union, ok := s.RHS.(*build.BinaryExpr); ok && nameOf(union.Y) == "kwargs" {
				f.eachEntry(union.X, func(f bzlFile, name string, value build.Expr) {
					if a, ok := found[name]; ok {
						a.initial = initial(f, value)
						found[name] = a
					}
				})
			}
		}
	}
	for _, parameter := range macro.Params {
		name, a := nameOf(parameter), attribute{required: true}
		if optional, ok := parameter.(*build.AssignExpr); ok {
			name, a = nameOf(optional.LHS), attribute{initial: initial(f, optional.RHS)}
		}
		if name == "" || name == "name" {
			continue
		}
		if _, twice := found[name]; twice {
			f.t.Errorf("%s: both %s and its rule document %s\n  start the rule's doc with \"Internal:\"", f.Path, macro.Name, name)
		}
		a.doc = docs[name]
		found[name] = a
	}
	return found
}

// mainRule finds the rule of the target that gets a macro's own name. The macro may call that rule, hand it to
// another function, or leave the call to a function in the same file.
func mainRule(f bzlFile, macro *build.DefStmt) (ruleFile bzlFile, rule *build.CallExpr) {
	build.Walk(macro, func(expr build.Expr, _ []build.Expr) {
		call, ok := expr.(*build.CallExpr)
		if !ok || rule != nil || len(call.List) == 0 {
			return
		}
		if nameOf(keyword(call, "name")) == "name" {
			ruleFile, rule = asRule(f, call.X)
		} else if ruleFile, rule = asRule(f, call.List[0]); rule == nil && nameOf(call.List[0]) == "name" {
			if calleeFile, callee := f.resolve(call.X); calleeFile.Path == f.Path {
				if function, ok := callee.(*build.DefStmt); ok {
					ruleFile, rule = mainRule(f, function)
				}
			}
		}
	})
	return ruleFile, rule
}

// argumentDocs reads the Args section of a macro's doc string. A line that is indented further continues the one above.
func argumentDocs(doc string) map[string]string {
	const indent = "        "
	docs, name := map[string]string{}, ""
	_, section, _ := strings.Cut(doc, "Args:\n")
	for line := range strings.Lines(section) {
		text, inSection := strings.CutPrefix(line, indent)
		if !inSection {
			break
		}
		if !strings.HasPrefix(text, " ") {
			name, text, _ = strings.Cut(text, ": ")
		}
		docs[name] += text
	}
	return docs
}

// initial returns a default value as Starlark, or "" if there is none or it is empty.
func initial(f bzlFile, expr build.Expr) string {
	if text := f.text(expr); text == "" || text == "None" || text == "[]" || text == "{}" {
		return ""
	}
	_, expr = f.resolve(expr)
	return build.FormatString(expr)
}
