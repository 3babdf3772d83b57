package config

import (
	"errors"
	"strings"

	"gopkg.in/yaml.v3"
)

// Effective returns a config that runs as c does. Unlike Text, it holds the overrides.
func (c *Config) Effective() string { return c.encode(withoutComments(c.root)) }

func (c *Config) encode(root *yaml.Node) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if errors.Join(encoder.Encode(root), encoder.Close()) != nil {
		return c.Canonical("")
	}
	return text.String()
}

// withoutComments copies a tree. Its comments may speak of values that were replaced.
func withoutComments(node *yaml.Node) *yaml.Node {
	out := &yaml.Node{Kind: node.Kind, Style: node.Style, Tag: node.Tag, Value: node.Value}
	for _, child := range node.Content {
		out.Content = append(out.Content, withoutComments(child))
	}
	return out
}
