package experiments

import (
	"context"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/solver"
)

// A reading is one way to take the file's columns as features and a label, loaded with the picture.
type reading struct{ setting }

// read loads a config. If the picture shows only some of the features, it loads it again with those alone.
func (m *matcher) read(ctx context.Context, cfg *config.Config) (*reading, error) {
	s, err := newLoader().setting(ctx, cfg)
	if err != nil {
		return nil, err
	}
	r, picture := &reading{s}, s.claims.Picture()
	if picture.NeedsPanel() {
		return nil, &InputError{File: m.picture, Message: panelAdvice(config.Spell(picture.Obstacle))}
	}
	var changes []config.Override
	if picture.Partial() {
		plotted := config.Set("data.features", r.columns(picture.Columns...))
		changes = []config.Override{plotted, {Key: "data.ignore"}, {Key: "data.categorical"}}
	}
	// Authors plot no row that lacks a value, and seldom train on one.
	if picture.Plot != nil && cfg.Data.Missing == "median" && !m.given.Has("data.missing") {
		changes = append(changes, config.Set("data.missing", "drop"))
	}
	if changes == nil {
		return r, nil
	}
	narrow, err := cfg.Apply(changes...)
	if err != nil {
		return nil, err
	}
	r.setting, err = newLoader().setting(ctx, narrow)
	return r, err
}

// panelAdvice speaks of the flag in place of the key.
func panelAdvice(note string) string {
	return strings.ReplaceAll(note, "Set published.image.panel", "Give --panel N")
}

// columns names features as a config does: by their headers where those are distinct, and else by number.
func (r *reading) columns(features ...int) (names []any) {
	layout := r.data.Train.Layout
	headers := append(slices.Clone(layout.Names), layout.LabelName)
	isUnique := func(j int) bool { return !slices.Contains(slices.Concat(headers[:j], headers[j+1:]), headers[j]) }
	for _, j := range features {
		switch {
		case layout.Names != nil && headers[j] != "" && isUnique(j):
			names = append(names, layout.Names[j])
		case layout.Columns != nil:
			names = append(names, layout.Columns[j]+1)
		case layout.Chosen != nil:
			names = append(names, layout.Chosen[j]+1)
		default:
			names = append(names, j+1)
		}
	}
	return names
}

// proposedReading reads the file as Init would.
func (m *matcher) proposedReading(ctx context.Context, changes ...config.Override) (*reading, error) {
	given, err := m.given.Apply(append(changes, config.Set("data.file", m.dataFile))...)
	if err != nil {
		return nil, err
	}
	p, err := propose(ctx, m.dataFile, given)
	if err != nil {
		return nil, err
	}
	var model []config.Override
	if p.model != solver.CSVC {
		model = append(model, config.Set("model", p.model))
	}
	cfg, err := m.config(p.dataSection(), model...)
	if err != nil {
		return nil, err
	}
	return m.read(ctx, cfg)
}
