// Package simd holds the solver's inner loops. Each has a portable version, which documents it,
// and on amd64 an AVX2 and an AVX-512 version, chosen at run time.
package simd

//go:generate go run -C asm . -out ../simd_amd64.s -stubs ../stubs_amd64.go -pkg simd

// level is an instruction set. Its value is the number of float64 in a vector.
type level int

const (
	portable level = 1
	avx2     level = 4
	avx512   level = 8
)

// active is the instruction set in use. Only tests change it.
var active = detect()

// Name returns the name of the instruction set in use.
func Name() string {
	return map[level]string{portable: "portable Go", avx2: "AVX2", avx512: "AVX-512"}[active]
}

// whole rounds n down to whole vectors; the portable loop takes the rest.
func whole(n int) int {
	if active == portable {
		return 0
	}
	return n &^ (int(active) - 1)
}

// Peak runs multiply-adds as fast as one core can and returns the number of floating-point operations.
// It is the yardstick for benchmarks, and returns 0 where there is no assembly.
func Peak(rounds int) int {
	switch active {
	case avx512:
		peakAVX512(rounds)
	case avx2:
		peakAVX2(rounds)
	default:
		return 0
	}
	return rounds * 12 * 2 * int(active)
}
