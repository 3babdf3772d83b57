package dual

import (
	"context"
	"math"
)

// A violation that stops falling within this factor of the estimated floor is rounding error.
const floorRange = 1000

// checkpoint is a point whose whole gradient was computed directly, free of the updates' rounding.
type checkpoint struct {
	valid          bool
	beta, gradient []float64
	mass           float64 // Σ (βᵢ² Kᵢᵢ)
}

// refresh recomputes the gradient of every row from Beta and makes all rows active. It works from
// the checkpoint if that takes far fewer columns and loses no digits.
func (s *State) refresh(ctx context.Context) {
	c := &s.proof
	var support, moved int
	s.active, s.mass = s.matrix.All(), 0
	for i, b := range s.Beta {
		s.mass += s.massOf(i)
		if b != 0 {
			support++
		}
		if c.valid && b != c.beta[i] {
			moved++
		}
	}
	direct := !c.valid || 2*moved > support || c.mass > 2*s.mass || s.mass > 2*c.mass
	if direct {
		c.beta, c.gradient = append(c.beta[:0], s.Beta...), append(c.gradient[:0], s.target...)
		c.valid, c.mass = true, s.mass
	}
	s.changed, s.changes = s.changed[:0], s.changes[:0]
	for i, change := range s.Beta {
		if !direct {
			change -= c.beta[i]
		}
		if change != 0 {
			s.changed, s.changes = append(s.changed, i), append(s.changes, change)
		}
	}
	s.matrix.Multiply(ctx, s.product, s.active, s.changed, s.changes)
	for i, v := range s.product {
		if direct {
			c.gradient[i], v = v-s.target[i], 0
		}
		s.Gradient[i] = c.gradient[i] + v
	}
}

func (s *State) massOf(i int) float64 { return s.sizes[i] * s.Beta[i] * s.sizes[i] * s.Beta[i] }

// floor estimates the rounding error of the gradient: that of each term Kᵢⱼβⱼ, added at random.
func (s *State) floor() float64 { return epsilon * max(1, s.largest*math.Sqrt(max(0, s.mass))) }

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
	for _, i := range s.active.Index {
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

var ShrinkReach, ShrinkKeep = 0.5, 0.75

// shrink sets aside the rows at a bound whose gradient is far from the violating range.
// They come back at the next refresh, so a wrong guess costs time and nothing else.
func (s *State) shrink(spread spread) {
	if len(s.active.Index) <= BaseSize {
		return
	}
	middle, reach := (spread.least+spread.most)/2, ShrinkReach*spread.violation()
	stays := func(i int) bool {
		g := s.Gradient[i]
		return g < middle+reach && s.Beta[i] < s.Upper[i] || g > middle-reach && s.Beta[i] > s.Lower[i] ||
			g == spread.least || g == spread.most
	}
	// Packing the remaining rows has a cost, so wait until a sample shows that many can go.
	var sampled, staying float64
	for k := 0; k < len(s.active.Index); k += len(s.active.Index)/256 | 1 {
		if sampled++; stays(s.active.Index[k]) {
			staying++
		}
	}
	if staying > ShrinkKeep*sampled {
		return
	}
	kept := s.shrunk.Index[:0]
	for _, i := range s.active.Index {
		if stays(i) {
			kept = append(kept, i)
		}
	}
	s.shrunk.Reset(kept)
	s.active = &s.shrunk
}

// Violation returns LIBSVM's measure for Beta and Gradient as they stand after Solve.
func (s *State) Violation() float64 { return s.spread().violation() }
