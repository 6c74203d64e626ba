package document

import (
	"bytes"
	"os"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// The limits on a base. Kubernetes' whole swagger.json has about 4 MiB and 100,000 values.
const (
	MaxBaseSize = 32 << 20
	maxValues   = 2_000_000
	maxDepth    = 200
)

// Base is a document read from a file, such as openapi_spec's base or a CRD. It knows the line of each value.
type Base struct {
	Root Object

	path  string
	lines map[string]int // by JSON pointer
}

// At returns the place of a value, or of its nearest ancestor that the base has.
func (b *Base) At(pointer string) finding.Position {
	for pointer != "" && b.lines[pointer] == 0 {
		pointer = pointer[:strings.LastIndexByte(pointer, '/')]
	}
	return finding.Position{File: b.path, Line: b.lines[pointer]}
}

func (b *Base) errorAt(line int, remedy, format string, args ...any) error {
	return finding.New(finding.Position{File: b.path, Line: line}, remedy, format, args...)
}

// ReadBase reads a JSON or YAML file of one document. Without a path, the base is empty.
func ReadBase(path string) (*Base, error) {
	if path == "" {
		return &Base{Root: Object{}, lines: map[string]int{}}, nil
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
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, b.errorAt(i+1, "save the file as UTF-8", "the line is not UTF-8 text")
		}
	}
	return data, nil
}

// ParseStream is ReadStream for a text that is read already.
func ParseStream(path string, data []byte) (all []*Base, err error) {
	b := &Base{path: path}
	nodes := make([]*yaml.Node, 1)
	if strings.HasSuffix(path, ".json") {
		nodes[0], err = b.parseJSON(data)
	} else if nodes, err = ParseYAML(path, data); err == nil && nodes == nil {
		err = b.errorAt(1, "write a document, or leave the file out", "the file is empty")
	}
	if err != nil {
		return nil, err
	}
	count := new(int)
	for _, node := range nodes {
		if node.Kind != yaml.MappingNode {
			return nil, b.errorAt(node.Line, "start from swagger: \"2.0\" or openapi: 3.0.3", "the document is not an object")
		}
		doc := &Base{path: path, lines: map[string]int{}}
		root, err := doc.convert(node, "", 0, count)
		if err != nil {
			return nil, err
		}
		doc.Root, all = root.(Object), append(all, doc)
	}
	return all, nil
}
