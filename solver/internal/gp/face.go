package gp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	// A free variable joins the first basis if this share of its curvature is independent of
	// the members. The others enter one at a time, with a line search, which is safe at any rank.
	independence = 1e-9
	// Newton steps that may follow each other without a change of face: one solves, the others refine.
	maxRefinements = 3
)

// faceSteps minimises over the face that X lies on. A variable that meets a bound leaves the basis;
// at the minimum, the worst violator enters. It returns a ray if the objective has no lower bound.
func (s *Solver) faceSteps(ctx context.Context) (ray []float64) {
	s.factorFace(ctx)
	b, set := &s.basis, s.set
	d := direction{make([]int, 0, s.n), make([]float64, 0, s.n)}
	entering := -1
	refinements := 0
	goal := s.reachable(set.Tolerance)
	// After this step a new round refreshes the factor.
	last := min(s.steps+4*s.n+100, set.MaxSteps)
	for s.steps < last && !s.spent() && ctx.Err() == nil {
		s.steps++
		if s.steps%32 == 0 {
			goal = s.reachable(set.Tolerance)
		}
		j, violation, residual := s.price(entering)
		if violation <= goal/2 {
			j, violation = -1, 0
		}
		// The basis is brought to its minimum first, unless it is far nearer to that than j is.
		newton := residual > violation/8 && refinements < maxRefinements &&
			(residual > goal/8 || set.Polish && refinements == 0)
		var pivot float64
		switch {
		case newton:
			s.newtonDirection(&d)
			refinements++
		case j < 0:
			return nil
		case s.lacksAnchor(j):
			b.setAnchor(s.groupOf(j), j)
			continue
		default:
			pivot = s.enteringDirection(&d, j)
			entering = j
			refinements = 0
		}
		curvature, unbounded := s.lineSearch(d, newton)
		if unbounded {
			return d.ray(s.n)
		}
		s.observe()
		blocked := s.dropBlocked(d)
		switch {
		case blocked:
			refinements = 0
		case !newton && s.free(j):
			// The two agree but for rounding. The pivot keeps the factor's error from compounding,
			// so the curvature stands in only where cancellation has wiped the pivot out.
			if pivot < curvature/2 {
				pivot = curvature
			}
			b.add(j, s.trial[:len(b.members)], pivot)
		}
	}
	return nil
}

// factorFace starts a basis with the free variables that are clearly independent.
func (s *Solver) factorFace(ctx context.Context) {
	b := &s.basis
	b.reset(s.n)
	for _, j := range s.freeInOrder() {
		switch {
		case ctx.Err() != nil:
			return
		case s.lacksAnchor(j):
			b.setAnchor(s.groupOf(j), j)
		default:
			column, own := s.hessianColumn(j)
			rest := own - simd.Dot(column, column)
			if rest > independence*math.Abs(own) && rest > 64*epsilon*s.diagonal[j] {
				b.add(j, column, rest)
			}
		}
	}
}

// freeInOrder lists the free variables. Without a fixed sum the sparsest rows of Q come first,
// which keeps zeros in the factor for forward to skip.
func (s *Solver) freeInOrder() (free []int) {
	for j := range s.n {
		if s.free(j) {
			free = append(free, j)
		}
	}
	if !s.Balanced {
		entries := make([]int, s.n)
		for _, j := range free {
			entries[j] = floats.Count(func(v float64) bool { return v != 0 }, s.row(j))
		}
		slices.SortStableFunc(free, func(i, j int) int { return entries[i] - entries[j] })
	}
	return free
}

// hessianColumn returns R⁻ᵀh, in s.trial, for the Hessian column h of variable j, and j's own curvature.
func (s *Solver) hessianColumn(j int) (column []float64, own float64) {
	b, row := &s.basis, s.row(j)
	column = s.trial[:len(b.members)]
	own = row[j]
	for k, i := range b.members {
		column[k] = row[i]
	}
	if s.Balanced {
		// The directions eᵢ − e_c and eⱼ − e_a have the product Qᵢⱼ − Qᵢₐ + (Q_ca − Q_cj).
		a := b.anchors[s.groupOf(j)]
		var offsets [MaxGroups]float64
		for g, c := range b.anchors {
			if c >= 0 {
				offsets[g] = s.row(c)[a] - s.row(c)[j]
			}
		}
		anchor := s.row(a)
		for k, i := range b.members {
			column[k] += offsets[s.groupOf(i)] - anchor[i]
		}
		own += offsets[s.groupOf(j)] - anchor[j]
	}
	b.forward(column)
	return column, own
}

func (s *Solver) lacksAnchor(j int) bool { return s.Balanced && s.basis.anchors[s.groupOf(j)] < 0 }

// price returns the variable to enter next and its violation, and the largest violation inside the basis.
// A variable that began to enter goes on, so that two cannot zigzag.
func (s *Solver) price(entering int) (worst int, violation, residual float64) {
	levels := s.levels()
	worst = -1
	for g, group := range s.groups {
		level := levels[g]
		if math.IsInf(level, 0) {
			continue
		}
		for i := group.From; i < group.To; i++ {
			excess := s.Gradient[i] - level
			if math.Abs(excess) > violation && !s.basis.in[i] && s.canDescend(i, excess) {
				worst, violation = i, math.Abs(excess)
			}
		}
	}
	distance := func(i int) float64 { return math.Abs(s.Gradient[i] - levels[s.groupOf(i)]) }
	for _, i := range s.basis.members {
		residual = max(residual, distance(i))
	}
	if entering >= 0 && !s.basis.in[entering] && s.free(entering) && distance(entering) > violation/1024 {
		worst = entering
	}
	return worst, violation, residual
}

// newtonDirection points at the minimum over the basis.
func (s *Solver) newtonDirection(d *direction) {
	b, levels := &s.basis, s.levels()
	d.index = append(d.index[:0], b.members...)
	d.values = d.values[:0]
	for _, i := range b.members {
		d.values = append(d.values, levels[s.groupOf(i)]-s.Gradient[i])
	}
	b.forward(d.values)
	b.backward(d.values)
	s.balance(d)
}

// enteringDirection moves j downhill, and the basis so that it stays at its minimum.
// It returns the curvature along d according to the factor: j's pivot.
func (s *Solver) enteringDirection(d *direction, j int) (pivot float64) {
	b := &s.basis
	sign := math.Copysign(1, s.levels()[s.groupOf(j)]-s.Gradient[j])
	column, own := s.hessianColumn(j)
	d.values = d.values[:0]
	for _, v := range column {
		d.values = append(d.values, -sign*v)
	}
	b.backward(d.values)
	d.index = append(d.index[:0], b.members...)
	d.add(j, sign)
	s.balance(d)
	return own - simd.Dot(column, column)
}

// dropBlocked takes out of the basis the variables of d that are at a bound, and reports whether there were any.
func (s *Solver) dropBlocked(d direction) (blocked bool) {
	for _, i := range d.index {
		if s.basis.in[i] && !s.free(i) {
			g := s.groupOf(i)
			s.basis.remove(i, g, s.groups[g])
			blocked = true
		}
	}
	return blocked
}
