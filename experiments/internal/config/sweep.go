package config

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/score"
)

// MaxSettings is the size of the largest sweep.
const MaxSettings = 20_000

// rankings returns the names of the scores that can rank a sweep.
func rankings() []string {
	var names []string
	for _, key := range append(score.All(), score.PictureDistance()) {
		if key.Rows != score.Nested && key.Statistic != score.Deviation {
			names = append(names, key.String())
		}
	}
	return names
}

// Sweep is the sweep section: every combination of one step from each axis.
type Sweep struct {
	Axes   []Axis
	RankBy string // the name of a score, or empty for the usual one
}

// Axis is one entry of a sweep: a key with its values, or the list of paired settings.
type Axis struct {
	Key   string // empty for paired settings
	Steps [][]Override
}

// UnmarshalYAML reads dotted config keys with their values, and the two keys paired and rank_by.
func (s *Sweep) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return expected("a mapping from keys to their values, such as {C: [0.1, 1, 10]}", node)
	}
	*s = Sweep{}
	for key, value := range entries(node) {
		var axis Axis
		var err error
		switch key.Value {
		case "rank_by":
			s.RankBy = value.Value
			err = checkChoice(value, rankings())
		case "paired":
			axis, err = pairedAxis(value)
		default:
			axis, err = keyAxis(key.Value, value)
		}
		if err != nil {
			return err
		}
		if axis.Steps != nil {
			s.Axes = append(s.Axes, axis)
		}
	}
	return nil
}

func keyAxis(key string, node *yaml.Node) (Axis, error) {
	values := node.Content
	if node.Kind == yaml.MappingNode {
		var err error
		values, err = logRange(node)
		if err != nil {
			return Axis{}, err
		}
	}
	if len(values) == 0 {
		return Axis{}, expected(
			"a list of one or more values for "+fault.Quote(key)+", or a range such as {log10: [-2, 2]}", node)
	}
	axis := Axis{Key: key}
	for _, value := range values {
		axis.Steps = append(axis.Steps, []Override{sweptValue(key, value)})
	}
	return axis, nil
}

func pairedAxis(node *yaml.Node) (Axis, error) {
	const wanted = "paired to list mappings, such as [{C: 1, kernel.gamma: 2}, {C: 8, kernel.gamma: 0.5}]"
	if node.Kind != yaml.SequenceNode || len(node.Content) == 0 {
		return Axis{}, expected(wanted, node)
	}
	var axis Axis
	for _, item := range node.Content {
		if item.Kind != yaml.MappingNode {
			return Axis{}, expected(wanted, item)
		}
		var step []Override
		for key, value := range entries(item) {
			step = append(step, sweptValue(key.Value, value))
		}
		axis.Steps = append(axis.Steps, step)
	}
	return axis, nil
}

func sweptValue(key string, value *yaml.Node) Override {
	if isNull(value) {
		value = nil
	}
	return Override{key, value}
}

// logRange expands {log2: [from, to], step: s}, or the same with log10, to the powers from base^from towards base^to.
func logRange(node *yaml.Node) ([]*yaml.Node, error) {
	var written struct {
		Log2, Log10 *[2]float64
		Step        *float64
		Unknown     map[string]any `yaml:",inline"`
	}
	err := asDecimal(node).Decode(&written)
	if err != nil || len(written.Unknown) > 0 || (written.Log2 == nil) == (written.Log10 == nil) {
		return nil, nodeErrorf(node,
			"expected a list of values, or a range of exponents such as {log2: [-5, 15], step: 2} or {log10: [-2, 2]}")
	}
	ends, power := written.Log2, math.Exp2
	if ends == nil {
		ends, power = written.Log10, exp10
	}
	step := math.Copysign(valueOr(written.Step, 1), ends[1]-ends[0])
	const slack = 1e-9 // keeps the last exponent where a step such as 0.1 is not exact
	count := math.Floor((ends[1]-ends[0])/step+slack) + 1
	if !(count <= MaxSettings) || math.IsInf(step, 0) {
		return nil, nodeErrorf(node, "a range needs finite ends and a step that gives at most %d values", MaxSettings)
	}
	values := make([]*yaml.Node, int(count))
	for i := range values {
		value := power(ends[0] + float64(i)*step)
		if value == 0 || math.IsInf(value, 0) {
			return nil, nodeErrorf(node,
				"the ends of a range are exponents, and these give numbers too small or too large to compute with")
		}
		// Twelve digits are the same on every processor, and the table then shows the value that was used.
		values[i] = &yaml.Node{Kind: yaml.ScalarNode, Line: node.Line, Value: strconv.FormatFloat(value, 'g', 12, 64)}
	}
	return values, nil
}

func exp10(x float64) float64 { return math.Pow(10, x) }

// Keys returns the config keys that the sweep sets, in the order written.
func (s *Sweep) Keys() []string {
	var keys []string
	for _, axis := range s.Axes {
		keys = append(keys, axis.keys()...)
	}
	return keys
}

// Combinations returns the overrides of each setting. The first axis varies slowest.
func (s *Sweep) Combinations() [][]Override {
	all := [][]Override{nil}
	for _, axis := range s.Axes {
		var longer [][]Override
		for _, start := range all {
			for _, step := range axis.Steps {
				longer = append(longer, slices.Concat(start, step))
			}
		}
		all = longer
	}
	return all
}

func (a Axis) keys() []string {
	var keys []string
	for _, step := range a.Steps {
		for _, o := range step {
			if !slices.Contains(keys, o.Key) {
				keys = append(keys, o.Key)
			}
		}
	}
	return keys
}

func (s *Sweep) validate() error {
	keys := s.Keys()
	if len(keys) == 0 {
		return keyErrorf("sweep", "give a key and its values, such as C: [0.1, 1, 10]")
	}
	for i, key := range keys {
		if section, _, _ := strings.Cut(key, "."); section == "sweep" {
			return keyErrorf("sweep."+key, "a sweep cannot change itself")
		}
		if slices.Contains(keys[:i], key) {
			return keyErrorf("sweep."+key, "this key is also among the paired settings")
		}
	}
	size := 1.0
	for _, axis := range s.Axes {
		size *= float64(len(axis.Steps))
	}
	if size > MaxSettings {
		return keyErrorf("sweep", "%.0f settings are more than the limit of %d; "+
			"search a coarse grid first, then a fine one near its best", size, MaxSettings)
	}
	return nil
}
