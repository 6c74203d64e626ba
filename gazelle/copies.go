package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	bzl "github.com/bazelbuild/buildtools/build"
)

// dropCopies takes checked-in copies of what our rules generate out of the library, and notes the
// imports that only they have.
func (v *visit) dropCopies(jobs []*job) {
	srcs, dropped := v.lib.AttrStrings("srcs"), []string(nil)
	for _, j := range jobs {
		if j.copies == nil || j.decision == untouched && v.oldLib != nil && !embeddedIn(v.oldLib)(j.old) {
			continue
		}
		copies := j.copies(j)
		srcs = slices.DeleteFunc(srcs, func(src string) bool {
			if slices.Contains(copies, src) {
				dropped = append(dropped, src)
				j.explainCopy(src)
			}
			return slices.Contains(copies, src)
		})
	}
	if dropped == nil {
		return
	}
	setOrDelete(v.lib, "srcs", srcs, len(srcs) > 0)
	_, needed := packagesAndImports(v.Dir, srcs)
	_, imports := packagesAndImports(v.Dir, dropped)
	v.staleImports = slices.DeleteFunc(imports, func(i string) bool { return slices.Contains(needed, i) })
}

// explainCopy says what the user has to do about a checked-in copy, if anything.
func (j *job) explainCopy(src string) {
	var expression string
	if old := attrOf(j.oldLib, "srcs"); !isPlain(old) {
		expression = bzl.FormatString(old)
	}
	isGlob, file := strings.Contains(expression, "glob("), path.Join(j.Rel, src)
	switch isCopy := src == j.definitionsFile() || src == modelNamesFile || slices.ContainsFunc(j.generators, func(g generator) bool { return g.file == src }); {
	case slices.Contains(keptStrings(j.oldLib, "srcs"), src):
		log.Printf("%s: Bazel now generates it, but # keep holds it in srcs\n  take it out by hand", file)
	case isGlob && (strings.Contains(expression, "zz_generated") || slices.Contains(allStrings(j.oldLib, "srcs"), src)): // excluded already
	case isGlob:
		log.Printf("%s: Bazel now generates it, but srcs is a glob\n  exclude it there", file)
	case src == j.filename && !slices.Contains(j.oldDefinitions, src):
		log.Printf("%s: left out of srcs, because # gazelle:openapi_filename gives its name to the generated file; if it is hand-written, choose another name", file)
	case slices.Contains(j.shared, src) && !j.isShared():
		log.Printf("%s: left out of srcs, but it also defines other packages' types\n  list those with # gazelle:openapi_packages; then it can be deleted", file)
	case !isCopy || !j.writesBack():
		log.Printf("%s: left out of srcs, because Bazel now generates it; it can be deleted", file)
	}
}
