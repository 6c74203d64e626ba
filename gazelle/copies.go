package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	bzl "github.com/bazelbuild/buildtools/build"
)

// dropGenerated takes checked-in copies of what the rule generates out of the library.
func (v *visit) dropGenerated(definitions bool, p *plan) {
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
		if !slices.Contains(generated, src) {
			srcs = append(srcs, src)
			continue
		}
		dropped = append(dropped, src)
		switch isCopy := src == v.definitionsFile() || src == modelNamesFile; {
		case v.oldLib != nil && slices.Contains(keptStrings(v.oldLib, "srcs"), src):
			log.Printf("%s: Bazel now generates it, but # keep holds it in srcs\n  take it out by hand", path.Join(v.Rel, src))
		case v.oldLib != nil && !isPlain(v.oldLib.Attr("srcs")) && strings.Contains(bzl.FormatString(v.oldLib.Attr("srcs")), "glob("):
			if !strings.Contains(bzl.FormatString(v.oldLib.Attr("srcs")), "zz_generated") && !slices.Contains(allStrings(v.oldLib, "srcs"), src) {
				log.Printf("%s: Bazel now generates it, but srcs is a glob\n  exclude it there", path.Join(v.Rel, src))
			}
		case src == v.filename && !slices.Contains(v.oldDefinitions, src):
			log.Printf("%s: left out of srcs, because # gazelle:openapi_filename gives its name to the generated file; if it is hand-written, choose another name", path.Join(v.Rel, src))
		case slices.Contains(v.shared, src) && v.packages == nil:
			log.Printf("%s: left out of srcs, but it also defines other packages' types\n  list those with # gazelle:openapi_packages; then it can be deleted", path.Join(v.Rel, src))
		case !isCopy || !writesBack:
			log.Printf("%s: left out of srcs, because Bazel now generates it; it can be deleted", path.Join(v.Rel, src))
		}
	}
	if dropped != nil {
		setOrDelete(v.lib, "srcs", srcs, srcs != nil)
		_, needed := heads(v.Dir, srcs)
		_, p.staleImports = heads(v.Dir, dropped)
		p.staleImports = slices.DeleteFunc(p.staleImports, func(i string) bool { return slices.Contains(needed, i) })
	}
}
