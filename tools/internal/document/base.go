package document

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Base is a document read from a file, such as openapi_spec's base or a CRD. It knows the line of each value.
type Base struct {
	Root Object

	path string
	node *yaml.Node
	// isForKubectl is true while a Kubernetes object is converted.
	isForKubectl bool
	// entries holds the keys of the mappings that At has looked into.
	entries map[*yaml.Node]map[string]entry
}

func (b *Base) errorAt(line int, remedy, format string, args ...any) error {
	return finding.New(finding.Position{File: b.path, Line: line}, remedy, format, args...)
}

// ReadBase reads a JSON or YAML file of one document. Without a path, the base is empty.
func ReadBase(path string) (*Base, error) {
	if path == "" {
		return &Base{Root: Object{}}, nil
	}
	all, err := ReadStream(path)
	switch {
	case err != nil:
		return nil, err
	case len(all) > 1:
		return nil, finding.New(all[1].At(""), "keep one document in the file", "a second YAML document starts here")
	}
	return all[0], nil
}

// ReadStream reads a JSON or YAML file of one or more documents.
func ReadStream(path string) ([]*Base, error) {
	data, err := ReadText(path, path)
	if err != nil {
		return nil, err
	}
	return ParseStream(path, data)
}

// ReadText returns a file's text, if that is UTF-8 and within the limit. Errors call the file by name.
func ReadText(path, name string) ([]byte, error) {
	b := &Base{path: name}
	if info, err := os.Stat(path); err == nil && info.Size() > MaxBaseSize {
		return nil, b.errorAt(0, "split the API into several documents", "the file is over the limit of %d MiB", MaxBaseSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, b.errorAt(number, "save the file as UTF-8", "the line is not UTF-8 text")
		}
	}
	return data, nil
}

// ParseStream is ReadStream for a text that is read already.
func ParseStream(path string, data []byte) ([]*Base, error) {
	b := &Base{path: path}
	nodes, err := b.parse(data)
	if err != nil {
		return nil, err
	} else if nodes == nil {
		return nil, b.errorAt(1, "write a document, or leave the file out", "the file is empty")
	} else if i := slices.IndexFunc(nodes, isNoObject); i >= 0 {
		return nil, b.errorAt(nodes[i].Line, "start from swagger: \"2.0\" or openapi: 3.0.3", "the document is not an object")
	}
	return b.convertAll(nodes)
}

// ParseObjects is ParseStream for a file that may hold anything. A list becomes an object with only the key Listed, and other values are passed over.
func ParseObjects(path string, data []byte) ([]*Base, error) {
	b := &Base{path: path}
	nodes, err := b.parse(data)
	if err != nil {
		return nil, err
	}
	for i, node := range nodes {
		if node.Kind == yaml.SequenceNode {
			nodes[i] = &yaml.Node{Kind: yaml.MappingNode, Line: node.Line, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: Listed}, node}}
		}
	}
	return b.convertAll(slices.DeleteFunc(nodes, isNoObject))
}

// Listed is the key of a file that is a list, such as a JSON patch.
const Listed = "list"

func isNoObject(node *yaml.Node) bool { return node.Kind != yaml.MappingNode }

func (b *Base) parse(data []byte) ([]*yaml.Node, error) {
	if !strings.HasSuffix(b.path, ".json") {
		return ParseYAML(b.path, data)
	}
	node, err := b.parseJSON(data)
	return []*yaml.Node{node}, err
}

func (b *Base) convertAll(nodes []*yaml.Node) (all []*Base, err error) {
	if err := b.checkExpanded(nodes); err != nil {
		return nil, err
	}
	for _, node := range nodes {
		b.isForKubectl = slices.ContainsFunc(node.Content, func(key *yaml.Node) bool { return key.Value == "apiVersion" })
		root, err := b.convert(node)
		if err != nil {
			return nil, err
		}
		all = append(all, &Base{Root: root.(Object), path: b.path, node: node})
	}
	return all, nil
}
