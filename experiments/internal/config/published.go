package config

import (
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/plotting/compare"
)

// Published is what a publication printed and drew, for comparison with the result.
type Published struct {
	Source    string           `yaml:"source" doc:"Where the claims are printed."`
	Values    map[string]Claim `yaml:"values" doc:"Printed values by result key, each matched to the digits printed; pairs.2.b names a part of a key."`
	Tolerance *float64         `yaml:"tolerance" doc:"The difference allowed in every value that has no tolerance of its own, in place of the digits printed."`
	Image     *PublishedImage  `yaml:"image" doc:"A picture of the published boundary."`
}

// Claim is one published value. The value alone may stand for the whole mapping.
type Claim struct {
	Value         Printed  `yaml:"value" doc:"The value as printed: a number, a percentage, a fraction, a word or a list."`
	AtLeast       Printed  `yaml:"at_least" doc:"In place of value, a threshold that the result must reach."`
	AtMost        Printed  `yaml:"at_most" doc:"In place of value, a threshold that the result must not pass."`
	Tolerance     *float64 `yaml:"tolerance" doc:"The difference allowed, in the result's units, in place of the digits printed."`
	KnownMismatch string   `yaml:"known_mismatch" doc:"Why this value does not reproduce; it is still shown as a mismatch, but does not fail the run."`
}

// UnmarshalYAML accepts a bare value or a mapping.
func (c *Claim) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode(&c.Value)
	}
	type mapping Claim
	return node.Decode((*mapping)(c))
}

// relations returns each value that the claim gives, by its relation. There should be one.
// A value may also start with its relation, as in "at least 0.9" or ">= 0.9".
func (c Claim) relations() map[published.Relation]Printed {
	given := map[published.Relation]Printed{
		published.Equal: c.Value, published.AtLeast: c.AtLeast, published.AtMost: c.AtMost,
	}
	for start, relation := range map[string]published.Relation{
		"at least": published.AtLeast, ">=": published.AtLeast, "≥": published.AtLeast,
		"at most": published.AtMost, "<=": published.AtMost, "≤": published.AtMost,
	} {
		if rest, ok := strings.CutPrefix(c.Value.Text, start); ok {
			// A threshold that was also given by its own key is kept, so that the two are refused.
			given[published.Equal] = given[relation]
			given[relation] = Printed{Text: strings.TrimSpace(rest)}
		}
	}
	maps.DeleteFunc(given, func(_ published.Relation, p Printed) bool { return p.Text == "" && p.List == nil })
	return given
}

// Printed is a scalar or a list, kept as text because its digits say how precise it is.
// The zero value is no value.
type Printed struct {
	Text string
	List []Printed // not nil for a list
}

