// Package sweep tries many settings of one experiment and ranks them.
//
// The work is cut into parts: a path of values of C, with all other settings fixed, on the whole
// training set or on one fold. A part is always solved in one go, from a cold start and in the
// same order, so its numbers do not depend on which process solved it or what else that solved.
// That is what lets a sweep be resumed or shared out and still give the same table.
package sweep

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/internal/tuning"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// MaxSolves limits the settings times the folds.
const MaxSolves = 1_000_000

// wholeSet stands in place of a fold's number for the fit to all training rows.
const wholeSet = -1

// Plan is a sweep that is ready to solve. Solving does not change it.
type Plan struct {
	Keys     []string  // what varies, as the table heads its columns
	Settings []Setting // in the order of the table
	// Score ranks the settings, unless Unranked is set. The charts show it either way.
	Score    score.Key
	Unranked bool
}

// Setting is one row of a sweep.
type Setting struct {
	Values      []string // by key; empty where a paired setting leaves the key alone
	Spec        learn.Spec
	Train, Test *learn.Data     // Test may be nil
	Folds       []resample.Fold // nil without cross-validation
	// Distance measures a fit against a published picture, and reports whether it could. It may be nil.
	Distance func(context.Context, *learn.Fitted) (float64, bool, error)
	// These texts change with anything but C that the numbers depend on, files included:
	// those of the fit to all training rows, and those of the folds.
	WholeIdentity, FoldIdentity string
}

// Specs returns the spec of each setting.
func (p *Plan) Specs() []learn.Spec {
	specs := make([]learn.Spec, len(p.Settings))
	for i, s := range p.Settings {
		specs[i] = s.Spec
	}
	return specs
}

// metrics returns the metrics that are measured for a task: the usual ones, and the one that ranks.
func (p *Plan) metrics(task metric.Task) []metric.Metric {
	metrics := score.Headline(task)
	ranks := func(m metric.Metric) bool { return m.Name == p.Score.Metric.Name }
	if p.Score.Metric.Task == task && !slices.ContainsFunc(metrics, ranks) {
		metrics = append(metrics, p.Score.Metric)
	}
	return metrics
}

// A path is the settings that differ only in C.
type path struct {
	tuning.Path
	first   Setting // which has the rows and the folds of them all
	metrics []metric.Metric
}

// A part is the unit of work: a path on one fold, or on the wholeSet.
type part struct {
	*path
	fold int
}

func (p *Plan) parts() []part {
	identities := make([]string, len(p.Settings))
	for i, s := range p.Settings {
		identities[i] = s.WholeIdentity + s.FoldIdentity
	}
	var parts []part
	for _, along := range tuning.Paths(p.Specs(), identities) {
		shared := &path{along, p.Settings[along.Members[0]], p.metrics(learn.TaskOf(along.Spec.Formulation))}
		for fold := wholeSet; fold < len(shared.first.Folds); fold++ {
			parts = append(parts, part{shared, fold})
		}
	}
	return parts
}

// hash identifies the part by all that affects it.
func (p part) hash() [sha256.Size]byte {
	identity := p.first.FoldIdentity
	if p.fold == wholeSet {
		identity = p.first.WholeIdentity
	}
	text := fmt.Appendln(nil, identity, p.fold, p.Bounds)
	for _, m := range p.metrics {
		text = fmt.Appendln(text, m.Name)
	}
	return sha256.Sum256(text)
}
