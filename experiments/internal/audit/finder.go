package audit

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver/kernel"
)

const (
	// printedError is the relative error of a feature with six digits, as svm-scale and older models print them.
	printedError = 1e-5
	// zeroError is what scaling may leave of a feature that should be 0.
	zeroError = 1e-12
)

// vector is the entries of a row that are not 0, from left to right.
type vector []cell

type cell struct {
	column int
	value  float64
}

// vectorOf returns a row of x, moved right by shift columns. That of a precomputed kernel is only its serial number.
func vectorOf(x mat.Matrix, row, shift int, k kernel.Kernel) (v vector) {
	if k.Type == kernel.Precomputed {
		return vector{{0, x.At(row, 0)}}
	}
	kkt.EachEntry(x, row, func(j int, value float64) { v = append(v, cell{j + shift, value}) })
	return v
}

// key returns a weighted sum of the entries, and how far that of the same vector may be from it once printed.
// The weights follow no pattern that data is likely to share.
func (v vector) key() (key, reach float64) {
	for _, c := range v {
		term := (2 + math.Sin(float64(c.column+1)*float64(c.column+1))) * c.value
		key += term
		reach += 2 * printedError * math.Abs(term)
	}
	return key, reach + 1e3*zeroError
}

// distance returns the largest difference of two entries, as a share of what printing may cause.
func (v vector) distance(u vector) (largest float64) {
	for len(v) > 0 || len(u) > 0 {
		var a, b float64
		switch {
		case len(u) == 0 || len(v) > 0 && v[0].column < u[0].column:
			a, v = v[0].value, v[1:]
		case len(v) == 0 || u[0].column < v[0].column:
			b, u = u[0].value, u[1:]
		default:
			a = v[0].value
			b = u[0].value
			v = v[1:]
			u = u[1:]
		}
		largest = max(largest, math.Abs(a-b)/(printedError*math.Abs(b)+zeroError))
	}
	return largest
}

// finder finds the training row that a printed vector is.
type finder struct {
	*kkt.Machine
	keys  []float64 // by row
	order []int     // the rows by ascending key
	taken []bool
}

func newFinder(m *kkt.Machine) *finder {
	f := &finder{Machine: m, keys: make([]float64, len(m.Rows)), taken: make([]bool, len(m.Rows))}
	for i := range f.keys {
		f.keys[i], _ = vectorOf(m.X, i, 0, m.Kernel).key()
	}
	f.order = sortedIndices(len(f.keys), func(i int) float64 { return f.keys[i] })
	return f
}

// take returns the row for a vector with the given coefficient, or −1. Vectors must come by falling |coef|.
func (f *finder) take(v vector, coef float64) int {
	key, reach := v.key()
	from := sort.Search(len(f.order), func(k int) bool { return f.keys[f.order[k]] >= key-reach })
	best, bestRank := -1, []float64{math.Inf(1)}
	for _, i := range f.order[from:] {
		if !(f.keys[i] <= key+reach) {
			break
		}
		distance := v.distance(vectorOf(f.X, i, 0, f.Kernel))
		if rank := f.rank(i, coef, distance); distance <= 1 && slices.Compare(rank, bestRank) < 0 {
			best, bestRank = i, rank
		}
	}
	if best >= 0 {
		f.taken[best] = true
	}
	return best
}

// rank orders repeated rows: one that is not yet taken, then one of the coefficient's class, then the nearest,
// then the one whose target is furthest on the coefficient's side.
func (f *finder) rank(i int, coef, distance float64) []float64 {
	var taken, otherClass, target float64
	if f.taken[i] {
		taken = 1
	}
	if f.Classifies() && f.Y[i]*coef < 0 {
		otherClass = 1
	}
	if f.Regresses() {
		target = -math.Copysign(1, coef) * f.Y[i]
	}
	return []float64{taken, otherClass, distance, target}
}
