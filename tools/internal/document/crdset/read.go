package crdset

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// An Input is a file or a folder. Name is what its user calls it, and Path is where to read it.
type Input struct{ Name, Path string }

// A Source is an entry of srcs.
type Source struct {
	Label  string
	Inputs []Input
}

// Read returns the CRDs of some sources, and a warning for each source that has none.
func Read(sources []Source) (crds []CRD, warnings finding.List, err error) {
	var all []CRD
	for _, source := range sources {
		own, err := readInputs(source.Inputs)
		if err != nil {
			return nil, nil, err
		}
		if all = append(all, own...); own == nil {
			warnings = append(warnings, finding.Finding{
				At: finding.Position{File: source.Label}, Code: "source-unused", Message: "it has no CRD in a .yaml, .yml or .json file, so it adds nothing to the set",
				Remedy: "take it out of srcs; a file for the tool or for an edit goes in data",
			})
		}
	}
	if all == nil {
		return nil, nil, finding.New(finding.Position{}, "list kube_crds targets, other sets, or .yaml files or folders that hold CRDs", "srcs has no %s", kind)
	}
	crds, err = named(all)
	return crds, warnings, err
}

// named gives each CRD a file of its own, also where case doesn't count.
func named(all []CRD) ([]CRD, error) {
	crds, err := distinct(all)
	uses := map[string]int{}
	for _, c := range crds {
		uses[strings.ToLower(c.File)]++
	}
	owners := map[string]CRD{}
	for i := range crds {
		c := &crds[i]
		if uses[strings.ToLower(c.File)] > 1 {
			c.File = c.Aliases[0]
		}
		if other, isTaken := owners[strings.ToLower(c.File)]; isTaken {
			return nil, finding.New(c.From, "rename one of the files, or correct the CRD's group or plural", "the CRD %s would get the file %s, as %s from %s does", c.Name, c.File, other.Name, other.From)
		}
		owners[strings.ToLower(c.File)] = *c
	}
	return crds, err
}

func readInputs(inputs []Input) ([]CRD, error) {
	var files []Input
	for _, in := range inputs {
		below, err := in.files()
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	files = slices.DeleteFunc(files, func(f Input) bool {
		return !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(f.Name)))
	})
	each, err := parallel.Map(files, readFile)
	if all := slices.Concat(each...); len(all) > 0 {
		return all, err
	}
	return nil, err
}

// files returns the input itself, or all files below it. It follows links, of which a sandbox is made.
func (in Input) files() (files []Input, err error) {
	if info, err := os.Stat(in.Path); err != nil || !info.IsDir() {
		return []Input{in}, err
	}
	entries, err := os.ReadDir(in.Path)
	for _, entry := range entries {
		below, err := Input{path.Join(in.Name, entry.Name()), filepath.Join(in.Path, entry.Name())}.files()
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	return files, err
}

// clean gives a text the line ends of one that was saved on Linux.
func clean(data []byte) string {
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

// readFile passes over other objects. A file that has only a CRD keeps its name and its text.
func readFile(in Input) (crds []CRD, err error) {
	data, err := document.ReadText(in.Path, in.Name)
	if err != nil {
		return nil, err
	}
	text, objects, isBare := clean(data), 0, false
	// In kustomize's output, --- parts the documents. In controller-gen's, it belongs to each.
	keepsMarkers := startsWithMarker(text)
	parts := split(text)
	// A licence above the first --- stays with the first document.
	if keepsMarkers && len(parts) > 1 && !isMarker(parts[0].text) {
		parts = append([]part{{parts[0].text + parts[1].text, 1}}, parts[2:]...)
	}
	for _, p := range parts {
		if rest, found := strings.CutPrefix(p.text, marker+"\n"); found && !keepsMarkers {
			p = part{rest, p.line + 1}
		}
		c := CRD{Text: p.text, From: finding.Position{File: in.Name, Line: p.line}, WasBundled: true}
		roots, err := document.ParseYAML(in.Name, []byte(p.text))
		if err != nil {
			return nil, c.explained(moved(err, c.From))
		} else if len(roots) > 1 {
			return nil, finding.New(c.From, "save the file with LF or CRLF, and start each document with a line ---", "the documents from here on can't be told apart")
		} else if roots == nil {
			continue
		}
		own, err := inDocument(c, roots[0])
		if err != nil {
			return nil, err
		}
		crds, objects, isBare = append(crds, own...), objects+1, field(roots[0], "kind").Value == kind
	}
	if objects == 1 && isBare {
		crds[0].File, crds[0].Text, crds[0].From.Line, crds[0].WasBundled = path.Base(in.Name), text, 1, false
	}
	return crds, nil
}

// fileName matches what the server accepts in a group and a plural, which holds no path.
var fileName = regexp.MustCompile(`^[\w.-]{1,255}$`)

// inDocument returns the CRD that a document is, or those in it if it is a list.
func inDocument(c CRD, root *yaml.Node) (crds []CRD, err error) {
	switch field(root, "kind").Value {
	case kind:
		h, isWhole := headOf(root)
		at := finding.Position{File: c.From.File, Line: c.From.Line + root.Line - 1}
		if !isWhole {
			if _, err := c.parse(); err != nil {
				return nil, err
			}
			return nil, finding.New(at, "add them; or if this is a patch, take it out of srcs, and give it to kustomize as data", "the CRD lacks metadata.name, spec.group or spec.names.plural")
		} else if !fileName.MatchString(h.usualFile()) {
			return nil, finding.New(at, "use letters, digits, hyphens and dots", "%q is no group, or %q no plural", h.Spec.Group, h.Spec.Names.Plural)
		}
		c.File, c.Name, c.Group = h.usualFile(), h.Metadata.Name, h.Spec.Group
		c.Aliases = []string{c.File, path.Base(c.From.File)}
		return []CRD{c}, nil
	case "List", kind + "List":
		for _, item := range field(root, "items").Content {
			// In the server's own list, the items have no kind.
			if field(root, "kind").Value != "List" && field(item, "kind").Value == "" && item.Kind == yaml.MappingNode {
				for _, value := range []string{kind, "kind", field(root, "apiVersion").Value, "apiVersion"} {
					item.Content = slices.Insert(item.Content, 0, &yaml.Node{Kind: yaml.ScalarNode, Value: value})
				}
			}
			var text strings.Builder
			encoder := yaml.NewEncoder(&text)
			encoder.SetIndent(2)
			if err := encoder.Encode(item); err != nil {
				return nil, err
			}
			from := finding.Position{File: c.From.File, Line: c.From.Line + item.Line - 1}
			if item.Line = 1; field(item, "kind").Value == kind {
				own, err := inDocument(CRD{Text: text.String(), From: from, WasBundled: true}, item)
				if err != nil {
					return nil, err
				}
				crds = append(crds, own...)
			}
		}
	}
	return crds, nil
}
