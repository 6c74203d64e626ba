// Package generators reads the declarations in this folder's Starlark, so that Gazelle needs no copy of them.
package generators

import (
	_ "embed"
	"sync"

	bzl "github.com/bazelbuild/buildtools/build"
)

var (
	//go:embed builtin.bzl
	builtinText []byte
	//go:embed clients.bzl
	clientsText []byte
)

// A Generator is a built-in go_generator.
type Generator struct {
	// Out is empty unless the generator is for go_kube_library.
	Name, Tool, Out                                string
	Args, Checks                                   []string
	IgnoresTypeErrors, MayWriteNothing, UsesDriver bool
}

// BuiltIn returns the built-in generators, in the order of builtin.bzl.
var BuiltIn = sync.OnceValue(func() (all []Generator) {
	for _, e := range entries(builtinText, "BUILT_IN") {
		r := bzl.NewRule(e.Value.(*bzl.CallExpr))
		all = append(all, Generator{
			Name: text(e.Key), Tool: r.AttrString("tool"), Out: r.AttrString("out"), Args: r.AttrStrings("args"), Checks: r.AttrStrings("checks"),
			IgnoresTypeErrors: r.AttrLiteral("ignores_type_errors") == "True", MayWriteNothing: r.AttrLiteral("may_write_nothing") == "True",
			UsesDriver: r.AttrLiteral("uses_driver") == "True",
		})
	}
	return all
})

// A ClientPackage is a sort of package that go_kube_clients writes. clients.bzl describes the fields.
type ClientPackage struct{ Folder, Needs string }

// ClientPackages returns the entries of CLIENT_PACKAGES in clients.bzl.
var ClientPackages = sync.OnceValue(func() (all []ClientPackage) {
	for _, e := range entries(clientsText, "CLIENT_PACKAGES") {
		r := bzl.NewRule(e.Value.(*bzl.CallExpr))
		all = append(all, ClientPackage{r.AttrString("folder"), r.AttrString("needs")})
	}
	return all
})

// ClientFolders returns the default of each attribute that names a folder.
var ClientFolders = sync.OnceValue(func() map[string]string {
	defaults := map[string]string{}
	for _, e := range entries(clientsText, "CLIENT_FOLDERS") {
		defaults[text(e.Key)] = text(e.Value)
	}
	return defaults
})

func text(e bzl.Expr) string { return e.(*bzl.StringExpr).Value }

// entries returns the entries of the dict that a file assigns to a name. It panics on a mistake in our own files.
func entries(starlark []byte, name string) []*bzl.KeyValueExpr {
	f, err := bzl.ParseBzl(name, starlark)
	if err != nil {
		panic(err)
	}
	for _, statement := range f.Stmt {
		if assignment, ok := statement.(*bzl.AssignExpr); ok && bzl.FormatString(assignment.LHS) == name {
			return assignment.RHS.(*bzl.DictExpr).List
		}
	}
	panic("generators: there is no " + name)
}
