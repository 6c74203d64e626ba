// Package manual checks the Markdown pages against the source, without Bazel.
package manual

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/buildtools/build"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A bzlFile is a parsed .bzl file of either module.
type bzlFile struct {
	*build.File
	t *testing.T
}

func parse(t *testing.T, path string) bzlFile {
	t.Helper()
	file, err := build.ParseBzl(path, []byte(h.Read(t, path)))
	h.Check(t, err)
	return bzlFile{file, t}
}

// above returns the nearest folder above the file that has a file with this name.
func (f bzlFile) above(name string) string {
	for dir := filepath.Dir(f.Path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
	}
	f.t.Fatalf("no folder above %s has a %s", f.Path, name)
	return ""
}

// pathOf returns the file that a load statement names, or "" if that is outside this repository.
func (f bzlFile) pathOf(label string) string {
	repository, target, isAbsolute := strings.Cut(label, "//")
	target = strings.Replace(target, ":", "/", 1)
	switch {
	case !isAbsolute:
		return filepath.Join(f.above("BUILD.bazel"), strings.TrimPrefix(label, ":"))
	case repository == "":
		return filepath.Join(f.above("MODULE.bazel"), target)
	case repository == "@rules_go_openapi":
		return h.Path(target)
	}
	return ""
}

// resolve follows a name through assignments and loads, to a function or a value and the file that has it.
// It returns any other expression unchanged, as it does a name that this repository doesn't define.
func (f bzlFile) resolve(expr build.Expr) (bzlFile, build.Expr) {
	name := nameOf(expr)
	if name == "" {
		return f, expr
	}
	for _, statement := range f.Stmt {
		switch s := statement.(type) {
		case *build.DefStmt:
			if s.Name == name {
				return f, s
			}
		case *build.AssignExpr:
			if nameOf(s.LHS) == name {
				return f.resolve(s.RHS)
			}
		case *build.LoadStmt:
			for i, to := range s.To {
				if to.Name == name && f.pathOf(s.Module.Value) != "" {
					return parse(f.t, f.pathOf(s.Module.Value)).resolve(s.From[i])
				}
			}
		}
	}
	return f, expr
}

// eachEntry visits the entries of a dict, or of several that are joined with |.
func (f bzlFile) eachEntry(expr build.Expr, visit func(f bzlFile, key string, value build.Expr)) {
	f, expr = f.resolve(expr)
	switch e := expr.(type) {
	case *build.BinaryExpr:
		f.eachEntry(e.X, visit)
		f.eachEntry(e.Y, visit)
	case *build.DictExpr:
		for _, entry := range e.List {
			visit(f, f.text(entry.Key), entry.Value)
		}
	default:
		f.t.Fatalf("%s: %s is no dict", f.Path, build.FormatString(expr))
	}
}

// text returns the value of a string, or the source of any other expression. For nil it returns "".
func (f bzlFile) text(expr build.Expr) string {
	if expr == nil {
		return ""
	}
	_, expr = f.resolve(expr)
	if s, ok := expr.(*build.StringExpr); ok {
		return s.Value
	}
	return build.FormatString(expr)
}

// nameOf returns the name that an expression is, or "".
func nameOf(expr build.Expr) string {
	if ident, ok := expr.(*build.Ident); ok {
		return ident.Name
	}
	return ""
}

// keyword returns the value of a call's keyword argument, or nil.
func keyword(call *build.CallExpr, name string) build.Expr {
	for _, argument := range call.List {
		if a, ok := argument.(*build.AssignExpr); ok && nameOf(a.LHS) == name {
			return a.RHS
		}
	}
	return nil
}
