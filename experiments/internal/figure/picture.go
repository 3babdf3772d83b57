package figure

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
)

// picture builds one plotting.Figure.
type picture struct {
	*Picture
	*drawer
	field fault.Field // its section
}

// content is the panels of a figure, and the paragraphs of the note above them.
type content struct {
	panels []plotting.Panel
	note   []string
}

// add draws the picture of a fit, or of its variants.
func (p picture) add(ctx context.Context, name string, main *subject) error {
	subjects, err := p.subjects(ctx, main)
	if err != nil {
		return err
	}
	c, err := p.compose(ctx, subjects)
	if err != nil {
		return err
	}
	if len(c.panels) == 0 {
		p.warnf("The picture %s is left out: the classes are not separable, so there is no model.", name)
		return nil
	}
	return p.save(ctx, name, p.figure(c))
}

func (p picture) subjects(ctx context.Context, main *subject) ([]*subject, error) {
	if len(p.Panels) == 0 {
		return []*subject{main}, nil
	}
	var subjects []*subject
	for _, variant := range p.Panels {
		s, err := p.refit(ctx, variant, p.Train, p.Test)
		if bad, ok := errors.AsType[*solver.FieldError](err); ok {
			return nil, fault.Of(p.field.Sub("Panels"), "with %s: %v", changeNames(variant.Changes), bad)
		}
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, s)
	}
	return subjects, nil
}

func (p picture) compose(ctx context.Context, subjects []*subject) (content, error) {
	if p.isOfModel() {
		return p.models(ctx, subjects)
	}
	if task := p.Kind.Task(); task != "" && task != p.Fit.Task() {
		return content{}, fault.Of(p.field.Sub("Kind"), "%s is a picture of a %s", p.Kind, task)
	}
	subjects = slices.DeleteFunc(subjects, func(s *subject) bool {
		if !s.Solved() && len(p.Panels) > 0 {
			p.warnf("With %s the classes are not separable, so %s leaves that out.",
				s.variantName(), p.field.Sub("Panels"))
		}
		return !s.Solved()
	})
	if len(subjects) == 0 {
		return content{}, nil
	}
	switch p.Kind {
	case ROC, PrecisionRecall:
		return p.rates(ctx, subjects)
	case Confusion:
		return p.each(ctx, subjects, p.confusion)
	case Predictions:
		return p.each(ctx, subjects, p.predictions)
	case LearningCurve:
		return p.each(ctx, subjects, p.learningCurve)
	case Convergence:
		return p.each(ctx, subjects, p.convergence)
	}
	return content{}, fault.Of(p.field.Sub("Kind"), "there is no kind %s", fault.Quote(string(p.Kind)))
}

// A panelMaker returns the panel of one fit, and a phrase for the note that says what rows it is made from.
type panelMaker func(context.Context, *subject) (panel plotting.Panel, source string, err error)

// each returns a panel for each fit, under a note of what they share.
func (p picture) each(ctx context.Context, subjects []*subject, panelOf panelMaker) (content, error) {
	var c content
	var sources []string
	for _, s := range subjects {
		panel, source, err := panelOf(ctx, s)
		if err != nil {
			return content{}, err
		}
		c.panels = append(c.panels, panel)
		sources = append(sources, source)
	}
	c.note = p.sharedNote(subjects, slices.Compact(sources)...)
	return c, nil
}

// sharedNote returns a paragraph of the settings that all the fits have, followed by the given phrases.
func (p picture) sharedNote(subjects []*subject, more ...string) []string {
	return []string{phrases(p.numbers(append(sharedSettings(subjects), more...)))}
}

// phrases joins those that are not empty.
func phrases(list []string) string {
	return strings.Join(withoutEmpty(list), "  ·  ")
}

func withoutEmpty(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(text string) bool { return text == "" })
}

// numbers returns the phrases of a caption, unless captions are hidden.
func (p picture) numbers(caption []string) []string {
	if !p.shows(Numbers) {
		return nil
	}
	return caption
}

func (p picture) figure(c content) plotting.Figure {
	figure := plotting.Figure{
		Title: p.spec.Title, Style: p.Style, Theme: p.Theme, Panels: c.panels, Columns: p.Columns,
		Width: p.Width, Height: p.Height, HideLegend: !p.shows(Legend), Font: p.spec.Font,
		Note: strings.Join(withoutEmpty(c.note), "\n"),
	}
	figure.Theme.PanelLetters = p.shows(Letters)
	switch {
	case p.Title != nil:
		figure.Title = *p.Title
	case p.Style == plotting.Article:
		figure.Title = ""
	}
	return figure
}

// axes applies the picture's labels and limits to axes with the given default labels.
func (p picture) axes(xLabel, yLabel string) plotting.Axes {
	return p.adjust(plotting.Axes{X: plotting.Axis{Label: xLabel}, Y: plotting.Axis{Label: yLabel}})
}

// adjust applies the picture's labels and limits.
func (p picture) adjust(a plotting.Axes) plotting.Axes {
	a.X.Label, a.Y.Label = cmp.Or(p.XLabel, a.X.Label), cmp.Or(p.YLabel, a.Y.Label)
	if p.XLim != nil {
		a.X.Min, a.X.Max = p.XLim[0], p.XLim[1]
	}
	if p.YLim != nil {
		a.Y.Min, a.Y.Max = p.YLim[0], p.YLim[1]
	}
	return a
}

// titled returns the axes with the name of the fit's variant, if it is one, and a caption.
func (p picture) titled(a plotting.Axes, s *subject, caption ...string) plotting.Axes {
	a.Title, a.Caption = s.variantName(), p.numbers(caption)
	return a
}

// scored returns the axes and the source of a panel that has a score. A variant's score is its caption.
// That of a lone panel joins the note, which saves a line.
func (p picture) scored(a plotting.Axes, s *subject, score, source string) (plotting.Axes, string) {
	if len(p.Panels) > 0 {
		return p.titled(a, s, score), source
	}
	return a, phrases([]string{source, score})
}

// plain returns the picture without its labels and limits, which belong to another of its panels.
func (p picture) plain() picture { return picture{p.styleOnly(), p.drawer, p.field} }
