package dual

import (
	"math"
	"slices"
)

// twins merges, for the length of a search, the variables that the objective cannot tell apart: those of equal
// rows, with the same target, group and sign. Only their sum matters, so the first stands for all, with the sum
// of their bounds. The caller's bounds stay as they are.
type twins struct {
	kinds        [][]int   // each lists two or more twins
	lower, upper []float64 // the caller's
}

// fold merges the twins and sets s.all to the variables that remain.
func (s *State) fold() {
	t := &s.twins
	t.kinds = s.findTwins()
	if len(t.kinds) == 0 {
		return
	}
	t.lower, t.upper = s.Lower, s.Upper
	s.Lower, s.Upper = slices.Clone(s.Lower), slices.Clone(s.Upper)
	t.gather(s.Lower)
	t.gather(s.Upper)
	t.gather(s.Beta)
	if s.proof.beta != nil {
		t.gather(s.proof.beta)
	}
	// A merged variable is left with no room, where it had some.
	s.all = slices.DeleteFunc(slices.Clone(s.every), func(v int) bool {
		return s.Lower[v] == s.Upper[v] && t.lower[v] != t.upper[v]
	})
}

func (s *State) findTwins() (kinds [][]int) {
	if !s.kernel.repeats {
		return nil
	}
	type key struct {
		row, group int
		target     float64
		positive   bool
	}
	// Hashing is left to the rows that have more than one variable.
	uses := make([]int32, len(s.kernel.matrix.All()))
	for _, row := range s.kernel.rows {
		if row != NoRow {
			uses[row]++
		}
	}
	places := map[key]int{} // in kinds
	for v, row := range s.kernel.rows {
		oneSided := (s.Lower[v] == 0) != (s.Upper[v] == 0) && !math.IsInf(s.Upper[v]-s.Lower[v], 0)
		if row == NoRow || uses[row] == 1 || s.Ridge[v] != 0 || !oneSided {
			continue
		}
		k := key{row, s.GroupOf(v), s.Target[v], s.Lower[v] == 0}
		if place, seen := places[k]; seen {
			kinds[place] = append(kinds[place], v)
		} else {
			places[k] = len(kinds)
			kinds = append(kinds, []int{v})
		}
	}
	return slices.DeleteFunc(kinds, func(kind []int) bool { return len(kind) == 1 })
}

// total is a sum with its rounding error kept apart, so that thousands of twins add up to the last digit.
type total struct{ sum, lost float64 }

func (t *total) add(term float64) {
	sum := t.sum + term
	taken := sum - t.sum
	t.lost += (t.sum - (sum - taken)) + (term - taken)
	t.sum = sum
}

func (t *total) value() float64 { return t.sum + t.lost }

// gather moves the twins' shares of v to the first of their kind.
func (t *twins) gather(v []float64) {
	for _, kind := range t.kinds {
		var all total
		for _, twin := range kind {
			all.add(v[twin])
			v[twin] = 0
		}
		v[kind[0]] = all.value()
	}
}

// unfold undoes fold, for the point that the search has reached.
func (s *State) unfold() {
	t := &s.twins
	if len(t.kinds) == 0 {
		return
	}
	for _, kind := range t.kinds {
		t.shareOut(kind, s.Beta)
		copyFirst(kind, s.Product)
		copyFirst(kind, s.Gradient)
		if s.proof.beta != nil {
			t.shareOut(kind, s.proof.beta)
			copyFirst(kind, s.proof.product)
		}
	}
	s.Lower = t.lower
	s.Upper = t.upper
	s.all = s.every
	s.active = s.every
	t.kinds = nil
}

// shareOut fills twins to their bounds in order, which leaves the fewest support vectors and at most one free.
func (t *twins) shareOut(kind []int, beta []float64) {
	// The rounding of their sum must not leave one a hair from a bound.
	left, hair := total{sum: beta[kind[0]]}, 2*epsilon*math.Abs(beta[kind[0]])
	for _, v := range kind {
		bound := t.lower[v] + t.upper[v]
		switch size := math.Copysign(1, bound) * left.value(); {
		case size >= math.Abs(bound)-hair:
			beta[v] = bound
		case size <= hair:
			beta[v] = 0
		default:
			beta[v] = left.value()
		}
		left.add(-beta[v])
	}
}

func copyFirst(kind []int, values []float64) {
	for _, v := range kind[1:] {
		values[v] = values[kind[0]]
	}
}
