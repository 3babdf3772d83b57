package figure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/plotting"
)

// Sweep is the outcome of a sweep, as far as its charts show it.
type Sweep struct {
	Keys   []string // the dotted keys that vary
	Scores []string // the names of the measures, such as cv_accuracy; the first one chose Best
	Trials []Trial  // in the order of the table
	Best   int      // an index into Trials
}

// Trial is one setting of a sweep.
type Trial struct {
	Values []string       // by key, as the table prints them
	Scores []float64      // by measure; NaN where there is none
	Config *config.Config // the setting, for small multiples; nil leaves it out of them
}

// DrawSweep returns sweep.png and sweep.svg, a validation curve or heat map, and for two features
// sweep-panels.png and sweep-panels.svg, the boundary of each setting. With `figure: none` it returns no files.
func DrawSweep(ctx context.Context, e Experiment, s Sweep) (Output, error) {
	if e.Config.Figure.None || !s.has(0) {
		return Output{}, nil
	}
	a, err := newAlbum(e)
	if err != nil {
		return Output{}, err
	}
	chart := plotting.Figure{Title: cmp.Or(e.Config.Title, e.Config.Name), Note: s.bestNote()}
	scales := s.scales()
	if len(scales) == 1 {
		chart.Panels = s.curves(scales[0])
	} else {
		chart.Panels = []plotting.Panel{s.heatMap(scales)}
	}
	if err := a.save(ctx, "sweep", "sweep", chart); err != nil {
		return Output{}, err
	}
	if err := a.addMultiples(ctx, s, scales); err != nil {
		return Output{}, err
	}
	return a.Output, nil
}

// has reports whether any trial has the measure.
func (s Sweep) has(measure int) bool {
	return slices.ContainsFunc(s.Trials, func(t Trial) bool { return measure < len(t.Scores) && isScore(t.Scores[measure]) })
}

func isScore(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (t Trial) score(measure int) float64 {
	if !isScore(t.Scores[measure]) {
		return math.NaN()
	}
	return t.Scores[measure]
}

func scoreName(key string) string {
	return cmp.Or(map[string]string{
		"cv_accuracy": "cross-validation accuracy", "train_accuracy": "training accuracy",
		"picture_distance": "distance to the picture (px)",
	}[key], strings.ReplaceAll(key, "_", " "))
}

func isAccuracy(key string) bool { return strings.HasSuffix(key, "accuracy") }

func (s Sweep) trialName(t Trial) string {
	var parts []string
	for k, key := range s.Keys {
		if t.Values[k] != "" { // paired settings need not all have every key
			parts = append(parts, settingName(key, t.Values[k]))
		}
	}
	return strings.Join(parts, ", ")
}

func (s Sweep) scorePhrase(t Trial) string {
	if !isScore(t.Scores[0]) {
		return "no result"
	}
	if s.Scores[0] == "picture_distance" {
		return short(t.Scores[0]) + " px from the picture"
	}
	return scoreName(s.Scores[0]) + " " + valueName(fmt.Sprint(t.Scores[0]))
}

func (s Sweep) bestNote() string {
	best := s.Trials[s.Best]
	return fmt.Sprintf("Best of %s: %s (%s)", counted(len(s.Trials), "setting"), s.trialName(best), s.scorePhrase(best))
}

// curves returns a panel for the measure that ranks the sweep. Accuracies share a panel, and others have their own.
func (s Sweep) curves(x scale) []plotting.Panel {
	var panels []plotting.Curves
	accuracies := -1
	for measure, key := range s.Scores {
		if !s.has(measure) {
			continue
		}
		series := plotting.Series{Name: scoreName(key), X: x.places, Y: make([]float64, len(x.places)), Symbol: measure, Unjoined: !x.numeric}
		for _, trial := range s.Trials {
			series.Y[x.index(trial)] = trial.score(measure)
		}
		if isAccuracy(key) && accuracies >= 0 {
			panels[accuracies].Series, panels[accuracies].Y.Label = append(panels[accuracies].Series, series), "accuracy"
			continue
		}
		if isAccuracy(key) {
			accuracies = len(panels)
		}
		panels = append(panels, plotting.Curves{Axes: plotting.Axes{X: x.axis(x.places), Y: plotting.Axis{Label: series.Name}}, Series: []plotting.Series{series}})
	}
	best := s.Trials[s.Best]
	panels[0].Best = &r2.Vec{X: x.places[x.index(best)], Y: best.score(0)}
	out := make([]plotting.Panel, len(panels))
	for k, panel := range panels {
		out[k] = panel
	}
	return out
}

// better reports whether the ranking score a beats b, which may be NaN.
func (s Sweep) better(a, b float64) bool {
	if s.Scores[0] == "picture_distance" {
		return a < b || math.IsNaN(b)
	}
	return a > b || math.IsNaN(b)
}

// heatMap shows the first two keys. Where further keys vary, each cell has its best score.
func (s Sweep) heatMap(scales []scale) plotting.HeatMap {
	x, y, best := scales[0], scales[1], s.Trials[s.Best]
	heat := plotting.HeatMap{
		Axes:  plotting.Axes{X: x.axis(nil), Y: y.axis(nil)},
		Label: scoreName(s.Scores[0]), Best: &[2]int{x.index(best), y.index(best)},
	}
	for range y.values {
		heat.Values = append(heat.Values, slices.Repeat([]float64{math.NaN()}, len(x.values)))
	}
	for _, trial := range s.Trials {
		if cell := &heat.Values[y.index(trial)][x.index(trial)]; s.better(trial.score(0), *cell) {
			*cell = trial.score(0)
		}
	}
	for _, other := range scales[2:] {
		heat.Caption = append(heat.Caption, "each cell is the best over "+other.name)
	}
	return heat
}
