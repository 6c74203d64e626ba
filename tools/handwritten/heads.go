package handwritten

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// Head returns the function as an entry of the elsewhere attribute: path.Name(*path.Type), and then its tags.
func (f Function) Head() string {
	return strings.Join(append([]string{f.Package + "." + f.Key()}, f.markers...), " ")
}

// These patterns are compiled on first use, since their Unicode classes would slow the start of every action.
var (
	head = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([\w./~+-]+)\.([\pL\d_]+)\(([^()\n]+)\)((?: \+\S+)*)$`)
	})
	qualified = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w./~+-]+\.[\pL\d_]+`) })
)

// FromHeads returns the import path and a stub of the package that has these functions. label stands for its file, in messages.
func FromHeads(label string, heads []string) (importPath string, p *stub.Package, err error) {
	bad := func(entry string) error {
		return finding.New(finding.Position{}, "run Gazelle, which writes this attribute", "elsewhere: %q is no function of %s, written as path.Name(*path.Type)", entry, label)
	}
	var functions, imports strings.Builder
	qualifiers := map[string]string{}
	qualify := func(name string) string {
		from := kubetags.PackageOf(name)
		if qualifiers[from] == "" {
			qualifiers[from] = fmt.Sprint("p", len(qualifiers))
		}
		return qualifiers[from] + name[len(from):]
	}
	for _, entry := range heads {
		m := head().FindStringSubmatch(entry)
		if m == nil || importPath != "" && m[1] != importPath {
			return "", nil, bad(entry)
		}
		importPath = m[1]
		for tag := range strings.FieldsSeq(m[4]) {
			fmt.Fprintf(&functions, "// %s\n", tag)
		}
		if parameters := qualified().ReplaceAllStringFunc(m[3], qualify); Conversions.Names(m[2]) {
			fmt.Fprintf(&functions, "func %s(%s, %s) error\n\n", m[2], parameters, qualify("k8s.io/apimachinery/pkg/conversion.Scope"))
		} else {
			fmt.Fprintf(&functions, "func %s(%s)\n\n", m[2], parameters)
		}
	}
	for _, from := range slices.Sorted(maps.Keys(qualifiers)) {
		fmt.Fprintf(&imports, "import %s %q\n", qualifiers[from], from)
	}
	p = stub.FromText("heads.go", "package "+source.PackageName(importPath)+"\n"+imports.String()+"\n"+functions.String())
	if p.Errors != nil || heads == nil {
		return "", nil, bad(strings.Join(heads, "; "))
	}
	return importPath, p, nil
}
