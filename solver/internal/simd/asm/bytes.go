package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

// addRows is sparseDots for bytes, with no factors.
func (a isa) addRows() {
	a.function("addRows", "func(tile, start, panel []uint8, counts, index []int32)")
	tile, start, panel, counts, index := base("tile"), base("start"), base("panel"), base("counts"), base("index")
	loop("column", length("counts"), 1, 4, ptrs(counts), func() {
		sums, n := make([]reg.VecVirtual, spec.ByteRows/a.bytes()), GP64()
		for k := range sums {
			sums[k] = a.load(a.at(start, k))
		}
		MOVLQSX(counts, n)
		loop("entry", n, 1, 4, ptrs(index), func() {
			row := GP64()
			MOVLQSX(index, row)
			SHLQ(U8(bits.TrailingZeros(spec.ByteRows)), row)
			ADDQ(panel.Base, row)
			for k, sum := range sums {
				VPADDB(a.at(Mem{Base: row}, k), sum, sum)
			}
		})
		for k, sum := range sums {
			VMOVUPD(sum, a.at(tile, k))
		}
		ADDQ(U32(spec.ByteRows), tile.Base)
	})
	finish()
}

// accumulateCounts takes eight rows at a time, each in a register of its own: gathering is no faster.
func (a isa) accumulateCounts() {
	const rows = 8
	a.function("accumulateCounts", "func(out *[128]float64, tile []uint8, coef []float64, values *[256]float64)")
	out, top, values := Mem{Base: Load(Param("out"), GP64())}, base("tile"), Load(Param("values"), GP64())
	left := GP64()
	MOVQ(U32(spec.ByteRows), left)
	loop("rows", left, rows, rows, ptrs(top), func() {
		sums := make([]reg.Register, rows)
		for k := range sums {
			sums[k] = a.loadOne(out.Offset(8 * k))
		}
		tile, coef := Mem{Base: GP64()}, base("coef")
		MOVQ(top.Base, tile.Base)
		loop("column", length("coef"), 1, 8, ptrs(coef), func() {
			factor := a.loadOne(coef)
			for k, sum := range sums {
				count := GP64()
				MOVBQZX(tile.Offset(k), count)
				VFMADD231SD(Mem{Base: values, Index: count, Scale: 8}, factor, sum)
			}
			ADDQ(U32(spec.ByteRows), tile.Base)
		})
		for k, sum := range sums {
			VMOVSD(sum, out.Offset(8*k))
		}
		ADDQ(U32(8*rows), out.Base)
	})
	finish()
}
