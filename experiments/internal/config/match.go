package config

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/match"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// Set returns the override that gives a dotted key a value, which must be one that YAML can hold.
func Set(key string, value any) Override {
	node := &yaml.Node{}
	if number, isNumber := value.(float64); isNumber {
		node.Kind, node.Value = yaml.ScalarNode, strconv.FormatFloat(number, 'g', -1, 64)
	} else if err := node.Encode(value); err != nil {
		panic("config: " + err.Error())
	}
	forgetLines(node)
	return Override{key, node}
}

// Known returns what a search must leave as the config has it: all that is written, and the ways of the tool in like.
// It leaves out the type of the kernel, which a config must have before it can give any setting of one.
func (c *Config) Known() match.Known {
	hasTool := c.Like != ""
	return match.Known{
		Formulation: c.Has("model") || c.Like == "LinearSVC", Weights: c.Has("class_weights"),
		Loss: hasTool || c.Has("loss"), Bias: hasTool || c.Has("bias"), Multiclass: hasTool || c.Has("multiclass"),
		Voting: hasTool || c.Has("conventions.voting"), Gamma: c.Has("kernel.gamma") || c.Has("kernel.sigma"),
		Coef0: c.Has("kernel.coef0"), Degree: c.Has("kernel.degree"),
		C: c.Has("C"), Nu: c.Has("nu"), Epsilon: c.Has("epsilon"), Scale: c.Has("data.scale"),
		Conventions: hasTool || c.Has("conventions.deviation") || c.Has("conventions.minmax") ||
			c.Has("conventions.scale_target"),
	}
}

// Adopt returns a copy of c that fits a spec which a search has found. The kernel and the numbers are always
// written out, and the other keys where c would not give them.
func (c *Config) Adopt(spec learn.Spec) (*Config, error) {
	var gamma any = spec.Kernel.Gamma
	if spec.GammaRule != "" {
		gamma = spec.GammaRule
	}
	family, own, scale := cmp.Or(spec.Kernel.Type, kernel.Linear), c.Spec(), spec.Scale
	unused := slices.Concat(unusedSettings(string(family)), unusedByModel(spec.Formulation))
	overrides := []Override{Set("kernel.type", family)}
	if spec.Formulation != own.Formulation {
		overrides = append(overrides, Set("model", spec.Formulation))
	}
	for _, k := range []struct {
		key    string
		value  any
		needed bool
	}{
		{"kernel.degree", spec.Kernel.Degree, true},
		{"kernel.gamma", gamma, !c.Has("kernel.sigma")},
		{"kernel.coef0", spec.Kernel.Coef0, true},
		{"C", spec.C.Value, true},
		{"nu", spec.Nu, true},
		{"epsilon", spec.Epsilon, true},
		{"loss", spec.Loss, cmp.Or(spec.Loss, solver.Hinge) != cmp.Or(own.Loss, solver.Hinge)},
		{"bias", spec.Bias, spec.Bias != own.Bias},
		{"multiclass", spec.Multiclass, spec.Multiclass != own.Multiclass},
		{"class_weights", "balanced", spec.Balanced},
		{"data.scale", cmp.Or(Scale(scale.Method), ScaleNone), scale.Method != own.Scale.Method},
		{"conventions.minmax", "from-zero", scale.Method == learn.MinMax && scale.FromZero},
		{"conventions.deviation", "sample", scale.Sample && !own.Scale.Sample},
		{"conventions.scale_target", true, scale.Target && !own.Scale.Target},
		{"conventions.voting", spec.Voting, spec.Voting != own.Voting},
	} {
		if k.needed && !c.Has(k.key) && !slices.Contains(unused, k.key) {
			overrides = append(overrides, Set(k.key, k.value))
		}
	}
	return c.Apply(overrides...)
}

// Tools returns the values of like.
func Tools() []string {
	like, _ := reflect.TypeFor[Config]().FieldByName("Like")
	return choicesOf(like.Tag)
}

// ToolSpec returns what a tool fits when it is told only the formulation and the kernel of a spec, and is given
// features that are scaled as the spec's are. It reports false if the tool has no such defaults.
func ToolSpec(tool string, spec learn.Spec) (learn.Spec, bool) {
	c, err := Parse(tool, []byte("data: rows"))
	overrides := []Override{Set("like", tool), Set("model", spec.Formulation), Set("kernel.type", spec.Kernel.Type)}
	if spec.Scale.Method != "" {
		overrides = append(overrides, Set("data.scale", spec.Scale.Method))
	}
	if err == nil {
		c, err = c.Apply(overrides...)
	}
	if err != nil {
		return learn.Spec{}, false
	}
	return c.Spec(), true
}

// Annotated is Effective with the sections in the manual's order, and a comment after each of some dotted keys.
func (c *Config) Annotated(comments map[string]string) string {
	root, ordered := withoutComments(c.root), &yaml.Node{Kind: yaml.MappingNode}
	for _, f := range fieldsOf(reflect.TypeFor[Config]()) {
		if key, value, _ := descend(root, f.key+"."); key != nil {
			ordered.Content = append(ordered.Content, key, value)
		}
	}
	annotate(ordered, "", comments)
	return c.encode(ordered)
}

// annotate also puts each mapping in block style and each list on one line.
func annotate(node *yaml.Node, path string, comments map[string]string) {
	switch node.Kind {
	case yaml.MappingNode:
		node.Style = 0
		for key, value := range entries(node) {
			annotate(value, join(path, key.Value), comments)
		}
		return
	case yaml.SequenceNode:
		node.Style = yaml.FlowStyle
	}
	node.LineComment = comments[path]
}
