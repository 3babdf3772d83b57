package figure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/plotting"
)

// Sweep is the outcome of a sweep, as far as its charts show it.
type Sweep struct {
	Names  []string // of the settings that vary, such as γ
	Scores []Score  // the first one chose Best
	Trials []Trial  // in the order of the table
	Best   int      // an index into Trials, or −1 if they are not ranked
}

// Score is something that a sweep measures.
type Score struct {
	Name          string // such as "cross-validation accuracy"
	Measure       string // such as "accuracy"; scores of one measure share an axis
	LowerIsBetter bool
}

// Trial is one setting of a sweep.
type Trial struct {
	Values []string  // by name; empty where the trial leaves a setting alone
	Scores []float64 // by score; NaN where there is none
	// Spreads, if not nil, has the standard deviation of each score among the folds, or NaN.
	Spreads []float64
	Variant *Variant // for the small multiples; nil leaves it out of them
}

// DrawSweep returns the chart of a sweep, a validation curve or heat map, as sweep.png and in the other formats.
// If the rows fit the axes it also returns sweep-panels, with the model of each setting.
func DrawSweep(ctx context.Context, spec Spec, e Experiment, s Sweep) (Output, error) {
	if len(spec.Formats) == 0 || !s.has(0) {
		return Output{}, nil
	}
	d := newDrawer(spec, e)
	main, err := d.mainSubject(ctx)
	if err != nil {
		return Output{}, err
	}
	p, scales := d.chartPicture(), s.scales()
	chart := content{note: p.numbers([]string{s.bestNote()})}
	if len(scales) == 1 {
		chart.panels = p.validationCurves(s, scales[0])
	} else {
		chart.panels = []plotting.Panel{p.heatMap(s, scales)}
	}
	if err := p.save(ctx, "sweep", p.figure(chart)); err != nil {
		return Output{}, err
	}
	if main.fitsAxes() {
		if err := d.addMultiples(ctx, s, scales); err != nil {
			return Output{}, err
		}
	}
	return d.output, nil
}

// chartPicture returns the chart's own section, or what carries over from the main picture.
func (d *drawer) chartPicture() picture {
	if d.spec.Sweep != nil {
		return picture{d.spec.Sweep, d, sweepField}
	}
	main := d.spec.Main
	if main.XLabel != "" || main.YLabel != "" {
		d.warnf("The labels in %s are on both the main picture and the sweep's chart; give the chart its own in %s.",
			mainField, sweepField)
	}
	return picture{&Picture{
		Title: main.Title, XLabel: main.XLabel, YLabel: main.YLabel, Width: main.Width, Height: main.Height,
		Theme: main.Theme, Hide: main.Hide,
	}, d, mainField}
}

// has reports whether any trial has the score.
func (s Sweep) has(score int) bool {
	return slices.ContainsFunc(s.Trials, func(t Trial) bool { return isFinite(finiteAt(t.Scores, score)) })
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// finiteAt returns an entry of a list, or NaN if it has none that can be drawn.
func finiteAt(values []float64, index int) float64 {
	if index >= len(values) || !isFinite(values[index]) {
		return math.NaN()
	}
	return values[index]
}

func (s Sweep) trialName(t Trial) string {
	var changes []Change
	for k, name := range s.Names {
		if t.Values[k] != "" {
			changes = append(changes, Change{Name: name, Value: t.Values[k]})
		}
	}
	return changeNames(changes)
}

func (s Sweep) scorePhrase(t Trial) string {
	if !isFinite(t.Scores[0]) {
		return "no result"
	}
	phrase := s.Scores[0].Name + " " + digits.Significant(t.Scores[0], 4)
	if spread := finiteAt(t.Spreads, 0); isFinite(spread) {
		phrase += " ± " + digits.Significant(spread, 2)
	}
	return phrase
}

func (s Sweep) bestNote() string {
	if s.Best < 0 {
		return counted(len(s.Trials), "setting") + ", not ranked"
	}
	best := s.Trials[s.Best]
	return phrases([]string{
		fmt.Sprintf("Best of %s: %s", counted(len(s.Trials), "setting"), s.trialName(best)), s.scorePhrase(best),
	})
}

// validationCurves returns a panel for each measure. The picture's vertical label and limits belong to the first.
func (p picture) validationCurves(s Sweep, x scale) []plotting.Panel {
	var curves []plotting.Curves
	var measures []string
	for index, score := range s.Scores {
		if !s.has(index) {
			continue
		}
		at := slices.Index(measures, score.Measure)
		if at < 0 {
			at = len(curves)
			measures = append(measures, score.Measure)
			curves = append(curves, plotting.Curves{Axes: plotting.Axes{X: x.axis(x.places)}})
			curves[at].Y.Label = score.Name
		} else {
			curves[at].Y.Label = score.Measure
		}
		curves[at].Series = append(curves[at].Series, s.series(index, x))
	}
	if s.Best >= 0 {
		best := s.Trials[s.Best]
		curves[0].Best = &r2.Vec{X: x.places[x.index(best)], Y: best.Scores[0]}
	}
	var panels []plotting.Panel
	for k, panel := range curves {
		adjusted := p.adjust(panel.Axes)
		panel.X = x.limited(adjusted.X.Label, p.XLim)
		if k == 0 {
			panel.Y = adjusted.Y
		}
		panels = append(panels, panel)
	}
	return panels
}

func (s Sweep) series(score int, x scale) plotting.Series {
	series := plotting.Series{Name: s.Scores[score].Name, X: x.places, Symbol: score, Unjoined: !x.numeric}
	series.Y, series.Spread = make([]float64, len(x.places)), make([]float64, len(x.places))
	for _, trial := range s.Trials {
		at := x.index(trial)
		series.Y[at], series.Spread[at] = finiteAt(trial.Scores, score), finiteAt(trial.Spreads, score)
	}
	if slices.ContainsFunc(series.Spread, isFinite) {
		series.Name += " ± SD of folds"
	}
	return series
}

// better reports whether the ranking score a beats b, which may be NaN.
func (s Sweep) better(a, b float64) bool {
	if s.Scores[0].LowerIsBetter {
		return a < b || math.IsNaN(b)
	}
	return a > b || math.IsNaN(b)
}

// heatMap shows the first two settings. Where further ones vary, each cell has its best score.
func (p picture) heatMap(s Sweep, scales []scale) plotting.HeatMap {
	x, y := scales[0], scales[1]
	heat := plotting.HeatMap{Axes: p.adjust(plotting.Axes{X: x.axis(nil), Y: y.axis(nil)}), Label: s.Scores[0].Name}
	if s.Best >= 0 {
		heat.Best = &[2]int{x.index(s.Trials[s.Best]), y.index(s.Trials[s.Best])}
	}
	for range y.values {
		heat.Values = append(heat.Values, slices.Repeat([]float64{math.NaN()}, len(x.values)))
	}
	for _, trial := range s.Trials {
		if cell := &heat.Values[y.index(trial)][x.index(trial)]; s.better(finiteAt(trial.Scores, 0), *cell) {
			*cell = finiteAt(trial.Scores, 0)
		}
	}
	for _, other := range scales[2:] {
		heat.Caption = append(heat.Caption, p.numbers([]string{"each cell is the best over " + other.name})...)
	}
	return heat
}
