package gram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

func rowsOf(rng *rand.Rand, rows, cols int, density float64, value func() float64) (*mat.Dense, *table.Table) {
	x := mat.NewDense(rows, cols, nil)
	x.Apply(func(int, int, float64) float64 {
		if rng.Float64() < density {
			return value()
		}
		return 0
	}, x)
	return x, table.New(x).Arrange(cols, nil)
}

func randomRows(rng *rand.Rand, rows, cols int, density float64) (*mat.Dense, *table.Table) {
	return rowsOf(rng, rows, cols, density, rng.NormFloat64)
}

func normals(rng *rand.Rand, n int) []float64 {
	v := make([]float64, n)
	for i := range v {
		v[i] = rng.NormFloat64()
	}
	return v
}

func one() float64 { return 1 }

var kernels = []kernel.Kernel{
	{}, {Type: kernel.RBF, Gamma: 0.02}, {Type: kernel.RBF, Gamma: 1e7},
	{Type: kernel.Laplacian, Gamma: 0.02}, {Type: kernel.Laplacian, Gamma: 1e7},
	{Type: kernel.Polynomial, Gamma: 0.1, Coef0: 1, Degree: 5}, {Type: kernel.Sigmoid, Gamma: 0.1, Coef0: -1},
}

// shape is a kind of data. Between them, the shapes take every route to a kernel value.
type shape struct {
	features int
	density  float64
	binary   bool
}

var shapes = []shape{
	{7, 1, false}, {70, 1, false}, {70, 0.2, false}, {fewFeatures + 1, 0.01, false},
	{40, 0.6, true}, {300, 0.04, true}, {300, 0.9, true},
}

func (s shape) rows(rng *rand.Rand, n int) (*mat.Dense, *table.Table) {
	if s.binary {
		return rowsOf(rng, n, s.features, s.density, one)
	}
	return randomRows(rng, n, s.features, s.density)
}

func route(m *Matrix) string {
	if m.binary != nil {
		return "binary"
	}
	return fmt.Sprintf("%T", m.tiles.product)
}

// checkProduct holds some elements of a product against the definition.
func checkProduct(
	t *testing.T, k kernel.Kernel, x, z *mat.Dense, got []float64, rows, cols []int, coef []float64, tolerance float64,
) {
	t.Helper()
	for a := 0; a < len(rows); a += len(rows)/12 + 1 {
		var sum, mass float64
		for b, j := range cols {
			value := k.Eval(x.RawRowView(rows[a]), z.RawRowView(j))
			sum, mass = sum+coef[b]*value, mass+math.Abs(value)
		}
		if !(math.Abs(got[a]-sum) <= tolerance*(1+mass)) {
			t.Fatalf("element %d of the product is %g, want %g", a, got[a], sum)
		}
	}
}

func checkBlock[T simd.Float](t *testing.T, k kernel.Kernel, x *mat.Dense, block []T, index []int, tolerance float64) {
	t.Helper()
	for a := 0; a < len(index); a += 29 {
		for b, j := range index {
			got, want := block[a*len(index)+b], k.Eval(x.RawRowView(index[a]), x.RawRowView(j))
			if !(math.Abs(float64(got)-want) <= tolerance*(1+math.Abs(want))) || got != block[b*len(index)+a] {
				t.Fatalf("K(%d, %d) = %g, want %g", index[a], j, got, want)
			}
		}
	}
}

