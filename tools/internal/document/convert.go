package document

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// convert turns parsed nodes into the document's tree.
func (b *Base) convert(node *yaml.Node) (any, error) {
	switch node.Kind {
	case yaml.AliasNode:
		return b.convert(node.Alias)
	case yaml.MappingNode:
		return b.object(node)
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err error
			if list[i], err = b.convert(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return b.scalar(node)
}

func (b *Base) object(node *yaml.Node) (any, error) {
	o := Object{}
	var merged []*yaml.Node
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		name := key.Value
		if truth, ok := b.oldBoolean(key); ok {
			name = strconv.FormatBool(truth)
		}
		if _, twice := o[name]; twice {
			return nil, b.errorAt(key.Line, "remove or rename one of them", "the key %q appears twice", name)
		}
		switch {
		case key.Kind != yaml.ScalarNode:
			return nil, b.errorAt(key.Line, "put the key in quotes", "a key is not text")
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		default:
			var err error
			if o[name], err = b.convert(value); err != nil {
				return nil, err
			}
		}
	}
	for _, from := range merged {
		value, err := b.convert(from)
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

var oldBooleans = regexp.MustCompile(`^(?:(y|Y|yes|Yes|YES|on|On|ON)|n|N|no|No|NO|off|Off|OFF)$`)

// oldBoolean reads the bare words that are booleans in YAML 1.1, which kubectl follows. A node from JSON has no column.
func (b *Base) oldBoolean(node *yaml.Node) (truth, ok bool) {
	if !b.isForKubectl || node.Style != 0 || node.Column == 0 || len(node.Value) > 3 {
		return false, false
	}
	match := oldBooleans.FindStringSubmatch(node.Value)
	return match != nil && match[1] != "", match != nil
}

func (b *Base) scalar(node *yaml.Node) (any, error) {
	if truth, ok := b.oldBoolean(node); ok {
		return truth, nil
	}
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
