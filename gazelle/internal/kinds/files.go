package kinds

import (
	"fmt"
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// LeaveToGenerator removes the go_library of a folder that a rule above generates, and asks the user to
// delete the BUILD file, which would hide the folder's files from that rule.
func LeaveToGenerator(f *tree.Folder, files []string) {
	f.SetLibrary(nil, nil)
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") && f.File == nil {
			log.Printf("%s: a generated package gets no go_test\n  move the test to another folder", path.Join(f.Rel, name))
		}
	}
	if f.File == nil {
		return
	}
	reason := fmt.Sprintf("//%s:%s generates this package", f.GeneratedBy.Label.Pkg, f.GeneratedBy.Label.Name)
	for _, r := range query.OfKind(f.Config, f.File, "go_library") {
		if !r.ShouldKeep() {
			f.Edit().Remove(r, goWrote(r), reason)
		}
	}
	log.Printf("%s: %s\n  delete this BUILD file", f.File.Path, reason)
}

// compileOutputs has the package's rules compile the outs of a go_generated_files that writes them back. It names each by
// its second label, since the bare file name means the copy once that exists.
func (p *Package) compileOutputs() {
	for _, files := range p.existing(tree.FilesKind) {
		if writeBack := query.Attr(files, "write_back"); writeBack == nil || query.IsFalse(writeBack) {
			continue
		}
		for _, r := range p.args.OtherGen {
			srcs := r.AttrStrings("srcs")
			for i, src := range srcs {
				if slices.Contains(query.Strings(files, "outs"), src) {
					srcs[i] = files.Name() + "_/outs/" + src
					r.SetAttr("srcs", srcs)
				}
			}
		}
	}
}

// dropDeclaredOuts takes the out of each go_generator out of the library that Go generated. Gazelle takes any rule's
// out for a file of its own package. It reports whether the library has anything left, and deletes it if not.
func (p *Package) dropDeclaredOuts(lib *rule.Rule) bool {
	declarations := p.existing("go_generator")
	if declarations == nil {
		return true
	}
	srcs := slices.DeleteFunc(lib.AttrStrings("srcs"), func(src string) bool {
		return !slices.Contains(p.args.RegularFiles, src) && slices.ContainsFunc(declarations, func(r *rule.Rule) bool { return r.AttrString("out") == src })
	})
	if editor.SetIf(lib, "srcs", srcs, len(srcs) > 0); len(srcs) > 0 || lib.Attr("embed") != nil {
		return true
	}
	// Without an import path, nothing resolves to it.
	lib.Delete()
	lib.DelAttr("importpath")
	return false
}
