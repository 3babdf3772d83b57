package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// denseDots keeps group × tileCols sums in registers while it walks the features.
func (a isa) denseDots() {
	a.function("denseDots", "func(tile, panel, cols []float64, resume bool)")
	tile, resume := base("tile"), Load(Param("resume"), GP8())
	for first := 0; first < panelRows/a.lanes; first += a.group {
		panel, cols, n := base("panel"), base("cols"), length("panel")
		sums := a.zeros(a.group * tileCols)
		place := func(s int) Mem { return a.at(tile.Offset(s/a.group*panelBytes), first+s%a.group) }
		TESTB(resume, resume)
		JZ(LabelRef(fmt.Sprint("start", first)))
		for s, sum := range sums {
			VMOVUPD(place(s), sum)
		}
		Label(fmt.Sprint("start", first))
		loop(fmt.Sprint("feature", first), n, panelRows, panelBytes, ptrs(panel), func() {
			rows := make([]reg.VecVirtual, a.group)
			for k := range rows {
				rows[k] = a.load(a.at(panel, first+k))
			}
			for j := range tileCols {
				value := a.broadcast(cols.Offset(8 * j))
				for k, row := range rows {
					VFMADD231PD(row, value, sums[j*a.group+k])
				}
			}
			PREFETCHT0(cols.Offset(1024))
			ADDQ(U32(8*tileCols), cols.Base)
		})
		for s, sum := range sums {
			VMOVUPD(sum, place(s))
		}
	}
	finish()
}

// transpose turns blocks of 4 × 4 values. It is bound by memory, so AVX2 serves both instruction sets.
func (a isa) transpose() {
	a.function("transpose", "func(panel []float64, rows *[8][]float64)")
	panel, headers, n := base("panel"), Mem{Base: Load(Param("rows"), GP64())}, GP64()
	rows := make([]Mem, 8)
	for k := range rows {
		rows[k] = Mem{Base: GP64()}
		MOVQ(headers.Offset(24*k), rows[k].Base)
	}
	MOVQ(headers.Offset(8), n)
	loop("features", n, 4, 32, rows, func() {
		for first := 0; first < len(rows); first += 4 {
			for f := 0; f < 4; f += 2 {
				// Features f and f+1: even holds those of rows 0 and 2, odd those of rows 1 and 3.
				even, odd, out := YMM(), YMM(), YMM()
				for k, v := range []reg.VecVirtual{even, odd} {
					VMOVUPD(rows[first+k].Offset(8*f), v.AsX())
					VINSERTF128(U8(1), rows[first+k+2].Offset(8*f), v, v)
				}
				VUNPCKLPD(odd, even, out)
				VMOVUPD(out, panel.Offset(f*panelBytes+8*first))
				VUNPCKHPD(odd, even, out)
				VMOVUPD(out, panel.Offset((f+1)*panelBytes+8*first))
			}
		}
		for _, row := range rows {
			PREFETCHT0(row.Offset(384))
		}
		ADDQ(U32(4*panelBytes), panel.Base)
	})
	finish()
}

func (a isa) sparseDots() {
	a.function("sparseDots", "func(tile, panel []float64, counts, index []int32, values []float64)")
	tile, panel, counts, index, values := base("tile"), base("panel"), base("counts"), base("index"), base("values")
	loop("column", length("counts"), 1, 4, ptrs(counts), func() {
		sums, n := a.zeros(panelRows/a.lanes), GP64()
		MOVLQSX(counts, n)
		loop("entry", n, 1, 8, ptrs(values), func() {
			row := GP64()
			MOVLQSX(index, row)
			SHLQ(U8(8), row) // × panelBytes
			ADDQ(panel.Base, row)
			value := a.broadcast(values)
			for k, sum := range sums {
				VFMADD231PD(a.at(Mem{Base: row}, k), value, sum)
			}
			ADDQ(U32(4), index.Base)
		})
		for k, sum := range sums {
			VMOVUPD(sum, a.at(tile, k))
		}
		ADDQ(U32(panelBytes), tile.Base)
	})
	finish()
}

