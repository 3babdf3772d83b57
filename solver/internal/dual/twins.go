package dual

import (
	"math"
	"slices"
)

// twins merges, for the length of a search, the variables that the objective cannot tell apart: those of equal
// rows, with the same target, group and sign. Only their sum matters, so the first stands for all, with the sum
// of their bounds. The caller's bounds stay as they are.
type twins struct {
	pairs        []twin    // in ascending order of other
	lower, upper []float64 // the caller's
}

type twin struct{ first, other int }

// fold merges the twins and sets s.all to the variables that remain.
func (s *State) fold() {
	t := &s.twins
	t.pairs = s.findTwins()
	if len(t.pairs) == 0 {
		return
	}
	t.lower, t.upper = s.Lower, s.Upper
	s.Lower, s.Upper = slices.Clone(s.Lower), slices.Clone(s.Upper)
	for _, v := range [][]float64{s.Lower, s.Upper, s.Beta, s.proof.beta} {
		t.gather(v)
	}
	rest := t.pairs
	s.all = slices.DeleteFunc(slices.Clone(s.every), func(v int) bool {
		merged := len(rest) > 0 && rest[0].other == v
		if merged {
			rest = rest[1:]
		}
		return merged
	})
}

func (s *State) findTwins() (pairs []twin) {
	if !s.kernel.repeats {
		return nil
	}
	type kind struct {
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
	firsts := map[kind]int{}
	for v, row := range s.kernel.rows {
		oneSided := (s.Lower[v] == 0) != (s.Upper[v] == 0) && !math.IsInf(s.Upper[v]-s.Lower[v], 0)
		if row == NoRow || uses[row] == 1 || s.Ridge[v] != 0 || !oneSided {
			continue
		}
		k := kind{row, s.GroupOf(v), s.Target[v], s.Lower[v] == 0}
		if first, seen := firsts[k]; seen {
			pairs = append(pairs, twin{first, v})
		} else {
			firsts[k] = v
		}
	}
	return pairs
}

// gather moves each twin's share of v, which may be nil, to the first of its kind.
func (t *twins) gather(v []float64) {
	for _, p := range t.pairs {
		if v != nil {
			v[p.first] += v[p.other]
			v[p.other] = 0
		}
	}
}

// unfold undoes fold, for the point that the search has reached.
func (s *State) unfold() {
	t := &s.twins
	if len(t.pairs) == 0 {
		return
	}
	s.shareOut(s.Beta, s.Product)
	s.shareOut(s.proof.beta, s.proof.product)
	s.Lower, s.Upper, s.all, s.active = t.lower, t.upper, s.every, s.every
	for _, p := range t.pairs {
		s.Gradient[p.other] = s.Gradient[p.first]
	}
	t.pairs = nil
}

// shareOut fills the twins to their bounds in order, which leaves the fewest support vectors and at most one free.
func (s *State) shareOut(beta, product []float64) {
	if beta == nil {
		return
	}
	t := &s.twins
	// The error of subtracting bounds one by one must not leave a twin a hair from its own.
	const hair = 64 * epsilon
	type remainder struct {
		left, slack float64
		full        bool
	}
	take := func(v int, r *remainder) {
		bound := t.lower[v] + t.upper[v]
		switch size := math.Abs(r.left); {
		case r.full || size >= math.Abs(bound)-r.slack:
			beta[v] = bound
		default:
			beta[v] = r.left
		}
		r.left -= beta[v]
		if math.Abs(r.left) <= r.slack {
			r.left = 0
		}
	}
	remainders := map[int]*remainder{}
	for _, p := range t.pairs {
		r := remainders[p.first]
		if r == nil {
			sum := beta[p.first]
			r = &remainder{sum, hair * math.Abs(sum), sum == s.Lower[p.first]+s.Upper[p.first]}
			remainders[p.first] = r
			take(p.first, r)
		}
		take(p.other, r)
		product[p.other] = product[p.first]
	}
}
