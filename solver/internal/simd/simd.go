// Package simd holds the solver's inner loops. Each has a portable version, which documents it, and
// versions in generated assembly for AVX2, AVX-512 and NEON, chosen at run time. The build tag purego
// leaves the assembly out.
package simd

//go:generate go run -C asm . -out ../simd_amd64.s -stubs ../stubs_amd64.go -pkg simd
//go:generate go run -C asm ./neon ../simd_arm64.s ../stubs_arm64.go

// Float is the precision of a loop. Answers are proved in float64; float32 is twice as fast for finding them.
type Float interface{ float32 | float64 }

// Loops holds the loops that exist in both precisions. Its methods check the lengths that the assembly trusts.
type Loops[T Float] struct {
	// lanes is the number of values in a vector, for the loops that take whole vectors only.
	lanes int

	axpy        func(a T, x, y []T)
	transpose   func(panel []T, rows *[8][]float64, centre []float64)
	denseDots   func(tile, panel, cols []T, resume bool)
	denseMinima func(tile, panel, cols []T, resume bool)
	sparseDots  func(tile, panel []T, counts, index []int32, values []T)
	gaussian    func(tile, rowNorms, colNorms []T, scale, least T)
	power       func(tile []T, gamma, coef0 T, degree int)
	tanh        func(tile []T, gamma, coef0 T)
	accumulate  func(out, tile, coef []T)
	pairUpdate  func(t T, g, qi, qj, noRise, noFall []T, start T) (least, most T)
	bestPartner func(gi, qii, flat T, g, qi, diagonal, noFall []T) T
}

// instructionSet is one version of every loop.
type instructionSet struct {
	name   string
	double Loops[float64]
	single Loops[float32]

	dot              func(x, y []float64) float64
	squaredDistance  func(x, y []float64) float64
	rotate           func(c, s float64, x, y []float64)
	addRows          func(tile, start, panel []uint8, counts, index []int32)
	accumulateCounts func(out *[ByteRows]float64, tile []uint8, coef []float64, values *[256]float64)
	peak             func(rounds int) // nil if there is none
}

func portable() instructionSet {
	return instructionSet{
		name: "portable Go", double: portableLoops[float64](), single: portableLoops[float32](),
		dot: dotGo, squaredDistance: squaredDistanceGo, rotate: rotateGo,
		addRows: addRowsGo, accumulateCounts: accumulateCountsGo,
	}
}

func portableLoops[T Float]() Loops[T] {
	return Loops[T]{
		lanes: 1, axpy: axpyGo[T], transpose: transposeGo[T],
		denseDots: denseDotsGo[T], denseMinima: denseMinimaGo[T], sparseDots: sparseDotsGo[T],
		gaussian: gaussianGo[T], power: powerGo[T], tanh: tanhGo[T], accumulate: accumulateGo[T],
		pairUpdate: func(t T, g, qi, qj, noRise, noFall []T, start T) (least, most T) {
			return pairUpdateGo(0, t, g, qi, qj, noRise, noFall, start, -start)
		},
		bestPartner: func(gi, qii, flat T, g, qi, diagonal, noFall []T) T {
			return bestPartnerGo(0, gi, qii, flat, g, qi, diagonal, noFall, 0)
		},
	}
}

// available lists the instruction sets that this processor has, the fastest last.
var available = append([]instructionSet{portable()}, assembly()...)

// active is the instruction set in use. Only tests change it.
var active = available[len(available)-1]

// For returns the loops of one precision.
func For[T Float]() *Loops[T] {
	if loops, ok := any(&active.double).(*Loops[T]); ok {
		return loops
	}
	return any(&active.single).(*Loops[T])
}

// Single reports whether T is float32.
func Single[T Float]() bool {
	_, single := any(T(0)).(float32)
	return single
}

// Name returns the name of the instruction set in use.
func Name() string { return active.name }

// Vectorised reports whether the loops in use are in assembly. Without it, float32 is no faster than float64.
func Vectorised() bool { return active.double.lanes > 1 }

// whole rounds n down to whole vectors; the portable loop takes the rest.
func (l *Loops[T]) whole(n int) int { return n &^ (l.lanes - 1) }

// Peak runs float64 multiply-adds as fast as one core can and returns the number of floating-point operations.
// It is the yardstick for benchmarks, and returns 0 where there is none.
func Peak(rounds int) int {
	if active.peak == nil {
		return 0
	}
	active.peak(rounds)
	return rounds * 12 * 2 * active.double.lanes
}
