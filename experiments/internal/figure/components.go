package figure

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/sparse"
)

// These bound the work of finding a direction, whatever the size of the data.
const (
	sampleRows    = 2000
	sampleEntries = 500_000
	powerSteps    = 100
)

// sample is some rows of the data, kept to find directions of variance. Its vectors have an entry only
// for each column that these rows use, so a million sparse features cost no more than their non-zeros.
type sample struct {
	first   int // the columns before this one are ignored
	rows    []int
	entries [][]entry   // by sampled row
	slots   map[int]int // of each used column, in a vector
	mean    []float64
}

type entry struct {
	slot  int
	value float64
}

func newSample(data mat.Matrix, firstColumn int) *sample {
	rows, _ := data.Dims()
	s := &sample{first: firstColumn, slots: map[int]int{}}
	stored := 0
	for _, row := range rand.New(rand.NewPCG(1, 1)).Perm(rows) {
		if len(s.rows) == sampleRows || stored > sampleEntries && len(s.rows) >= 20 {
			break
		}
		var entries []entry
		s.visit(data, row, func(column int, value float64) {
			if _, known := s.slots[column]; !known {
				s.slots[column] = len(s.mean)
				s.mean = append(s.mean, 0)
			}
			entries = append(entries, entry{s.slots[column], value})
			s.mean[s.slots[column]] += value
		})
		s.rows = append(s.rows, row)
		s.entries = append(s.entries, entries)
		stored += len(entries)
	}
	floats.Scale(1/float64(len(s.rows)), s.mean)
	return s
}

// visit calls do for the stored values of a row.
func (s *sample) visit(data mat.Matrix, row int, do func(column int, value float64)) {
	if compressed, ok := data.(*sparse.Matrix); ok {
		columns, values := compressed.Row(row)
		for k, column := range columns {
			if int(column) >= s.first {
				do(int(column), values[k])
			}
		}
		return
	}
	_, columns := data.Dims()
	for column := s.first; column < columns; column++ {
		do(column, data.At(row, column))
	}
}

// restrict returns the entries of a vector over all columns that belong to the used ones.
func (s *sample) restrict(full []float64) []float64 {
	v := make([]float64, len(s.mean))
	for column, slot := range s.slots {
		if column < len(full) {
			v[slot] = full[column]
		}
	}
	return v
}

// trend returns the direction in which a value of each row grows: the covariance of the features with it.
func (s *sample) trend(values []float64) []float64 { return s.combine(indices.Pick(values, s.rows)) }

// combine returns the sum of the centred sample rows, each times its weight.
func (s *sample) combine(weights []float64) []float64 {
	sum := make([]float64, len(s.mean))
	average := floats.Sum(weights) / float64(len(weights)) // centring the weights centres the rows
	for k, entries := range s.entries {
		for _, e := range entries {
			sum[e.slot] += (weights[k] - average) * e.value
		}
	}
	return sum
}

// leading returns the unit direction of most variance at right angles to apart, which may be nil.
// It is found by power iteration, and is 0 if no variance is left.
func (s *sample) leading(apart []float64) []float64 {
	apart = slices.Clone(apart)
	normalise(apart)
	random := rand.New(rand.NewPCG(2, 2))
	scores := make([]float64, len(s.rows))
	for k := range scores {
		scores[k] = random.NormFloat64()
	}
	v := make([]float64, len(s.mean))
	for range powerSteps {
		next := s.combine(scores)
		normalise(next)
		if apart != nil {
			floats.AddScaled(next, -floats.Dot(next, apart), apart)
		}
		if normalise(next) < 1e-9 { // only rounding error remains
			return make([]float64, len(s.mean))
		}
		settled := floats.Distance(v, next, 2) < 1e-6
		v = next
		if settled {
			break
		}
		for k, entries := range s.entries {
			scores[k] = 0
			for _, e := range entries {
				scores[k] += v[e.slot] * e.value
			}
		}
	}
	// The sign is free: let the heaviest feature grow along the axis.
	if floats.Max(v) < -floats.Min(v)*(1-1e-6) {
		floats.Scale(-1, v)
	}
	return v
}

// normalise scales v to length 1, unless it is 0, and returns the length that it had.
func normalise(v []float64) float64 {
	length := floats.Norm(v, 2)
	if length > 0 && !math.IsInf(1/length, 0) {
		floats.Scale(1/length, v)
	}
	return length
}

// project returns the centred coordinate along v of every row of data.
func (s *sample) project(data mat.Matrix, v []float64) []float64 {
	rows, _ := data.Dims()
	coordinates := slices.Repeat([]float64{-floats.Dot(s.mean, v)}, rows)
	for row := range coordinates {
		s.visit(data, row, func(column int, value float64) {
			if slot, used := s.slots[column]; used {
				coordinates[row] += v[slot] * value
			}
		})
	}
	return coordinates
}
