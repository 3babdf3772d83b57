package qp

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// far is the length of a step, relative to x, beyond which it may be following rounding error.
const far = 1e3

// edgeOutcome is what comes of trying an edge.
type edgeOutcome int

const (
	rejected  edgeOutcome = iota // its slope is only rounding error
	atMinimum                    // the point is at the minimum of a larger face
	blocked                      // a bound came first
	foundRay                     // it is a ray
)

// minimise is the active-set method's second phase. From a feasible point it alternates between
// going to the minimum of the face and freeing the variable with the steepest edge.
func (s *activeSet) minimise(ctx context.Context) outcome {
	s.objectiveGradient = s.gradientAt(s.x())
	// An edge that was rejected waits until no other is left, and is then tried once more.
	waiting := make([]bool, len(s.value))
	stale := false // the point has moved since an edge began to wait
	state := atMinimum
	mayCertify := true // the test of strong convexity is dear, and is tried once
	for s.mayStep(ctx) {
		if state == blocked {
			state = s.newtonStep()
			continue
		}
		reduced := s.reducedCosts(s.objectiveGradient)
		y := dd.Floats(s.multipliers(reduced))
		if free := s.nearlyStationary(reduced, y); free != nil && mayCertify {
			if s.isStronglyConvex(ctx, free) {
				return reached
			}
			mayCertify = false
		}
		state = s.enterBest(reduced, y, waiting)
		switch {
		case state == foundRay && s.ray == nil:
			return undecided
		case state == foundRay:
			return unbounded
		case state != rejected:
			stale = slices.Contains(waiting, true)
		case !stale:
			return reached
		default:
			clear(waiting)
			stale = false
		}
	}
	return undecided
}

func (s *activeSet) gradientAt(x []dd.Number) []dd.Number {
	gradient := s.h.timesPrecisely(x)
	dd.AxpyFloats(dd.Of(1), s.f, gradient)
	return gradient
}

// gradientTerms returns the size of the terms in each entry of the Lagrangian's gradient. The huge
// multipliers of nearly dependent rows, which cancel, count for no more than the objective does.
func (s *activeSet) gradientTerms(y []float64) []float64 {
	terms := make([]float64, len(s.f))
	for j, g := range s.objectiveGradient {
		terms[j] = math.Abs(s.f[j]) + math.Abs(g.Float()-s.f[j])
	}
	most := largest(terms)
	for j, v := range s.rowTerms(y) {
		terms[j] += min(v, most)
	}
	return terms
}

// isWithin reports whether changing each entry of f by a share of its terms would cancel the
// reduced cost of variable k.
func (s *activeSet) isWithin(share float64, terms []float64, k int, cost dd.Number) bool {
	if k < len(s.f) {
		return cost.Size() <= share*terms[k]
	}
	for j, v := range s.a[k-len(s.f)] {
		if cost.Size()*math.Abs(v) > share*terms[j] {
			return false
		}
	}
	return true
}

// ignoredShare returns the relative change in f below which a reduced cost is left alone. Such a
// change moves the objective in proportion, whatever the condition of the constraints. It is
// larger for a large face, where the last digits would cost many times the rest of the solve.
func (s *activeSet) ignoredShare() float64 {
	var free int
	for _, k := range s.nonbasic {
		if s.canRise(k) && s.canFall(k) {
			free++
		}
	}
	if free > largeFace {
		return 1e-12
	}
	return 2 * epsilon
}

// enterBest follows the steepest edge that descends.
func (s *activeSet) enterBest(reduced []dd.Number, y []float64, waiting []bool) edgeOutcome {
	scores := s.steepness(reduced)
	terms := s.gradientTerms(y)
	share := s.ignoredShare()
	for _, k := range s.face.superbasic {
		scores[s.position[k]] = 0
	}
	for c, k := range s.nonbasic {
		switch {
		case scores[c] == 0:
		case waiting[k] || s.isWithin(share, terms, k, reduced[c]):
			scores[c] = 0
		case k == s.entering:
			scores[c] = math.Inf(1) // it goes on, so that two cannot zigzag
		}
	}
	for {
		column := takeBest(scores)
		if column < 0 {
			return rejected
		}
		s.entering = s.nonbasic[column]
		state := s.enter(column, reduced[column].Float(), y)
		if state != rejected {
			return state
		}
		waiting[s.entering] = true
	}
}

