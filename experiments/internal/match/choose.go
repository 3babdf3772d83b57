package match

import (
	"cmp"
	"errors"
	"slices"

	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// ErrNoModel says that no setting within what is known could be solved and drawn.
var ErrNoModel = errors.New("no model with these settings could be fitted to the plotted rows")

// candidates returns the trials to judge, in order of preference: linear before others, and round before the rest.
// The cheapest come last, however complex they are.
func (s *searcher) candidates(trials []trial) (chosen []trial) {
	all := ranked(trials)
	cheapest := solved(all)
	where := func(allowance float64, keep func(trial) bool) []trial {
		return slices.DeleteFunc(slices.Clone(all), func(t trial) bool {
			return !keep(t) || t.cost > cheapest[0].cost+allowance
		})
	}
	lines := where(0.25, trial.isLinear)
	for _, t := range slices.Concat(
		shortlist(lines, 4, 2), shortlist(solved(lines), 2, 1),
		shortlist(where(0.45, trial.isRound), 4, 2), shortlist(all, s.budget(8), 4), shortlist(cheapest, 3, 1),
	) {
		if !slices.ContainsFunc(chosen, t.drawsSameAs) {
			chosen = append(chosen, t)
		}
	}
	return chosen
}

// choose returns the first candidate that passes the verdict, or nil.
func (s *searcher) choose(trials []trial) (*trial, error) { return s.firstToPass(s.candidates(trials)) }

// chooseByVerdict is for a plot on which no trial comes near by its cost. The cost cannot see a boundary that is
// drawn over dense markers, but the verdict can, so the likeliest settings are judged one by one.
func (s *searcher) chooseByVerdict() (*trial, error) {
	const far, judged = 2, 80
	trials := solved(s.trials)
	if len(trials) == 0 || trials[0].cost < far {
		return nil, nil
	}
	trials = slices.DeleteFunc(trials, func(t trial) bool {
		return t.family.base.Kernel.Type != kernel.RBF || t.family.isRelative || !t.isRound()
	})
	// A small boundary depends more on γ than on C, so γ is varied first.
	rarity := func(t trial) float64 {
		if t.family.frees(C) {
			return t.complexity() + t.complexityOf(C)
		}
		return t.complexity()
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(rarity(a), rarity(b)) })
	var candidates []trial
	for _, t := range trials {
		if len(candidates) < s.budget(judged) && !slices.Contains(settingsOf(candidates), t.setting) {
			candidates = append(candidates, t)
		}
	}
	return s.firstToPass(candidates)
}

// firstToPass judges a few at a time. Which passes first does not depend on how many that is.
func (s *searcher) firstToPass(candidates []trial) (*trial, error) {
	for few := range slices.Chunk(candidates, 2) {
		passed, err := inParallel(s, settingsOf(few), s.passes)
		if err != nil {
			return nil, err
		}
		for k, ok := range passed {
			if !ok {
				continue
			}
			if !s.mayBeChance(few[k].setting) {
				return &few[k], nil
			}
			s.straight = true
		}
	}
	return nil, nil
}

func settingsOf(trials []trial) []setting {
	settings := make([]setting, len(trials))
	for k, t := range trials {
		settings[k] = t.setting
	}
	return settings
}

// nearest returns the best trial, though it does not pass. For a straight line it is a linear one.
func (s *searcher) nearest() (trial, error) {
	trials := s.trials
	if s.straight {
		trials = slices.DeleteFunc(slices.Clone(trials), func(t trial) bool {
			return !t.isLinear() || t.family.isRare || t.family.base.Bias != s.Spec.Bias
		})
	}
	for _, t := range shortlist(ranked(trials), 10, 2) {
		if s.solve(t.setting, s.Settings) != nil {
			return t, nil
		}
	}
	return trial{}, cmp.Or(s.ctx.Err(), ErrNoModel)
}

// others returns the best settings of other kernels, scalings and formulations that pass too.
// Beside a linear answer it leaves out the kernels that imitate it.
func (s *searcher) others(best trial) (specs []learn.Spec, err error) {
	kinds := []string{Kind(best.spec())}
	var candidates []setting
	for _, t := range ranked(s.trials) {
		kind := Kind(t.spec())
		isRival := t.isRound() && t.cost < best.cost+0.1 && (t.isLinear() || !best.isLinear())
		if isRival && len(candidates) < s.budget(2) && !slices.Contains(kinds, kind) {
			candidates = append(candidates, t.setting)
			kinds = append(kinds, kind)
		}
	}
	passed, err := inParallel(s, candidates, s.passes)
	for k, ok := range passed {
		if ok {
			specs = append(specs, candidates[k].spec())
		}
	}
	return specs, err
}
