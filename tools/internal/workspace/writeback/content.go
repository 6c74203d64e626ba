package writeback

import (
	"bytes"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// Content says what a target writes, and so which files may be its copies.
type Content string

// The contents that have rules of their own. The first three are controller-gen's names.
const (
	CRDs     Content = "crd"
	RBAC     Content = "rbac"
	Webhooks Content = "webhook"
	// Helpers is the files of a go_kube_library.
	Helpers Content = "helpers"
	// Files is whatever a tool writes into a folder, under names of its own choice.
	Files Content = "files"
	// Schemas is the files of a json_schemas. Each names its target in its DO NOT EDIT line.
	Schemas Content = "schemas"
)

func isGo(f File) bool { return strings.HasSuffix(f.Name, ".go") }

func generatedBy(text []byte) string {
	head, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.PackageClauseOnly) // what doesn't parse has no header
	return kubetags.GeneratedBy(head)
}

// whyKeep says why the file in a copy's place is no older copy, or returns "".
func (t Target) whyKeep(v version, ledger Ledger) string {
	switch {
	case len(bytes.TrimSpace(v.have)) == 0 || ledger.shows(t.Label, v.File, v.have):
	case (t.Holds == Files || t.Holds == Schemas) && ledger.shows(ledger.writer(v.File), v.File, v.have):
		return "another target, " + ledger.writer(v.File) + ", wrote it"
	case isGo(v.File) && generatedBy(v.want) != "":
		if by := generatedBy(v.have); by == "" {
			return `it has no "Code generated ... DO NOT EDIT." line above its package clause`
		} else if !kubetags.MayBeSameTool(by, generatedBy(v.want)) {
			return "another tool, " + by + ", wrote it"
		}
	case t.Holds == Files:
		isOlderCopy := mark(v.want) != "" && mark(v.have) == mark(v.want) || sameObjects(v.have, v.want)
		// A file that the tool has read is in its output too.
		if ledger.writer(v.File) != t.Label && !slices.Contains(t.InUse, v.Name) && !isOlderCopy {
			return "it lacks the output's DO NOT EDIT line, and this target didn't write it here"
		}
	case t.Holds == Schemas && !strings.Contains(mark(v.have), "rules_go_openapi"):
		return "it lacks the output's DO NOT EDIT line"
	case kinds[t.Holds] != nil:
		return t.Holds.whyKeepManifest(v.have, v.want)
	}
	return ""
}

// mark returns the line by which a file of any syntax says that it is generated, or "". It has no digits, which
// may be those of a version or a year.
func mark(text []byte) string {
	const head = 2000 // room for a licence
	for line := range strings.Lines(string(text[:min(head, len(text))])) {
		if strings.Contains(strings.ToUpper(line), "DO NOT EDIT") {
			return strings.Join(strings.FieldsFunc(strings.TrimSpace(line), unicode.IsDigit), "")
		}
	}
	return ""
}

// top returns the first folder of a path below the target's, or "" for a file in that one itself.
func (t Target) top(f File) string {
	if top, _, isDeeper := strings.Cut(strings.TrimPrefix(f.Name, t.Folder+"/"), "/"); isDeeper {
		return top
	}
	return ""
}

// mayLookStale reports whether a copy of something that is gone may have a path.
func (t Target) mayLookStale(f File) bool {
	switch t.Holds {
	case Helpers:
		return slices.Contains(t.UsualNames, path.Base(f.Name))
	case Files:
		// As in gen_client, only the folders that the tools wrote in count. Other targets may share the one above.
		return t.Folder != "" && t.top(f) != "" && slices.ContainsFunc(t.Files, func(out File) bool { return t.top(out) == t.top(f) })
	case CRDs:
		return t.mayBeOldCRD(f)
	case Schemas:
		return path.Dir(path.Dir(f.Name)) == t.Folder && path.Ext(f.Name) == ".json"
	}
	return false
}

// lookalikes returns a test for whether a file looks like a copy of something that is no longer generated.
func (t Target) lookalikes(outputs []version) func(version) bool {
	// CRDs are large, and most folders have no other one.
	ours := sync.OnceValue(func() (all []object) {
		for _, out := range outputs {
			parsed, _ := objects(out.want) // an output that is no YAML is like no other file
			all = append(all, parsed...)
		}
		return all
	})
	tools, marks := map[string]bool{}, map[string]bool{}
	for _, out := range outputs {
		if isGo(out.File) {
			tools[generatedBy(out.want)] = true
		} else {
			marks[mark(out.want)] = true
		}
	}
	return func(v version) bool {
		switch {
		case !t.mayLookStale(v.File):
			return false
		case t.Holds == CRDs:
			found, _ := objects(v.have)
			return len(found) == 1 && slices.Contains(kinds[CRDs], found[0].Kind) && slices.ContainsFunc(ours(), found[0].isLike)
		case !isGo(v.File):
			return mark(v.have) != "" && marks[mark(v.have)]
		}
		by := generatedBy(v.have)
		return by != "" && (t.Holds == Helpers || tools[by])
	}
}
