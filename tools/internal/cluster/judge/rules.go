package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/cel"
)

// Unchecked is the code of the warning that CEL rules weren't compiled. A target gives it once.
const Unchecked = "cel-unchecked"

// These patterns match CEL's tokens only. CEL's own parser would be a requirement in every user's go.mod.
var (
	celText  = regexp.MustCompile(`(?s)\b[bB]?[rR](?:'''.*?'''|""".*?"""|'[^']*'|"[^"]*")|'''.*?'''|""".*?"""|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|//[^\n]*`)
	celField = regexp.MustCompile(`(has\s*\(\s*)?\b(?:self|oldSelf)((?:\.\??\w+)+)(\()?`)
)

func (c *crd) checkRules(n node, hasServer bool) {
	for _, rule := range n.list(rules) {
		code := celText.ReplaceAllString(rule.text("rule"), `""`)
		if strings.ContainsAny(code, "“”") {
			c.refuse(rule.at("rule"), `gofmt makes that of '' in a type's comment; write "" inside backquotes, or compare size() with 0`, "write straight quotes", "has a curly quote in its CEL rule, which fails compilation with a syntax error")
		}
		if !hasServer && !slices.ContainsFunc(c.problems, func(p problem) bool { return p.code == Unchecked }) {
			c.warn(problem{code: Unchecked, at: rule.at("rule"), says: "has a CEL rule, and no rule was checked: the server may refuse one for its syntax, types or cost",
				inGo: "to have the server's own code check them, run: go mod edit -tool k8s.io/apiextensions-apiserver && go mod tidy"})
		}
		if field := n.readUnguarded(code); field != "" && !rule.has("optionalOldSelf") {
			c.warn(problem{code: "cel-optional-field", at: rule.at("rule"), isOwn: true,
				says: fmt.Sprintf("has a rule that reads the optional self%s without has(), so an object that lacks it may be refused with \"no such key\"", field),
				inGo: "test it with has() first, or make the field required, or give it a default"})
		}
	}
}

// readUnguarded returns the first optional field that a rule reads, and nowhere tests for.
func (n node) readUnguarded(code string) string {
	reads, guarded := celField.FindAllStringSubmatch(code, -1), map[string]bool{}
	for _, m := range reads {
		guarded[m[2]] = guarded[m[2]] || m[1] != ""
		if before, rest, isOptional := strings.Cut(m[2], ".?"); isOptional {
			for name := range strings.SplitSeq(strings.ReplaceAll(rest, "?", ""), ".") {
				before += "." + name
				guarded[before] = true
			}
		}
	}
	for _, m := range reads {
		names, at, path := strings.Split(m[2], ".")[1:], n, ""
		if m[3] != "" {
			names = names[:len(names)-1] // a method
		}
		for _, name := range names {
			path, name = path+"."+name, cel.FieldName(name)
			field := at.property(name)
			if field.Object == nil || at.isImplied(name) {
				break
			} else if !guarded[path] && field.Object["default"] == nil && !slices.Contains(at.texts("required"), name) {
				return path
			}
			at = field
		}
	}
	return ""
}
