package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// ParseYAML returns the documents of a stream, without the empty ones.
func ParseYAML(path string, data []byte) (roots []*yaml.Node, err error) {
	b := &Base{path: path}
	if err := b.checkText(data, true); err != nil {
		return nil, err
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return roots, nil
		case err != nil:
			line := 1
			if m := yamlError.FindStringSubmatch(err.Error()); m != nil && m[1] != "" {
				line, _ = strconv.Atoi(m[1])
			}
			return nil, b.errorAt(line, "fix the syntax at or just after this line", "malformed YAML: %s", yamlError.ReplaceAllString(err.Error(), ""))
		case doc.Content[0].ShortTag() != "!!null":
			doc.Content[0].Line = doc.Line // errors about a whole document point at its ---, if it has one
			roots = append(roots, doc.Content[0])
		}
	}
}

// parseJSON gives JSON the same form as YAML. The YAML parser itself refuses some valid JSON.
func (b *Base) parseJSON(data []byte) (*yaml.Node, error) {
	if err := b.checkText(data, false); err != nil {
		return nil, err
	}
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
	for len(open[0].Content) == 0 || len(open) > 1 {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		node, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: lineAt(decoder.InputOffset())}, open[len(open)-1]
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
