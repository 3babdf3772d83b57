package dual

import "math"

// spread is the range of gradients in which the optimality conditions are violated.
type spread struct {
	least float64 // among the rows that can rise
	most  float64 // among the rows that can fall
	free  int     // rows that can do both
}

// violation is LIBSVM's measure.
func (s spread) violation() float64 { return max(0, s.most-s.least) }

func (s *State) spread() spread {
	out := spread{least: math.Inf(1), most: math.Inf(-1)}
	for _, i := range s.active {
		g, rises, falls := s.Gradient[i], s.Beta[i] < s.Upper[i], s.Beta[i] > s.Lower[i]
		if !(g >= out.least) && rises {
			out.least = g
		}
		if !(g <= out.most) && falls {
			out.most = g
		}
		if rises && falls {
			out.free++
		}
	}
	return out
}

// Violation returns LIBSVM's measure for Beta and Gradient as they stand after Solve.
func (s *State) Violation() float64 { return s.spread().violation() }

// shrink sets aside the rows at a bound whose gradient is beyond the violating range.
// They come back at the next refresh, so a wrong guess costs time and nothing else.
func (s *State) shrink(spread spread) {
	if len(s.active) <= smallestSet {
		return
	}
	stays := func(i int) bool {
		g := s.Gradient[i]
		return g <= spread.most && s.Beta[i] < s.Upper[i] || g >= spread.least && s.Beta[i] > s.Lower[i]
	}
	// The pass has a cost, so wait until a sample shows that a quarter can go.
	var sampled, staying float64
	for k := 0; k < len(s.active); k += len(s.active)/256 | 1 {
		if sampled++; stays(s.active[k]) {
			staying++
		}
	}
	if staying > 0.75*sampled {
		return
	}
	kept := s.shrunk[:0]
	for _, i := range s.active {
		if stays(i) {
			kept = append(kept, i)
		}
	}
	s.shrunk, s.active = kept, kept
}
