package qp

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// The tests here compare each sum with the sizes of its own terms, so no choice of units
// for a variable or a row can change their verdict.
const (
	// cancelled is the share of its terms below which a sum counts as zero.
	cancelled = 16 * epsilon
	// nearlyCancelled takes its place for the less accurate vectors of the search.
	nearlyCancelled = 1e-10
	// clearly is the share of its terms above which a sum has a definite sign.
	clearly = 1e-9
	// flat is the multiple of the Hessian's precision below which a curvature is rounding error.
	flat = 4
)

// rayFrom turns a direction from x into a ray of the original along which the objective has no
// lower bound, or returns nil. Here and below, zero is the share of its terms that a sum may keep.
func (r *reduction) rayFrom(x, direction []float64, zero float64) []float64 {
	from := r.restoreX(x)
	ray := findCertificate(direction, func(d []float64) bool {
		d = r.restoreX(d)
		return r.original.provesUnbounded(from, d, zero) || r.original.provesNonConvex(d, zero)
	})
	if ray == nil {
		return nil
	}
	ray = r.restoreX(ray)
	floats.Scale(1/largest(ray), ray)
	return ray
}

// refutedBy reports whether a combination of the rows shows that no point is within the tolerance.
func (r *reduction) refutedBy(y []float64, tolerance, zero float64) bool {
	certificate := findCertificate(r.clipMultipliers(y), func(y []float64) bool {
		combination := r.restoreCombination(y)
		size := min(floats.Norm(y, 1)/r.cost, floats.Norm(combination, 1))
		return r.original.provesInfeasible(combination, tolerance*size, zero)
	})
	return certificate != nil
}

// provesInfeasible reports whether the combination y of the rows, with y ≥ 0 on the
// inequalities, is broken by more than margin everywhere within the bounds (Farkas).
func (p *program) provesInfeasible(y []float64, margin, zero float64) bool {
	combined, terms := make([]float64, len(p.f)), make([]float64, len(p.f))
	var excess, size float64 // the least of yᵀ(a·x − b) within the bounds, and its terms
	for i, weight := range y {
		if weight == 0 {
			continue
		}
		for j, v := range p.a[i] {
			combined[j] += weight * v
			terms[j] += math.Abs(weight * v)
		}
		excess -= weight * p.b[i]
		size += math.Abs(weight * p.b[i])
	}
	for j, c := range combined {
		if math.Abs(c) <= zero*terms[j] {
			continue
		}
		bound := p.boundAhead(j, -c)
		excess += c * bound
		size += math.Abs(c * bound)
	}
	return excess > max(clearly*size, margin)
}

// allows reports whether the constraints let a feasible point follow the ray for ever.
func (p *program) allows(ray []float64, zero float64) bool {
	for j, v := range ray {
		if v != 0 && !math.IsInf(p.boundAhead(j, v), 0) {
			return false
		}
	}
	for i, row := range p.a {
		if !math.IsInf(p.b[i], 1) && p.excess(i, simd.Dot(row, ray)) > zero*absDot(row, ray) {
			return false
		}
	}
	return true
}

// provesNonConvex reports whether the objective curves downwards along an endless feasible ray.
func (p *program) provesNonConvex(ray []float64, zero float64) bool {
	if !p.allows(ray, zero) {
		return false
	}
	_, curvature := p.along(ray, ray)
	return curvature < -clearly
}

// provesUnbounded reports whether the objective falls linearly along an endless feasible ray from x.
func (p *program) provesUnbounded(x, ray []float64, zero float64) bool {
	if !p.allows(ray, zero) {
		return false
	}
	slope, curvature := p.along(x, ray)
	return curvature <= flat*max(p.hPrecision, epsilon) && slope < -clearly
}

// along returns the objective's slope and curvature along a ray from x, as shares of their terms.
func (p *program) along(x, ray []float64) (slope, curvature float64) {
	slope, slopeTerms := simd.Dot(p.f, ray), absDot(p.f, ray)
	var curvatureTerms float64
	for j, row := range p.h.rows {
		part := ray[p.h.first[j]:]
		product, terms := simd.Dot(row, part), absDot(row, part)
		curvature += ray[j] * product
		curvatureTerms += math.Abs(ray[j]) * terms
		// h·ray is zero unless h is convex only where the equalities hold.
		if math.Abs(product) > nearlyCancelled*terms {
			slope += x[j] * product
			slopeTerms += math.Abs(x[j] * product)
		}
	}
	return slope / cmp.Or(slopeTerms, 1), curvature / cmp.Or(curvatureTerms, 1)
}

// boundAhead returns the bound that variable j moves towards at the given velocity.
func (p *program) boundAhead(j int, velocity float64) float64 {
	if velocity > 0 {
		return p.upper[j]
	}
	return p.lower[j]
}

// findCertificate looks for a vector that passes the test among the roundings of v: v scaled to
// size 1, with ever larger entries taken for noise and set to zero. It returns nil if none does.
func findCertificate(v []float64, proves func([]float64) bool) []float64 {
	size := largest(v)
	if !(size > 0) {
		return nil
	}
	v = slices.Clone(v)
	for j := range v {
		v[j] /= size
	}
	for round, noise := range []float64{0, 1e-14, 1e-11, 1e-8, 1e-5} {
		changed := round == 0
		for j, entry := range v {
			if entry != 0 && math.Abs(entry) < noise {
				v[j] = 0
				changed = true
			}
		}
		if changed && proves(v) {
			return v
		}
	}
	return nil
}
