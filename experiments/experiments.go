// Package experiments turns YAML configs into results, figures and reports.
// It has one function for each command of svmlab.
package experiments

import (
	"github.com/svmlab/svmlab/experiments/internal/config"
)

// InputError is a fault in what the user gave: a config, a data file, a model or a path.
// Errors hold a pointer to it, for errors.As. It is a struct with these fields:
//
//	File    string, or the flag or key that is at fault
//	Line    int, from 1; 0 if the fault has no one line
//	Message string
//
// Its one method, Error() string, gives "File:Line: Message", or "File: Message" without a line.
type InputError = config.Error

// inConfigWords puts a fault in the words of a config, for a command that has none.
func inConfigWords(err error) error { return (*config.Config)(nil).Explain(err) }

// Options are shared by the functions that solve. They change no result. Work is spread over
// runtime.GOMAXPROCS threads.
type Options struct {
	// CacheBytes bounds the kernel caches of all experiments, folds and pairs together. Zero means 1 GiB.
	CacheBytes int64
	// Progress, if not nil, is called often and from several goroutines.
	Progress func(Progress)
}

// Progress is the latest news of a running experiment. Fields that do not apply are zero.
type Progress struct {
	Name             string
	Violation        float64
	SupportVectors   int
	PartsDone, Parts int // of a sweep
	Tried            int // the models that Match has tried
	Finished         bool
}

// Outcome is how one experiment ended.
type Outcome struct {
	Name    string
	Result  *Result // nil with Err, and for a shard
	Err     error   // why there is no result
	Skipped bool    // Err is no failure: an external file is absent, or a shard has no sweep to share
	Note    string  // how much of a sweep was solved and how much reused, if not simply all and none
}

// Failed reports whether there was an error, no solution, a mismatch that the config does not record as known,
// or a picture that could not be judged.
func (o Outcome) Failed() bool {
	if o.Result == nil {
		return o.Err != nil && !o.Skipped
	}
	return !o.Result.Status.Converged() || o.Result.Published.Failed() || o.Undecided()
}

// Undecided reports whether the published picture does not show enough to tell if the boundary is ours.
func (o Outcome) Undecided() bool { return o.Result != nil && o.Result.Published.Undecided() }

// Status returns the status of the result or, without one, "skipped", "error" or "partial" (a shard).
func (o Outcome) Status() string {
	switch {
	case o.Result != nil:
		return string(o.Result.Status)
	case o.Skipped:
		return "skipped"
	case o.Err != nil:
		return "error"
	}
	return "partial"
}
