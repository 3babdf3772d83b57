package experiments

import (
	"context"
	"maps"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver/learn"
)

// draw returns the figures of an experiment by file name, in a map that is never nil, and their warnings.
func (j job) draw(ctx context.Context, f *fitted) (map[string][]byte, []fault.Note, error) {
	refit := func(ctx context.Context, cfg *config.Config, set *dataset.Set) (*learn.Fitted, error) {
		spec, err := specOf(cfg, set.Classes)
		if err != nil {
			return nil, err
		}
		return spec.Fit(ctx, &set.Data, j.settings)
	}
	subject := figure.Experiment{Config: f.chosen.cfg, Train: f.chosen.data.Train, Refit: refit}
	drawn, err := figure.Draw(ctx, subject, f.run.Fit)
	files := map[string][]byte{}
	maps.Copy(files, drawn.Files)
	if err != nil || f.table == nil {
		return files, plainNotes(drawn.Warnings), err
	}
	charts, err := figure.DrawSweep(ctx, subject, f.chart())
	maps.Copy(files, charts.Files)
	return files, plainNotes(append(drawn.Warnings, charts.Warnings...)), err
}

// chart returns what the figures show of the sweep.
func (f *fitted) chart() figure.Sweep {
	t := f.table
	chart := figure.Sweep{Keys: t.Keys, Scores: []string{t.Score.String()}, Best: t.Shown()}
	for _, rows := range []score.Rows{score.CV, score.Test, score.Train} {
		if name := (score.Key{Rows: rows, Metric: t.Score.Metric}).String(); rows != t.Score.Rows && t.Has(name) {
			chart.Scores = append(chart.Scores, name)
		}
	}
	for i, s := range f.settings {
		trial := figure.Trial{Values: t.Settings[i].Values}
		if s.data == f.chosen.data && t.Rows[i].Status != sweep.Overflow {
			trial.Config = s.cfg
		}
		chart.Trials = append(chart.Trials, trial)
	}
	for _, name := range chart.Scores {
		for i, value := range t.Column(name) {
			chart.Trials[i].Scores = append(chart.Trials[i].Scores, value)
		}
	}
	return chart
}
