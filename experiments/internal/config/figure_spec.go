package config

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// A ModelOf returns the model that a config asks for, with its class weights matched to the data's classes.
type ModelOf func(*Config) (learn.Spec, error)

// FigureSpec returns what to draw, but for the font's file. With `figure: none` it is the zero Spec.
func (c *Config) FigureSpec(modelOf ModelOf) (figure.Spec, error) {
	f := &c.Figure
	if f.None {
		return figure.Spec{}, nil
	}
	main, err := c.picture("figure", f.Picture, modelOf)
	if err != nil {
		return figure.Spec{}, err
	}
	extras := map[string]figure.Picture{}
	for _, name := range slices.Sorted(maps.Keys(f.Extra)) {
		extras[name], err = c.picture("figure.extra."+name, f.Extra[name], modelOf)
		if err != nil {
			return figure.Spec{}, err
		}
	}
	return figure.Spec{
		Title: cmp.Or(c.Title, c.Name), Main: main, Extra: extras, Sweep: f.chart(), Sigma: c.Sigma(),
		Formats: listOr(f.Formats, []figure.Format{figure.PNG, figure.SVG}), DPI: f.resolution(),
	}, nil
}

// Sigma returns the RBF kernel's width if the config gives that in place of γ, and otherwise 0.
func (c *Config) Sigma() float64 { return valueOr(c.Kernel.Sigma, 0) }

// chart returns the picture of figure.sweep, or nil.
func (f *Figure) chart() *figure.Picture {
	if f.Sweep == nil {
		return nil
	}
	layout := *f.Sweep
	layout.Title, layout.Size = cmp.Or(layout.Title, f.Title), listOr(layout.Size, f.Size)
	chart := layout.picture(&f.Layout)
	chart.Hide = f.Hide
	return &chart
}

func (l *Layout) picture(main *Layout) figure.Picture {
	p := figure.Picture{
		Title: l.Title, XLabel: l.XLabel, YLabel: l.YLabel, XLim: l.XLim, YLim: l.YLim, Theme: l.theme(main),
	}
	if l.Size != nil {
		p.Width, p.Height = vg.Length(l.Size[0])*vg.Inch, vg.Length(l.Size[1])*vg.Inch
	}
	return p
}

func (c *Config) picture(key string, p Picture, modelOf ModelOf) (figure.Picture, error) {
	out := p.picture(&c.Figure.Layout)
	out.Kind, out.Show, out.Hide, out.PointsOnly = p.Kind, p.Show, p.Hide, p.PointsOnly
	out.BoundaryXLim, out.Columns = p.BoundaryXLim, p.Columns
	out.Style = map[string]plotting.Style{"article": plotting.Article}[p.Style]
	out.Aspect = map[string]plotting.Aspect{"equal": plotting.EqualAspect, "free": plotting.FreeAspect}[p.Aspect]
	for _, line := range p.Lines {
		out.Lines = append(out.Lines, plotting.Line{W: [2]float64(line), B: line[2]})
	}
	for _, text := range p.FeatureMap {
		polynomial, _ := figure.ParsePolynomial(text) // checked on loading
		out.FeatureMap = append(out.FeatureMap, polynomial)
	}
	if score, named := metric.Named(p.Score); named {
		out.Score = &score
	}
	for _, overrides := range p.combinations() {
		variant, err := c.variant(overrides, modelOf)
		if bad, ok := errors.AsType[*Error](err); ok {
			return figure.Picture{}, c.Errorf(key+".panels", "%s", bad.Message)
		}
		if err != nil {
			return figure.Picture{}, err
		}
		out.Panels = append(out.Panels, variant)
	}
	return out, nil
}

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
	node := c.root
	for rest := key + "."; rest != "" && node != nil; {
		_, node, rest = descend(node, rest)
	}
	return node != nil && lacksLine(node)
}

func lacksLine(node *yaml.Node) bool {
	return node.Line == 0 || slices.ContainsFunc(node.Content, lacksLine)
}
