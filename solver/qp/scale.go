package qp

import (
	"math"
	"slices"
)

// scaling is a change of units: x = column∘x′, each row is multiplied by its factor, and the
// objective by cost. All are powers of two, so that scaling and its reverse are exact.
type scaling struct {
	column, row []float64
	cost        float64
}

var Geo = 6

// equilibrate chooses units in which the entries of p are near 1.
func equilibrate(p *program) scaling {
	s := scaling{slices.Repeat([]float64{1}, len(p.f)), slices.Repeat([]float64{1}, len(p.b)), 1}
	for range Geo {
		s.geometric(p)
	}
	for range 6 {
		s.ruiz(p)
	}
	s.fitUnconstrained(p)
	for _, factors := range [][]float64{s.column, s.row} {
		for i, v := range factors {
			factors[i] = powerOfTwo(v)
		}
	}
	s.cost = powerOfTwo(1 / s.objectiveSize(p))
	return s
}

func (s *scaling) objectiveSize(p *program) float64 {
	var size float64
	for j, c := range s.column {
		size = max(size, math.Abs(p.f[j])*c, math.Abs(p.h[j][j])*c*c)
	}
	return size
}

func (s *scaling) fitUnconstrained(p *program) {
	used := make([]bool, len(p.f))
	for _, row := range p.a {
		for j, v := range row {
			used[j] = used[j] || v != 0
		}
	}
	var sum, count float64
	for j, c := range s.column {
		if size := max(math.Abs(p.f[j])*c, math.Abs(p.h[j][j])*c*c); used[j] && size > 0 {
			sum, count = sum+math.Log(size), count+1
		}
	}
	size := math.Exp(sum / max(count, 1))
	for j := range s.column {
		switch {
		case used[j]:
			if p.h[j][j] > 0 {
				s.column[j] = min(s.column[j], math.Sqrt(Cap*size/p.h[j][j]))
			}
		case p.h[j][j] != 0:
			s.column[j] = math.Sqrt(size / math.Abs(p.h[j][j]))
		case p.f[j] != 0:
			s.column[j] = size / math.Abs(p.f[j])
		}
	}
}

var Cap = 1e30

func (s *scaling) geometric(p *program) {
	n := len(p.f)
	lo, hi := slices.Repeat([]float64{math.Inf(1)}, n), make([]float64, n)
	for i, row := range p.a {
		l, h := math.Inf(1), 0.0
		for j, v := range row {
			if v != 0 {
				v = math.Abs(v) * s.column[j]
				l, h = min(l, v), max(h, v)
			}
		}
		if h == 0 {
			continue
		}
		s.row[i] = 1 / math.Sqrt(max(l, 1e-6*h)*h)
		for j, v := range row {
			if v != 0 {
				v = math.Abs(v) * s.row[i]
				lo[j], hi[j] = min(lo[j], v), max(hi[j], v)
			}
		}
	}
	for j, h := range hi {
		if h > 0 {
			s.column[j] = 1 / math.Sqrt(max(lo[j], 1e-6*h)*h)
		}
	}
}

func (s *scaling) ruiz(p *program) {
	sizes := make([]float64, len(p.f))
	for i, row := range p.a {
		var size float64
		for j, v := range row {
			if v != 0 {
				v = math.Abs(v) * s.row[i] * s.column[j]
				size, sizes[j] = max(size, v), max(sizes[j], v)
			}
		}
		if size > 0 {
			s.row[i] /= math.Sqrt(size)
		}
	}
	for j, size := range sizes {
		if size > 0 {
			s.column[j] /= math.Sqrt(size)
		}
	}
}

// powerOfTwo rounds a positive factor, within limits that keep scaled entries finite.
// It takes a factor of infinity, which comes of scaling zeros, for 1.
func powerOfTwo(v float64) float64 {
	if math.IsInf(v, 0) {
		return 1
	}
	return math.Exp2(min(max(math.Round(math.Log2(v)), -200), 200))
}

// apply returns p in the new units.
func (s scaling) apply(p *program) *program {
	n, m := len(p.f), len(p.b)
	scaled := &program{
		h: make(matrix, n), f: s.scaleRow(p.f, s.cost), a: make(matrix, m), b: make([]float64, m),
		equalities: p.equalities, lower: make([]float64, n), upper: make([]float64, n),
	}
	for j, unit := range s.column {
		scaled.h[j] = s.scaleRow(p.h[j], s.cost*unit)
		scaled.lower[j], scaled.upper[j] = p.lower[j]/unit, p.upper[j]/unit
	}
	for i, factor := range s.row {
		scaled.a[i], scaled.b[i] = s.scaleRow(p.a[i], factor), p.b[i]*factor
	}
	return scaled
}

func (s scaling) scaleRow(row []float64, factor float64) []float64 {
	scaled := make([]float64, len(row))
	for j, v := range row {
		scaled[j] = v * factor * s.column[j]
	}
	return scaled
}
