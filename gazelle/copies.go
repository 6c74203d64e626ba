package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	bzl "github.com/bazelbuild/buildtools/build"
)

// dropGenerated takes checked-in copies of what the rule generates out of the library, and returns the
// imports that only they have.
func (v *visit) dropGenerated(definitions bool) (staleImports []string) {
	var generated []string
	if definitions {
		generated = append(slices.Clone(v.oldDefinitions), v.definitionsFile())
	}
	writesBack := v.writeBack == "true" || v.old != nil && isFrozen(v.old, "write_back")
	if (v.ModelNames || writesBack) && !slices.Contains(strings.Split(v.Rel, "/"), "vendor") {
		generated = slices.Concat(generated, v.oldNames, []string{modelNamesFile})
	}
	var srcs, dropped []string
	for _, src := range v.lib.AttrStrings("srcs") {
		if slices.Contains(generated, src) {
			dropped = append(dropped, src)
			v.explainCopy(src, writesBack)
		} else {
			srcs = append(srcs, src)
		}
	}
	if dropped == nil {
		return nil
	}
	setOrDelete(v.lib, "srcs", srcs, srcs != nil)
	_, needed := heads(v.Dir, srcs)
	_, imports := heads(v.Dir, dropped)
	return slices.DeleteFunc(imports, func(i string) bool { return slices.Contains(needed, i) })
}

// explainCopy says what the user has to do about a checked-in copy, if anything.
func (v *visit) explainCopy(src string, writesBack bool) {
	var expression string
	if old := attrOf(v.oldLib, "srcs"); !isPlain(old) {
		expression = bzl.FormatString(old)
	}
	isGlob, file := strings.Contains(expression, "glob("), path.Join(v.Rel, src)
	switch isCopy := src == v.definitionsFile() || src == modelNamesFile; {
	case slices.Contains(keptStrings(v.oldLib, "srcs"), src):
		log.Printf("%s: Bazel now generates it, but # keep holds it in srcs\n  take it out by hand", file)
	case isGlob && (strings.Contains(expression, "zz_generated") || slices.Contains(allStrings(v.oldLib, "srcs"), src)): // excluded already
	case isGlob:
		log.Printf("%s: Bazel now generates it, but srcs is a glob\n  exclude it there", file)
	case src == v.filename && !slices.Contains(v.oldDefinitions, src):
		log.Printf("%s: left out of srcs, because # gazelle:openapi_filename gives its name to the generated file; if it is hand-written, choose another name", file)
	case slices.Contains(v.shared, src) && v.packages == nil:
		log.Printf("%s: left out of srcs, but it also defines other packages' types\n  list those with # gazelle:openapi_packages; then it can be deleted", file)
	case !isCopy || !writesBack:
		log.Printf("%s: left out of srcs, because Bazel now generates it; it can be deleted", file)
	}
}
