package scan

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Markers is what a folder's Go files ask of code-generator and controller-gen.
type Markers struct {
	kubetags.Markers
	// Doc holds the markers of doc.go.
	Doc kubetags.Markers
	// Sources holds the files that the generators read. Some other tool may have written them.
	Sources []string
	// GeneratedBy holds the tool that wrote each file, or "" for one without such a header.
	GeneratedBy map[string]string
	// Package is the name in the package clause.
	Package string
	// declared holds those of the package's functions and variables that matter to a generator.
	declared []string
	HasKinds bool
	// Broken is true if a file that may have markers doesn't parse as far as its package clause.
	Broken bool
}

// fileMarkers is one file's share of Markers.
type fileMarkers struct {
	markers                    kubetags.Markers
	generatedBy, pkgName       string
	declared                   []string
	isSource, hasKinds, broken bool
}

// Markers scans for code-generator and controller-gen.
func (s *Scanner) Markers(rel string, names []string) Markers {
	m := Markers{GeneratedBy: map[string]string{}}
	for _, name := range goSources(names) {
		f := s.markers.get(fileKey{rel, name}, func() *fileMarkers { return s.scanMarkers(path.Join(rel, name)) })
		if f == nil {
			continue
		}
		m.GeneratedBy[name], m.Markers, m.Broken = f.generatedBy, append(m.Markers, f.markers...), m.Broken || f.broken
		if tags.IsDoc(name) {
			m.Doc = f.markers
		}
		if f.isSource {
			m.Sources, m.declared = append(m.Sources, name), append(m.declared, f.declared...)
			m.Package, m.HasKinds = cmp.Or(f.pkgName, m.Package), m.HasKinds || f.hasKinds
		}
	}
	return m
}

// The names that generated code declares or uses.
const (
	groupVersion  = "SchemeGroupVersion"
	addToScheme   = "AddToScheme"
	schemeBuilder = "localSchemeBuilder"
)

// notable starts each name that Markers keeps.
var notable = slices.Concat([]string{groupVersion, addToScheme, schemeBuilder}, handwritten.Conversions.Prefixes, handwritten.Defaults.Prefixes)

// scanMarkers returns nil for a file that can't be read. Most files need parsing only as far as their package clause.
func (s *Scanner) scanMarkers(file string) *fileMarkers {
	src, err := s.read(file)
	if err != nil {
		return nil
	}
	fset, mayHaveMarkers := token.NewFileSet(), kubetags.MayOccur(src)
	head, err := parser.ParseFile(fset, file, src, parser.ParseComments|parser.PackageClauseOnly)
	f := &fileMarkers{generatedBy: kubetags.GeneratedBy(head), pkgName: head.Name.Name, broken: err != nil && mayHaveMarkers}
	if f.generatedBy == "" && strings.HasPrefix(path.Base(file), "zz_generated") && declaresNothing(src) {
		f.generatedBy = "?"
	}
	if !mayBuild(head) {
		return f
	}
	f.isSource = !generators.IsTool(f.generatedBy)
	mentions := func(name string) bool { return bytes.Contains(src, []byte(name)) }
	if err != nil || !mayHaveMarkers && (!f.isSource || !mentions("ObjectMeta") && !slices.ContainsFunc(notable, mentions)) {
		return f
	}
	// With AllErrors, a half-typed file keeps its comments.
	syntax, _ := parser.ParseFile(fset, file, src, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	if syntax.Package.IsValid() {
		f.markers, f.declared, f.hasKinds = kubetags.Scan(fset.File(syntax.Package), syntax), declared(syntax), kubetags.Kinds(syntax) != nil
	}
	return f
}

// declaresNothing is true of a file that only holds the place of a generated one.
func declaresNothing(src []byte) bool {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	return err == nil && !slices.ContainsFunc(syntax.Decls, func(decl ast.Decl) bool {
		gen, ok := decl.(*ast.GenDecl)
		return !ok || gen.Tok != token.IMPORT
	})
}

// declared returns the names of a file's functions and variables.
func declared(syntax *ast.File) (names []string) {
	for _, decl := range syntax.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil {
			names = append(names, f.Name.Name)
		} else if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.VAR {
			for _, spec := range gen.Specs {
				for _, id := range spec.(*ast.ValueSpec).Names {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}

// Registers reports whether the package declares the names that register-gen would.
func (m Markers) Registers() bool {
	return slices.Contains(m.declared, groupVersion) || slices.Contains(m.declared, addToScheme)
}

// HasSchemeBuilder reports whether the package declares the variable that generated conversions register with.
func (m Markers) HasSchemeBuilder() bool { return slices.Contains(m.declared, schemeBuilder) }

// HasFunctions reports whether the package has hand-written functions of a kind.
func (m Markers) HasFunctions(k *handwritten.Kind) bool {
	return slices.ContainsFunc(m.declared, k.Names)
}

// WhyNoCopy says why the file with a name can't be a copy of what a tool writes. It returns "" if it may be, or if there is none.
func (m Markers) WhyNoCopy(name, tool string) string {
	switch by, exists := m.GeneratedBy[name]; {
	case exists && by == "":
		return `it has no "Code generated" line`
	case exists && !kubetags.MayBeSameTool(by, tool):
		return "another tool, " + by + ", wrote it"
	}
	return ""
}

var (
	// KubeVersion matches what kube_codegen.sh takes for a version.
	KubeVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)
	// AnyVersion matches the version of a CRD, which is less strict.
	AnyVersion = regexp.MustCompile(`^v\d`)
)

// IsVersion reports whether the package is meant to hold a version of some CRDs. If its markers are misplaced, the build says so.
func (m Markers) IsVersion() bool {
	named := slices.ContainsFunc(m.Named(kubetags.GroupName), func(group kubetags.Marker) bool { return kubetags.Value(group) != "" })
	return (named || m.Named("kubebuilder:storageversion") != nil) && !m.IsSkipped() && (AnyVersion.MatchString(m.Package) || m.Named(kubetags.VersionName) != nil)
}
