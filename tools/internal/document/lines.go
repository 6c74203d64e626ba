package document

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// An entry is a value of a mapping. Its line is that of its key, since a block's own is that of its first entry.
type entry struct {
	value *yaml.Node
	line  int
}

// At returns the place of a value, or of its nearest ancestor that the base has.
func (b *Base) At(pointer string) finding.Position {
	line, _ := b.find(pointer)
	return finding.Position{File: b.path, Line: line}
}

func (b *Base) find(pointer string) (line int, found bool) {
	if b.node == nil {
		return 0, false
	}
	at := entry{b.node, b.node.Line}
	for _, key := range strings.Split(pointer, "/")[1:] {
		node := unalias(at.value)
		if i, err := strconv.Atoi(key); node.Kind == yaml.SequenceNode && err == nil && i >= 0 && i < len(node.Content) {
			at = entry{node.Content[i], node.Content[i].Line}
		} else if next, ok := b.entriesOf(node)[unescaper.Replace(key)]; ok {
			at = next
		} else {
			return at.line, false
		}
	}
	return at.line, true
}

func unalias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (b *Base) entriesOf(node *yaml.Node) map[string]entry {
	if node.Kind != yaml.MappingNode || b.entries[node] != nil {
		return b.entries[node]
	}
	entries := map[string]entry{}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if key.ShortTag() != "!!merge" {
			entries[key.Value] = entry{value, key.Line}
			continue
		}
		for _, merged := range append([]*yaml.Node{value}, value.Content...) {
			for name, e := range b.entriesOf(unalias(merged)) {
				if entries[name].value == nil {
					entries[name] = e
				}
			}
		}
	}
	if b.entries == nil {
		b.entries = map[*yaml.Node]map[string]entry{}
	}
	b.entries[node] = entries
	return entries
}
