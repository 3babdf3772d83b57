package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// guarded returns n values between guard values, and checks at the end of the test that those survive.
func guarded[T Float | uint8](t *testing.T, n int, value func() T) []T {
	const margin, guard = 11, 123 // the margin also puts the slice off any vector boundary
	all := slices.Repeat([]T{guard}, n+2*margin)
	v := all[margin : margin+n : margin+n]
	for i := range v {
		v[i] = value()
	}
	t.Cleanup(func() {
		if slices.ContainsFunc(slices.Concat(all[:margin], all[margin+n:]), func(x T) bool { return x != guard }) {
			t.Errorf("a write went outside a slice of length %d", n)
		}
	})
	return v
}

func normal[T Float](t *testing.T, rng *rand.Rand, n int) []T {
	return guarded(t, n, func() T { return T(rng.NormFloat64()) })
}

func use(t testing.TB, set instructionSet) {
	active = set
	t.Cleanup(func() { active = available[len(available)-1] })
}

// epsilon is the spacing of T at 1.
func epsilon[T Float]() float64 {
	if Single[T]() {
		return 0x1p-23
	}
	return 0x1p-52
}

// agree runs f for every length up to most, on the same random input in portable Go and in each assembly.
func agree[T Float](t *testing.T, most int, f func(rng *rand.Rand, n int) []T) {
	if len(available) == 1 {
		t.Skip("this build runs the portable code only")
	}
	for n := range most + 1 {
		use(t, available[0])
		want := f(rand.New(rand.NewPCG(1, uint64(n))), n)
		for _, set := range available[1:] {
			use(t, set)
			for i, got := range f(rand.New(rand.NewPCG(1, uint64(n))), n) {
				if !(math.Abs(float64(got-want[i])) <= 200*epsilon[T]()*max(1, math.Abs(float64(want[i])))) {
					t.Fatalf("%s, length %d: element %d is %v, want %v", Name(), n, i, got, want[i])
				}
			}
		}
	}
}

func TestVectorLoops(t *testing.T) {
	agree(t, 100, func(rng *rand.Rand, n int) []float64 {
		x, y := normal[float64](t, rng, n), normal[float64](t, rng, n)
		sums := []float64{Dot(x, y), SquaredDistance(x, y)}
		Rotate(0.6, 0.8, x, y)
		return slices.Concat(sums, x, y)
	})
}

func TestLoops(t *testing.T) {
	t.Run("float64", testLoops[float64])
	t.Run("float32", testLoops[float32])
}

func testLoops[T Float](t *testing.T) {
	for name, test := range map[string]func(*testing.T){
		"axpy": testAxpy[T], "dense": testDense[T], "transpose": testTranspose[T], "sparse": testSparse[T],
		"functions": testFunctions[T], "digits": testDigits[T], "pairs": testPairs[T], "rounding": testRounding[T],
	} {
		t.Run(name, test)
	}
}

func testAxpy[T Float](t *testing.T) {
	agree(t, 100, func(rng *rand.Rand, n int) []T {
		y := normal[T](t, rng, n)
		For[T]().Axpy(0.3, normal[T](t, rng, n), y)
		return y
	})
}

func testDense[T Float](t *testing.T) {
	agree(t, 40, func(rng *rand.Rand, features int) (all []T) {
		cols := TileCols * rng.IntN(4)
		for _, fill := range []func(tile, panel, cols []T, resume bool){For[T]().DenseDots, For[T]().DenseMinima} {
			tile := normal[T](t, rng, cols*PanelRows)
			for _, resume := range []bool{false, true} {
				fill(tile, normal[T](t, rng, features*PanelRows), normal[T](t, rng, features*cols), resume)
			}
			all = append(all, tile...)
		}
		return all
	})
}

func testTranspose[T Float](t *testing.T) {
	agree(t, 40, func(rng *rand.Rand, features int) []T {
		var rows [8][]float64
		for i := range rows {
			rows[i] = normal[float64](t, rng, features)
		}
		panel := normal[T](t, rng, max(0, (features-1)*PanelRows+8))
		For[T]().Transpose(panel, &rows, normal[float64](t, rng, features))
		return panel
	})
}

// sparseColumns returns the counts and indices of random columns.
func sparseColumns(rng *rand.Rand, cols int, features int32) (counts, index []int32) {
	for range cols {
		counts = append(counts, rng.Int32N(features))
		for range counts[len(counts)-1] {
			index = append(index, rng.Int32N(features))
		}
	}
	return counts, index
}

