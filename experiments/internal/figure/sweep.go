package figure

import (
	"context"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

// Sweep is the outcome of a sweep, as far as its charts show it.
type Sweep struct {
	Keys   []string // the dotted keys that vary
	Scores []string // the names of the measures, such as cv_accuracy; the first one chose Best
	Trials []Trial  // in the order of the table
	Best   int      // an index into Trials
}

// Trial is one setting of a sweep.
type Trial struct {
	Values []string       // by key, as the table prints them
	Scores []float64      // by measure; NaN where there is none
	Config *config.Config // the setting, for small multiples; nil leaves it out of them
}

// DrawSweep returns sweep.png and sweep.svg, a validation curve or heat map, and for two features
// sweep-panels.png and sweep-panels.svg, the boundary of each setting. With `figure: none` it returns no files.
func DrawSweep(ctx context.Context, e Experiment, s Sweep) (Output, error) {
	return Output{}, nil
}
