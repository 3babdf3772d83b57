package dual

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/memory"
)

// A violation that stops falling within this factor of the estimated floor is rounding error.
const floorRange = 1000

// checkpoint is a point whose whole gradient was computed directly, free of the updates' rounding.
type checkpoint struct {
	valid         bool
	beta, product []float64 // β and Kβ
	mass          float64   // Σ (βᵢ² Kᵢᵢ)
}

// Scale replaces each βᵢ by scaled(i, βᵢ), which must be ratio·βᵢ but for rounding. Kβ scales with it,
// so the next Solve starts without computing a kernel value. Beta must be as the last Solve left it.
func (s *State) Scale(ratio float64, scaled func(i int, beta float64) float64) {
	c := &s.proof
	s.warm, s.mass, c.mass = true, ratio*ratio*s.mass, ratio*ratio*c.mass
	for i, target := range s.target {
		s.Beta[i], s.Gradient[i] = scaled(i, s.Beta[i]), ratio*(s.Gradient[i]+target)-target
		c.beta[i], c.product[i] = scaled(i, c.beta[i]), ratio*c.product[i]
	}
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
		c.beta, c.product = append(c.beta[:0], s.Beta...), memory.Resize(c.product, len(s.Beta))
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
			c.product[i], v = v, 0
		}
		s.Gradient[i] = c.product[i] - s.target[i] + v
	}
}

// snap puts on its bound a row that only rounding keeps off it, as happens to one that lies on the margin
// without supporting it. Otherwise it would be counted as a free support vector.
func (s *State) snap(tolerance float64) {
	largest, sum := floats.Norm(s.Beta, math.Inf(1)), floats.Sum(s.Beta)
	for _, i := range s.active {
		reach := min(1e-11*largest, 1e-3*tolerance/(s.largest*s.sizes[i]))
		if s.Beta[i] < s.Lower[i]+reach {
			s.Beta[i] = s.Lower[i]
		} else if s.Beta[i] > s.Upper[i]-reach {
			s.Beta[i] = s.Upper[i]
		}
	}
	gp.Rebalance(s.Beta, s.Lower, s.Upper, sum)
}

func (s *State) massOf(i int) float64 { return s.sizes[i] * s.Beta[i] * s.sizes[i] * s.Beta[i] }

// floor estimates the rounding error of the gradient: that of each term Kᵢⱼβⱼ, added at random.
func (s *State) floor() float64 { return epsilon * max(1, s.largest*math.Sqrt(max(0, s.mass))) }
