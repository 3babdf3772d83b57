package experiments

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// loadSweep checks every setting of cfg.Sweep, and loads the files that they need.
func loadSweep(ctx context.Context, cfg *config.Config) (*loaded, error) {
	keys, combinations := cfg.Sweep.Keys(), cfg.Sweep.Combinations()
	configs := make([]*config.Config, len(combinations))
	for i, overrides := range combinations {
		var err error
		if configs[i], err = cfg.Apply(append([]config.Override{{Key: "sweep"}}, overrides...)...); err != nil {
			return nil, err
		}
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
		if settings[i], err = files.setting(ctx, configs[i]); err != nil {
			return nil, err
		}
		rows[i] = settings[i].inSweep(keys, combinations[i])
	}
	if !withinLimit(settings, func(s setting) int { return len(s.folds) }) { // leaving one out depends on the rows
		return nil, tooManySolves(cfg)
	}
	separate := slices.ContainsFunc(settings, func(s setting) bool { return !s.scoredLike(settings[0]) })
	unranked := separate || cfg.Sweep.RankBy == "" && ranking.Metric.Task == metric.Novelty
	e := &loaded{cfg, settings, &sweep.Plan{Keys: keys, Settings: rows, Score: ranking, Unranked: unranked}}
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

// chooseRanking returns the score that cfg names or else the usual metric, on the best evidence that all settings have.
func chooseRanking(cfg *config.Config, settings []*config.Config) (score.Key, error) {
	lacking := func(key score.Key) string {
		for _, s := range settings {
			if need := needs(key, s); need != "" {
				return need
			}
		}
		return ""
	}
	if key, named := score.Parse(cfg.Sweep.RankBy); named {
		if need := lacking(key); need != "" {
			return key, cfg.Errorf("sweep.rank_by", "ranking by %s needs %s", key, need)
		}
		return key, nil
	}
	first := settings[0]
	usual := score.Key{Rows: score.CV, Metric: score.Headline(first.Task())[0]}
	// GridSearchCV averages the folds, and takes R² for a regression, which one row alone does not have.
	if first.Conventions.Random == resample.ScikitLearn && first.Folds() != (resample.LeaveOneOut{}) {
		usual.Statistic = score.Mean
		if first.Task() == metric.Regression {
			usual.Metric = metric.R2()
		}
	}
	for _, key := range []score.Key{score.PictureDistance(), usual, {Rows: score.Test, Metric: usual.Metric}} {
		if lacking(key) == "" {
			return key, nil
		}
	}
	return score.Key{Rows: score.Train, Metric: usual.Metric}, nil
}

// needs says what a config lacks for a score to be measured, or returns "".
func needs(key score.Key, cfg *config.Config) string {
	switch {
	case key.Rows == score.Picture && (cfg.Published == nil || cfg.Published.Image == nil):
		return "published.image"
	case key.Rows == score.CV && cfg.CrossValidation == nil:
		return "cross_validation"
	case key.Rows == score.Test && cfg.Data.Test == nil && cfg.Data.Split == nil:
		return "data.test or data.split"
	case key.Rows != score.Picture && key.Metric.Task != cfg.Task():
		return fmt.Sprintf("a model for %s, and this is %s", key.Metric.Task, cfg.Model)
	}
	return ""
}

// inSweep returns the setting as a row of a sweep over keys, which the overrides made.
func (s setting) inSweep(keys []string, overrides []config.Override) sweep.Setting {
	// Only what is known to change no number is left out, so that a new key cannot be overlooked.
	identity := func(idle ...string) string {
		idle = append(idle, "C", "title", "figure", "output", "verify")
		return fmt.Sprintln(s.cfg.CanonicalWithout(idle...), s.spec.CFromTarget, s.data.Hash)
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

// distance measures a fit of the setting against its published picture.
func (s setting) distance(ctx context.Context, fit *learn.Fitted) (pixels float64, measured bool, err error) {
	model := published.Model{Fit: fit, Spec: s.spec}
	model.Spec.C = fit.Spec.C // one setting measures the fits for all values of C
	claim, _, err := s.claims.Picture().Judge(ctx, model)
	if err != nil || claim.DistancePixels == nil {
		return 0, false, err
	}
	if claim.Verdict != result.Match { // it must not outrank a match by a part that does agree
		return max(*claim.DistancePixels, claim.TolerancePixels), true, nil
	}
	return *claim.DistancePixels, true, nil
}

// scoredLike reports whether two settings face the same test, so that the better score means the better model.
// They do not if another seed, file, label or picture gives them other rows, folds or answers.
func (s setting) scoredLike(other setting) bool {
	a, b := s.data, other.data
	sameFold := func(a, b resample.Fold) bool { return slices.Equal(a.Test, b.Test) }
	sameFolds := len(s.folds) > 0 && len(other.folds) > 0 && &s.folds[0] == &other.folds[0] ||
		slices.EqualFunc(s.folds, other.folds, sameFold)
	return a.Hash == b.Hash && a.TestHash == b.TestHash && sameAnswers(a.Train, b.Train) && sameAnswers(a.Test, b.Test) &&
		sameFolds && s.claims.Picture().Hash() == other.claims.Picture().Hash()
}

func sameAnswers(a, b *dataset.Set) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return slices.Equal(a.Lines, b.Lines) && slices.Equal(a.Class, b.Class) && slices.Equal(a.Target, b.Target)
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
	if table.Unranked {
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
