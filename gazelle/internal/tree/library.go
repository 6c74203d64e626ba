package tree

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
)

// A go_openapi_types is named after its library, with TypesSuffix.
const (
	TypesKind   = "go_openapi_types"
	TypesSuffix = "_types"
)

// A Library is a folder's go_library.
type Library struct {
	Name, ImportPath string
	Visibility       []string
	// Binary names the go_binary that embeds the library, if any.
	Binary string
	// Rule is nil if Gazelle has yet to be run on the folder.
	Rule *rule.Rule
}

func libraryOf(r *rule.Rule) *Library {
	return &Library{Name: r.Name(), ImportPath: r.AttrString("importpath"), Visibility: r.AttrStrings("visibility"), Rule: r}
}

// SetLibrary records the library that this run generated beside some other rules, or that there is none.
func (f *Folder) SetLibrary(lib *Library, generated []*rule.Rule) {
	if f.library, f.knowsLibrary = lib, true; lib == nil {
		return
	}
	if r := query.First(slices.Concat(query.Rules(f.File), generated), func(r *rule.Rule) bool {
		return query.IsKind(f.Config, r, "go_binary") && query.Embeds(r, lib.Name)
	}); r != nil {
		lib.Binary = r.Name()
	}
}

// SetTypes records the go_openapi_types that this run generated.
func (f *Folder) SetTypes(r *rule.Rule) { f.generatedTypes = r }

// types returns the folder's go_openapi_types after the walk, or nil.
func (f *Folder) types() *rule.Rule {
	return cmp.Or(f.generatedTypes, query.First(query.OfKind(f.Config, f.File, TypesKind), query.HasImportPath))
}

// Library returns the folder's library after the walk, or nil. The folder may be nil.
func (f *Folder) Library() *Library {
	if f == nil {
		return nil
	}
	if !f.knowsLibrary {
		f.knowsLibrary = true
		if r := query.First(query.OfKind(f.Config, f.File, "go_library"), query.HasImportPath); r != nil {
			f.SetLibrary(libraryOf(r), nil)
		}
		if f.IsPending() {
			f.anticipate()
		}
	}
	return f.library
}

// anticipate takes the library that a full run would leave. That differs from the one in the BUILD file if the
// folder is new, or was moved or copied.
func (f *Folder) anticipate() {
	if f.library != nil && f.library.ImportPath == golang.InferImportPath(f.Config, f.Rel) {
		return
	}
	lib := f.expectedLibrary()
	if lib == nil {
		return
	}
	if old := query.First(query.OfKind(f.Config, f.File, "go_library"), query.Named(lib.Name), query.ImportedAs(lib.ImportPath)); old != nil {
		importPath := lib.ImportPath
		lib = libraryOf(old)
		lib.ImportPath = importPath
	}
	f.SetLibrary(lib, nil)
}

// expectedLibrary returns the library that the Go language would write, or nil.
func (f *Folder) expectedLibrary() *Library {
	markers := f.tree.Scanner.Markers(f.Rel, f.regularFiles())
	if markers.Sources == nil {
		return nil
	}
	// Without an index, ResolveGo goes by the folder's naming convention.
	c, importPath := f.Config.Clone(), golang.InferImportPath(f.Config, f.Rel)
	c.IndexLibraries = false
	to, err := golang.ResolveGo(c, resolve.NewRuleIndex(nil, nil, nil), nil, importPath, label.NoLabel)
	if err != nil {
		return nil
	}
	lib := &Library{Name: to.Name, ImportPath: importPath, Visibility: f.DefaultVisibility()}
	if markers.Package == "main" {
		lib.Binary = path.Base(cmp.Or(f.Rel, importPath))
	}
	return lib
}

// DefaultVisibility returns the visibility that a new library gets, or nil if the BUILD file has a default.
func (f *Folder) DefaultVisibility() []string {
	const public = "//visibility:public"
	if f.File != nil && f.File.HasDefaultVisibility() {
		return nil
	}
	if internal := rule.CheckInternalVisibility(f.Rel, public); internal != public {
		return append(slices.Clip(f.Settings.GoVisibility), internal)
	}
	return []string{public}
}

// IsVisibleFrom reports whether the folder's library may be visible from a package. A package_group counts as visible.
func (f *Folder) IsVisibleFrom(from string) bool {
	visibility := f.Library().Visibility
	return f.Rel == from || len(visibility) == 0 || slices.ContainsFunc(visibility, func(text string) bool {
		to, err := label.Parse(text)
		switch to = to.Abs("", f.Rel); {
		case err == nil && to.Name == "__pkg__":
			return to.Pkg == from
		case err == nil && to.Name == "__subpackages__":
			return to.Pkg == "" || strings.HasPrefix(from+"/", to.Pkg+"/")
		}
		return text != "//visibility:private"
	})
}

// TypesFor returns the name of the go_openapi_types that stands for the folder's library in a holder, or "".
// The folder may be nil.
func (f *Folder) TypesFor(holder string) string {
	lib := f.Library()
	if f == nil || f.Settings.HeldBy != "" && f.Settings.HeldBy != holder {
		return ""
	}
	types, follows := f.types(), lib != nil && f.IsPending() && !f.Settings.LeftOut
	wanted := f.Settings.HeldBy != "" && f.Settings.HeldBy != "//"+f.Rel
	switch {
	case types == nil && follows && wanted:
		return lib.Name + TypesSuffix
	case types == nil, follows && !wanted && types.Name() == lib.Name+TypesSuffix && !types.ShouldKeep():
		return ""
	}
	return types.Name()
}

// Sources returns the names of the files in the folder's library after the walk.
func (f *Folder) Sources() []string {
	lib := f.Library()
	if lib == nil {
		return nil
	}
	srcs := query.Strings(lib.Rule, "srcs")
	if f.IsPending() && !query.IsFrozen(lib.Rule, "srcs") {
		srcs = append(srcs, f.tree.Scanner.Markers(f.Rel, f.regularFiles()).Sources...)
		slices.Sort(srcs)
	}
	return slices.Compact(srcs)
}

// Markers returns the markers in the sources of the folder's library. It is valid after the walk.
func (f *Folder) Markers() scan.Markers { return f.tree.Scanner.Markers(f.Rel, f.Sources()) }

// FilesToScan returns the files whose tags count: those that were found, unless # keep in the library lists
// others by name.
func FilesToScan(lib *rule.Rule, found, onDisk []string) []string {
	if !query.IsFrozen(lib, "srcs") {
		return found
	}
	var kept []string
	for _, src := range lib.AttrStrings("srcs") {
		kept = append(kept, strings.TrimPrefix(src, ":"))
	}
	if kept == nil || slices.ContainsFunc(kept, func(src string) bool { return !slices.Contains(onDisk, src) }) {
		return found
	}
	return kept
}
