package gram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

func randomRows(rng *rand.Rand, rows, cols int, density float64) (*mat.Dense, *table.Table) {
	x := mat.NewDense(rows, cols, nil)
	x.Apply(func(int, int, float64) float64 {
		if rng.Float64() < density {
			return rng.NormFloat64()
		}
		return 0
	}, x)
	return x, table.New(x).Arrange(cols, nil)
}

func TestEveryRouteAgreesWithTheDefinition(t *testing.T) {
	const n, size = batchCols + 66, batchCols + 17 // more than a batch, and no whole number of tiles
	rng := rand.New(rand.NewPCG(1, 1))
	routes := map[string]bool{}
	for _, k := range []kernel.Kernel{
		{}, {Type: kernel.RBF, Gamma: 0.02}, {Type: kernel.RBF, Gamma: 1e7},
		{Type: kernel.Polynomial, Gamma: 0.1, Coef0: 1, Degree: 5}, {Type: kernel.Sigmoid, Gamma: 0.1, Coef0: -1},
		{Type: kernel.Laplacian, Gamma: 0.02},
	} {
		for _, density := range []float64{1, 0.2, 0.01} {
			x, rows := randomRows(rng, n, 90, density)
			m := New(k, rows, rows, 2, 1<<30)
			routes[fmt.Sprintf("%T", m.product)] = true
			index, coef := rng.Perm(n)[:size], make([]float64, size)
			for j := range coef {
				coef[j] = rng.NormFloat64()
			}
			block, product, diagonal := make([]float64, size*size), make([]float64, n), m.Diagonal()
			m.Multiply(t.Context(), product, m.All(), index[:200], coef) // caches half the block's columns
			m.Block(t.Context(), block, index)
			m.Multiply(t.Context(), product, m.All(), index, coef)
			for a := 0; a < size; a += 7 {
				i := index[a]
				var sum, mass float64
				for b, j := range index {
					want := k.Eval(x.RawRowView(i), x.RawRowView(j))
					sum, mass = sum+coef[b]*want, mass+math.Abs(want)
					if got := block[a*size+b]; !(math.Abs(got-want) <= 1e-12*(1+math.Abs(want))) || got != block[b*size+a] ||
						a == b && math.Abs(diagonal[i]-want) > 1e-12*math.Abs(want) {
						t.Fatalf("%v, density %g: K(%d, %d) = %g, want %g", k, density, i, j, got, want)
					}
				}
				if !(math.Abs(product[i]-sum) <= 1e-12*mass) {
					t.Fatalf("%v, density %g: product %d is %g, want %g", k, density, i, product[i], sum)
				}
			}
		}
	}
	if len(routes) != 5 {
		t.Errorf("the cases reach only %v", routes)
	}
}

func TestCacheAndThreadsChangeNoBit(t *testing.T) {
	const n = 2048
	rng := rand.New(rand.NewPCG(2, 2))
	_, rows := randomRows(rng, n, mirrorAbove, 1)
	k := kernel.Kernel{Type: kernel.RBF, Gamma: 0.01}
	none, small, large := New(k, rows, rows, 1, 0), New(k, rows, rows, 2, 8*n*400), New(k, rows, rows, 3, 1<<30)
	for range 20 {
		index, cols, coef := rng.Perm(n)[:1+rng.IntN(n)], rng.Perm(n)[:rng.IntN(batchCols+200)], rows.SquaredNorms()
		want, got := make([]float64, n), make([]float64, n)
		none.Multiply(t.Context(), want, index, cols, coef)
		for _, m := range []*Matrix{small, large} {
			if m.Multiply(t.Context(), got, index, cols, coef); !slices.Equal(got, want) {
				t.Fatalf("a cache of %d columns changed the product", m.cache.capacity)
			}
		}
	}
	if held := len(small.cache.held); held == 0 || held > 400 {
		t.Errorf("a cache with room for 400 columns holds %d", held)
	}
}

// BenchmarkKernelBlock reports, for one core, the RBF block's share of the peak measured beside it.
// Only the multiply-adds of the dot products count as work: exp and the sums do not.
func BenchmarkKernelBlock(b *testing.B) {
	for _, features := range []int{16, 128, 784} {
		b.Run(fmt.Sprintf("%s/features=%d", simd.Name(), features), func(b *testing.B) {
			const n = 4096
			_, rows := randomRows(rand.New(rand.NewPCG(3, 3)), n, features, 1)
			m := New(kernel.Kernel{Type: kernel.RBF, Gamma: 0.01}, rows, rows, 1, 0)
			out, cols, coef := make([]float64, n), table.Sequence(batchCols), rows.SquaredNorms()
			for b.Loop() {
				m.Multiply(b.Context(), out, m.All(), cols, coef)
			}
			values := float64(b.N*n*batchCols) / b.Elapsed().Seconds()
			b.ReportMetric(1e9/values, "ns/value")
			start := time.Now()
			if peak := float64(simd.Peak(1e8)) / time.Since(start).Seconds(); peak > 0 {
				b.ReportMetric(peak/1e9, "peak-GFLOP/s")
				b.ReportMetric(100*2*float64(features)*values/peak, "%peak")
			}
		})
	}
}
