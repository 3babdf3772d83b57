package config

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/internal/suggest"
)

// field is one key of a section.
type field struct {
	key string
	reflect.StructField
}

// fieldsOf returns the keys of a struct type, with those of its inline parts. Other types have none.
func fieldsOf(t reflect.Type) []field {
	t = pointee(t)
	if t.Kind() != reflect.Struct || t == reflect.TypeFor[yaml.Node]() {
		return nil
	}
	var fields []field
	for f := range t.Fields() {
		switch key, options, _ := strings.Cut(f.Tag.Get("yaml"), ","); {
		case options == "inline":
			fields = append(fields, fieldsOf(f.Type)...)
		case key != "" && key != "-":
			fields = append(fields, field{key, f})
		}
	}
	return fields
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// decodesItself reports whether t is a union, with a method that reads its several forms.
func decodesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[yaml.Unmarshaler]())
}

// check reports the first place where node does not fit the type t of the dotted key. It is stricter than the
// YAML package, which passes over unknown keys and empty values and rounds fractions, and it names the key.
func check(node *yaml.Node, t reflect.Type, tag reflect.StructTag, key string) error {
	t = pointee(t)
	err := checkShape(node, t, tag, key)
	if err == nil && decodesItself(t) {
		err = node.Decode(reflect.New(t).Interface())
	}
	if err == nil {
		return nil
	}
	bad := asKeyError(err)
	if bad.key == "" {
		bad.key = key
		if bad.line == 0 {
			bad.line = node.Line
		}
	}
	return bad
}

func checkShape(node *yaml.Node, t reflect.Type, tag reflect.StructTag, key string) error {
	fields := fieldsOf(t)
	switch {
	case t == reflect.TypeFor[yaml.Node]() || t.Kind() == reflect.Interface:
		return nil
	case isNull(node) && (fields != nil || key == "title"): // a section whose keys are all commented out
		return nil
	case isNull(node):
		return nodeErrorf(node, "has no value; give one or remove the key")
	case fields != nil && node.Kind == yaml.MappingNode:
		return checkKeys(node, fields, key)
	case decodesItself(t):
		return nil
	}
	switch t.Kind() {
	case reflect.Struct:
		return expected("a mapping with keys such as "+fields[0].key, node)
	case reflect.Map:
		return checkMap(node, t, tag, key)
	case reflect.Slice, reflect.Array:
		return checkList(node, t, tag, key)
	default:
		return checkScalar(node, t, tag)
	}
}

func checkKeys(mapping *yaml.Node, fields []field, section string) error {
	var firstFault error
	for key, value := range entries(mapping) {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == key.Value })
		if i < 0 {
			return unknownKey(key, fields) // comes first, as it may be what spoils the value before it
		}
		if firstFault == nil {
			firstFault = check(value, fields[i].Type, fields[i].Tag, join(section, key.Value))
		}
	}
	return firstFault
}

// unknownKey names the nearest key of the section, or the section where the key belongs.
func unknownKey(key *yaml.Node, fields []field) error {
	if isNumber(key.Value) { // {gamma: 0,5} is the two keys gamma and 5
		return nodeErrorf(key, "unknown key %s%s", fault.Quote(key.Value), decimalCommaHint)
	}
	var known []string
	for _, f := range fields {
		known = append(known, f.key)
	}
	advice := suggest.Advice(key.Value, known)
	_, isTypo := suggest.Nearest(key.Value, known)
	switch home := homeOf(key.Value); {
	case home != "" && isTypo:
		advice += " Or check the indentation: there is a key " + home + "."
	case home != "":
		advice = "check the indentation: there is a key " + home
	case strings.Contains(key.Value, ":"):
		advice = "a colon needs a space after it"
	}
	return nodeErrorf(key, "unknown key %s; %s", fault.Quote(key.Value), advice)
}

// homeOf returns the dotted key that ends in name, at the top level or one below, or "".
func homeOf(name string) string {
	top := fieldsOf(reflect.TypeFor[Config]())
	if slices.ContainsFunc(top, func(f field) bool { return f.key == name }) {
		return name + " at the top level"
	}
	for _, section := range top {
		for _, f := range fieldsOf(section.Type) {
			if f.key == name {
				return join(section.key, name)
			}
		}
	}
	return ""
}

func join(section, key string) string { return strings.TrimPrefix(section+"."+key, ".") }

func checkMap(node *yaml.Node, t reflect.Type, tag reflect.StructTag, key string) error {
	if node.Kind != yaml.MappingNode {
		return expected("a mapping", node)
	}
	for name, value := range entries(node) {
		if err := check(value, t.Elem(), tag, join(key, name.Value)); err != nil {
			return err
		}
	}
	return nil
}

func checkList(node *yaml.Node, t reflect.Type, tag reflect.StructTag, key string) error {
	if node.Kind != yaml.SequenceNode {
		return expected("a list in [ ]", node)
	}
	if t.Kind() == reflect.Array && len(node.Content) != t.Len() {
		return nodeErrorf(node, "expected %d values, found %d", t.Len(), len(node.Content))
	}
	for _, item := range node.Content {
		if err := check(item, t.Elem(), tag, key); err != nil {
			return err
		}
	}
	return nil
}

func checkScalar(node *yaml.Node, t reflect.Type, tag reflect.StructTag) error {
	switch t.Kind() {
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			return expected("text (in quotes if it starts with [ or { or holds a colon)", node)
		}
		return checkChoice(node, choicesOf(tag))
	case reflect.Bool:
		if node.Decode(new(bool)) != nil {
			return expected("true or false", node)
		}
		return nil
	default:
		return checkNumber(node, t, tag.Get("range") == "positive")
	}
}

// checkNumber checks a number's range. It also respells the node where the YAML package would refuse it
// ("0.5", or 1e6 as a count) or misread it (010).
func checkNumber(node *yaml.Node, t reflect.Type, positive bool) error {
	value, ok := number(node)
	whole := t.Kind() != reflect.Float64
	switch {
	case !ok:
		return expected("a finite number", node)
	case positive && value <= 0:
		return expected("a positive number", node)
	case whole && (value != math.Trunc(value) || math.Abs(value) > 1<<53):
		return expected("a whole number of at most 15 digits", node)
	}
	var decoded float64
	if node.Decode(&decoded) != nil || decoded != value {
		node.Tag = ""
		node.Style = 0
		node.Value = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return nil
}

// number returns the value of a finite number, quoted or not.
func number(node *yaml.Node) (float64, bool) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(node.Value, "_", ""), 64)
	return value, node.Kind == yaml.ScalarNode && err == nil && !math.IsInf(value, 0) && !math.IsNaN(value)
}

func isNumber(text string) bool {
	_, ok := number(&yaml.Node{Kind: yaml.ScalarNode, Value: text})
	return ok
}

// decodeSection decodes a section that may be written as one value into out, a struct without UnmarshalYAML.
func decodeSection(node *yaml.Node, section string, out any) error {
	if node.Kind == yaml.SequenceNode {
		return expected("one value or a mapping", node)
	}
	if node.Kind == yaml.ScalarNode {
		key := &yaml.Node{Kind: yaml.ScalarNode, Value: shorthand(section)}
		node = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, node}}
		if err := checkKeys(node, fieldsOf(reflect.TypeOf(out)), section); err != nil {
			return err
		}
	}
	return node.Decode(out)
}