func TestEveryRouteAgreesWithTheDefinition(t *testing.T) {
	n, size := 230, 203 // no whole number of tiles
	if testing.Short() {
		n, size = 61, 55
	}
	rng, routes := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for _, s := range shapes {
		x, rows := s.rows(rng, n)
		for _, k := range kernels {
			t.Run(fmt.Sprint(k, s), func(t *testing.T) {
				m := New(k, rows, rows, 2, 1<<30)
				routes[route(m)] = true
				index, coef := rng.Perm(n)[:size], normals(rng, size)
				block, product := make([]float64, size*size), make([]float64, n)
				m.Multiply(t.Context(), product, m.All(), index[:size/2], coef) // caches half the block's columns
				m.Block(t.Context(), block, index)
				checkBlock(t, k, x, block, index, 1e-12)
				m.Multiply(t.Context(), product, index, index[:1], coef)
				checkProduct(t, k, x, x, product, index, index[:1], coef, 1e-12)
				m.Multiply(t.Context(), product, m.All(), index, coef)
				checkProduct(t, k, x, x, product, m.All(), index, coef, 1e-12)
				m.MultiplyOnce(t.Context(), product, m.All()[50:], index, coef)
				checkProduct(t, k, x, x, product, m.All()[50:], index, coef, 1e-12)
				for i, got := range m.Diagonal() {
					want := k.Eval(x.RawRowView(i), x.RawRowView(i))
					if !(math.Abs(got-want) <= 1e-12*(1+math.Abs(want))) || math.Abs(want) > m.Largest()*(1+1e-12) {
						t.Fatalf("K(%d, %[1]d) = %g, want %g, which is at most %g", i, got, want, m.Largest())
					}
				}
				if r := m.Rough(true); r != nil {
					block := make([]float32, size*size)
					r.Block(t.Context(), block, size, index)
					checkBlock(t, k, x, block, index, 1e-5)
					r.Multiply(t.Context(), product, m.All(), index, coef)
					checkProduct(t, k, x, x, product, m.All(), index, coef, 1e-5)
				}
			})
		}
	}
	if len(routes) != 5 {
		t.Errorf("the cases reach only %v", routes)
	}
}

// Rows to be predicted may be stored otherwise than the support vectors, and need not be binary when those are.
func TestRowsAndColumnsOfDifferentKinds(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	kinds := []shape{{60, 1, false}, {60, 0.01, false}, {60, 0.1, true}, {60, 0.8, true}}
	for _, xShape := range kinds {
		for _, zShape := range kinds {
			x, rows := xShape.rows(rng, 150)
			z, cols := zShape.rows(rng, 20)
			for _, k := range kernels {
				m, product, coef := New(k, rows, cols, 2, 0), make([]float64, 150), normals(rng, 20)
				m.Multiply(t.Context(), product, m.All(), indices.Sequence(20), coef)
				checkProduct(t, k, x, z, product, m.All(), indices.Sequence(20), coef, 1e-12)
			}
		}
	}
}

func TestProductsOfManyBatches(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs no loop that the other tests do not, and is slow under emulation")
	}
	const n = 4300 // more than a batch of either kind, and than a band of addSymmetric
	rng, k := rand.New(rand.NewPCG(7, 7)), kernel.Kernel{Type: kernel.RBF, Gamma: 0.1}
	for _, s := range []shape{{3, 1, false}, {20, 0.2, true}, {fewFeatures + 1, 0.002, false}} {
		x, rows := s.rows(rng, n)
		m, index, coef := New(k, rows, rows, 2, 0), rng.Perm(n), normals(rng, n)
		product, symmetric := make([]float64, n), make([]float64, n)
		m.Multiply(t.Context(), product, index, index, coef)
		checkProduct(t, k, x, x, product, index, index, coef, 1e-13)
		m.MultiplyOnce(t.Context(), symmetric, index, index, coef)
		for i, want := range product {
			if !(math.Abs(symmetric[i]-want) < 1e-10) {
				t.Fatalf("%v: element %d is %g by symmetry, want %g", s, i, symmetric[i], want)
			}
		}
	}
}