func (a isa) accumulate() {
	a.function("accumulate", "func(out, tile, coef []float64)")
	out, tile, coef := base("out"), base("tile"), base("coef")
	sums := make([]reg.VecVirtual, panelRows/a.lanes)
	for k := range sums {
		sums[k] = a.load(a.at(out, k))
	}
	loop("column", length("coef"), 1, 8, ptrs(coef), func() {
		factor := a.broadcast(coef)
		for k, sum := range sums {
			VFMADD231PD(a.at(tile, k), factor, sum)
		}
		ADDQ(U32(panelBytes), tile.Base)
	})
	for k, sum := range sums {
		VMOVUPD(sum, a.at(out, k))
	}
	finish()
}

// exp2Series is 2^r on [−½, ½], highest power first: 1 + r·p(r), where p interpolates
// (2^r − 1)/r at the 11 Chebyshev nodes. Its error is below the rounding of the result.
var exp2Series = []F64{
	4.4549605981865186e-10,
	7.072585949269223e-09,
	1.0178062445845774e-07,
	1.321544258792169e-06,
	1.525273382983612e-05,
	0.0001540353044173605,
	0.0013333558146416936,
	0.009618129107606888,
	0.0555041086648216,
	0.24022650695910097,
	0.6931471805599453,
	1,
}

// gaussian takes two columns at a time: enough independent chains to hide the latency of the series.
func (a isa) gaussian() {
	a.function("gaussian", "func(tile, rowNorms, colNorms []float64, scale, least float64)")
	tile, rowNorms, colNorms := base("tile"), base("rowNorms"), base("colNorms")
	scale, least := a.scalar("scale"), a.scalar("least")
	perColumn := panelRows / a.lanes
	loop("columns", length("colNorms"), 2, 16, ptrs(colNorms), func() {
		for first := 0; first < 2*perColumn; first += 2 * a.group {
			exponents := make([]reg.VecVirtual, 2*a.group)
			minusTwo, zero := a.broadcast(constants("minusTwo", F64(-2))), a.zeros(1)[0]
			for k := range exponents {
				v := first + k
				t := a.broadcast(colNorms.Offset(v / perColumn * 8))
				VADDPD(a.at(rowNorms, v%perColumn), t, t)
				VFMADD231PD(a.at(tile, v), minusTwo, t)
				VMULPD(scale, t, t)
				VMINPD(zero, t, t)
				VMAXPD(least, t, t)
				exponents[k] = t
			}
			for k, power := range a.exp2(exponents) {
				VMOVUPD(power, a.at(tile, first+k))
			}
		}
		ADDQ(U32(2*panelBytes), tile.Base)
	})
	finish()
}

// exp2 splits each t into a whole number and r, and adds the whole number to the exponent bits of 2^r.
func (a isa) exp2(ts []reg.VecVirtual) []reg.VecVirtual {
	series := make([]Constant, len(exp2Series))
	for k, c := range exp2Series {
		series[k] = c
	}
	table := constants("exp2Series", series...)
	// Adding 1.5·2^52 rounds t and leaves the whole number in the low bits.
	shifter := a.broadcast(constants("shifter", F64(3<<51)))
	wholes, sums := make([]reg.VecVirtual, len(ts)), make([]reg.VecVirtual, len(ts))
	for k, t := range ts {
		wholes[k] = a.vec()
		rounded := a.vec()
		VADDPD(shifter, t, wholes[k])
		VSUBPD(shifter, wholes[k], rounded)
		VSUBPD(rounded, t, t)
		VPSLLQ(U8(52), wholes[k], wholes[k])
	}
	for k := range sums {
		sums[k] = a.broadcast(table)
	}
	for c := 1; c < len(series); c++ {
		coefficient := a.broadcast(table.Offset(8 * c))
		for k, t := range ts {
			VFMADD213PD(coefficient, t, sums[k])
		}
	}
	for k, sum := range sums {
		VPADDQ(wholes[k], sum, sum)
	}
	return sums
}
