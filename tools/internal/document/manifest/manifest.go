// Package manifest reads Kubernetes objects from files and folders, each with its own text and place.
package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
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

// An Object is a document, or an item of a list.
type Object struct {
	Text string
	// From is the place of the text's first line, from which Root counts its lines.
	From finding.Position
	Root *yaml.Node
	// IsAlone is true if its file has no other object. Its text is then the file's.
	IsAlone bool
}

// Field returns the value of a key, or an empty node.
func Field(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].ShortTag() == "!!merge" {
			for _, merged := range append([]*yaml.Node{mapping.Content[i+1]}, mapping.Content[i+1].Content...) {
				if value := Field(merged, key); value.Kind != 0 {
					return value
				}
			}
		}
	}
	return &yaml.Node{}
}

// Kind returns "" for a document that is no Kubernetes object.
func (o Object) Kind() string { return Field(o.Root, "kind").Value }

// At returns the place of one of the object's nodes.
func (o Object) At(node *yaml.Node) finding.Position {
	return finding.Position{File: o.From.File, Line: o.From.Line + node.Line - 1}
}

// Files returns the input itself, or all files below it. It follows links, of which a sandbox is made.
func (in Input) Files() (files []Input, err error) {
	if info, err := os.Stat(in.Path); err != nil || !info.IsDir() {
		return []Input{in}, err
	}
	entries, err := os.ReadDir(in.Path)
	for _, entry := range entries {
		below, err := Input{path.Join(in.Name, entry.Name()), filepath.Join(in.Path, entry.Name())}.Files()
		// A link that leads nowhere, such as an old bazel-out, has nothing to read.
		if err != nil && (!errors.Is(err, fs.ErrNotExist) || below == nil || below[0].HoldsObjects()) {
			return nil, err
		} else if err == nil {
			files = append(files, below...)
		}
	}
	return files, err
}

// HoldsObjects reports whether a file is named as YAML or JSON.
func (in Input) HoldsObjects() bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(in.Name)))
}

// Read returns the objects in the YAML and JSON files among some inputs.
func Read(inputs ...Input) ([]Object, error) {
	var files []Input
	for _, in := range inputs {
		below, err := in.Files()
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	files = slices.DeleteFunc(files, func(f Input) bool { return !f.HoldsObjects() })
	each, err := parallel.Map(files, readFile)
	return slices.Concat(each...), err
}

// Clean gives a text the line ends of one that was saved on Linux.
func Clean(data []byte) string {
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

// escape matches each escape in JSON, and a surrogate pair as one.
var escape = regexp.MustCompile(`(?i)\\(ud[89ab]..\\ud[c-f]..|.)`)

// forYAML spells out the two escapes that JSON has and YAML's parsers refuse. Parsing the file as JSON
// would not be enough, since edits and checks read an object's text again, as YAML.
func forYAML(escaped string) (text string) {
	if len(escaped) == 2 && escaped != `\/` || json.Unmarshal([]byte(`"`+escaped+`"`), &text) != nil {
		return escaped
	}
	return text
}

func readFile(in Input) (objects []Object, err error) {
	data, err := document.ReadText(in.Path, in.Name)
	if err != nil {
		return nil, err
	}
	text, hasList := Clean(data), false
	if json.Valid(data) {
		text = escape.ReplaceAllStringFunc(text, forYAML)
	}
	for _, p := range documents(text) {
		o := Object{Text: p.text, From: finding.Position{File: in.Name, Line: p.line}}
		roots, err := document.ParseYAML(in.Name, []byte(p.text))
		if err != nil {
			return nil, Explain(err, o.Text, o.From)
		} else if len(roots) > 1 {
			return nil, finding.New(o.From, "save the file with LF or CRLF, and start each document with a line ---", "the documents from here on can't be told apart")
		} else if roots == nil {
			continue
		}
		if o.Root = roots[0]; !strings.HasSuffix(o.Kind(), "List") || Field(o.Root, "items").Kind != yaml.SequenceNode {
			objects = append(objects, o)
			continue
		}
		items, err := o.items()
		if err != nil {
			return nil, err
		}
		objects, hasList = append(objects, items...), true
	}
	if len(objects) == 1 && !hasList {
		shift(objects[0].Root, objects[0].From.Line-1)
		objects[0].Text, objects[0].From.Line, objects[0].IsAlone = text, 1, true
	}
	return objects, nil
}

func shift(node *yaml.Node, lines int) {
	node.Line += lines
	for _, inner := range node.Content {
		shift(inner, lines)
	}
}

// withoutAliases returns a copy that stands by itself. What an alias stood for gets its line, if that isn't 0.
func withoutAliases(node *yaml.Node, line int) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return withoutAliases(node.Alias, cmp.Or(line, node.Line))
	}
	own := *node
	if own.Anchor, own.Content = "", nil; line != 0 {
		own.Line, own.HeadComment, own.LineComment, own.FootComment = line, "", "", ""
	}
	for _, inner := range node.Content {
		own.Content = append(own.Content, withoutAliases(inner, line))
	}
	return &own
}

func (o Object) items() (items []Object, err error) {
	// This refuses aliases that are too large to write out.
	if strings.Contains(o.Text, "&") {
		if _, err := document.ParseObjects("", []byte(o.Text)); err != nil {
			return nil, Explain(err, o.Text, o.From)
		}
	}
	for _, item := range withoutAliases(Field(o.Root, "items"), 0).Content {
		from := o.At(item)
		shift(item, 1-item.Line)
		// In the server's own lists, the items have no kind.
		if o.Kind() != "List" && Field(item, "kind").Value == "" && item.Kind == yaml.MappingNode {
			for _, value := range []string{strings.TrimSuffix(o.Kind(), "List"), "kind", Field(o.Root, "apiVersion").Value, "apiVersion"} {
				item.Content = slices.Insert(item.Content, 0, &yaml.Node{Kind: yaml.ScalarNode, Value: value, Line: 1})
			}
		}
		var text strings.Builder
		encoder := yaml.NewEncoder(&text)
		encoder.SetIndent(2)
		if err := encoder.Encode(item); err != nil {
			return nil, err
		}
		items = append(items, Object{Text: text.String(), From: from, Root: item})
	}
	return items, nil
}

// Explain gives an error about a text its place in the file, where the text starts at from. It says if that is a template.
func Explain(err error, text string, from finding.Position) error {
	var f finding.Finding
	if !errors.As(err, &f) {
		return err
	}
	f.At = finding.Position{File: from.File, Line: from.Line + max(f.At.Line, 1) - 1}
	if IsTemplate(text) {
		f.Remedy = "if this is a Helm template, give what helm template makes of it; otherwise " + f.Remedy
	}
	return f
}

// IsTemplate reports whether a text that is no YAML looks like one of Helm's.
func IsTemplate(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "{{") || strings.Contains(line, ": {{") {
			return true
		}
	}
	return false
}
