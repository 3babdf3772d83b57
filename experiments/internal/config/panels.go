package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/solver/kernel"
)

// combinations returns the overrides of each panel, or nil without panels.
func (p *Picture) combinations() [][]Override {
	if len(p.Panels) == 0 {
		return nil
	}
	var grid Sweep
	for _, key := range slices.Sorted(maps.Keys(p.Panels)) {
		axis := Axis{Key: key}
		for k := range p.Panels[key] {
			axis.Steps = append(axis.Steps, []Override{{Key: key, Value: &p.Panels[key][k]}})
		}
		grid.Axes = append(grid.Axes, axis)
	}
	return grid.Combinations()
}

func (c *Config) variant(overrides []Override, modelOf ModelOf) (figure.Variant, error) {
	changed, err := c.Apply(overrides...)
	if err != nil {
		return figure.Variant{}, err
	}
	isPrecomputed := func(c *Config) bool { return c.Spec().Kernel.Type == kernel.Precomputed }
	if changed.Task() != c.Task() || isPrecomputed(changed) != isPrecomputed(c) {
		return figure.Variant{}, &Error{Message: "every panel must read the data as the config's own model does"}
	}
	spec, err := modelOf(changed)
	variant := figure.Variant{Spec: spec, Sigma: changed.Sigma()}
	parts := map[string]figure.Part{
		"C": figure.BoundPart, "kernel": figure.KernelPart, "kernel.type": figure.KernelPart,
		"model": figure.FormulationPart,
	}
	for _, o := range overrides {
		change := figure.Change{Part: parts[o.Key], Name: Symbol(o.Key), Value: Plain(o.Text())}
		variant.Changes = append(variant.Changes, change)
	}
	return variant, err
}

// Symbol returns the name that a figure gives a dotted key.
func Symbol(key string) string {
	symbols := map[string]string{
		"kernel.gamma": "γ", "kernel.sigma": "σ", "kernel.type": "kernel", "nu": "ν", "epsilon": "ε",
		"data.scale": "scale", "data.file": "data",
	}
	return cmp.Or(symbols[key], strings.ReplaceAll(strings.TrimPrefix(key, "kernel."), "_", " "))
}

// Plain returns the text of a value for a figure: a mapping loses its syntax.
func Plain(value string) string {
	if !strings.HasPrefix(value, "{") {
		return value
	}
	entries := strings.Split(strings.Trim(value, "{}"), ", ")
	if at := slices.IndexFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, "type: ") }); at > 0 {
		entries = slices.Concat(entries[at:at+1], entries[:at], entries[at+1:]) // a kernel's name comes first
	}
	syntax := strings.NewReplacer("type: ", "", "gamma: ", "γ = ", "sigma: ", "σ = ", ": ", " ")
	return syntax.Replace(strings.Join(entries, ", "))
}

// HiddenByPanels returns a warning for each key that was overridden after loading, but that a picture's panels
// set for themselves.
func (c *Config) HiddenByPanels() []fault.Note {
	const hidden = "The new value of %[1]s changes the result but not the panels of %[2]s, which set %[1]s " +
		"themselves; to change those, use --set '%[2]s.panels.%[1]s=[…]'."
	var notes []fault.Note
	pictures := c.Figure.pictures()
	for _, section := range slices.Sorted(maps.Keys(pictures)) {
		for _, key := range slices.Sorted(maps.Keys(pictures[section].Panels)) {
			if c.isOverridden(key) {
				notes = append(notes, fault.Notef(hidden, key, section))
			}
		}
	}
	return notes
}

// isOverridden reports whether some of a key's value does not come from the config's file.
func (c *Config) isOverridden(key string) bool {
	node := c.nodeAt(key)
	return node != nil && lacksLine(node)
}

func lacksLine(node *yaml.Node) bool {
	return node.Line == 0 || slices.ContainsFunc(node.Content, lacksLine)
}

// panelSections are the sections that can differ between panels, as can data.scale. The others choose the rows.
var panelSections = []string{
	"model", "C", "nu", "epsilon", "kernel", "loss", "bias", "multiclass", "class_weights", "solver",
}

func (p *Picture) validatePanels(key string) error {
	count := 1
	for _, name := range slices.Sorted(maps.Keys(p.Panels)) {
		section, _, _ := strings.Cut(name, ".")
		if !slices.Contains(panelSections, section) && name != "data.scale" {
			return keyErrorf(key+".panels."+name,
				"cannot vary between panels: use data.scale, or one of %s or their keys",
				strings.Join(panelSections, ", "))
		}
		count *= len(p.Panels[name])
		if count == 0 || count > maxPanels {
			return keyErrorf(key+".panels."+name, "makes %d panels; there must be from 1 to %d", count, maxPanels)
		}
	}
	return nil
}
