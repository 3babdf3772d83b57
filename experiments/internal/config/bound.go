package config

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// The rules that take C from the data.
const (
	MaxAlpha  = "max_alpha"
	MeanAlpha = "mean_alpha"
)

// Bound is the setting C.
type Bound struct {
	Value float64 // positive; +Inf is the hard margin; 0 when Rule is set
	Rule  string  // "", MaxAlpha or MeanAlpha
}

// UnmarshalYAML reads a positive number, infinity in any usual spelling, or a rule.
func (b *Bound) UnmarshalYAML(node *yaml.Node) error {
	word := strings.ToLower(strings.TrimPrefix(node.Value, "+"))
	switch value, ok := number(node); {
	case ok && value > 0:
		*b = Bound{Value: value}
	case slices.Contains([]string{"inf", ".inf", "infinity", "∞"}, word):
		*b = Bound{Value: math.Inf(1)}
	case word == MaxAlpha || word == MeanAlpha:
		*b = Bound{Rule: word}
	case node.Kind == yaml.SequenceNode:
		return nodeErrorf(node, "expected one value; to try several, write sweep: {C: [...]}")
	default:
		return expected("a positive number, inf, max_alpha or mean_alpha", node)
	}
	return nil
}

func (b Bound) spec() learn.Bound {
	rules := map[string]solver.Rule{"": solver.Fixed, MaxAlpha: solver.MaxAlpha, MeanAlpha: solver.MeanAlpha}
	return learn.Bound{Value: b.Value, Rule: rules[b.Rule]}
}

// String returns the bound as a config spells it.
func (b Bound) String() string {
	switch {
	case b.Rule != "":
		return b.Rule
	case math.IsInf(b.Value, 1):
		return "inf"
	}
	return strconv.FormatFloat(b.Value, 'g', -1, 64)
}

// ClassWeights is the setting class_weights. The zero value weighs all classes alike.
type ClassWeights struct {
	Balanced bool               // weigh a class by rows / (classes × its rows)
	ByClass  map[string]float64 // classes that are not named weigh 1
}

// UnmarshalYAML reads the word balanced, or a mapping from class names to positive factors.
func (w *ClassWeights) UnmarshalYAML(node *yaml.Node) error {
	if node.Value == "balanced" {
		*w = ClassWeights{Balanced: true}
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return expected("balanced, or a mapping such as {spam: 5}", node)
	}
	*w = ClassWeights{ByClass: map[string]float64{}}
	for class, weight := range entries(node) {
		value, ok := number(weight)
		if !ok || value <= 0 {
			return expected("a positive weight for class "+fault.Quote(class.Value), weight)
		}
		w.ByClass[class.Value] = value
	}
	return nil
}