func TestCacheAndThreadsChangeNoBit(t *testing.T) {
	const room = leastCapacity + 16
	n, rounds := 900, 6
	if testing.Short() {
		n, rounds = 200, 2
	}
	rng, k := rand.New(rand.NewPCG(2, 2)), kernel.Kernel{Type: kernel.RBF, Gamma: 0.01}
	_, rows := randomRows(rng, n, mirrorAbove, 1)
	for _, bytes := range []int64{8, 4} {
		if bytes == 4 && !simd.Vectorised() {
			break
		}
		matrices := []*Matrix{
			New(k, rows, rows, 1, 0),
			New(k, rows, rows, 2, 8*int64(roundUp(n, panelRows))*room),
			New(k, rows, rows, 3, 1<<30),
		}
		for range rounds {
			index, cols, coef := rng.Perm(n)[:1+rng.IntN(n)], rng.Perm(n)[:1+rng.IntN(n-1)], normals(rng, n)
			cols = append(cols, cols[0])
			var products [3][900]float64
			for e, m := range matrices {
				if r := m.Rough(bytes == 4); r != nil {
					r.Multiply(t.Context(), products[e][:], index, cols, coef)
				} else {
					m.Multiply(t.Context(), products[e][:], index, cols, coef)
				}
			}
			if products[0] != products[1] || products[0] != products[2] {
				t.Fatalf("a cache changed a product of %d-byte values", bytes)
			}
		}
		var held []int
		if small := matrices[1]; small.tiles.cache != nil {
			held = small.tiles.cache.held
		} else {
			held = small.rough.tiles.cache.held
		}
		if len(held) == 0 || len(held) > room {
			t.Errorf("a cache with room for %d columns holds %d", room, len(held))
		}
	}
}

func TestEncloseHoldsTheExactProduct(t *testing.T) {
	if !simd.Vectorised() {
		t.Skip("this build has no use for float32")
	}
	const n = 100
	rng := rand.New(rand.NewPCG(8, 8))
	for _, s := range []shape{{300, 1, false}, {300, 0.2, false}, {3000, 0.01, false}} {
		for _, size := range []float64{1e-60, 1, 1e60} {
			// Values of one sign and few digits make rounding errors that do not cancel.
			_, rows := rowsOf(rng, n, s.features, s.density, func() float64 { return 0.7 + float64(rng.IntN(3))/10 })
			m := New(kernel.Kernel{Type: kernel.RBF, Gamma: 0.03}, rows, rows, 2, 1<<30)
			coef := slices.Repeat([]float64{size / 3}, n)
			want, got, radius := make([]float64, n), make([]float64, n), make([]float64, n)
			m.Multiply(t.Context(), want, m.All(), m.All(), coef)
			m.Rough(true).Enclose(t.Context(), got, radius, m.All(), m.All(), coef)
			for i := range want {
				if !(math.Abs(got[i]-want[i]) <= radius[i] && radius[i] < 1e-4*want[i]) {
					t.Fatalf("%v: element %d is %g ± %g, want %g", s, i, got[i], radius[i], want[i])
				}
			}
		}
	}
}

// BenchmarkKernelBlock reports, for one core, the RBF block's share of the peak measured beside it.
// Only the multiply-adds of the dot products count as work: exp and the sums do not.
func BenchmarkKernelBlock(b *testing.B) {
	const n = 4096
	for _, features := range []int{16, 128, 784} {
		_, rows := randomRows(rand.New(rand.NewPCG(3, 3)), n, features, 1)
		m := New(kernel.Kernel{Type: kernel.RBF, Gamma: 0.01}, rows, rows, 1, 0)
		out, cols, coef := make([]float64, n), indices.Sequence(batchCols), rows.SquaredNorms()
		measure := func(bits int, multiply func()) {
			b.Run(fmt.Sprintf("%s/float%d/features=%d", simd.Name(), bits, features), func(b *testing.B) {
				for b.Loop() {
					multiply()
				}
				values := float64(b.N*n*batchCols) / b.Elapsed().Seconds()
				b.ReportMetric(1e9/values, "ns/value")
				start := time.Now()
				if peak := float64(simd.Peak(1e8)*64/bits) / time.Since(start).Seconds(); peak > 0 {
					b.ReportMetric(peak/1e9, "peak-GFLOP/s")
					b.ReportMetric(100*2*float64(features)*values/peak, "%peak")
				}
			})
		}
		measure(64, func() { m.Multiply(b.Context(), out, m.All(), cols, coef) })
		if r := m.Rough(true); r != nil {
			measure(32, func() { r.Multiply(b.Context(), out, m.All(), cols, coef) })
		}
	}
}
