package gram

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// withSerials puts a kernel matrix into LIBSVM's form.
func withSerials(k mat.Matrix) *mat.Dense {
	n, _ := k.Dims()
	x := mat.NewDense(n, n+1, nil)
	x.Apply(func(i, j int, _ float64) float64 {
		if j == 0 {
			return float64(i + 1)
		}
		return k.At(i, j-1)
	}, x)
	return x
}

func precomputedOf(x mat.Matrix) *Matrix {
	_, cols := x.Dims()
	rows := table.New(x).Arrange(cols, nil)
	return New(kernel.Kernel{Type: kernel.Precomputed}, rows, rows, 2, 1<<20)
}

func TestASubsetOfPrecomputedRowsIsItsSubmatrix(t *testing.T) {
	for _, density := range []float64{1, 0.1} { // dense and sparse storage
		x, _ := randomRows(rand.New(rand.NewPCG(4, 4)), 50, 3, density)
		var k mat.Dense
		k.Mul(x, x.T())
		subset := []int{41, 3, 17, 3, 49}
		m := precomputedOf(table.New(withSerials(&k)).Select(subset))
		block, diagonal := make([]float64, 25), m.Diagonal()
		m.Block(t.Context(), block, m.All())
		for a, i := range subset {
			for b, j := range subset {
				if got := block[5*a+b]; got != k.At(i, j) || a == b && diagonal[a] != got {
					t.Errorf("K(%d, %d) = %g, want %g", i, j, got, k.At(i, j))
				}
			}
		}
		if m.Err() != nil || m.Largest() != slices.Max(diagonal) {
			t.Errorf("the error is %v and the largest value %g", m.Err(), m.Largest())
		}
	}
}

func TestBadPrecomputedRowsAreErrors(t *testing.T) {
	for _, serial := range []float64{0, -1, 1.5, 3, 1e300, math.NaN()} {
		m := precomputedOf(mat.NewDense(2, 3, []float64{1, 2, 1, serial, 1, 2}))
		var bad *kernel.SerialError
		if !errors.As(m.Err(), &bad) || bad.Row != 1 || !math.IsNaN(m.Diagonal()[1]) || m.Semidefinite(t.Context()) {
			t.Errorf("serial number %g: the error is %v", serial, m.Err())
		}
	}
	const want = "the precomputed kernel matrix is not symmetric: K(1, 2) is 1 but K(2, 1) is 1.5"
	err := precomputedOf(mat.NewDense(2, 3, []float64{1, 2, 1, 2, 1.5, 2})).Err()
	if err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %s", err, want)
	}
	m, block := precomputedOf(mat.NewDense(2, 3, []float64{1, 2, 1, 2, 1 + 1e-9, 2})), make([]float64, 4)
	m.Block(t.Context(), block, m.All())
	if m.Err() != nil || block[1] != block[2] {
		t.Errorf("a matrix that is symmetric to rounding gives %v and the error %v", block, m.Err())
	}
}

func TestSemidefiniteToRounding(t *testing.T) {
	x, _ := randomRows(rand.New(rand.NewPCG(5, 5)), 200, 3, 1)
	for shift, want := range map[float64]bool{0: true, 1: true, -1e-8: false, -1: false} {
		var k mat.Dense
		k.Mul(x, x.T()) // of rank 3, so its least eigenvalue is the shift
		for i := range 200 {
			k.Set(i, i, k.At(i, i)+shift)
		}
		if got := precomputedOf(withSerials(&k)).Semidefinite(t.Context()); got != want {
			t.Errorf("with a least eigenvalue of %g, Semidefinite is %t", shift, got)
		}
	}
}
