package gp

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// Pair steps look this often whether their context has ended.
const checkEvery = 1024

// pairs takes the cheapest kind of step: the gradient projected on two variables, one rising and one falling,
// with an exact line search. Such a step reads two rows of Q where a full one reads them all.
// Q and the gradient are in the precision T, and the variables always in float64.
type pairs[T simd.Float] struct {
	box    *Problem // its X, bounds and groups
	groups []Group
	loops  *simd.Loops[T]
	limits pairLimits

	q                  []T
	stride             int
	gradient, diagonal []T
	noRise, noFall     []T // see simd.Blocked
	flat               T   // the least curvature that a partner is credited with

	free      int // the number of free variables
	rising    int // the variable that most wants to rise, in the group with the largest violation
	violation float64
}

// pairLimits are the numbers that depend on the precision.
type pairLimits struct {
	epsilon, blocked float64
	flat, leastFlat  float64 // a share of the largest curvature, and a bound
	// hugeStep leaves a problem that may be unbounded to the face phase, before anything overflows.
	hugeStep float64
}

var (
	doubleLimits = pairLimits{epsilon: epsilon, blocked: simd.Blocked, flat: 1e-12, leastFlat: 1e-100, hugeStep: 1e60}
	singleLimits = pairLimits{
		epsilon: 0x1p-23, blocked: simd.BlockedSingle, flat: 1e-6, leastFlat: 1e-16, hugeStep: 1e15,
	}
)

// start prepares for steps on p, whose matrix is q with its rows stride apart. The steps change gradient.
func (s *pairs[T]) start(p *Problem, q []T, stride int, gradient []T) {
	n := len(p.X)
	s.box = p
	s.groups = Groups(n, p.Split)
	s.loops = simd.For[T]()
	s.limits = doubleLimits
	if simd.Single[T]() {
		s.limits = singleLimits
	}
	s.q = q
	s.stride = stride
	s.gradient = gradient
	s.free = 0
	s.diagonal = resize(s.diagonal, n)
	s.noRise = resize(s.noRise, n)
	s.noFall = resize(s.noFall, n)
	for i := range n {
		s.diagonal[i] = q[i*stride+i]
		s.markBounds(i)
		s.free += s.countFree(i)
	}
	s.flat = T(max(s.limits.flat*float64(slices.Max(s.diagonal)), s.limits.leastFlat))
	s.update(0, s.diagonal, s.diagonal)
}

// step reports false if it can do nothing.
func (s *pairs[T]) step() bool {
	p, i, j := s.box, s.rising, s.partner()
	t, slope := min(p.Upper[i]-p.X[i], p.X[j]-p.Lower[j]), float64(s.gradient[j]-s.gradient[i])
	own := float64(s.diagonal[i]) + float64(s.diagonal[j])
	if curvature := own - 2*float64(s.row(i)[j]); curvature > 8*s.limits.epsilon*math.Abs(own) {
		t = min(t, slope/curvature)
	}
	if !(t > 0 && t < s.limits.hugeStep && slope > 0) {
		return false
	}
	s.free -= s.countFree(i, j)
	p.moveTo(i, p.X[i]+t)
	p.moveTo(j, p.X[j]-t)
	s.markBounds(i)
	s.markBounds(j)
	s.free += s.countFree(i, j)
	s.update(T(t), s.row(i), s.row(j))
	return true
}

func (s *pairs[T]) row(i int) []T { return s.q[i*s.stride:][:len(s.gradient)] }

// update adds t·(qi − qj) to the gradient, and finds the violation and the next variable to rise.
func (s *pairs[T]) update(t T, qi, qj []T) {
	s.rising, s.violation = 0, 0
	for _, g := range s.groups {
		gradient, noRise, noFall := s.gradient[g.From:g.To], s.noRise[g.From:], s.noFall[g.From:]
		at, most := s.loops.PairUpdate(t, gradient, qi[g.From:], qj[g.From:], noRise, noFall)
		i := g.From + at
		if v := float64(most - s.gradient[i] - s.noRise[i]); v > s.violation {
			s.rising, s.violation = i, v
		}
	}
}

// partner returns the variable of the rising one's group whose fall gains most.
func (s *pairs[T]) partner() int {
	g := s.groups[0]
	if s.rising >= g.To {
		g = s.groups[1]
	}
	gradient, row := s.gradient[g.From:g.To], s.row(s.rising)[g.From:]
	return g.From + s.loops.BestPartner(s.rising-g.From, s.flat, gradient, row, s.diagonal[g.From:], s.noFall[g.From:])
}

// budget is the number of steps that cost as much as minimising over the face would.
func (s *pairs[T]) budget() int { return 4*len(s.gradient) + s.free*s.free/16 }

// markBounds records which ways variable i is blocked.
func (s *pairs[T]) markBounds(i int) {
	s.noRise[i], s.noFall[i] = 0, 0
	if s.box.X[i] >= s.box.Upper[i] {
		s.noRise[i] = T(s.limits.blocked)
	}
	if s.box.X[i] <= s.box.Lower[i] {
		s.noFall[i] = T(s.limits.blocked)
	}
}

func (s *pairs[T]) countFree(variables ...int) (count int) {
	for _, i := range variables {
		if s.box.free(i) {
			count++
		}
	}
	return count
}

// pairSteps opens the projection phase. The steps stop when they have cost about as much as face
// minimisation would, so a badly conditioned problem loses little by trying them.
func (s *Solver) pairSteps(ctx context.Context, tolerance float64) {
	if s.n < 2 || s.n > simd.MaxPairLength {
		return
	}
	p := &s.pair
	p.start(&s.Problem, s.Q, s.n, s.Gradient)
	for step := 0; step < p.budget() && p.violation > tolerance && !s.spent() && !s.set.pairsSpent(s.pairs); step++ {
		if step%checkEvery == 0 && ctx.Err() != nil {
			return
		}
		moved := p.step()
		if !moved {
			return
		}
		s.pairs++
		s.observe()
	}
}

// pairsSpent keeps half of the caller's budget for the steps that a badly conditioned problem needs.
func (set *Settings) pairsSpent(steps int) bool { return set.Budget > 0 && 2*steps >= set.Budget }
