// Package figure turns a config, its data and a fit into picture files.
package figure

import (
	"context"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/solver"
)

// Fit is a model with the solution of each of its pairs, in the order of Model.Pairs.
// A pair that is not separable has a solution and no machine.
type Fit struct {
	Model     *model.Model
	Solutions []*solver.Result
}

// Experiment is what the figures are drawn from.
type Experiment struct {
	Config *config.Config
	Train  *dataset.Set
	// Refit fits an altered config to Train or, for a feature map, to its image.
	Refit func(context.Context, *config.Config, *dataset.Set) (Fit, error)
}

// Output holds pictures by file name, such as figure.png, and warnings as whole sentences.
type Output struct {
	Files    map[string][]byte
	Warnings []string
}

// Draw returns figure.png and figure.svg, and figure-NAME for each of figure.extra.
// With `figure: none` it returns no files.
func Draw(ctx context.Context, e Experiment, fit Fit) (Output, error) {
	return Output{}, nil
}
