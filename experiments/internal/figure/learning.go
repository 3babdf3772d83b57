package figure

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

const (
	learningSizes = 10 // points of a learning curve
	defaultFolds  = 5  // for an experiment that holds no rows out
)

// learner scores a model on more and more of its training rows.
type learner struct {
	spec     learn.Spec
	train    *learn.Data
	score    metric.Metric
	settings solver.Settings
}

// scores are those of the fits to one number of rows, on their own rows and on the rows held out.
type scores struct{ own, heldOut []float64 }

// learningCurve holds out the test rows, else the folds of the experiment's cross-validation, else five folds.
func (p picture) learningCurve(ctx context.Context, s *subject) (plotting.Panel, string, error) {
	l := learner{spec: s.variant.Spec, train: s.train.Data, score: score.Headline(s.Task())[0], settings: p.Settings}
	if p.Score != nil {
		l.score = *p.Score
	}
	l.spec.Probability = false // it changes no score
	if _, ok := l.score.Score(s.train.predicted); !ok {
		return nil, "", fault.Of(p.field.Sub("Score"), "this model and data have no %s", l.score.Title)
	}
	own := plotting.Series{Name: "training rows", Symbol: 1}
	heldOut, source := plotting.Series{Name: "test rows"}, ""
	most := l.train.Len()
	measure := func(rows int) (scores, error) { return l.onTest(ctx, rows, s.test.Data) }
	if s.test != nil {
		source = "on " + counted(s.test.Len(), "test row")
	} else {
		folds, err := p.learningFolds(l.train)
		if err != nil {
			return nil, "", err
		}
		for _, fold := range folds {
			most = min(most, len(fold.Order))
		}
		measure = func(rows int) (scores, error) { return l.onFolds(ctx, rows, folds) }
		heldOut.Name, source = "held-out folds", "mean ± SD of "+counted(len(folds), "fold")
	}
	for _, rows := range growingSizes(max(2, len(s.Order)), most) {
		got, err := measure(rows)
		// Too few rows for the model, as when ν is infeasible, only leave a gap in the curve.
		if _, isTooFew := errors.AsType[*solver.FieldError](err); err != nil && !isTooFew {
			return nil, "", err
		}
		own, heldOut = withMean(own, rows, got.own), withMean(heldOut, rows, got.heldOut)
	}
	if !slices.ContainsFunc(heldOut.Y, isFinite) {
		return nil, "", fault.Of(p.field.Sub("Kind"), "the held-out rows have no %s at any size", l.score.Title)
	}
	axes := p.titled(p.axes("rows trained on", l.score.Title), s)
	if most <= 2*learningSizes {
		axes.X.Ticks = wholeTicks(0, most)
	}
	return plotting.Curves{Axes: axes, Series: []plotting.Series{own, heldOut}}, source, nil
}

// learningFolds returns folds whose Order holds just their training rows, as learningOrder arranges them.
func (p picture) learningFolds(train *learn.Data) ([]resample.Fold, error) {
	splitter := cmp.Or[resample.Splitter](p.Splitter, resample.KFold{Folds: min(defaultFolds, train.Len())})
	folds, err := splitter.Split(train.Rows())
	if err != nil {
		return nil, fault.Of(p.field.Sub("Kind"), "%s needs folds: %v", p.Kind, err)
	}
	arranged := make([]resample.Fold, len(folds))
	for k, fold := range folds {
		arranged[k] = resample.Fold{Test: fold.Test, Order: learningOrder(train, fold.Train(), k)}
	}
	return arranged, nil
}

// learningOrder shuffles rows so that every start of the list has the classes in proportion, and each at least once.
func learningOrder(d *learn.Data, rows []int, seed int) []int {
	rows = slices.Clone(rows)
	rand.New(rand.NewPCG(uint64(seed), 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	if d.Class == nil {
		return rows
	}
	sizes, rank := make([]float64, len(d.Classes)), make([]float64, d.Len())
	for _, row := range rows {
		rank[row] = sizes[d.Class[row]]
		sizes[d.Class[row]]++
	}
	slices.SortStableFunc(rows, func(a, b int) int {
		return cmp.Compare(rank[a]/sizes[d.Class[a]], rank[b]/sizes[d.Class[b]])
	})
	return rows
}

// growingSizes returns evenly spaced numbers of rows that end with most.
func growingSizes(least, most int) []int {
	var sizes []int
	for k := range learningSizes {
		sizes = append(sizes, min(max((k+1)*most/learningSizes, least), most))
	}
	return slices.Compact(sizes)
}

func (l learner) onTest(ctx context.Context, rows int, test *learn.Data) (scores, error) {
	chosen := learningOrder(l.train, indices.Sequence(l.train.Len()), 0)[:rows]
	slices.Sort(chosen) // all of them are then the experiment's own fit
	part := l.train.Subset(chosen)
	fit, err := l.spec.Fit(ctx, part, l.settings)
	if err != nil || !fit.Status().Converged() {
		return scores{}, err
	}
	own, err := fit.Training(ctx, part)
	if err != nil {
		return scores{}, err
	}
	tested, err := fit.Test(ctx, test)
	return scores{[]float64{l.of(own)}, []float64{l.of(tested)}}, err
}

func (l learner) onFolds(ctx context.Context, rows int, folds []resample.Fold) (scores, error) {
	shortened := make([]resample.Fold, len(folds))
	for k, fold := range folds {
		shortened[k] = resample.Fold{Test: fold.Test, Order: fold.Order[:rows]}
	}
	own := slices.Repeat([]float64{math.NaN()}, len(folds))
	scoreOwn := func(ctx context.Context, fold int, fit *learn.Fitted) error {
		if !fit.Status().Converged() {
			return nil
		}
		predicted, err := fit.Training(ctx, l.train.Subset(shortened[fold].Train()))
		own[fold] = l.of(predicted)
		return err
	}
	validation, err := l.spec.ValidateFolds(ctx, l.train, shortened, l.settings, scoreOwn)
	if err != nil {
		return scores{}, err
	}
	return scores{own, validation.Scores(l.score)}, nil
}

// of returns the score of some predictions, or NaN.
func (l learner) of(p metric.Predictions) float64 {
	if value, ok := l.score.Score(p); ok {
		return value
	}
	return math.NaN()
}

// withMean adds the mean and deviation of some scores to a curve. No scores leave a gap.
func withMean(curve plotting.Series, rows int, values []float64) plotting.Series {
	mean, deviation := math.NaN(), 0.0
	if len(values) > 0 {
		mean, deviation = stat.PopMeanStdDev(values, nil)
	}
	curve.X = append(curve.X, float64(rows))
	curve.Y = append(curve.Y, mean)
	curve.Spread = append(curve.Spread, deviation)
	return curve
}
