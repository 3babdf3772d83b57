package experiments

import (
	"context"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/describe"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
)

// described is an experiment that is ready to be written, or compared with a baseline.
type described struct {
	*fitted
	result   *Result
	files    map[string][]byte // the figures and the sweep's table, by name
	compared published.Outcome
}

// describe is the third stage: it computes the result, draws the figures and checks the published claims.
func (j job) describe(ctx context.Context, f *fitted) (*described, error) {
	run, err := f.run.WithTested(ctx) // once, for the result and the figures
	if err != nil {
		return nil, err
	}
	r, notes, err := describe.Result(ctx, run)
	if err != nil {
		return nil, err
	}
	r.Sweep, r.Like = sweepSummary(f.table), likeSummary(f.chosen.cfg)
	files, drawingNotes, err := j.draw(ctx, f, run.Tested)
	if err != nil {
		return nil, err
	}
	notes = slices.Concat(notes, f.chosen.data.Warnings, f.chosen.surprises(), drawingNotes)
	if f.table != nil {
		notes = append(notes, f.table.Warnings()...)
		files[sweep.TableName], err = f.table.CSV()
		if err != nil {
			return nil, err
		}
	}
	r.Warnings = spell(notes)
	model := published.Model{
		Fit: f.run.Fit, Spec: f.chosen.spec, Settings: j.settings, Experiment: j.experiment(f.chosen),
	}
	compared, err := f.chosen.claims.Check(ctx, &r, model)
	if err != nil {
		return nil, err
	}
	r.Published = compared.Detail
	if err := j.diagnose(ctx, f.chosen, r.Published); err != nil {
		return nil, err
	}
	return &described{fitted: f, result: &r, files: files, compared: compared}, nil
}

// spell puts notes in the words of a config, each once. The list is never nil, as result.json always has one.
func spell(notes []fault.Note) []string {
	sentences, said := []string{}, map[string]bool{}
	for _, note := range notes {
		if sentence := config.Spell(note); !said[sentence] {
			said[sentence] = true
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

func likeSummary(cfg *config.Config) *result.Like {
	if cfg.Like == "" {
		return nil
	}
	settings := map[string]any{}
	for _, o := range cfg.Supplied {
		settings[o.Key] = plainValue(o.Text())
	}
	return &result.Like{Tool: cfg.Like, Settings: settings}
}

func (d *described) outcome(name string) Outcome {
	return Outcome{Name: name, Result: d.result, Note: d.reused}
}

// baseline returns the files that a baseline holds.
func (d *described) baseline() (map[string][]byte, error) {
	text, err := d.result.JSON()
	if err != nil {
		return nil, err
	}
	files := maps.Clone(d.files)
	files[result.FileName] = text
	return files, nil
}
