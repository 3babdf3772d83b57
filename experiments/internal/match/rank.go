package match

import (
	"cmp"
	"math"
	"slices"
)

func byCost(a, b trial) int { return cmp.Compare(a.cost, b.cost) }

// solved returns the trials that have a cost, from the least.
func solved(trials []trial) []trial {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return math.IsInf(t.cost, 1) })
	slices.SortStableFunc(trials, byCost)
	return trials
}

// price returns what a unit of complexity adds to a cost. Where even the least cost is high, as on a staircase
// or under many markers, a small difference in cost says less.
func price(least float64) float64 { return 0.035 + 0.02*min(least, 1.5) }

// ranked returns the trials that are near the least cost, by cost and complexity together.
func ranked(trials []trial) []trial {
	const near = 0.5
	trials = solved(trials)
	if len(trials) == 0 {
		return nil
	}
	least := trials[0].cost
	trials = slices.DeleteFunc(trials, func(t trial) bool { return t.cost > least+near })
	score := func(t trial) float64 { return t.cost + price(least)*t.complexity() }
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(score(a), score(b)) })
	return trials
}

// shortlist returns the first n trials that draw something new, with at most perFamily of one family.
func shortlist(trials []trial, n, perFamily int) []trial {
	return firstUnlike(trials, n, perFamily, trial.drawsSameAs)
}

// distinct is like shortlist, but also passes over the neighbours of a trial that it has taken.
func distinct(trials []trial, n, perFamily int) []trial {
	return firstUnlike(trials, n, perFamily, trial.isNear)
}

func firstUnlike(trials []trial, n, perFamily int, alike func(a, b trial) bool) (chosen []trial) {
	counts := map[*family]int{}
	for _, t := range trials {
		isAlike := func(earlier trial) bool { return alike(t, earlier) }
		if len(chosen) < n && counts[t.family] < perFamily && !slices.ContainsFunc(chosen, isAlike) {
			chosen = append(chosen, t)
			counts[t.family]++
		}
	}
	return chosen
}

// isNear reports whether two trials are neighbours on a grid, or draw the same.
func (t trial) isNear(other trial) bool {
	isFar := func(p Parameter) bool { return math.Abs(math.Log10(t.values[p]/other.values[p])) > 0.75 }
	return t.drawsSameAs(other) || t.family == other.family && !slices.ContainsFunc(t.family.free, isFar)
}

// drawsSameAs reports whether two trials of a family have the same cost, as they do beyond the C of a hard margin.
func (t trial) drawsSameAs(other trial) bool {
	return t.setting == other.setting || t.family == other.family && math.Abs(t.cost-other.cost) < 1e-3
}
