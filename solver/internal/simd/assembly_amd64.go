//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func assembly() []instructionSet {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return nil
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL:
		return []instructionSet{avx2(), avx512()}
	default:
		return []instructionSet{avx2()}
	}
}

func avx2() instructionSet {
	return instructionSet{
		name: "AVX2", dot: dotAVX2, squaredDistance: squaredDistanceAVX2, rotate: rotateAVX2, peak: peakAVX2,
		addRows: addRowsAVX2, accumulateCounts: accumulateCountsAVX2,
		double: Loops[float64]{
			lanes: 4, axpy: axpyAVX2, transpose: transposeAVX2,
			denseDots: byGroups(denseDotsAVX2), denseMinima: denseMinimaAVX2, sparseDots: sparseDotsAVX2,
			gaussian: gaussianAVX2, power: powerAVX2, tanh: tanhAVX2, accumulate: accumulateAVX2,
			pairUpdate: pairUpdateAVX2, bestPartner: bestPartnerAVX2,
		},
		single: Loops[float32]{
			lanes: 8, axpy: axpySingleAVX2, transpose: transposeSingleAVX2,
			denseDots: denseDotsSingleAVX2, denseMinima: denseMinimaSingleAVX2, sparseDots: sparseDotsSingleAVX2,
			gaussian: gaussianSingleAVX2, power: powerSingleAVX2, tanh: tanhSingleAVX2,
			accumulate: accumulateSingleAVX2, pairUpdate: pairUpdateSingleAVX2, bestPartner: bestPartnerSingleAVX2,
		},
	}
}

func avx512() instructionSet {
	return instructionSet{
		name: "AVX-512", dot: dotAVX512, squaredDistance: squaredDistanceAVX512, rotate: rotateAVX512, peak: peakAVX512,
		addRows: addRowsAVX2, accumulateCounts: accumulateCountsAVX2,
		double: Loops[float64]{
			lanes: 8, axpy: axpyAVX512, transpose: transposeAVX2,
			denseDots: byGroups(denseDotsAVX512), denseMinima: denseMinimaAVX512, sparseDots: sparseDotsAVX512,
			gaussian: gaussianAVX512, power: powerAVX512, tanh: tanhAVX512, accumulate: accumulateAVX512,
			pairUpdate: pairUpdateAVX512, bestPartner: bestPartnerAVX512,
		},
		single: Loops[float32]{
			lanes: 16, axpy: axpySingleAVX512, transpose: transposeSingleAVX2,
			denseDots: denseDotsSingleAVX512, denseMinima: denseMinimaSingleAVX512, sparseDots: sparseDotsSingleAVX512,
			gaussian: gaussianSingleAVX512, power: powerSingleAVX512, tanh: tanhSingleAVX512,
			accumulate: accumulateSingleAVX512, pairUpdate: pairUpdateSingleAVX512,
			bestPartner: bestPartnerSingleAVX512,
		},
	}
}

// byGroups repeats a routine that fills TileCols columns, to fill a whole tile.
func byGroups(fill func(tile, panel, cols []float64, resume bool)) func(tile, panel, cols []float64, resume bool) {
	return func(tile, panel, cols []float64, resume bool) {
		features := len(panel) / PanelRows
		for j := 0; j < len(tile)/PanelRows; j += TileCols {
			fill(tile[j*PanelRows:], panel, cols[j*features:], resume)
		}
	}
}
