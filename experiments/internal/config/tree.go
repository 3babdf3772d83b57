package config

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// Limits on a config once its aliases are expanded. A file of maxBytes cannot reach maxNodes without aliases.
const (
	maxNodes = maxBytes / 2
	maxDepth = 32
	maxKeys  = 10_000 // in one mapping: the YAML package compares every pair
)

// expander replaces aliases and merge keys by what they stand for, so that no other code meets them.
type expander struct{ nodes int }

func (e *expander) expand(node *yaml.Node, depth int) (*yaml.Node, error) {
	e.nodes++
	if e.nodes > maxNodes || depth > maxDepth {
		return nil, nodeErrorf(node, "with its aliases expanded, the config has more than %d values or %d levels",
			maxNodes, maxDepth)
	}
	switch node.Kind {
	case yaml.AliasNode:
		return e.expand(node.Alias, depth)
	case yaml.ScalarNode:
		return node, nil
	}
	out := *node
	out.Anchor, out.Content = "", make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		var err error
		out.Content[i], err = e.expand(child, depth+1)
		if err != nil {
			return nil, err
		}
	}
	if out.Kind == yaml.MappingNode {
		return &out, flatten(&out)
	}
	return &out, nil
}

// flatten refuses repeated keys in a mapping, and moves in the keys of its << entry that it lacks.
func flatten(mapping *yaml.Node) error {
	if len(mapping.Content) > 2*maxKeys {
		return nodeErrorf(mapping, "a mapping may have at most %d keys", maxKeys)
	}
	var own, inherited []*yaml.Node
	lines := map[string]int{}
	for key, value := range entries(mapping) {
		if key.Kind != yaml.ScalarNode {
			return expected("a key", key)
		}
		if first, repeated := lines[key.Value]; repeated {
			return nodeErrorf(key, "%s is given twice, here and on line %d", fault.Quote(key.Value), first)
		}
		lines[key.Value] = key.Line
		switch {
		case key.ShortTag() != "!!merge":
			own = append(own, key, value)
		case value.Kind == yaml.SequenceNode:
			inherited = value.Content
		default:
			inherited = []*yaml.Node{value}
		}
	}
	for _, parent := range inherited {
		if parent.Kind != yaml.MappingNode {
			return expected("a mapping to merge", parent)
		}
		for key, value := range entries(parent) {
			if _, present := lines[key.Value]; !present {
				lines[key.Value] = key.Line
				own = append(own, key, value)
			}
		}
	}
	mapping.Content = own
	return nil
}

// entries iterates over the keys and values of a mapping.
func entries(mapping *yaml.Node) func(yield func(key, value *yaml.Node) bool) {
	return func(yield func(key, value *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// Line returns the line of a dotted key, such as "kernel.gamma" or "figure.panels.0", or else of its nearest
// parent in the file. It is 0 when there is none, and for a value set by With.
func (c *Config) Line(key string) int {
	line, _ := c.lookUp(key)
	return line
}

// Has reports whether the config sets a dotted key itself, and does not leave it to the default.
func (c *Config) Has(key string) bool {
	_, found := c.lookUp(key)
	return found
}

func (c *Config) lookUp(key string) (line int, found bool) {
	rest := strings.NewReplacer("[", ".", "]", "").Replace(key) + "."
	for node := c.root; rest != ""; {
		var at *yaml.Node
		at, node, rest = descend(node, rest)
		if node == nil {
			return line, false
		}
		line = at.Line
	}
	return line, true
}

// nodeAt returns the value of a dotted key, or nil if it is not set. The key "" is the whole config.
func (c *Config) nodeAt(key string) *yaml.Node {
	node := c.root
	for rest := strings.TrimPrefix(key+".", "."); rest != "" && node != nil; {
		_, node, rest = descend(node, rest)
	}
	return node
}

// descend takes one step along path, which ends in a dot. A key may itself hold dots, as in a sweep.
func descend(node *yaml.Node, path string) (key, value *yaml.Node, rest string) {
	switch node.Kind {
	case yaml.MappingNode:
		for key, value := range entries(node) {
			if rest, ok := strings.CutPrefix(path, key.Value+"."); ok {
				return key, value, rest
			}
		}
	case yaml.SequenceNode:
		head, rest, _ := strings.Cut(path, ".")
		if i, err := strconv.Atoi(head); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], node.Content[i], rest
		}
	}
	return nil, nil, ""
}

// asDecimal returns a copy of a tree of numbers in which none is read as octal, as the YAML package reads 010.
func asDecimal(node *yaml.Node) *yaml.Node {
	out := *node
	if value, ok := number(node); ok {
		out.Tag = ""
		out.Style = 0
		out.Value = strconv.FormatFloat(value, 'g', -1, 64)
	}
	out.Content = nil
	for _, child := range node.Content {
		out.Content = append(out.Content, asDecimal(child))
	}
	return &out
}
