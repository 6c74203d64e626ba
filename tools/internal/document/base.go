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

// Base is a hand-written document that knows the line of each of its values.
type Base struct {
	Root Object

	path  string
	lines map[string]int // by JSON pointer
}

// at returns the place of a value, or of its nearest ancestor that the base has.
func (b *Base) at(pointer string) finding.Position {
	for pointer != "" && b.lines[pointer] == 0 {
		pointer = pointer[:strings.LastIndexByte(pointer, '/')]
	}
	return finding.Position{File: b.path, Line: b.lines[pointer]}
}

func (b *Base) errorAt(line int, remedy, format string, args ...any) error {
	return finding.New(finding.Position{File: b.path, Line: line}, remedy, format, args...)
}

// ReadBase reads a JSON or YAML file. Without a path, the base is empty.
func ReadBase(path string) (*Base, error) {
	b := &Base{Root: Object{}, path: path, lines: map[string]int{}}
	if path == "" {
		return b, nil
	}
	if info, err := os.Stat(path); err == nil && info.Size() > MaxBaseSize {
		return nil, b.errorAt(0, "split the API into several documents", "the base is over the limit of %d MiB", MaxBaseSize>>20)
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
	parse := b.parseYAML
	if strings.HasSuffix(path, ".json") {
		parse = b.parseJSON
	}
	node, err := parse(data)
	if err != nil {
		return nil, err
	}
	if node.Kind != yaml.MappingNode {
		return nil, b.errorAt(node.Line, "start from swagger: \"2.0\" or openapi: 3.0.3", "the base is not an object")
	}
	root, err := b.convert(node, "", 0, new(int))
	b.Root, _ = root.(Object)
	return b, err
}
