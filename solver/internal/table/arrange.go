package table

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/sparse"
)

const (
	// Rows with fewer non-zeros than this share multiply faster in sparse form.
	sparseBelow = 1.0 / 3
	// Centring is worth a copy of the data when it shrinks Σ‖x‖² by this factor.
	centringGain = 16
	// Centre and density are estimated from about sampleValues values, in a number of rows between these two.
	sampleValues, fewestSampled, mostSampled = 1 << 16, 128, 1024
)

// sample calls visit for evenly spaced rows, and returns their number.
func (t *Table) sample(visit func(i int)) (count float64) {
	wanted := min(max(sampleValues/max(1, t.Width()), fewestSampled), mostSampled)
	for i := 0; i < t.Rows; i += t.Rows/wanted + 1 {
		visit(i)
		count++
	}
	return count
}

// Mean estimates the mean of the rows.
func (t *Table) Mean() []float64 {
	mean := make([]float64, t.Cols)
	count := t.sample(func(i int) { t.AddRow(mean, 1, i) })
	for f := range mean {
		mean[f] /= count
	}
	return mean
}

// Centre returns a point amid the rows, or nil if the origin is about as good. Moving the origin
// changes neither a linear nor an RBF machine, and saves the digits that x·z would lose.
// Only features that are mostly non-zero move, so sparse rows stay sparse.
func (t *Table) Centre() []float64 {
	centre := t.Mean()
	var total float64
	count := t.sample(func(i int) { total += t.squaredNorm(i) })
	total /= count
	worthwhile := func() bool { return centringGain*(total-simd.Dot(centre, centre)) < total }
	if !worthwhile() {
		return nil
	}
	squares := make([]float64, t.Cols)
	t.sample(func(i int) {
		index, values := t.Row(i)
		for k, f := range index {
			squares[f] += values[k] * values[k]
		}
	})
	for f := range centre {
		if 2*centre[f]*centre[f] <= squares[f]/count {
			centre[f] = 0
		}
	}
	if !worthwhile() {
		return nil
	}
	return centre
}

// Arrange returns the rows less centre, padded with zeros to cols features, in the faster of the two forms.
// centre may be nil or short. It copies only if something must change.
func (t *Table) Arrange(cols int, centre []float64) *Table {
	var nonZero uint64
	count := t.sample(func(i int) {
		_, values := t.Row(i)
		for _, v := range values {
			nonZero += min(math.Float64bits(v)<<1, 1) // a test of v would be a branch that cannot be predicted
		}
	})
	isSparse := cols == 0 || float64(nonZero) < sparseBelow*count*float64(cols)
	switch {
	case t.Rows == 0 || isSparse == t.Sparse() && cols == t.Cols && centre == nil:
		return t
	case isSparse:
		return t.toSparse(cols, centre)
	}
	out := memory.Make[float64](t.Rows * cols)
	for i := range t.Rows {
		t.AddRow(out[i*cols:], 1, i)
		simd.Axpy(-1, centre, out[i*cols:])
	}
	return New(mat.NewDense(t.Rows, cols, out))
}

func (t *Table) toSparse(cols int, centre []float64) *Table {
	var moved, index []int32
	for f, c := range centre {
		if c != 0 {
			moved = append(moved, int32(f))
		}
	}
	var values []float64
	put := func(f int32, v float64) {
		if int(f) < len(centre) {
			v -= centre[f]
		}
		if v != 0 {
			index = append(index, f)
			values = append(values, v)
		}
	}
	starts := make([]int, t.Rows+1)
	for i := range t.Rows {
		features, stored := t.Row(i)
		pending := moved
		for k, f := range features {
			for ; len(pending) > 0 && pending[0] <= f; pending = pending[1:] {
				if pending[0] < f {
					put(pending[0], 0)
				}
			}
			put(f, stored[k])
		}
		for _, f := range pending {
			put(f, 0)
		}
		starts[i+1] = len(values)
	}
	m, err := sparse.New(cols, starts, index, values)
	if err != nil {
		panic(err) // the features were put in ascending order
	}
	return New(m)
}

// UnitRange returns a copy in which each feature that varies is divided by its range.
func (t *Table) UnitRange() *Table {
	least, most := t.Ranges(indices.Sequence(t.Rows))
	out := New(t.Select(indices.Sequence(t.Rows)))
	for i := range out.Rows {
		index, values := out.Row(i)
		for k, f := range index {
			if most[f] > least[f] {
				values[k] /= most[f] - least[f]
			}
		}
	}
	return out
}
