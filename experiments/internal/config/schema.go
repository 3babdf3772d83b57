package config

import (
	"encoding/json"
	"fmt"
	"reflect"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver/learn"
)

// object is one JSON Schema.
type object = map[string]any

// Schema returns the JSON Schema of a config, made from the Go types.
// It covers keys and types; rules that involve several keys are checked only by Load.
func Schema() ([]byte, error) {
	schema := schemaOf(reflect.TypeFor[Config](), "")
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "svmlab experiment"
	schema["type"], schema["required"] = "object", []string{"data"}
	text, err := json.MarshalIndent(schema, "", "  ")
	return append(text, '\n'), err
}

func schemaOf(t reflect.Type, tag reflect.StructTag) object {
	t = pointee(t)
	if decodesItself(t) {
		return unionSchema(t)
	}
	if t == reflect.TypeFor[yaml.Node]() {
		return object{}
	}
	switch t.Kind() {
	case reflect.Struct:
		return sectionSchema(t)
	case reflect.Map:
		return mapOf(schemaOf(t.Elem(), tag))
	case reflect.Slice, reflect.Array:
		return listOf(schemaOf(t.Elem(), tag))
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.String:
		if choices := choicesOf(tag); choices != nil {
			return oneOfWords(choices...)
		}
		return object{"type": []string{"string", "number"}}
	}
	schema := object{"type": "integer"}
	if t.Kind() == reflect.Float64 {
		schema["type"] = "number"
	}
	if tag.Get("range") == "positive" {
		schema["exclusiveMinimum"] = 0
	}
	return schema
}

func sectionSchema(t reflect.Type) object {
	properties := object{}
	for _, f := range fieldsOf(t) {
		schema := schemaOf(f.Type, f.Tag)
		schema["description"] = f.Tag.Get("doc")
		properties[f.key] = schema
	}
	return object{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}
}

func anyOf(forms ...object) object      { return object{"anyOf": forms} }
func listOf(item object) object         { return object{"type": "array", "items": item} }
func mapOf(value object) object         { return object{"type": "object", "additionalProperties": value} }
func oneOfWords(words ...string) object { return object{"enum": words} }
func ofType(names ...string) object     { return object{"type": names} }

// unionSchema lists the forms that a type's UnmarshalYAML accepts.
func unionSchema(t reflect.Type) object {
	positive, word := object{"type": "number", "exclusiveMinimum": 0}, ofType("string", "number", "boolean")
	withShorthand := func(section string) object {
		schema := sectionSchema(t)
		return anyOf(schema, schema["properties"].(object)[shorthand(section)].(object))
	}
	switch reflect.Zero(t).Interface().(type) {
	case Data:
		return withShorthand("data")
	case Test:
		return withShorthand("data.test")
	case Split:
		return withShorthand("data.split")
	case Kernel:
		return withShorthand("kernel")
	case CrossValidation:
		return withShorthand("cross_validation")
	case Bound:
		return anyOf(positive, oneOfWords("inf", MaxAlpha, MeanAlpha))
	case Gamma:
		return anyOf(positive, oneOfWords(string(learn.GammaScale), string(learn.GammaAuto)))
	case Folds:
		return anyOf(object{"type": "integer", "minimum": 2}, oneOfWords(leaveOneOut))
	case ClassWeights:
		return anyOf(oneOfWords("balanced"), mapOf(positive))
	case Column:
		return anyOf(object{"type": "integer", "minimum": 1}, ofType("string"))
	case Point:
		return object{"type": "array", "items": word, "minItems": 2}
	case Labels:
		return mapOf(word)
	case Figure:
		return anyOf(sectionSchema(t), oneOfWords("none"))
	case Claim:
		return anyOf(sectionSchema(t), schemaOf(reflect.TypeFor[Printed](), ""))
	case Printed:
		return ofType("string", "number", "boolean", "array")
	case Sweep:
		return sweepSchema()
	}
	panic(fmt.Sprintf("config: unionSchema lacks %v", t)) // the schema's test finds a new type here
}

func sweepSchema() object {
	ends := object{"type": "array", "items": ofType("number"), "minItems": 2, "maxItems": 2}
	rangeKeys := object{"log2": ends, "log10": ends, "step": ofType("number")}
	logRange := object{"type": "object", "properties": rangeKeys, "additionalProperties": false}
	schema := mapOf(anyOf(ofType("array"), logRange))
	schema["properties"] = object{
		"paired":  listOf(ofType("object")),
		"rank_by": oneOfWords(rankings()...),
	}
	return schema
}
