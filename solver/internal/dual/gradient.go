package dual

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/gp"
)

const (
	// A violation that stops falling within this factor of the estimated floor is rounding error.
	floorRange = 1000
	// It has stopped falling when more fresh gradients than this have failed to halve it.
	maxSetbacks = 2
)

// checkpoint is a point whose whole gradient was computed directly, free of the updates' rounding.
type checkpoint struct {
	valid         bool
	beta, product []float64 // β and Kβ
	squares       float64   // Σ βᵥ² Qᵥᵥ
}

// Scale replaces each βᵥ by scaled(v, βᵥ), which must be ratio·βᵥ but for rounding. Kβ scales with it,
// so the next Solve starts without computing a kernel value. Beta must be as the last Solve left it.
func (s *State) Scale(ratio float64, scaled func(v int, beta float64) float64) {
	c := &s.proof
	s.warm, c.squares = true, ratio*ratio*c.squares
	for v := range s.Beta {
		s.Beta[v], s.Product[v] = scaled(v, s.Beta[v]), ratio*s.Product[v]
	}
	for v := range c.beta {
		c.beta[v], c.product[v] = scaled(v, c.beta[v]), ratio*c.product[v]
	}
}

// measure takes the sizes of Q's values from the problem as it now is.
func (s *State) measure() {
	s.largest = math.Sqrt(s.kernel.matrix.Largest() + slices.Max(s.Ridge))
	for v, k := range s.diagonal {
		s.sizes[v] = math.Sqrt(math.Abs(k + s.Ridge[v]))
	}
}

// begin finds the gradient at the start, and reports whether it computed that afresh in float64.
func (s *State) begin(ctx context.Context) (fresh bool) {
	s.activateAll()
	if s.warm {
		s.warm = false
		s.completeGradient()
		return false
	}
	s.proof.valid = false
	if s.kernel.rough == nil {
		s.refresh(ctx)
		return true
	}
	s.listChanges(nil)
	s.kernel.multiplyQuickly(ctx, s.update, s.active, s.changed, s.changes)
	scatter(s.Product, s.update, s.active)
	s.rough.travel = floats.Dot(s.changes, s.changes)
	s.completeGradient()
	return false
}

// listChanges lists how Beta differs from another point, or from 0 if that is nil.
func (s *State) listChanges(from []float64) {
	s.changed, s.changes = s.changed[:0], s.changes[:0]
	for v, change := range s.Beta {
		if from != nil {
			change -= from[v]
		}
		if change != 0 {
			s.changed = append(s.changed, v)
			s.changes = append(s.changes, change)
		}
	}
}

func (s *State) activateAll() {
	s.active, s.squares = s.all, 0
	for v := range s.Beta {
		s.squares += s.square(v)
	}
}

// completeGradient derives the gradient and the objective from Product.
func (s *State) completeGradient() {
	s.objective = 0
	for v, beta := range s.Beta {
		s.Gradient[v] = s.Product[v] - s.Target[v] + s.Ridge[v]*beta
		s.objective += beta * (s.Gradient[v] - s.Target[v]) / 2
	}
}

// refresh recomputes the gradient of every variable from Beta and makes all of them active.
func (s *State) refresh(ctx context.Context) {
	c := &s.proof
	s.activateAll()
	s.rough.anchor()
	direct := !s.nearCheckpoint()
	if direct {
		s.listChanges(nil)
	} else {
		s.listChanges(c.beta)
	}
	s.kernel.multiply(ctx, s.update, s.active, s.changed, s.changes)
	scatter(s.Product, s.update, s.active)
	if direct {
		c.beta = append(c.beta[:0], s.Beta...)
		c.product = memory.Resize(c.product, len(s.Beta))
		c.valid, c.squares = true, s.squares
		copy(c.product, s.Product)
	} else {
		floats.Add(s.Product, c.product)
	}
	s.completeGradient()
}

// nearCheckpoint reports whether working from the checkpoint takes far fewer columns and loses no digits.
func (s *State) nearCheckpoint() bool {
	c := &s.proof
	if !c.valid || c.squares > 2*s.squares || s.squares > 2*c.squares {
		return false
	}
	var support, moved int
	for v, beta := range s.Beta {
		if beta != 0 {
			support++
		}
		if beta != c.beta[v] {
			moved++
		}
	}
	return 2*moved <= support
}

// snap puts on its bound a variable that only rounding keeps off it, as happens where a row lies on the
// margin without supporting it. Otherwise it would be counted as a free support vector.
func (s *State) snap(tolerance float64) {
	largest := floats.Norm(s.Beta, math.Inf(1))
	var sums [gp.MaxGroups]float64
	for g, group := range s.Groups() {
		sums[g] = floats.Sum(group.Of(s.Beta))
	}
	for _, v := range s.active {
		reach := min(1e-11*largest, 1e-3*tolerance/(s.largest*s.sizes[v]))
		if s.Beta[v] < s.Lower[v]+reach {
			s.Beta[v] = s.Lower[v]
		} else if s.Beta[v] > s.Upper[v]-reach {
			s.Beta[v] = s.Upper[v]
		}
	}
	for g, group := range s.Groups() {
		gp.Rebalance(group.Of(s.Beta), group.Of(s.Lower), group.Of(s.Upper), sums[g])
	}
}

func (s *State) square(v int) float64 { return s.sizes[v] * s.Beta[v] * s.sizes[v] * s.Beta[v] }

// floor estimates the rounding error of the gradient: that of each term Qᵢⱼβⱼ, added at random,
// and at least the spacing of float64 among the gradients that are compared.
func (s *State) floor(spread spread) float64 {
	size := s.largest * math.Sqrt(max(0, s.squares))
	for _, r := range spread.ranges {
		if nearest := min(math.Abs(r.least), math.Abs(r.most)); !math.IsInf(nearest, 0) {
			size = max(size, nearest)
		}
	}
	return epsilon * size
}
