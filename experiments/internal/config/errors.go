package config

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// Error is a fault in a user's config or data file. The command exits with code 2 on it.
type Error struct {
	File    string
	Line    int // from 1; 0 when the fault has no one line
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Errorf returns an *Error that names a dotted key and points at its line.
func (c *Config) Errorf(key, format string, args ...any) error {
	return &Error{File: c.Path, Line: c.Line(key), Message: keyErrorf(key, format, args...).Error()}
}

// FileError reports that the file at path cannot be read.
func FileError(path string, err error) error {
	return (*Config)(nil).Explain(fault.Unreadable(path, err))
}

// keyError is a fault in one key, before the file is known.
type keyError struct {
	key     string
	line    int // 0: look the key up
	message string
}

func (e *keyError) Error() string {
	if e.key == "" {
		return e.message
	}
	return e.key + ": " + e.message
}

// keyErrorf reports a fault as "key: message". Loading adds the file and the key's line.
func keyErrorf(key, format string, args ...any) error {
	return &keyError{key: key, message: fmt.Sprintf(format, args...)}
}

// nodeErrorf reports a fault on the line of node. Loading adds the file and the key.
func nodeErrorf(node *yaml.Node, format string, args ...any) error {
	return &keyError{line: node.Line, message: fmt.Sprintf(format, args...)}
}

// expected reports that node is not the wanted kind of value.
func expected(wanted string, node *yaml.Node) error {
	found := fault.Quote(node.Value)
	switch {
	case node.Kind == yaml.MappingNode:
		found = "a mapping"
	case node.Kind == yaml.SequenceNode:
		found = "a list"
	case isNull(node):
		found = "nothing"
	case isNumber(strings.Replace(node.Value, ",", ".", 1)) && !isNumber(node.Value):
		found += decimalCommaHint
	}
	return nodeErrorf(node, "expected %s, found %s", wanted, found)
}

const decimalCommaHint = "; write numbers with a decimal point and no commas"

// typingHint names a character in line that word processors and web pages put in place of YAML's own.
func typingHint(line string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	switch {
	case strings.Contains(indent, "\t"):
		return " (the line is indented with a tab; YAML needs spaces)"
	case strings.ContainsAny(line, "\u00a0\u202f\u3000\u200b"):
		return " (the line holds a no-break or other special space; retype it as a plain space)"
	case strings.ContainsAny(line, "“”‘’„"):
		return " (the line holds curly quotes; YAML needs straight ones)"
	case strings.ContainsAny(line, "：，"):
		return " (the line holds a full-width colon or comma; YAML needs the ASCII ones)"
	case strings.ContainsAny(line, "−–"):
		return " (the line holds a typographic dash; a minus sign must be the ASCII -)"
	case strings.HasPrefix(line, "```"):
		return " (remove the ``` lines of the code fence)"
	}
	return ""
}