// enter moves the variable of a column downhill, and the face with it so as to stay at its minimum.
func (s *activeSet) enter(column int, slope float64, y []float64) edgeOutcome {
	d := s.edge(column, slope)
	edgeTerms := s.h.terms(d, d)
	s.face.addNewton(s.h.timesPrecisely(d), d)
	s.dropNoise(d)
	hd := s.h.timesPrecisely(d)
	descent := dd.Dot(s.objectiveGradient, d).Neg()
	curvature := dd.Dot(hd, d)
	linearTerms := absDot(s.f, dd.Floats(d))
	quadraticTerms := s.h.terms(d, s.value)
	if descent.Float() <= dd.Residue*(linearTerms+quadraticTerms) {
		return rejected
	}
	b := s.ratioTest(d)
	terms := s.h.terms(d, d)
	step := dd.Of(math.Inf(1))
	if curvature.Float() > dd.Residue*(terms+edgeTerms) {
		step = descent.Div(curvature)
	}
	isFlat := curvature.Float() <= flat*s.original.hPrecision*terms || math.IsInf(step.Float(), 1)
	boundIsFar := b.step.Float()*length(d) > far*max(1, length(s.value))
	if isFlat && (step.Less(b.step) || boundIsFar) {
		// A long step on a flat direction must rest on more than the rounding of the data.
		noise := s.original.fPrecision*linearTerms + s.original.hPrecision*quadraticTerms + s.slopeError(d, y)
		switch {
		case descent.Float() <= 8*noise:
			return rejected
		case b.variable < 0:
			s.ray = s.rayFrom(dd.Floats(s.x()), dd.Floats(d[:len(s.f)]), negligible)
			return foundRay
		case s.isFlatnessError(d, b.variable):
			s.activate(b.variable, -1) // where it stands
			return blocked
		}
	}
	if step.Less(b.step) {
		b = block{variable: -1, step: step}
	}
	s.descend(d, hd, b)
	if b.variable < 0 {
		s.face.add(s.nonbasic[column], d, curvature)
		return atMinimum
	}
	s.activate(b.variable, column)
	return blocked
}

// newtonStep goes to the minimum of the face, or to the first bound on the way.
func (s *activeSet) newtonStep() edgeOutcome {
	d := make([]dd.Number, len(s.value))
	s.face.addNewton(s.objectiveGradient, d)
	if length(d) <= dd.Residue*length(s.value) {
		return atMinimum
	}
	s.dropNoise(d)
	b := s.ratioTest(d)
	if dd.Of(1).Less(b.step) {
		s.descend(d, s.h.timesPrecisely(d), block{variable: -1, step: dd.Of(1)})
		return atMinimum
	}
	s.descend(d, s.h.timesPrecisely(d), b)
	s.activate(b.variable, -1)
	return blocked
}

// descend moves along d, where the gradient changes at the rate hd = h·d.
func (s *activeSet) descend(d, hd []dd.Number, b block) {
	s.moveTo(d, b)
	dd.Axpy(b.step, hd, s.objectiveGradient)
}

// activate holds variable k at the bound that it has met. If it is basic, its place goes to a
// superbasic variable or to the entering column, which is −1 if there is none.
func (s *activeSet) activate(k, entering int) {
	if !s.isBasic[k] {
		if slices.Contains(s.face.superbasic, k) {
			s.face.hold(k, k)
		}
		return
	}
	row := s.entries[s.position[k]]
	column, best := -1, 0.0
	for _, j := range s.face.superbasic {
		if c := s.position[j]; row[c].Size() > best {
			column, best = c, row[c].Size()
		}
	}
	switch {
	case entering >= 0 && best < 1e-6*row[entering].Size():
		// The face's pivot is too small to use. Unless it is zero, the face must be built anew.
		if best > 0 {
			s.face = face{}
		}
		s.pivot(s.position[k], entering)
	case column >= 0:
		s.face.hold(k, s.nonbasic[column])
		s.pivot(s.position[k], column)
	default:
		s.face = face{} // it has drifted from the tableau
	}
}
