package experiments

import (
	"context"
	"iter"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/match"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// readings gives the proposed reading and then the others. A target is seldom drawn across a picture,
// so a proposal that has it so comes last.
func (m *matcher) readings(ctx context.Context, proposed *reading) iter.Seq[*reading] {
	plot := proposed.claims.Picture().Plot
	isSideways := plot != nil && proposed.cfg.Task() == metric.Regression && match.Vertical(plot) == 0
	return func(yield func(*reading) bool) {
		if !isSideways && !yield(proposed) {
			return
		}
		for other := range m.otherReadings(ctx, proposed) {
			if !yield(other) {
				return
			}
		}
		if isSideways {
			yield(proposed)
		}
	}
}

// otherReadings lets the picture choose the columns. It looks for any two of them there, and then takes each likely
// column as the classes, the upright one as a target, or none as a label. Readings that do not load are left out.
func (m *matcher) otherReadings(ctx context.Context, first *reading) iter.Seq[*reading] {
	return func(yield func(*reading) bool) {
		all, err := m.unlabelled(ctx, first)
		if err != nil || all.claims.Picture().Plot == nil {
			return
		}
		for _, changes := range m.otherRoles(first, all) {
			cfg, err := all.cfg.Apply(changes...)
			if err == nil {
				cfg, err = cfg.Apply(m.overrides...)
			}
			if err != nil || first.isReadAs(cfg) {
				continue
			}
			if other, err := m.read(ctx, cfg); err == nil && !yield(other) {
				return
			}
		}
	}
}

// unlabelled loads every column as a feature, but for one that marks the training rows.
func (m *matcher) unlabelled(ctx context.Context, first *reading) (*reading, error) {
	changes := []config.Override{config.Set("model", solver.OneClass), config.Set("data.label_column", "none")}
	for _, key := range []string{"features", "ignore", "categorical", "labels"} {
		changes = append(changes, config.Override{Key: "data." + key})
	}
	for _, key := range []string{"like", "loss", "bias", "cross_validation", "figure"} {
		changes = append(changes, config.Override{Key: key})
	}
	if first.cfg.Data.Missing != "" {
		changes = append(changes, config.Set("data.missing", "median"))
	}
	cfg, err := first.cfg.Apply(changes...)
	if err != nil {
		return nil, err
	}
	s, err := newLoader().setting(ctx, cfg)
	return &reading{s}, err
}

// otherRoles returns the changes that give the columns of an unlabelled reading their roles, the likeliest first.
func (m *matcher) otherRoles(first, all *reading) (roles [][]config.Override) {
	const mostClasses, mostLabels = 10, 3
	picture := all.claims.Picture()
	role := func(model config.Override, label any, features []any) {
		roles = append(roles, []config.Override{
			model, config.Set("data.label_column", label), config.Set("data.features", features),
		})
	}
	plotted := all.columns(picture.Columns...)
	for j := all.data.Train.Layout.Features - 1; j >= 0 && len(roles) < mostLabels; j-- {
		values := len(slices.Compact(slices.Sorted(slices.Values(mat.Col(nil, j, all.train().X)))))
		if values >= 2 && values <= min(mostClasses, all.train().Len()/2) && !slices.Contains(picture.Columns, j) {
			role(config.Override{Key: "model"}, all.columns(j)[0], plotted)
		}
	}
	// Where classes were found in the picture, a curve through all the points is not what it shows.
	if first.cfg.Task() != metric.Classification || first.claims.Picture().Plot == nil {
		up := match.Vertical(picture.Plot)
		role(config.Set("model", solver.EpsilonSVR), plotted[up], plotted[1-up:2-up])
	}
	role(config.Set("model", solver.OneClass), "none", plotted)
	return roles
}

// isReadAs reports whether a config gives the plotted columns the roles that they have in r.
func (r *reading) isReadAs(cfg *config.Config) bool {
	sameLabel := cfg.Canonical("data.label_column") == r.cfg.Canonical("data.label_column")
	return r.claims.Picture().Plot != nil && cfg.Task() == r.cfg.Task() && (sameLabel || cfg.Task() == metric.Novelty)
}