// UnmarshalYAML keeps the spelling of each scalar.
func (p *Printed) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.SequenceNode {
		return node.Decode(&p.Text)
	}
	p.List = make([]Printed, len(node.Content))
	for i, item := range node.Content {
		if err := item.Decode(&p.List[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p Printed) spec() published.Printed {
	spec := published.Printed{Text: p.Text}
	if p.List != nil {
		spec.List = make([]published.Printed, len(p.List))
	}
	for i, item := range p.List {
		spec.List[i] = item.spec()
	}
	return spec
}

// PublishedImage is a published picture and how to read it.
type PublishedImage struct {
	Source        `yaml:",inline"`
	Panel         int         `yaml:"panel" range:"positive" doc:"Which plot of the picture, from 1 in reading order; needed only if several show the data."`
	Axes          []float64   `yaml:"axes" doc:"The data values at the plot frame: left, right, bottom, top; found from the markers if left out."`
	Frame         []float64   `yaml:"frame" doc:"The plot frame in pixels from the top left corner: left, right, bottom, top; found if left out."`
	Calibration   [][]float64 `yaml:"calibration" doc:"In place of axes, two or more known points, each as pixel column, pixel row, x1, x2."`
	Color         string      `yaml:"color" doc:"The colour of the published boundary, a name or #rrggbb in quotes; any if left out."`
	Dashed        bool        `yaml:"dashed" doc:"Whether the published boundary is itself dashed."`
	Ignore        [][]float64 `yaml:"ignore" doc:"Parts of the picture to leave out, each in pixels as left, right, bottom, top."`
	Tolerance     float64     `yaml:"tolerance" range:"positive" doc:"The distance allowed, in pixels; the default is 0.35% of the frame's diagonal and at least 2."`
	KnownMismatch string      `yaml:"known_mismatch" doc:"Why this picture does not reproduce; it is still shown as a mismatch, but does not fail the run."`
}

func (p *Published) validate() error {
	if t := p.Tolerance; t != nil && *t < 0 {
		return keyErrorf("published.tolerance", "must be 0 or more, not %g", *t)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Values)) {
		claim, key := p.Values[name], "published.values."+name
		if len(claim.relations()) != 1 {
			return keyErrorf(key,
				"needs a value, or one threshold: 0.27, {value: 0.27, tolerance: 0.01} or {at_least: 0.9}")
		}
		if t := claim.Tolerance; t != nil && *t < 0 {
			return keyErrorf(key+".tolerance", "must be 0 or more, not %g", *t)
		}
	}
	if p.Image == nil {
		return nil
	}
	return p.Image.validate()
}

func (m *PublishedImage) validate() error {
	const key = "published.image"
	switch {
	case m.Axes != nil && m.Calibration != nil:
		return keyErrorf(key+".calibration", "cannot be given with axes: keep one")
	case m.Axes != nil && !isBox(m.Axes):
		return keyErrorf(key+".axes", "must be [left, right, bottom, top], with opposite sides different")
	case m.Frame != nil && !isBox(m.Frame):
		return keyErrorf(key+".frame", "must be [left, right, bottom, top] in pixels, with opposite sides different")
	case slices.ContainsFunc(m.Ignore, func(box []float64) bool { return !isBox(box) }):
		return keyErrorf(key+".ignore", "must be a list of [left, right, bottom, top] in pixels")
	case slices.ContainsFunc(m.Calibration, func(pair []float64) bool { return len(pair) != 4 }):
		return keyErrorf(key+".calibration", "must be a list of [pixel column, pixel row, x1, x2]")
	}
	return m.check(key)
}

func isBox(v []float64) bool { return len(v) == 4 && v[0] != v[1] && v[2] != v[3] }

// Claims returns what the config says was published.
func (c *Config) Claims() published.Spec {
	section := c.Published
	if section == nil {
		return published.Spec{}
	}
	spec := published.Spec{
		Source: section.Source, Values: map[string]published.Value{}, Tolerance: section.Tolerance, Spell: Spell,
	}
	for key, claim := range section.Values {
		for relation, printed := range claim.relations() {
			spec.Values[key] = published.Value{
				Relation: relation, Printed: printed.spec(),
				Tolerance: claim.Tolerance, KnownMismatch: claim.KnownMismatch,
			}
		}
	}
	if image := section.Image; image != nil {
		spec.Image = &published.Image{File: image.File, Options: image.options(), KnownMismatch: image.KnownMismatch}
	}
	return spec
}

func (m *PublishedImage) options() compare.Options {
	options := compare.Options{
		Panel: m.Panel, Axes: boxOf(m.Axes), Frame: boxOf(m.Frame),
		Color: m.Color, Dashed: m.Dashed, Tolerance: m.Tolerance,
	}
	for _, v := range m.Calibration {
		anchor := compare.Anchor{Pixel: r2.Vec{X: v[0], Y: v[1]}, Data: r2.Vec{X: v[2], Y: v[3]}}
		options.Anchors = append(options.Anchors, anchor)
	}
	for _, v := range m.Ignore {
		options.Ignore = append(options.Ignore, boxOf(v))
	}
	return options
}

func boxOf(v []float64) compare.Box {
	if v == nil {
		return compare.Box{}
	}
	return compare.Box{Left: v[0], Right: v[1], Bottom: v[2], Top: v[3]}
}
