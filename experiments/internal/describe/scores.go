package describe

import (
	"context"
	"maps"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Predictions is what the model says of the training rows and of the test rows, which may be none.
type Predictions struct{ Train, Test metric.Predictions }

// Predict applies the run's model, which must be solved.
func (run Run) Predict(ctx context.Context) (p Predictions, err error) {
	p.Train, err = run.Fit.Training(ctx, run.Train)
	if err != nil || run.Test == nil {
		return p, err
	}
	run, err = run.WithTested(ctx)
	if err != nil {
		return p, err
	}
	p.Test = *run.Tested
	return p, nil
}

// WithTested returns the run with Tested set, if it has test rows and a model.
func (run Run) WithTested(ctx context.Context) (Run, error) {
	if run.Tested != nil || run.Test == nil || !run.Fit.Solved() {
		return run, nil
	}
	tested, err := run.Fit.Test(ctx, run.Test)
	run.Tested = &tested
	return run, err
}

// Scores measures the training and the test rows by each of the metrics.
func (p Predictions) Scores(metrics []metric.Metric) score.Scores {
	scores := score.Of(score.Train, p.Train, metrics)
	maps.Copy(scores, score.Of(score.Test, p.Test, metrics))
	return scores
}

func (run Run) metrics(p Predictions) score.Scores {
	scores := p.Scores(metric.All())
	maps.Copy(scores, score.OfFolds(score.CV, run.Validation, metric.All()))
	maps.Copy(scores, score.OfFolds(score.Nested, run.Nested, metric.All()))
	return scores
}

func (run Run) scores(p Predictions, metrics score.Scores) result.Scores {
	named := func(name string) *float64 {
		if value, ok := metrics[name]; ok {
			return &value
		}
		return nil
	}
	train, test, cv := count(p.Train), count(p.Test), count(run.Validation.Pooled())
	return result.Scores{
		SupportVectorsPerClass: run.supportByClass(),

		TrainErrorRate: metrics["train_error_rate"], TrainAccuracy: metrics["train_accuracy"],
		TrainConfusion: train.confusion, TrainOutliers: train.outliers,
		TrainPrecisionByClass: train.precision, TrainRecallByClass: train.recall,

		TestRows: p.Test.Len(), TestErrors: test.errors,
		TestErrorRate: named("test_error_rate"), TestAccuracy: named("test_accuracy"),
		TestConfusion: test.confusion, TestOutliers: test.outliers,
		TestPrecisionByClass: test.precision, TestRecallByClass: test.recall,

		CVErrors: cv.errors, CVErrorRate: named("cv_error_rate"), CVAccuracy: named("cv_accuracy"),
		CVConfusion: cv.confusion, CVPrecisionByClass: cv.precision, CVRecallByClass: cv.recall,
		CVFoldAccuracies: run.Validation.Scores(metric.Accuracy()),
		CVFoldMSE:        run.Validation.Scores(metric.MSE()), CVFoldR2: run.Validation.Scores(metric.R2()),

		NestedFoldAccuracies: run.Nested.Scores(metric.Accuracy()),
		NestedFoldMSE:        run.Nested.Scores(metric.MSE()), NestedFoldR2: run.Nested.Scores(metric.R2()),
	}
}

// counts is what is counted in a set of predictions. What does not apply is nil.
type counts struct {
	errors, outliers  *int
	confusion         [][]int
	precision, recall result.Numbers // by class
}

func count(p metric.Predictions) (c counts) {
	if p.Task == metric.Novelty {
		c.outliers = new(p.Outliers())
	}
	if p.Task != metric.Classification {
		return c
	}
	c.errors, c.confusion = new(p.Errors()), p.Confusion()
	for _, class := range p.ByClass() {
		c.precision = append(c.precision, class.Precision())
		c.recall = append(c.recall, class.Recall())
	}
	return c
}

// supportByClass counts each row once, however many machines it supports.
func (run Run) supportByClass() []int {
	if run.Fit.Classes == nil {
		return nil
	}
	counts := make([]int, len(run.Fit.Classes))
	supports, _ := run.supportRows()
	for row, isSupport := range supports {
		if isSupport {
			counts[run.Train.Class[row]]++
		}
	}
	return counts
}
