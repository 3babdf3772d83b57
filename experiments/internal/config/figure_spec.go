package config

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/plotting"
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
	out.Kind = p.Kind
	out.Show = p.Show
	out.Hide = p.Hide
	out.PointsOnly = p.PointsOnly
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
