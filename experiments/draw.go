package experiments

import (
	"context"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

const maxFontBytes = 256 << 20

// draw returns the figures of an experiment by file name, in a map that is never nil, and their warnings.
// tested may be nil.
func (j job) draw(ctx context.Context, f *fitted, tested *metric.Predictions) (map[string][]byte, []fault.Note, error) {
	spec, err := f.chosen.figureSpec()
	if err != nil {
		return nil, nil, err
	}
	subject := j.subject(f)
	subject.Tested = tested
	drawn, err := figure.Draw(ctx, spec, subject)
	if err != nil {
		return nil, nil, err
	}
	var charts figure.Output
	if f.table != nil {
		charts, err = figure.DrawSweep(ctx, spec, subject, f.chart())
	}
	files := map[string][]byte{}
	maps.Copy(files, drawn.Files)
	maps.Copy(files, charts.Files)
	return files, slices.Concat(f.cfg.HiddenByPanels(), drawn.Warnings, charts.Warnings), err
}

// figureSpec returns what the setting's config asks to be drawn.
func (s setting) figureSpec() (figure.Spec, error) {
	modelOf := func(cfg *config.Config) (learn.Spec, error) { return specOf(cfg, s.data.Train.Classes) }
	spec, err := s.cfg.FigureSpec(modelOf)
	if err != nil || s.cfg.Figure.Font == "" {
		return spec, err
	}
	font := s.cfg.Source(figure.FontField, config.Source{File: s.cfg.Figure.Font})
	spec.Font, err = dataset.ReadFile(font, maxFontBytes)
	return spec, err
}

// subject returns the experiment as the figures see it.
func (j job) subject(f *fitted) figure.Experiment {
	return figure.Experiment{
		Train: f.run.Train, Test: f.run.Test, Target: f.chosen.data.Train.Layout.LabelName, Fit: f.run.Fit,
		Splitter: f.chosen.cfg.Folds(), Validation: f.run.HeldOut(), Settings: j.settings,
	}
}

// chart returns what the figures show of the sweep: the score that ranks it, and the same metric on other rows.
func (f *fitted) chart() figure.Sweep {
	t := f.table
	chart := figure.Sweep{Best: t.Best}
	for _, key := range t.Keys {
		chart.Names = append(chart.Names, config.Symbol(key))
	}
	for i := range f.settings {
		chart.Trials = append(chart.Trials, f.trial(i))
	}
	keys := []score.Key{t.Score}
	for _, rows := range []score.Rows{score.CV, score.Test, score.Train} {
		if key := (score.Key{Rows: rows, Metric: t.Score.Metric}); rows != t.Score.Rows && t.Has(key.String()) {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		measured := figure.Score{Name: key.Title(), Measure: key.Metric.Title, LowerIsBetter: key.Metric.LowerIsBetter}
		chart.Scores = append(chart.Scores, measured)
		values, spreads := t.Column(key.String()), t.Column(key.With(score.Deviation).String())
		for i := range chart.Trials {
			trial := &chart.Trials[i]
			trial.Scores = append(trial.Scores, values[i])
			trial.Spreads = append(trial.Spreads, spreads[i])
		}
	}
	return chart
}

// trial returns a setting of the sweep without its scores. It can be drawn in a panel of its own only if it
// was fitted to the same rows as the chosen setting.
func (f *fitted) trial(index int) figure.Trial {
	var trial figure.Trial
	for _, value := range f.table.Settings[index].Values {
		trial.Values = append(trial.Values, config.Plain(value))
	}
	if s := f.settings[index]; s.data == f.chosen.data && f.table.Rows[index].Status != sweep.Overflow {
		trial.Variant = &figure.Variant{Spec: s.spec, Sigma: s.cfg.Sigma()}
	}
	return trial
}
