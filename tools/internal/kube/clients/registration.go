package clients

import (
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// registration holds the names that generated clients use from each API package, each with a declaration to suggest.
var registration = []struct{ name, declaration string }{
	{"SchemeGroupVersion", `var SchemeGroupVersion = schema.GroupVersion{Group: "<group>", Version: "<version>"} // or = GroupVersion, with kubebuilder`},
	{"AddToScheme", "var AddToScheme = SchemeBuilder.AddToScheme"},
	{"Resource", "func Resource(resource string) schema.GroupResource { return SchemeGroupVersion.WithResource(resource).GroupResource() }"},
}

// CheckRegistration finds what generated code needs of an API package, and that package's files lack.
// Generated files count too, since register-gen writes all three.
func CheckRegistration(importPath string, files []string, withListers bool) error {
	declared := map[string]bool{}
	for _, name := range files {
		src, _, err := source.Read(name) // the stub has this file's findings
		if err != nil {
			return err
		}
		f, _ := source.Parse(name, source.DropBodies(src), false)
		if f == nil {
			continue
		}
		for _, decl := range f.Syntax.Decls {
			switch d := decl.(type) {
			case *ast.FuncDecl:
				declared[d.Name.Name] = declared[d.Name.Name] || d.Recv == nil
			case *ast.GenDecl:
				for _, name := range source.Declared(d) {
					declared[name] = true
				}
			}
		}
	}
	var names, lines []string
	for _, r := range registration {
		// Only listers use Resource.
		if !declared[r.name] && (r.name != "Resource" || withListers) {
			names, lines = append(names, r.name), append(lines, "  "+strings.Replace(r.declaration, "<version>", path.Base(importPath), 1))
		}
	}
	if names == nil {
		return nil
	}
	return finding.New(finding.Position{File: slices.Min(files), Line: 1}, "add these lines, or have register-gen write them with # gazelle:kube_generate all register\n  "+strings.Join(lines, "\n  "),
		"%s lacks %s, which its generated client uses", importPath, strings.Join(names, " and "))
}
