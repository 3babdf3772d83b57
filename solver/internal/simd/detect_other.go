//go:build !amd64 || purego

package simd

func detect() level { return portable }

// These stand for the assembly, so that the callers compile. The portable level calls none of them.
var (
	dotAVX2, dotAVX512                 func(x, y []float64) float64
	axpyAVX2, axpyAVX512               func(a float64, x, y []float64)
	rotateAVX2, rotateAVX512           func(c, s float64, x, y []float64)
	denseDotsAVX2, denseDotsAVX512     func(tile, panel, cols []float64, resume bool)
	transposeAVX2                      func(panel []float64, rows *[8][]float64)
	sparseDotsAVX2, sparseDotsAVX512   func(tile, panel []float64, counts, index []int32, values []float64)
	gaussianAVX2, gaussianAVX512       func(tile, rowNorms, colNorms []float64, scale, least float64)
	accumulateAVX2, accumulateAVX512   func(out, tile, coef []float64)
	pairUpdateAVX2, pairUpdateAVX512   func(t float64, g, qi, qj, noRise, noFall []float64, start float64) (least, most float64)
	bestPartnerAVX2, bestPartnerAVX512 func(gi, qii, flat float64, g, qi, diagonal, noFall []float64) float64
	peakAVX2, peakAVX512               func(rounds int)
)
