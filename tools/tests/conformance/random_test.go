package conformance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestRandomPackages(t *testing.T) {
	atEachVersion(t, func(t *testing.T, v h.Version) {
		for seed := range uint64(6) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				dir := t.TempDir()
				h.Write(t, filepath.Join(dir, "go.mod"), "module example.com/m\n\ngo 1.24\n")
				g := random{Rand: rand.New(rand.NewPCG(seed, 0)), module: "example.com/m", minor: v.Minor}
				inputs := slices.DeleteFunc(g.write(t, dir), func(string) bool { return g.IntN(4) == 0 })
				want := compare(t, v, dir, "example.com/m/out", inputs...)
				h.Contains(t, want.Definitions, "Enum:", "OpenAPIModelName()", "ptr.To")

				// Upstream is no oracle here: with CRLF, it loses a block comment of several lines.
				for _, name := range g.files {
					h.Write(t, name, strings.ReplaceAll(h.Read(t, name), "\n", g.pick("\r\n", "\n")))
				}
				h.Same(t, "with CRLF", h.Generate(t, v.Ours(t), dir, "example.com/m/out", inputs...).Definitions, want.Definitions)
			})
		}
	})
}

// random writes packages that upstream accepts. Each may use the types of those before it.
type random struct {
	*rand.Rand
	module                    string
	paths, files              []string
	structs, enums, inlinable []string
	count, minor              int
}

// write adds packages to the module in dir, and returns their patterns.
func (g *random) write(t *testing.T, dir string) (patterns []string) {
	for i := range 40 {
		path := fmt.Sprintf("g%d/v%d", i, 1+g.IntN(2))
		files := g.pkg(path)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			g.files = append(g.files, filepath.Join(dir, path, name))
			h.Write(t, filepath.Join(dir, path, name), files[name])
		}
		patterns = append(patterns, "./"+path)
	}
	return patterns
}

func (g *random) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *random) maybe(text string) string { return g.pick(text, "", "") }

// since returns text if the version under test can read it.
func (g *random) since(minor int, text string) string {
	if g.minor < minor {
		return ""
	}
	return text
}

func (g *random) name(prefix string) string {
	g.count++
	return fmt.Sprint(prefix, strings.Repeat("x", g.IntN(3)*g.IntN(15)), g.count)
}

func (g *random) comment() string {
	var text string
	for range g.IntN(4) {
		text += g.pick("// Plain words.", "//", "//\tindented", "//   spaced", "// TODO: later", "// ---", `// "quotes" \ $.x$ {{`, "// ünï 世界",
			"/* block */", "/*\n  two\n  lines\n*/", "//no space", "//nolint:x", "// Deprecated: no.", "// +unknown=1", "") + "\n"
	}
	return text
}

func (g *random) pkg(path string) map[string]string {
	clause, self := "package "+filepath.Base(path)+"\n", fmt.Sprintf("p%d.", len(g.paths))
	var body string
	for range 1 + g.IntN(2) {
		enum := g.name("Enum")
		body += g.comment() + g.pick("// +enum\n", "// +enum\n", "") + "type " + enum + " string\n\n"
		g.enums = append(g.enums, self+enum)
	}
	for range g.IntN(6) {
		body += fmt.Sprintf("%sconst %s %s = %q\n", g.comment(), g.name("Value"), g.pick(g.enums...), g.name(g.pick("v", `"`, "é")))
	}
	for range 2 + g.IntN(6) {
		body += g.structure(self) + g.pick("", "", "func "+g.name("f")+"() {\n// body\n} // trailing\n", "var _ = 1 // trailing\n", "\n")
	}
	var imports string
	for i, other := range g.paths {
		if strings.Contains(body, fmt.Sprintf("p%d.", i)) {
			imports += fmt.Sprintf("import p%d \"%s/%s\"\n", i, g.module, other)
		}
	}
	g.paths = append(g.paths, path)
	return map[string]string{
		"doc.go":   g.pick("// +k8s:openapi-gen=true\n", "//+k8s:openapi-gen=true\n\n", "") + g.maybe("// +k8s:openapi-model-package=com.example."+self+"v1\n") + clause,
		"types.go": clause + imports + "\n" + strings.ReplaceAll(body, self, ""),
	}
}

func (g *random) structure(self string) string {
	name := g.name(g.pick("Type", "Type", "Type", "private"))
	text := g.comment() + g.pick("", "", "// +k8s:openapi-gen=true\n", "// +k8s:openapi-gen=false\n") + g.maybe("// +structType=atomic\n")
	if len(g.structs) > 0 && g.IntN(8) == 0 {
		return text + "type " + name + g.pick(" ", " = ") + g.pick(g.structs...) + "\n"
	}
	text += "type " + name + " struct {\n"
	inlines := len(g.inlinable) > 0 && g.IntN(3) == 0
	if inlines {
		text += g.pick("", "*") + g.pick(g.inlinable...) + g.pick(" `json:\",inline\"`", g.since(37, " `json:\"\"`"), " `json:\"named\"`", "") + "\n"
	}
	for range 1 + g.IntN(10) {
		text += g.field()
	}
	text += g.maybe(g.name("hidden") + " string\n")
	if name[0] == 'T' {
		if g.structs = append(g.structs, self+name); !inlines {
			g.inlinable = append(g.inlinable, self+name)
		}
	}
	return text + "}\n" + g.maybe("func (*"+name+") UnmarshalJSON([]byte) error { return nil }\n") +
		g.maybe("func ("+name+") MarshalJSON() ([]byte, error) { return nil, nil }\n")
}

func (g *random) field() string {
	name, elem := g.name("Field"), g.pick("string", "bool", "int32", "uint64", "float64", "[]byte", g.pick(g.enums...), g.pick(g.enums...), g.enums[len(g.enums)-1])
	if len(g.structs) > 0 && g.IntN(3) == 0 {
		elem = g.pick(g.structs...)
	}
	var typ, markers string
	switch g.IntN(7) {
	case 0:
		typ, markers = "[]"+g.pick("", "*", "[]", "map[string]")+elem, g.pick("", "// +listType=atomic\n", "// +k8s:listType=set\n", "// +listType=map\n// +listMapKey=a\n")+g.maybe("// +k8s:validation:minItems=1\n")
	case 1:
		typ, markers = "map[string]"+g.pick("", "[2]")+elem, g.maybe("// +mapType=atomic\n")+g.maybe(`// +default={"a": {"bb": [1, ""]}}`+"\n")
	case 2:
		typ, markers = "*int64", g.maybe("// +default=7\n")+g.maybe("// +k8s:validation:minimum=0\n")+g.maybe("// +k8s:validation:multipleOf=2.5\n")
	case 3:
		typ, markers = "*string", g.maybe("// +default=\"\"\n")+g.maybe("// +k8s:validation:pattern=\"^a$\"\n")+g.maybe("// +k8s:validation:cel[0]:rule=\"self != ''\"\n// +k8s:validation:cel[0]:message=\"empty\"\n")
	default:
		typ = g.pick("", "*") + elem
	}
	markers += g.pick("", "", "// +optional\n", "// +required\n", "// +k8s:optional\n", "// +k8s:required\n") + g.maybe("// +k8s:openapi-gen=x-kubernetes-"+g.name("k")+":v\n")
	tag := " `json:\"" + g.pick("f"+name[1:], "f"+name[1:], "é"+name, "") + g.pick("", ",omitempty", ",omitzero", ",string") + "\"`"
	return g.comment() + markers + name + " " + typ + g.pick(tag, tag, tag, "", " `json:\"-\"`") + g.maybe(" // trailing") + "\n"
}
