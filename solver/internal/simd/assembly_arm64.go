//go:build !purego

package simd

// Every arm64 processor has NEON. The loops that are bound by memory stay portable.
func assembly() []instructionSet {
	return []instructionSet{{
		name: "NEON", dot: dotNEON, squaredDistance: squaredDistanceNEON, rotate: rotateNEON,
		addRows: addRowsNEON, accumulateCounts: accumulateCountsGo,
		double: Loops[float64]{
			lanes: 2, axpy: axpyNEON, transpose: transposeGo[float64],
			denseDots: denseDotsNEON, denseMinima: denseMinimaNEON, sparseDots: sparseDotsNEON,
			gaussian: gaussianNEON, power: powerNEON, tanh: tanhNEON, accumulate: accumulateNEON,
			pairUpdate: pairUpdateNEON, bestPartner: bestPartnerNEON,
		},
		single: Loops[float32]{
			lanes: 4, axpy: axpySingleNEON, transpose: transposeGo[float32],
			denseDots: denseDotsSingleNEON, denseMinima: denseMinimaSingleNEON, sparseDots: sparseDotsSingleNEON,
			gaussian: gaussianSingleNEON, power: powerSingleNEON, tanh: tanhSingleNEON,
			accumulate: accumulateSingleNEON, pairUpdate: pairUpdateSingleNEON, bestPartner: bestPartnerSingleNEON,
		},
	}}
}
