package qp

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// Data come rounded: a row that was computed as the sum of two others is independent of them in
// its last bit, and a singular H has eigenvalues near ±1e-16. This file tells such accidents from
// small numbers that are real, by how far rounding the data could move them.

// negligible is the largest share of a direction that is ever put down to rounding. Beyond it the
// rows are so nearly dependent that only taking them at their word gives a feasible point.
const negligible = 1e-11

// printed is the typical relative error of a number written with 15 digits, as jsonencode does.
const printed = 2e-15

// precision returns the relative error to allow in some data.
func precision(vectors ...[]float64) float64 {
	const sample = 1000
	var rounded []float64
	for _, vector := range vectors {
		for _, v := range vector {
			if len(rounded) < sample && isRounded(v) {
				rounded = append(rounded, v)
			}
		}
	}
	switch {
	case len(rounded) == 0:
		return dd.Residue
	case wasPrinted(rounded):
		return printed
	}
	return epsilon
}

// isRounded reports whether v uses any of its last eight bits. Whole numbers and the like do not.
func isRounded(v float64) bool { return math.Float64bits(v)&0xff != 0 }

// wasPrinted reports whether some numbers were cut off at 15 digits and none has more.
// A number such as 1.00000000000001 is taken to be meant as it stands.
func wasPrinted(numbers []float64) (cutOff bool) {
	for _, v := range numbers {
		mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'e', -1, 64), "e")
		digits := len(mantissa) - len(".")
		if digits > 15 {
			return false
		}
		isMeant := strings.Contains(mantissa, "00000000") || strings.Contains(mantissa, "99999999")
		cutOff = cutOff || digits >= 14 && !isMeant
	}
	return cutOff
}

// rowPrecisions returns the relative error to allow in each row.
func (r *reduction) rowPrecisions() []float64 {
	precisions, shared := make([]float64, len(r.a)), precision(r.original.a...)
	for i, row := range r.a {
		precisions[i] = dd.Residue
		if slices.ContainsFunc(row, isRounded) {
			precisions[i] = shared
		}
	}
	return precisions
}

// rowErrors returns how far rounding each row could move its product with v.
func (s *activeSet) rowErrors(v []dd.Number) []float64 {
	moves := make([]float64, len(s.a))
	for j, entry := range v[:len(s.f)] {
		if entry.IsZero() {
			continue
		}
		for i, row := range s.a {
			moves[i] += s.rowPrecision[i] * math.Abs(row[j]) * entry.Size()
		}
	}
	return moves
}

// entryError returns how far the rows' errors along a column could move its entry in row i.
func (s *activeSet) entryError(i int, rowErrors []float64) (sum float64) {
	n := len(s.f)
	if k := s.basic[i]; k >= n {
		sum = rowErrors[k-n]
	}
	for c, k := range s.nonbasic {
		if k >= n {
			sum += s.entries[i][c].Size() * rowErrors[k-n]
		}
	}
	return sum
}

// edge returns the velocity of every variable when that of a column moves against a slope.
// It leaves out what is only rounding error.
func (s *activeSet) edge(column int, slope float64) []dd.Number {
	d := make([]dd.Number, len(s.value))
	d[s.nonbasic[column]] = dd.Of(1)
	for i, k := range s.basic {
		d[k] = s.entries[i][column]
	}
	s.dropNoise(d)
	if slope > 0 {
		for k, v := range d {
			d[k] = v.Neg()
		}
	}
	return d
}

// dropNoise clears the entries of a direction that are only rounding error, and must not block it.
func (s *activeSet) dropNoise(d []dd.Number) {
	size := length(d)
	var rowErrors []float64
	for k, v := range d {
		switch {
		case v.Size() <= dd.Residue*size:
			d[k] = dd.Number{}
		case v.Size() <= negligible*size && s.isBasic[k]:
			if rowErrors == nil {
				rowErrors = s.rowErrors(d)
			}
			if v.Size() <= s.entryError(s.position[k], rowErrors) {
				d[k] = dd.Number{}
			}
		}
	}
}

// isFlatnessError reports whether a flat direction moves variable k only because the rounding of
// the data has turned it slightly within the face.
func (s *activeSet) isFlatnessError(d []dd.Number, k int) bool {
	push, response := make([]dd.Number, len(d)), make([]dd.Number, len(d))
	push[k] = dd.Of(1)
	s.face.addNewton(push, response)
	noise := s.original.hPrecision * s.h.terms(response, d)
	if s.isBasic[k] {
		noise += s.entryError(s.position[k], s.rowErrors(d))
	}
	return !response[k].IsZero() && d[k].Size() <= min(4*noise, negligible*length(d))
}

// slopeError returns how far rounding the rows could move a slope along d, given their multipliers.
func (s *activeSet) slopeError(d []dd.Number, y []float64) float64 { return absDot(y, s.rowErrors(d)) }

// rowTerms returns |a|ᵀ|y|, the size of the rows' terms in each entry of the gradient.
func (p *program) rowTerms(y []float64) []float64 {
	terms := make([]float64, len(p.f))
	for i, row := range p.a {
		if y[i] == 0 {
			continue
		}
		for j, v := range row {
			terms[j] += math.Abs(y[i] * v)
		}
	}
	return terms
}

// length returns the greatest size of an entry of v.
func length(v []dd.Number) (most float64) {
	for _, entry := range v {
		if entry.Size() > most {
			most = entry.Size()
		}
	}
	return most
}
