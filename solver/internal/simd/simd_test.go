package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

const guard = 12345.678

// guarded returns n random values with guard values on both sides, and a check that those survive.
func guarded(t *testing.T, rng *rand.Rand, n int) []float64 {
	const margin = 11 // also puts the slice off any vector boundary
	all := slices.Repeat([]float64{guard}, n+2*margin)
	v := all[margin : margin+n : margin+n]
	for i := range v {
		v[i] = rng.NormFloat64()
	}
	t.Cleanup(func() {
		if slices.ContainsFunc(slices.Concat(all[:margin], all[margin+n:]), func(x float64) bool { return x != guard }) {
			t.Errorf("a write went outside a slice of length %d", n)
		}
	})
	return v
}

func use(t testing.TB, l level) {
	active = l
	t.Cleanup(func() { active = detect() })
}

// agree runs f for every length up to most, on the same random input in portable Go and in each assembly.
func agree(t *testing.T, most int, f func(rng *rand.Rand, n int) []float64) {
	if detect() == portable {
		t.Skip("this processor runs the portable code only")
	}
	for n := range most + 1 {
		use(t, portable)
		want := f(rand.New(rand.NewPCG(1, uint64(n))), n)
		for l := avx2; l <= detect(); l *= 2 {
			use(t, l)
			if got := f(rand.New(rand.NewPCG(1, uint64(n))), n); !floats.EqualApprox(got, want, 1e-13) {
				t.Fatalf("%s, length %d:\n got %v\nwant %v", Name(), n, got, want)
			}
		}
	}
}

func TestVectors(t *testing.T) {
	agree(t, 100, func(rng *rand.Rand, n int) []float64 {
		x, y := guarded(t, rng, n), guarded(t, rng, n)
		dot := Dot(x, y)
		Axpy(0.3, x, y)
		Rotate(0.6, 0.8, x, y)
		return slices.Concat([]float64{dot}, x, y)
	})
}

func TestDenseDots(t *testing.T) {
	agree(t, 40, func(rng *rand.Rand, features int) []float64 {
		tile := guarded(t, rng, TileCols*PanelRows)
		for _, resume := range []bool{false, true} {
			DenseDots(tile, guarded(t, rng, features*PanelRows), guarded(t, rng, features*TileCols), resume)
		}
		return tile
	})
}

func TestTranspose(t *testing.T) {
	agree(t, 40, func(rng *rand.Rand, features int) []float64 {
		var rows [8][]float64
		for i := range rows {
			rows[i] = guarded(t, rng, features)
		}
		panel := guarded(t, rng, max(0, (features-1)*PanelRows+8))
		Transpose(panel, &rows)
		return panel
	})
}

func TestSparseDotsAndAccumulate(t *testing.T) {
	agree(t, 40, func(rng *rand.Rand, cols int) []float64 {
		const features = 9
		var counts, index []int32
		for range cols {
			counts = append(counts, rng.Int32N(features))
			for range counts[len(counts)-1] {
				index = append(index, rng.Int32N(features))
			}
		}
		tile, out := guarded(t, rng, cols*PanelRows), guarded(t, rng, PanelRows)
		SparseDots(tile, guarded(t, rng, features*PanelRows), counts, index, guarded(t, rng, len(index)))
		Accumulate(out, tile, guarded(t, rng, cols))
		return slices.Concat(tile, out)
	})
}

func TestGaussian(t *testing.T) {
	agree(t, 24, func(rng *rand.Rand, pairs int) []float64 {
		tile := guarded(t, rng, 2*pairs*PanelRows)
		Gaussian(tile, guarded(t, rng, PanelRows), guarded(t, rng, 2*pairs), math.Pow(10, 6*rng.Float64()-3))
		return tile
	})
}

func TestGaussianKeepsItsDigits(t *testing.T) {
	for _, l := range []level{portable, min(avx2, detect()), detect()} {
		use(t, l)
		distances, tile := make([]float64, 20000), make([]float64, 20000*PanelRows)
		floats.LogSpan(distances[1:], 1e-18, 200)
		Gaussian(tile, make([]float64, PanelRows), distances, 1)
		for j, d := range distances {
			// Rounding the argument alone costs d·ε.
			if got, want := tile[j*PanelRows], math.Exp(-d); math.Abs(got/want-1) > (2+d)*0x1p-52 || d == 0 && got != 1 {
				t.Fatalf("%s: exp(-%g) = %g, want %g", Name(), d, got, want)
			}
		}
	}
}

func TestPairSearches(t *testing.T) {
	agree(t, 70, func(rng *rand.Rand, n int) []float64 {
		n += 2
		g, noRise, noFall := guarded(t, rng, n), make([]float64, n), make([]float64, n)
		for i := 2; i < n; i++ {
			[][]float64{noRise, noFall}[rng.IntN(2)][i] = Blocked * float64(rng.IntN(2))
		}
		i, most := PairUpdate(0.7, g, guarded(t, rng, n), guarded(t, rng, n), noRise, noFall)
		j := BestPartner(i, 1e-3, g, guarded(t, rng, n), guarded(t, rng, n), noFall)
		return slices.Concat(g, []float64{float64(i), most, float64(j)})
	})
}
