// Package experiments turns YAML configs into results, figures and reports.
// It has one function for each command of svmlab.
package experiments

import (
	"github.com/svmlab/svmlab/experiments/internal/config"
)

// InputError is a fault in what the user gave: a config, a data file, a model or a path.
// It has the fields File, Line (from 1, or 0) and Message.
type InputError = config.Error
