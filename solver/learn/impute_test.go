package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/sparse"
)

func TestSparseRowsAreImputedLikeDenseOnesAndStaySparse(t *testing.T) {
	const rows, cols = 9, 200
	random := rand.New(rand.NewPCG(3, 4))
	var built sparseRows
	for range rows {
		for j := range cols {
			if random.IntN(cols) <= j { // from nearly empty columns to full ones
				built.add(j, []float64{-2, 1, 3, 4, math.NaN()}[random.IntN(5)])
			}
		}
		built.endRow()
	}
	x := built.matrix(cols)
	dense := mat.DenseCopyOf(x)
	for _, way := range []Imputation{ImputeMean, ImputeMedian} {
		got, want := fitImputer(way, &Data{X: x}).Transform(x), fitImputer(way, &Data{X: dense}).Transform(dense)
		if _, isSparse := got.(*sparse.Matrix); !isSparse || !mat.EqualApprox(got, want, 1e-14) {
			t.Errorf("%s: a %T that is %.3g, want %.3g", way, got, mat.Row(nil, 0, got), mat.Row(nil, 0, want))
		}
	}
}
