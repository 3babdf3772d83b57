package config

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Canonical returns the YAML of a dotted key's value as it now stands, without comments or layout, or "" if the
// config does not set it. The key "" gives the whole config. Equal text means equal settings.
func (c *Config) Canonical(key string) string {
	node := c.nodeAt(key)
	if node == nil {
		return ""
	}
	return canonical(node)
}

// CanonicalWithout is Canonical of the whole config, less some dotted keys.
func (c *Config) CanonicalWithout(keys ...string) string {
	root := c.root
	for _, key := range keys {
		root = replace(root, "", key, nil)
	}
	return canonical(root)
}

func canonical(node *yaml.Node) string {
	var parts []string
	switch node.Kind {
	case yaml.MappingNode:
		for key, value := range entries(node) {
			parts = append(parts, canonical(key)+": "+canonical(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, canonical(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	if node.ShortTag() == "!!str" {
		return strconv.Quote(node.Value)
	}
	return node.Value
}

// ReadingKey returns a text that is equal for configs that read their files in the same way.
// What is done with the rows afterwards, such as scaling them and drawing a split, is no part of it.
func (c *Config) ReadingKey() string {
	root := replace(c.root, "", "data.scale", nil)
	if c.HoldOut() != nil {
		root = replace(root, "", "data.split", nil)
	}
	_, data, _ := descend(root, "data.")
	return canonical(data) + c.Canonical("cross_validation.groups")
}
