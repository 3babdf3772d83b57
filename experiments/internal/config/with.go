package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
)

// Override replaces the value of one dotted key. A nil Value removes the key.
type Override struct {
	Key   string
	Value *yaml.Node
}

// ParseOverride reads value as YAML, such as "0.5", "inf" or "{type: rbf, gamma: 2}". "null" removes the key.
func ParseOverride(key, value string) (Override, error) {
	switch strings.TrimSpace(value) {
	case "":
		return Override{}, keyErrorf(key, "has no value; give one, or null to remove the key")
	case "null":
		return Override{Key: key}, nil
	}
	node, err := parseTree(value)
	if err != nil {
		return Override{}, keyErrorf(key, "%s is not a YAML value: %s", fault.Quote(value), asKeyError(err).message)
	}
	forgetLines(node)
	return Override{key, node}, nil
}

// forgetLines marks a tree as not being part of the config's file.
func forgetLines(node *yaml.Node) {
	node.Line = 0
	for _, child := range node.Content {
		forgetLines(child)
	}
}

// With returns a checked copy of c in which a dotted key has the given YAML value. Every error is an *Error.
func (c *Config) With(key, value string) (*Config, error) {
	override, err := ParseOverride(key, value)
	if err != nil {
		return nil, c.locate(err)
	}
	return c.Apply(override)
}

// Apply returns a copy of c with all the overrides, checked once they are all in place. Every error is an *Error.
//
// An override displaces what the config said that contradicts it: gamma displaces sigma, a file displaces
// points and the old file's hash, and a kernel type or a model displaces the settings that it does not use.
func (c *Config) Apply(overrides ...Override) (*Config, error) {
	root := c.root
	for _, o := range overrides {
		for _, key := range displacedBy(o) {
			root = replace(root, "", key, nil)
		}
	}
	for _, o := range overrides {
		root = replace(root, "", o.Key, o.Value)
	}
	out := &Config{Name: c.Name, Path: c.Path, Dir: c.Dir, Text: c.Text, root: root}
	if err := out.decode(); err != nil {
		return nil, err
	}
	return out, nil
}

func displacedBy(o Override) []string {
	if o.Value == nil {
		return nil
	}
	switch o.Key {
	case "kernel.gamma":
		return []string{"kernel.sigma"}
	case "kernel.sigma":
		return []string{"kernel.gamma"}
	case "kernel.type":
		return unusedSettings(o.Value.Value)
	case "model":
		return unusedByModel(solver.Formulation(o.Value.Value))
	case "data.file":
		return []string{"data.points", "data.url", "data.sha256"}
	case "data.points":
		return []string{"data.file", "data.url", "data.sha256"}
	case "data.test", "data.test.file":
		return []string{"data.split", "data.test.url", "data.test.sha256"}
	case "data.split":
		return []string{"data.test"}
	case "data.split.test_fraction":
		return []string{"data.test", "data.split.train_rows", "data.split.column"}
	case "data.split.train_rows":
		return []string{"data.test", "data.split.test_fraction", "data.split.column"}
	case "data.split.column":
		return []string{"data.test", "data.split"}
	}
	return nil
}

// shorthand gives, for a section that may be written as one value, the key that the value stands for.
func shorthand(section string) string {
	switch section {
	case "kernel":
		return "type"
	case "data", "data.test":
		return "file"
	case "data.split":
		return "test_fraction"
	case "cross_validation":
		return "folds"
	}
	return ""
}

// replace returns a copy of node, the value of section, in which the dotted path has the value, or is absent if
// value is nil. Only the mappings along the path are copied.
func replace(node *yaml.Node, section, path string, value *yaml.Node) *yaml.Node {
	out := &yaml.Node{Kind: yaml.MappingNode, Line: node.Line}
	switch {
	case node.Kind == yaml.MappingNode:
		out.Content = slices.Clone(node.Content)
	case node.Kind == yaml.ScalarNode && !isNull(node) && shorthand(section) != "":
		out.Content = []*yaml.Node{{Kind: yaml.ScalarNode, Value: shorthand(section), Line: node.Line}, node}
	case value == nil:
		return node
	}
	key, child, rest := descend(out, path+".")
	if key == nil {
		if value == nil {
			return node
		}
		key, child = &yaml.Node{Kind: yaml.ScalarNode}, &yaml.Node{}
		key.Value, rest, _ = strings.Cut(path+".", ".")
		out.Content = append(out.Content, key, child)
	}
	switch at := slices.Index(out.Content, key); {
	case rest != "":
		out.Content[at+1] = replace(child, join(section, key.Value), strings.TrimSuffix(rest, "."), value)
	case value == nil:
		out.Content = slices.Delete(out.Content, at, at+2)
	default:
		out.Content[at] = &yaml.Node{Kind: yaml.ScalarNode, Value: key.Value, Line: value.Line}
		out.Content[at+1] = clone(value)
	}
	return out
}

// clone copies a tree, since checking may respell its numbers while another goroutine reads the original.
func clone(node *yaml.Node) *yaml.Node {
	out := *node
	out.Content = make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		out.Content[i] = clone(child)
	}
	return &out
}

// Text returns the value as it would be written in a config, without quotes around a lone word.
func (o Override) Text() string {
	switch {
	case o.Value == nil:
		return "null"
	case o.Value.Kind == yaml.ScalarNode:
		return o.Value.Value
	}
	return strings.ReplaceAll(canonical(o.Value), `"`, "")
}
