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

// scalingPasses is the number of passes of each kind. A few get within the rounding to powers of two.
const scalingPasses = 4

// equilibrate chooses units in which the entries of p are near 1. It first centres each row and
// column between its extremes, which undoes the user's choice of units, then brings the largest
// entries to 1.
func equilibrate(p *program) scaling {
	s := scaling{column: slices.Repeat([]float64{1}, len(p.f)), row: slices.Repeat([]float64{1}, len(p.b))}
	units := p.naturalUnits()
	copy(s.column, units)
	var columns []span
	for _, size := range []func(span) float64{span.centre, span.top} {
		for range scalingPasses {
			columns = s.pass(p.a, units, size)
		}
	}
	s.fitObjective(p, columns)
	for i, v := range s.row {
		s.row[i] = powerOfTwo(v)
	}
	return s
}

// span is the range of the sizes of some non-zero entries. The zero value has none.
type span struct{ least, most float64 }

func (s *span) add(size float64) {
	if size < s.least || s.most == 0 {
		s.least = size
	}
	if size > s.most {
		s.most = size
	}
}

func (s span) top() float64 { return s.most }

// centre is the geometric mean of the extremes, with a limit on the say of a tiny entry.
func (s span) centre() float64 { return s.most * math.Sqrt(max(s.least/s.most, 1e-6)) }

// pass scales each row of a to a size of 1, then each column. It returns the columns' spans.
func (s *scaling) pass(a matrix, units []float64, size func(span) float64) []span {
	columns := make([]span, len(s.column))
	var significant []int
	for i, row := range a {
		var entries span
		significant = significant[:0]
		noise := noiseLevel(row, units)
		for j, v := range row {
			if math.Abs(v)*units[j] > noise {
				significant = append(significant, j)
				entries.add(math.Abs(v) * s.column[j])
			}
		}
		if entries.most > 0 {
			s.row[i] = 1 / size(entries)
		}
		for _, j := range significant {
			columns[j].add(math.Abs(row[j]) * s.row[i])
		}
	}
	for j, entries := range columns {
		if entries.most > 0 {
			s.column[j] = 1 / size(entries)
		}
	}
	return columns
}

// fitObjective gives the variables that are in no row units that make their terms of the
// objective typical of the others'. It then rounds the units and brings the largest term to 1.
func (s *scaling) fitObjective(p *program, columns []span) {
	term := func(j int) float64 { return p.term(j, s.column[j]) }
	var logs, count float64
	for j, entries := range columns {
		if entries.most > 0 && term(j) > 0 {
			logs += math.Log(term(j))
			count++
		}
	}
	typical, most := math.Exp(logs/max(count, 1)), 0.0
	for j, entries := range columns {
		if entries.most == 0 {
			s.column[j] = min(math.Sqrt(typical/math.Abs(p.h.at(j, j))), typical/math.Abs(p.f[j]))
		}
		s.column[j] = powerOfTwo(s.column[j])
		most = max(most, term(j))
	}
	s.cost = powerOfTwo(1 / most)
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
		h: p.h.scaled(s.cost, s.column), f: scaleRow(p.f, s.cost, s.column),
		a: make(matrix, m), b: make([]float64, m),
		equalities: p.equalities, lower: make([]float64, n), upper: make([]float64, n),
	}
	for j, unit := range s.column {
		scaled.lower[j], scaled.upper[j] = p.lower[j]/unit, p.upper[j]/unit
	}
	for i, factor := range s.row {
		scaled.a[i] = scaleRow(p.a[i], factor, s.column)
		scaled.b[i] = p.b[i] * factor
	}
	return scaled
}

func scaleRow(row []float64, factor float64, units []float64) []float64 {
	scaled := make([]float64, len(row))
	for j, v := range row {
		scaled[j] = v * factor * units[j]
	}
	return scaled
}
