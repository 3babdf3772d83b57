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
		name: "AVX2", dot: dotAVX2, rotate: rotateAVX2, peak: peakAVX2,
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

// avx512 widens the main float64 loops, and shares the others with AVX2.
func avx512() instructionSet {
	set := avx2()
	set.name, set.dot, set.rotate, set.peak = "AVX-512", dotAVX512, rotateAVX512, peakAVX512
	d := &set.double
	d.lanes, d.axpy, d.denseDots, d.sparseDots = 8, axpyAVX512, byGroups(denseDotsAVX512), sparseDotsAVX512
	d.gaussian, d.accumulate = gaussianAVX512, accumulateAVX512
	d.pairUpdate, d.bestPartner = pairUpdateAVX512, bestPartnerAVX512
	return set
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