func testSparse[T Float](t *testing.T) {
	agree(t, 40, func(rng *rand.Rand, cols int) []T {
		const features = 9
		counts, index := sparseColumns(rng, cols, features)
		tile, out := normal[T](t, rng, cols*PanelRows), normal[T](t, rng, PanelRows)
		For[T]().SparseDots(tile, normal[T](t, rng, features*PanelRows), counts, index, normal[T](t, rng, len(index)))
		For[T]().Accumulate(out, tile, normal[T](t, rng, cols))
		return slices.Concat(tile, out)
	})
}

func testFunctions[T Float](t *testing.T) {
	agree(t, 12, func(rng *rand.Rand, n int) []T {
		loops, gamma := For[T](), math.Pow(10, 6*rng.Float64()-3)
		gaussian := normal[T](t, rng, 2*n*PanelRows)
		power, tanh := normal[T](t, rng, n*PanelRows), normal[T](t, rng, n*PanelRows)
		loops.Gaussian(gaussian, normal[T](t, rng, PanelRows), normal[T](t, rng, 2*n), gamma)
		loops.Power(power, 0.7, -0.2, max(n, 1))
		loops.Tanh(tanh, gamma, 0.3)
		return slices.Concat(gaussian, power, tanh)
	})
}

func testDigits[T Float](t *testing.T) {
	const n = 100 * PanelRows
	arguments := make([]T, n)
	for j, v := range floats.LogSpan(make([]float64, n-1), 1e-18, 40) {
		arguments[j+1] = T(v)
	}
	tanhError := 4 * epsilon[T]()
	if Single[T]() {
		tanhError = 2e-6 // the series is fitted to 2^r, not to 2^r − 1
	}
	for _, set := range available {
		use(t, set)
		tile := make([]T, n*PanelRows)
		For[T]().Gaussian(tile, make([]T, PanelRows), arguments, 1)
		for j, argument := range arguments {
			d := float64(argument) // rounding it alone costs d·ε
			got, want := float64(tile[j*PanelRows]), math.Exp(-d)
			if !(math.Abs(got/want-1) <= (2+d)*epsilon[T]()) || d == 0 && got != 1 {
				t.Fatalf("%s: exp(-%g) = %g, want %g", Name(), d, got, want)
			}
		}
		for _, factor := range []float64{1, -1, 0x1p20} {
			tile = slices.Clone(arguments)
			For[T]().Tanh(tile, factor, 0)
			for j, got := range tile {
				want := math.Tanh(factor * float64(arguments[j]))
				if !(math.Abs(float64(got)-want) <= tanhError*math.Abs(want)) {
					t.Fatalf("%s: tanh(%g × %g) = %g, want %g", Name(), factor, arguments[j], got, want)
				}
			}
		}
	}
}

func testPairs[T Float](t *testing.T) {
	agree(t, 70, func(rng *rand.Rand, n int) []T {
		n += 2
		g, noRise, noFall := normal[T](t, rng, n), make([]T, n), make([]T, n)
		for i := 2; i < n; i++ {
			[][]T{noRise, noFall}[rng.IntN(2)][i] = BlockedSingle * T(rng.IntN(2))
		}
		i, most := For[T]().PairUpdate(0.7, g, normal[T](t, rng, n), normal[T](t, rng, n), noRise, noFall)
		j := For[T]().BestPartner(i, 1e-3, g, normal[T](t, rng, n), normal[T](t, rng, n), noFall)
		return slices.Concat(g, []T{T(i), most, T(j)})
	})
}

// A cached column goes through Axpy and a fresh one through Accumulate, so the two must give the same bits.
func testRounding[T Float](t *testing.T) {
	for _, set := range available {
		use(t, set)
		rng := rand.New(rand.NewPCG(2, 2))
		tile, coef := normal[T](t, rng, 9*PanelRows), normal[T](t, rng, 9)
		want, got := make([]T, PanelRows), make([]T, PanelRows)
		For[T]().Accumulate(want, tile, coef)
		for j, c := range coef {
			column := tile[j*PanelRows:][:PanelRows]
			For[T]().Axpy(c, column[:j], got)
			For[T]().Axpy(c, column[j:], got[j:])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: Axpy gives %v and Accumulate %v", Name(), got, want)
		}
	}
}

func TestCounts(t *testing.T) {
	agree(t, 20, func(rng *rand.Rand, cols int) []float64 {
		const features = 9
		bytes := func(n int) []uint8 { return guarded(t, n, func() uint8 { return uint8(rng.Uint32()) }) }
		counts, index := sparseColumns(rng, cols, features)
		tile, out := bytes(cols*ByteRows), normal[float64](t, rng, ByteRows)
		AddRows(tile, bytes(ByteRows), bytes(features*ByteRows), counts, index)
		coef, values := normal[float64](t, rng, cols), normal[float64](t, rng, 256)
		AccumulateCounts((*[ByteRows]float64)(out), tile, coef, (*[256]float64)(values))
		return out
	})
}
