package model

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/parallel"
	"github.com/svmlab/svmlab/solver"
)

// Fitted is a model with the solution behind each of its pairs.
// A pair that is not separable has a solution and no machine.
type Fitted struct {
	*Model
	Solutions []*solver.Result
	Rows      [][]int   // the training rows of each pair, ascending
	Weights   []float64 // the factor on C of each class; nil when all are 1
}

// Fit trains on set with the scaling, kernel, C, weights and tolerance of cfg.
// The threads, cache and progress are those of settings.
func Fit(ctx context.Context, cfg *config.Config, set *dataset.Set, settings solver.Settings) (*Fitted, error) {
	fits, err := FitAlong(ctx, cfg, set, []config.Bound{cfg.C}, settings)
	if err != nil {
		return nil, err
	}
	return fits[0], nil
}

// FitAlong is Fit for each of several values of C in turn, every solve starting from the one before.
func FitAlong(ctx context.Context, cfg *config.Config, set *dataset.Set, bounds []config.Bound, settings solver.Settings) ([]*Fitted, error) {
	weights, err := classWeights(cfg, set)
	if err != nil {
		return nil, err
	}
	_, features := set.X.Dims()
	blank := Model{
		Classes: set.Classes, Order: voteOrder(set), Features: features,
		Layout: set.Layout, DropMissing: cfg.Data.Missing == "drop",
	}
	if blank.Scaler, err = dataset.FitScaler(cfg, set.X); err != nil {
		return nil, err
	}
	x, counts := blank.Scaler.Apply(set.X), set.Counts()
	blank.Kernel = cfg.Kernel.Resolve(features, func() float64 { return dataset.Variance(x) })
	pairs := pairsOf(blank.Order)
	rows := make([][]int, len(pairs))
	fits := make([]*Fitted, len(bounds))
	for i := range fits {
		m := blank
		m.Pairs = slices.Clone(pairs)
		fits[i] = &Fitted{Model: &m, Solutions: make([]*solver.Result, len(pairs)), Rows: rows, Weights: weights}
	}
	settings.Tolerance, settings.MaxIterations = cfg.Solver.Tolerance, cfg.Solver.MaxIterations
	err = parallel.Each(ctx, len(pairs), settings, func(ctx context.Context, p int, share solver.Settings) error {
		var problem solver.Problem
		problem, rows[p] = pairs[p].problem(x, set.Class, counts, weights)
		problem.Kernel = blank.Kernel
		reclaimCaches(share.CacheBytes)
		defer abandonCache(len(rows[p]), share.CacheBytes)
		trainer, err := solver.NewTrainer(problem, share)
		if err != nil {
			return blame(ctx, cfg, "class_weights", err)
		}
		for i, bound := range bounds {
			solution, err := trainer.Solve(ctx, bound.Value, ruleOf(bound))
			if err != nil {
				return blame(ctx, cfg, "C", err)
			}
			fits[i].setSolution(p, solution)
		}
		return nil
	})
	return fits, err
}

// blame points at the key whose value the solver found out of range: of a checked config, it refuses nothing else.
func blame(ctx context.Context, cfg *config.Config, key string, err error) error {
	if ctx.Err() != nil || errors.Is(err, solver.ErrOverflow) {
		return err
	}
	return cfg.Errorf(key, "%v", err)
}

// voteOrder returns Model.Order for the classes that have rows in set.
func voteOrder(set *dataset.Set) []int {
	if len(set.Classes) == 2 {
		return []int{1, 0}
	}
	var order []int
	seen := make([]bool, len(set.Classes))
	for _, class := range set.Class {
		if !seen[class] {
			seen[class], order = true, append(order, class)
		}
	}
	return order
}

// problem selects the rows of the pair's two classes. When that is all of them, x is not copied.
func (p Pair) problem(x mat.Matrix, classes, counts []int, weights []float64) (problem solver.Problem, rows []int) {
	size := counts[p.Positive] + counts[p.Negative]
	problem.Y, rows = make([]float64, 0, size), make([]int, 0, size)
	for row, class := range classes {
		switch class {
		case p.Positive:
			problem.Y = append(problem.Y, 1)
		case p.Negative:
			problem.Y = append(problem.Y, -1)
		default:
			continue
		}
		rows = append(rows, row)
		if weights != nil {
			problem.Weights = append(problem.Weights, weights[class])
		}
	}
	if problem.X = x; len(rows) < len(classes) {
		problem.X = dataset.SelectRows(x, rows)
	}
	return problem, rows
}

func ruleOf(bound config.Bound) solver.Rule {
	switch bound.Rule {
	case config.MaxAlpha:
		return solver.MaxAlpha
	case config.MeanAlpha:
		return solver.MeanAlpha
	}
	return solver.Fixed
}

func (f *Fitted) setSolution(p int, solution *solver.Result) {
	pair := &f.Pairs[p]
	f.Solutions[p], pair.Model = solution, solution.Model
	if pair.Model == nil || pair.Vectors == nil {
		return
	}
	for i, alpha := range solution.Alpha {
		if alpha > 0 {
			pair.vectorIDs = append(pair.vectorIDs, f.Rows[p][i])
		}
	}
}

// Status returns the worst status of the pairs.
func (f *Fitted) Status() solver.Status {
	status := solver.Optimal
	for _, solution := range f.Solutions {
		status = Worse(status, solution.Status)
	}
	return status
}

// Worse returns the status that is further from an optimum.
func Worse(a, b solver.Status) solver.Status {
	order := []solver.Status{solver.Optimal, solver.Stationary, solver.IterationLimit, solver.NotSeparable}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// Converged reports whether a status is that of a solution.
func Converged(status solver.Status) bool {
	return status == solver.Optimal || status == solver.Stationary
}

// TrainingClasses returns the predicted class of each row of the set that was fitted.
// A single pair has decided on them all already.
func (f *Fitted) TrainingClasses(ctx context.Context, set *dataset.Set) ([]int, error) {
	if len(f.Pairs) == 1 {
		return f.Vote([][]float64{f.Solutions[0].Decision}), nil
	}
	return f.Predict(ctx, set.X)
}
