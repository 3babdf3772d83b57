package match

import (
	"math"

	"gonum.org/v1/gonum/optimize"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// surveyRows is the most rows on which a survey is made. A sample of more has about the same boundary.
const surveyRows = 400

// explore adds the trials of some families: a survey, descents from its best places, and round values near their ends.
func (s *searcher) explore(families []*family, values valueSource, descents int) error {
	var paths [][]setting
	for _, f := range families {
		paths = append(paths, setting{family: f}.grid(values)...)
	}
	rows := sample(s.Train, surveyRows)
	survey, err := s.tryAll(paths, rows)
	if err != nil {
		return err
	}
	if rows == s.Train {
		s.trials = append(s.trials, survey...)
	}
	ends, err := s.descendFrom(distinct(solved(survey), s.budget(descents), 3))
	if err != nil || len(ends) == 0 {
		return err
	}
	var starts []trial
	for _, end := range distinct(ends, 2, 1) {
		for _, relative := range s.relatives(end.family) {
			starts = append(starts, trial{setting: end.in(relative)})
		}
	}
	further, err := s.descendFrom(starts)
	if err != nil {
		return err
	}
	return s.roundOff(solved(append(ends, further...)))
}

// budget returns how many of n costly steps to take, which is fewer for many rows.
func (s *searcher) budget(n int) int {
	const fewRows = 600
	return max(min(n, n*fewRows/s.Train.Len()), min(n, 2))
}

// sample returns d itself, or about n of its rows, evenly spread over each class.
func sample(d *learn.Data, n int) *learn.Data {
	if d.Len() <= n {
		return d
	}
	var rows []int
	seen := make([]int, max(len(d.Classes), 1))
	for row := range d.Len() {
		class := 0
		if d.Class != nil {
			class = d.Class[row]
		}
		if seen[class]*n%d.Len() < n {
			rows = append(rows, row)
		}
		seen[class]++
	}
	return d.Subset(rows)
}

// descendFrom returns the local minimum near each start, from the least.
func (s *searcher) descendFrom(starts []trial) ([]trial, error) {
	ends, err := inParallel(s, starts, s.descend)
	s.trials = append(s.trials, ends...)
	return solved(ends), err
}

// descend runs Nelder and Mead's method on the logarithms of the free parameters, to three digits.
func (s *searcher) descend(start trial, share solver.Settings) trial {
	const worst, firstStep = 10, 0.25 // no cost is as high, and the method needs a finite one
	free := start.family.free
	best := s.try([]setting{start.setting}, s.Train, share)[0]
	cost := func(steps []float64) float64 {
		at := start.setting
		for k, p := range free {
			at = at.with(p, rounded(at.limits(p).clamp(start.values[p]*math.Pow(10, steps[k])), 3))
		}
		t := s.try([]setting{at}, s.Train, share)[0]
		if t.cost < best.cost {
			best = t
		}
		return min(t.cost, worst)
	}
	if len(free) > 0 {
		limits := &optimize.Settings{
			FuncEvaluations: 22*len(free) - 8,
			Converger:       &optimize.FunctionConverge{Absolute: 2e-3, Iterations: 6 * len(free)},
		}
		method := &optimize.NelderMead{SimplexSize: firstStep}
		// However it stops, best is the least that it saw.
		_, _ = optimize.Minimize(optimize.Problem{Func: cost}, make([]float64, len(free)), limits, method)
	}
	return best
}

// roundOff tries the round values near the best minima, which are in order of cost.
func (s *searcher) roundOff(ends []trial) error {
	var paths [][]setting
	for _, end := range distinct(ends, s.budget(6), 2) {
		if end.cost < ends[0].cost+0.2*min(1, 1000/float64(s.Train.Len())) {
			paths = append(paths, end.grid(setting.nearby)...)
		}
	}
	trials, err := s.tryAll(paths, s.Train)
	s.trials = append(s.trials, trials...)
	return err
}
