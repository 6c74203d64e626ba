package document

import (
	"go.yaml.in/yaml/v3"
)

// The limits on a file. Kubernetes' whole swagger.json has about 4 MiB and 100,000 values.
const (
	MaxBaseSize = 32 << 20
	MaxValues   = 2_000_000
	maxDepth    = 200
)

func (b *Base) tooMany(line int) error {
	return b.errorAt(line, "split the file, or use $ref instead of copies and aliases", "the file has more than %d values, which is the limit", MaxValues)
}

// checkText counts the marks that can start a value, wherever they stand. The parsers take 100 times a value's
// size, so counting after them would be too late.
func (b *Base) checkText(data []byte, isYAML bool) error {
	values, line := 0, 1
	for i, char := range data {
		switch char {
		case '\n':
			line++
		case ',', '[', '{':
			values++
		case ':', '-', '?':
			if isYAML && (i+1 == len(data) || data[i+1] <= ' ') {
				values++
			}
		}
		if values > MaxValues {
			return b.tooMany(line)
		}
	}
	return nil
}

// An extent is the size of a node, with its aliases written out.
type extent struct{ values, bytes, levels int }

// checkExpanded applies the limits to what aliases stand for, without writing that out.
func (b *Base) checkExpanded(roots []*yaml.Node) error {
	_, err := b.measure(&yaml.Node{Content: roots}, -1, map[*yaml.Node]extent{})
	return err
}

func (b *Base) measure(node *yaml.Node, depth int, anchors map[*yaml.Node]extent) (extent, error) {
	line := node.Line
	node = unalias(node)
	total, isKnown := anchors[node]
	if depth+total.levels > maxDepth {
		return total, b.errorAt(line, "use $ref for the inner parts", "the file nests more than %d levels deep, which is the limit", maxDepth)
	} else if isKnown {
		return total, nil
	}
	total = extent{values: 1, bytes: len(node.Value)}
	for i, child := range node.Content {
		inner, err := b.measure(child, depth+1, anchors)
		if err != nil {
			return total, err
		}
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; isKey {
			inner.values--
		}
		switch total = (extent{total.values + inner.values, total.bytes + inner.bytes, max(total.levels, inner.levels+1)}); {
		case total.values > MaxValues:
			return total, b.tooMany(child.Line)
		case total.bytes > MaxBaseSize:
			return total, b.errorAt(child.Line, "use $ref instead of aliases", "with its aliases written out, the file is over the limit of %d MiB", MaxBaseSize>>20)
		}
	}
	if node.Anchor != "" {
		anchors[node] = total
	}
	return total, nil
}
