package experiments

import (
	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// surprises warns of settings that do not do what a reader of the config would expect.
// They are no errors, as a sweep or an override may lead to them.
func (s setting) surprises() (notes []fault.Note) {
	const (
		seed, stratified   fault.Field = "Data.Split.Seed", "Data.Split.Stratified"
		scale, scaleTarget fault.Field = "Data.Scale", "Conventions.ScaleTarget"
	)
	if holdOut := s.cfg.HoldOut(); holdOut != nil {
		if holdOut.Tool == resample.ScikitLearn && holdOut.Seed == nil && !holdOut.Stratified {
			notes = append(notes,
				fault.Notef("With no seed the rows are not shuffled, so the test rows are the last %d, "+
					"as with shuffle=False. Give %s for a random_state.", s.test().Len(), seed))
		}
		if holdOut.Stratified && s.cfg.Has(config.Key(stratified)) && s.cfg.Task() != metric.Classification {
			notes = append(notes, fault.Notef("%s has no effect, as %s has no classes.", stratified, s.cfg.Model))
		}
	}
	if s.spec.Scale.Target && s.spec.Scale.Method == "" && s.cfg.Task() == metric.Regression {
		notes = append(notes, fault.Notef("%s has no effect without %s.", scaleTarget, scale))
	}
	return notes
}
