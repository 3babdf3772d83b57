package experiments

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// loadSweep checks every setting of cfg.Sweep, and loads the files that they need.
func loadSweep(ctx context.Context, cfg *config.Config) (*loaded, error) {
	keys, combinations := cfg.Sweep.Keys(), cfg.Sweep.Combinations()
	configs := make([]*config.Config, len(combinations))
	for i, overrides := range combinations {
		withoutSweep := []config.Override{{Key: "sweep"}}
		swept, err := cfg.Apply(append(withoutSweep, overrides...)...)
		if err != nil {
			return nil, err
		}
		configs[i] = swept
	}
	if !withinLimit(configs, (*config.Config).PlannedFolds) {
		return nil, tooManySolves(cfg)
	}
	ranking, err := chooseRanking(cfg, configs)
	if err != nil {
		return nil, err
	}
	settings, rows := make([]setting, len(configs)), make([]sweep.Setting, len(configs))
	files := newLoader()
	for i := range configs {
		settings[i], err = files.setting(ctx, configs[i])
		if err != nil {
			return nil, err
		}
		rows[i] = settings[i].inSweep(keys, combinations[i])
	}
	if !withinLimit(settings, func(s setting) int { return len(s.folds) }) { // leaving one out depends on the rows
		return nil, tooManySolves(cfg)
	}
	if classes := len(settings[0].train().Classes); ranking.Metric.NeedsDecision && classes > 2 {
		return nil, cfg.Errorf("sweep.rank_by", "ranking by %s needs two classes, and there are %d", ranking, classes)
	}
	separate := slices.ContainsFunc(settings, func(s setting) bool { return !s.scoredLike(settings[0]) })
	unranked := separate || cfg.Sweep.RankBy == "" && ranking.Metric.Task == metric.Novelty
	plan := &sweep.Plan{Keys: keys, Settings: rows, Score: ranking, Unranked: unranked}
	e := &loaded{cfg: cfg, settings: settings, plan: plan}
	return e, e.checkNesting()
}

func withinLimit[T any](settings []T, folds func(T) int) bool {
	solves := 0
	for _, s := range settings {
		solves += folds(s)
	}
	return solves <= sweep.MaxSolves
}

func tooManySolves(cfg *config.Config) error {
	return cfg.Errorf("sweep", "the settings times the folds are more than the limit of %d", sweep.MaxSolves)
}

// inSweep returns the setting as a row of a sweep over keys, which the overrides made.
func (s setting) inSweep(keys []string, overrides []config.Override) sweep.Setting {
	// Only what is known to change no number is left out, so that a new key cannot be overlooked.
	identity := func(leftOut ...string) string {
		leftOut = append(leftOut, "C", "title", "figure", "output", "verify")
		return fmt.Sprintln(s.cfg.CanonicalWithout(leftOut...), s.spec.CFromTarget, s.data.Hash)
	}
	whole := identity("cross_validation", "published.source", "published.values", "published.tolerance")
	row := sweep.Setting{
		Values: make([]string, len(keys)), Spec: s.spec, Train: s.train(), Test: s.test(), Folds: s.folds,
		WholeIdentity: fmt.Sprintln(whole, s.cfg.ReadingKey(), s.data.TestHash, s.claims.Picture().Hash()),
		FoldIdentity:  identity("published"),
	}
	for _, o := range overrides {
		row.Values[slices.Index(keys, o.Key)] = o.Text()
	}
	if s.claims.Picture() != nil {
		row.Distance = s.distance
	}
	return row
}

// checkNesting refuses a nested cross-validation that could not run the sweep inside each fold.
func (e *loaded) checkNesting() error {
	const key = "cross_validation.nested"
	first := e.settings[0]
	switch {
	case !slices.ContainsFunc(e.settings, func(s setting) bool { return s.cfg.Nested() }):
		return nil
	case e.plan.Unranked || slices.ContainsFunc(e.settings, func(s setting) bool { return s.data != first.data }):
		return e.cfg.Errorf(key, "the inner folds choose among models of one set of rows, columns and folds, "+
			"by a score; give each data set a config of its own")
	case e.plan.Score.Rows != score.CV:
		return e.cfg.Errorf(key, "the inner folds must rank the sweep, and %s does; set sweep.rank_by", e.plan.Score)
	}
	outer, err := first.cfg.Folds().Split(first.train().Rows())
	if err == nil && len(outer)*len(first.folds)*len(e.settings) > sweep.MaxSolves {
		return tooManySolves(e.cfg)
	}
	return err
}

// solveSweep solves a shard of the sweep, and says how much was reused if that is worth saying.
func (j job) solveSweep(ctx context.Context, e *loaded, store sweep.Store, shard Shard) (*sweep.Table, string, error) {
	table, tally, err := e.plan.Solve(ctx, sweep.Options{
		Store: store, Shard: shard, Settings: j.settings,
		Report: func(t sweep.Tally) { j.progress(Progress{PartsDone: t.Done, Parts: t.Parts}) },
	})
	if err != nil || tally.Reused == 0 && shard == (Shard{}) {
		return table, "", err
	}
	const note = "parts of the sweep: %d solved, %d reused from earlier runs"
	return table, fmt.Sprintf(note, tally.Done-tally.Reused, tally.Reused), nil
}

// sweepSummary says how the setting of a result was chosen. table may be nil.
func sweepSummary(table *sweep.Table) *result.Sweep {
	if table == nil {
		return nil
	}
	if table.Best < 0 {
		return &result.Sweep{Settings: len(table.Rows)}
	}
	best := map[string]any{}
	for i, text := range table.Settings[table.Shown()].Values {
		if text != "" {
			best[table.Keys[i]] = plainValue(text)
		}
	}
	return &result.Sweep{Settings: len(table.Rows), RankedBy: table.Score.String(), Best: best}
}

// plainValue returns the text of a setting as a number, if it is a finite one.
func plainValue(text string) any {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return text
	}
	return number
}
