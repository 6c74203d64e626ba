package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The top level is in the specification's order. All other keys are sorted.
var topLevel = []string{
	"swagger", "openapi", "info", "servers", "host", "basePath", "schemes", "consumes", "produces", "paths",
	"definitions", "parameters", "responses", "components", "securityDefinitions", "security", "tags", "externalDocs",
}

func topLevelKeys(root Object) []string {
	rank := func(key string) uint { return uint(slices.Index(topLevel, key)) } // unknown keys go last
	sorted := keys(root)
	slices.SortStableFunc(sorted, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return sorted
}

// Render writes a document in the syntax that the file name picks.
func Render(root Object, filename string) ([]byte, error) {
	if strings.HasSuffix(filename, ".json") {
		return renderJSON(root)
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(yamlMapping(root, topLevelKeys(root))); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

func renderJSON(root Object) ([]byte, error) {
	compact := bytes.NewBufferString("{")
	encoder := json.NewEncoder(compact)
	encoder.SetEscapeHTML(false)
	for i, key := range topLevelKeys(root) {
		if i > 0 {
			compact.WriteByte(',')
		}
		if err := encoder.Encode(key); err != nil {
			return nil, err
		}
		compact.WriteByte(':')
		if err := encoder.Encode(root[key]); err != nil {
			return nil, err
		}
	}
	compact.WriteString("}\n")
	var out bytes.Buffer
	err := json.Indent(&out, compact.Bytes(), "", "  ")
	return out.Bytes(), err
}

func yamlMapping(o Object, order []string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, key := range order {
		node.Content = append(node.Content, yamlNode(key), yamlNode(o[key]))
	}
	return node
}

var (
	// A string that starts otherwise is quoted, or a reader of YAML 1.1 or 1.2 might take it for a number or a date.
	surelyText   = regexp.MustCompile(`^[\pL/$]`)
	specialWord  = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
	exponentForm = regexp.MustCompile(`^(-?\d+)(\.\d+)?[eE]([-+]?)(\d+)$`)
)

func yamlNode(value any) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	switch v := value.(type) {
	case Object:
		return yamlMapping(v, keys(v))
	case []any:
		node = &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v {
			node.Content = append(node.Content, yamlNode(item))
		}
	case string:
		node.Tag, node.Value = "!!str", v
		// U+0085, U+2028 and U+2029 break lines in YAML 1.1 only.
		if !surelyText.MatchString(v) || specialWord.MatchString(v) || strings.ContainsAny(v, "\r\u0085\u2028\u2029") {
			node.Style = yaml.DoubleQuotedStyle
		}
	case json.Number:
		node.Value = v.String()
		// YAML 1.1 reads 1e3 as text.
		if m := exponentForm.FindStringSubmatch(node.Value); m != nil {
			node.Value = m[1] + cmp.Or(m[2], ".0") + "e" + cmp.Or(m[3], "+") + m[4]
		}
	case bool:
		node.Value = strconv.FormatBool(v)
	}
	return node
}
