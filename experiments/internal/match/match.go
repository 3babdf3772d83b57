// Package match finds the settings behind a picture of a boundary, and the cause when stated ones do not draw it.
//
// A search has four steps. It surveys each family of models on a grid of round values, by the plot's smooth cost.
// It descends from the best places, and tries the round values near where it arrives. It ranks all that it tried by
// cost plus a price on complexity, since a freer model always fits a little better. The first in that order to pass
// the plot's full verdict, when solved exactly, is the answer.
//
// All work is bounded by counts and gathered in a fixed order, so no answer depends on the clock or the threads.
package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// ManyRows is the number of rows beyond which only the likeliest models are searched.
const ManyRows = 1500

// Problem is a plot, and what is known of the model that it shows.
type Problem struct {
	Plot  *compare.Plot
	Train *learn.Data // with only the plotted columns
	// Spec has the task, the settings that are Known, and all that is never searched.
	Spec  learn.Spec
	Known Known
	// Settings has the threads and the cache.
	Settings solver.Settings
	// Progress, if not nil, is told how many models have been tried. It is called from several goroutines.
	Progress func(tried int)
}

// Answer is the simplest setting that draws the picture or, if none does, the nearest.
type Answer struct {
	Spec learn.Spec
	// Fits reports whether the boundary of Spec passes the plot's verdict.
	Fits bool
	// Round reports whether it does so with values that people commonly choose.
	Round bool
	// Ranges has, for each number that was searched, the values that fit while the others stay as they are.
	Ranges []Range
	// Others are settings of other families that fit too.
	Others []learn.Spec
	// Flaw, if not empty, says how Spec must be misdrawn to give the picture, as a phrase such as "with b left out".
	Flaw string
	// Straight says that the boundary is a straight line, and that an unusual model which draws it was refused.
	Straight bool
	Tried    int // the number of models

	sizes   sizes
	classes int
}

// Is reports whether a spec is the answer's, but for conventions too small to show in a picture.
func (a *Answer) Is(spec learn.Spec) bool {
	words := func(s learn.Spec) string {
		s.Kernel.Gamma, s.GammaRule = a.sizes.gammaOf(s), ""
		s.Scale.Target = s.Scale.Target && s.Scale.Method != ""
		if a.classes <= 2 {
			s.Multiclass = ""
		}
		return Describe(s)
	}
	return words(spec) == words(a.Spec) && !spec.CFromTarget && !spec.EpsilonFromTarget
}

// Search looks for the settings that draw the plot's boundary.
func Search(ctx context.Context, p Problem) (*Answer, error) {
	s := newSearcher(ctx, p)
	best, err := s.searchPlain()
	if err != nil {
		return nil, err
	}
	if best == nil {
		return s.explainFailure()
	}
	answer := &Answer{Spec: best.spec(), Fits: true, Round: best.isPlausible()}
	answer.sizes, answer.classes = best.family.sizes, len(p.Train.Classes)
	answer.Ranges, err = s.ranges(best.setting)
	if err != nil {
		return nil, err
	}
	answer.Others, err = s.others(*best)
	answer.Tried = int(s.tried.Load())
	return answer, err
}

// searchPlain returns the best trial that passes, or nil. It goes on from the common families, to a finer grid
// and then to the rarer ones, only while none passes with values as round as people choose.
func (s *searcher) searchPlain() (best *trial, err error) {
	for _, stage := range []struct {
		families func() []*family
		values   valueSource
		descents int
	}{
		{s.commonFamilies, setting.surveyed, 12},
		{s.leadingFamilies, setting.refined, 4},
		{s.rareFamilies, setting.surveyed, 10},
	} {
		families := stage.families()
		if best != nil && best.isLinear() {
			families = slices.DeleteFunc(families, func(f *family) bool { return !f.base.Kernel.IsLinear() })
		}
		if err := s.explore(families, stage.values, stage.descents); err != nil {
			return nil, err
		}
		better, err := s.choose(s.trials)
		best = cmp.Or(better, best)
		// Linear families are quick, and a line is little evidence, so an odd value there is not the last word.
		if err != nil || best != nil && (best.isRound() || best.isPlausible() && !best.isLinear()) {
			return best, err
		}
		if !s.shouldWiden() {
			break
		}
	}
	if best == nil {
		return s.chooseByVerdict()
	}
	return best, nil
}

// shouldWiden reports whether families beyond the common ones are worth their time, which grows as the rows squared.
func (s *searcher) shouldWiden() bool {
	return s.Train.Len() <= ManyRows && !s.isBlank()
}

// isBlank reports whether all the many boundaries that were tried cost the same, as they do where nothing is drawn.
func (s *searcher) isBlank() bool {
	const many = 100
	trials := solved(s.trials)
	return len(trials) > many && trials[len(trials)-1].cost-trials[0].cost < 1e-6
}

// explainFailure returns a round setting that draws the picture through a known flaw, or else the nearest.
func (s *searcher) explainFailure() (*Answer, error) {
	nearest, err := s.nearest()
	if err != nil {
		return nil, err
	}
	answer := &Answer{Spec: nearest.spec(), Straight: s.straight}
	plain := len(s.trials) // the trials after these are of misdrawn models
	if !s.straight && s.shouldWiden() {
		if err := s.explore(s.misdrawnFamilies(), setting.surveyed, 4); err != nil {
			return nil, err
		}
	}
	misdrawn, err := s.choose(s.trials[plain:])
	if misdrawn != nil && misdrawn.isRound() {
		answer.Spec, answer.Flaw = misdrawn.spec(), misdrawn.family.flaw.phrase
	}
	answer.Tried = int(s.tried.Load())
	return answer, err
}
