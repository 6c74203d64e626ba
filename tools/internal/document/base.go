package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/finding"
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

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func (b *Base) parseYAML(data []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var root *yaml.Node
	for {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, b.errorAt(1, "write a document, or remove base", "the base is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			line := 1
			if m := yamlError.FindStringSubmatch(err.Error()); m != nil && m[1] != "" {
				line, _ = strconv.Atoi(m[1])
			}
			return nil, b.errorAt(line, "fix the syntax at or just after this line", "malformed YAML: %s", yamlError.ReplaceAllString(err.Error(), ""))
		case doc.Content[0].ShortTag() == "!!null":
		case root != nil:
			return nil, b.errorAt(doc.Line, "keep one document in the file", "a second YAML document starts here")
		default:
			root = doc.Content[0]
		}
	}
}

// parseJSON gives JSON the same form as YAML. The YAML parser itself refuses some valid JSON.
func (b *Base) parseJSON(data []byte) (*yaml.Node, error) {
	line, counted := 1, int64(0)
	lineAt := func(offset int64) int {
		line, counted = line+bytes.Count(data[counted:offset], []byte("\n")), offset
		return line
	}
	if syntax := (*json.SyntaxError)(nil); errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		return nil, b.errorAt(lineAt(max(0, syntax.Offset-1)), "fix the syntax; JSON has no comments or trailing commas", "malformed JSON: %s", syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	open := []*yaml.Node{{}}
	for count := 0; count == 0 || len(open) > 1; count++ {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		node, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: lineAt(decoder.InputOffset())}, open[len(open)-1]
		if count > 3*maxValues {
			return nil, b.tooMany(node)
		}
		switch t := token.(type) {
		case json.Delim:
			if t == '}' || t == ']' {
				open = open[:len(open)-1]
				continue
			}
			node.Kind, open = map[json.Delim]yaml.Kind{'{': yaml.MappingNode, '[': yaml.SequenceNode}[t], append(open, node)
		case string:
			node.Tag, node.Value = "!!str", t
		case json.Number:
			node.Tag, node.Value = "!!float", t.String()
		case bool:
			node.Tag, node.Value = "!!bool", strconv.FormatBool(t)
		default:
			node.Tag = "!!null"
		}
		parent.Content = append(parent.Content, node)
	}
	return open[0].Content[0], nil
}

func (b *Base) tooMany(node *yaml.Node) error {
	return b.errorAt(node.Line, "use $ref instead of copies or aliases", "the base has more than %d values, which is the limit", maxValues)
}

func (b *Base) convert(node *yaml.Node, pointer string, depth int, count *int) (any, error) {
	if *count++; *count > maxValues {
		return nil, b.tooMany(node)
	}
	if depth > maxDepth {
		return nil, b.errorAt(node.Line, "use $ref for the inner parts", "the base nests more than %d levels deep, which is the limit", maxDepth)
	}
	// Aliases can make pointers by the million. Past the cap, errors point at an ancestor.
	if _, known := b.lines[pointer]; !known && len(b.lines) < maxValues/10 {
		b.lines[pointer] = node.Line
	}
	switch node.Kind {
	case yaml.AliasNode:
		return b.convert(node.Alias, pointer, depth+1, count)
	case yaml.MappingNode:
		return b.object(node, pointer, depth, count)
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err error
			if list[i], err = b.convert(item, child(pointer, strconv.Itoa(i)), depth+1, count); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return b.scalar(node)
}

func (b *Base) object(node *yaml.Node, pointer string, depth int, count *int) (any, error) {
	o := Object{}
	var merged []*yaml.Node
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if _, twice := o[key.Value]; twice {
			return nil, b.errorAt(key.Line, "remove or rename one of them", "the key %q appears twice", key.Value)
		}
		switch {
		case key.Kind != yaml.ScalarNode:
			return nil, b.errorAt(key.Line, "put the key in quotes", "a key is not text")
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		default:
			// A block's own line is that of its first entry, but users look for its key.
			keyed := *value
			keyed.Line = key.Line
			var err error
			if o[key.Value], err = b.convert(&keyed, child(pointer, key.Value), depth+1, count); err != nil {
				return nil, err
			}
		}
	}
	for _, from := range merged {
		value, err := b.convert(from, pointer, depth+1, count)
		defaults, ok := value.(Object)
		if err == nil && !ok {
			err = b.errorAt(from.Line, "merge only mappings", "<< is given something that is no mapping")
		}
		if err != nil {
			return nil, err
		}
		for key, v := range defaults {
			if _, set := o[key]; !set {
				o[key] = v
			}
		}
	}
	return o, nil
}

var (
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	// YAML 1.1 and 1.2 read these differently.
	ambiguous = regexp.MustCompile(`^[-+]?0(\d+$|b)|_`)
)

func (b *Base) scalar(node *yaml.Node) (any, error) {
	switch tag := node.ShortTag(); tag {
	case "!!str", "!!timestamp", "!!merge":
		return node.Value, nil
	case "!!null":
		return nil, nil
	case "!!bool":
		var value bool
		if err := node.Decode(&value); err != nil {
			return nil, b.errorAt(node.Line, "write true or false", "%s is not a boolean", node.Value)
		}
		return value, nil
	case "!!int", "!!float":
		if jsonNumber.MatchString(node.Value) {
			return json.Number(node.Value), nil
		}
		if ambiguous.MatchString(node.Value) {
			return nil, b.errorAt(node.Line, "put it in quotes if it is text, or write it as JSON would", "YAML readers disagree on what %s is", node.Value)
		}
		if n, ok := new(big.Int).SetString(node.Value, 0); ok {
			return json.Number(n.String()), nil
		}
		if f, err := strconv.ParseFloat(node.Value, 64); err == nil && jsonNumber.MatchString(strconv.FormatFloat(f, 'g', -1, 64)) {
			return json.Number(strconv.FormatFloat(f, 'g', -1, 64)), nil
		}
		return nil, b.errorAt(node.Line, "put it in quotes if it is text", "JSON has no number %s", node.Value)
	default:
		return nil, b.errorAt(node.Line, "remove the tag, or put the text in quotes", "the YAML tag %s has no meaning in JSON", tag)
	}
}
