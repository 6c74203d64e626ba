package api

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Fragment has a meaning only with another file: a patch of a CRD, or what a document's $ref may name.
type Fragment struct {
	File string
	// Name is that of the patched CRD.
	Name string
	Root document.Object
}

type reader struct {
	API
	byKind map[[2]string][]*CRD
	// unknown holds what is no Kubernetes object and no document. It counts only if a document refers to other files.
	unknown []*Fragment
	// files holds the files that were read, and referred the files that a $ref names.
	files, referred map[string]bool
}

// Read reads files, and the JSON and YAML files below folders. It skips a file that holds no schema, and fails if no file
// holds one.
func Read(paths ...string) (*API, error) {
	r := &reader{byKind: map[[2]string][]*CRD{}, files: map[string]bool{}, referred: map[string]bool{}}
	for _, root := range paths {
		files, err := filesOf(root)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := r.read(file, file.Path == root); err != nil {
				return nil, err
			}
		}
	}
	if len(paths) > 0 && len(r.CRDs)+len(r.Documents) == 0 {
		return nil, finding.New(finding.Position{File: paths[0]}, "give a Swagger 2.0 or OpenAPI 3.0 document, or CustomResourceDefinitions", "there is no schema here")
	}
	r.followReferences()
	r.sort()
	return &r.API, nil
}

// followReferences notes what the references to other files lead to.
func (r *reader) followReferences() {
	if len(r.referred) > 0 {
		r.Fragments = append(r.Fragments, r.unknown...)
	}
	for _, d := range r.Documents {
		for _, t := range d.Types {
			t.HasUnseenUses = t.HasUnseenUses || r.referred[d.File]
		}
	}
	for _, file := range slices.Sorted(maps.Keys(r.referred)) {
		if !r.files[file] && !strings.Contains(file, ":") {
			r.Unread = append(r.Unread, file)
		}
	}
}

// filesOf names each file by its path from the folder, which is the same in two releases.
func filesOf(root string) ([]manifest.Input, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []manifest.Input{{Name: filepath.Base(root), Path: root}}, err
	}
	files, err := manifest.Input{Path: root}.Files()
	return slices.DeleteFunc(files, func(f manifest.Input) bool { return !f.HoldsObjects() }), err
}

// read reads one file. In a folder, such as a Helm chart, it skips a template that doesn't parse and mentions no CRD or document.
func (r *reader) read(file manifest.Input, isNamed bool) error {
	data, err := document.ReadText(file.Path, file.Path)
	if err != nil {
		return err
	}
	stream, err := document.ParseObjects(file.Path, data)
	if err != nil && !isNamed && manifest.IsTemplate(string(data)) && !schemaWords.Match(data) {
		return nil
	} else if err != nil {
		return manifest.Explain(err, string(data), finding.Position{File: file.Path, Line: 1})
	}
	r.files[file.Name] = true
	for _, doc := range stream {
		g := &grapher{doc: doc, file: file.Name, referred: r.referred}
		if r.add(g, doc.Root, nil, ""); g.errs != nil {
			return g.errs
		}
		r.Size += g.size
	}
	return nil
}

const crdKind = "CustomResourceDefinition"

var schemaWords = regexp.MustCompile(crdKind + `|(swagger|openapi)"?:`)

// add reads one object. The items of the server's own lists have no kind, so the list gives one.
func (r *reader) add(g *grapher, root document.Object, at *pointer, kind string) {
	switch kind = cmp.Or(document.Get[string](root, "kind"), kind); {
	case kind == crdKind && isPatch(root):
		r.Fragments = append(r.Fragments, &Fragment{File: g.file, Name: document.Get[string](root, "metadata", "name"), Root: root})
	case kind == crdKind:
		r.addCRD(g, g.crd(root, at), at)
	case kind == "List", kind == crdKind+"List":
		for i, item := range document.Get[[]any](root, "items") {
			if object, ok := item.(document.Object); ok {
				r.add(g, object, at.to("items", strconv.Itoa(i)), strings.TrimSuffix(kind, "List"))
			}
		}
	case at == nil && (root["swagger"] != nil || is[string](root["openapi"]) || number(root["openapi"]) != nil):
		d := g.document(root)
		r.Documents, r.Types = append(r.Documents, d), append(r.Types, d.Types...)
	case at == nil && patchesIn(root) != nil:
		r.Fragments = append(r.Fragments, &Fragment{File: g.file, Root: document.Object{"patches": patchesIn(root)}})
	case kind == "" && at == nil:
		r.unknown = append(r.unknown, &Fragment{File: g.file, Root: root})
	}
}

// isPatch reports whether an object is only a part of a CRD, like those that kubebuilder keeps in config/crd/patches.
func isPatch(root document.Object) bool {
	return document.Get[any](root, "spec", "group") == nil && document.Get[any](root, "spec", "names") == nil
}

// patchesIn returns the steps of a JSON patch that change a CRD's own fields, and a kustomization's patches that name CRDs.
func patchesIn(root document.Object) (patches []any) {
	for _, step := range document.Get[[]any](root, document.Listed) {
		if crdPointer.MatchString(document.Get[string](step, "path")) {
			patches = append(patches, step)
		}
	}
	for _, key := range []string{"patches", "patchesJson6902", "patchesStrategicMerge"} {
		for _, patch := range document.Get[[]any](root, key) {
			if strings.Contains(JSON(patch), crdKind) {
				patches = append(patches, patch)
			}
		}
	}
	return patches
}

var crdPointer = regexp.MustCompile(`^/spec/(versions|names|scope|group|conversion|preserveUnknownFields)\b`)

// addCRD joins the CRDs of a folder that give other versions of one kind.
func (r *reader) addCRD(g *grapher, crd *CRD, at *pointer) {
	id := [2]string{crd.Group, crd.Kind}
	r.Types = append(r.Types, crd.Versions...)
	if copies := r.byKind[id]; len(copies) > 0 && path.Dir(copies[len(copies)-1].File) == path.Dir(crd.File) {
		last := copies[len(copies)-1]
		i := slices.IndexFunc(crd.Versions, func(t *Type) bool { return last.Version(t.Version) != nil })
		if i < 0 {
			for _, t := range crd.Versions {
				last.add(t)
			}
			last.size += crd.size
			return
		} else if last.path == crd.path {
			g.bad(at.to("spec", "versions", strconv.Itoa(i)), "the only definition of "+crd.Versions[i].ID())
		}
	}
	r.byKind[id], r.CRDs = append(r.byKind[id], crd), append(r.CRDs, crd)
}
