package main

import (
	"fmt"
	"math/bits"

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
		place := func(s int) Mem { return a.at(tile.Offset(s/a.group*a.panelBytes()), first+s%a.group) }
		TESTB(resume, resume)
		JZ(LabelRef(fmt.Sprint("start", first)))
		for s, sum := range sums {
			VMOVUPD(place(s), sum)
		}
		Label(fmt.Sprint("start", first))
		loop(fmt.Sprint("feature", first), n, panelRows, a.panelBytes(), ptrs(panel), func() {
			rows := make([]reg.VecVirtual, a.group)
			for k := range rows {
				rows[k] = a.load(a.at(panel, first+k))
			}
			for j := range tileCols {
				value := a.broadcast(cols.Offset(8 * j))
				for k, row := range rows {
					a.addProduct(row, value, sums[j*a.group+k])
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

// denseSums is denseDots for a whole tile and any kind of term. It adds to the tile only at the end.
func (a isa) denseSums(name string, addTerm instruction) {
	a.function(name, "func(tile, panel, cols []T, resume bool)")
	tile, group, resume := base("tile"), base("cols"), Load(Param("resume"), GP8())
	loop("group", length("tile"), tileCols*panelRows, tileCols*a.panelBytes(), ptrs(tile), func() {
		cols := Mem{Base: GP64()}
		for first := 0; first < panelRows/a.lanes; first += a.group {
			MOVQ(group.Base, cols.Base)
			panel, n, sums := base("panel"), length("panel"), a.zeros(a.group*tileCols)
			feature := func(f int) {
				rows := make([]reg.VecVirtual, a.group)
				for k := range rows {
					rows[k] = a.load(a.at(panel.Offset(f*a.panelBytes()), first+k))
				}
				for j := range tileCols {
					value := a.broadcast(cols.Offset(a.Size * (f*tileCols + j)))
					for k, row := range rows {
						addTerm(row, value, sums[j*a.group+k])
					}
				}
			}
			for _, count := range []int{2, 1} {
				label := fmt.Sprint("features", count, "at", first)
				loop(label, n, count*panelRows, count*a.panelBytes(), ptrs(panel), func() {
					for f := range count {
						feature(f)
					}
					PREFETCHT0(cols.Offset(1024))
					ADDQ(U32(count*a.Size*tileCols), cols.Base)
				})
			}
			place := func(s int) Mem { return a.at(tile.Offset(s/a.group*a.panelBytes()), first+s%a.group) }
			TESTB(resume, resume)
			JZ(LabelRef(fmt.Sprint("store", first)))
			for s, sum := range sums {
				a.add(place(s), sum, sum)
			}
			Label(fmt.Sprint("store", first))
			for s, sum := range sums {
				VMOVUPD(sum, place(s))
			}
		}
		MOVQ(cols.Base, group.Base)
	})
	finish()
}

// transpose turns blocks of 4 × 4 values. It takes whole blocks only.
func (a isa) transpose() {
	a.function("transpose", "func(panel []T, rows *[8][]float64, centre []float64)")
	panel, centre, headers := base("panel"), base("centre"), Mem{Base: Load(Param("rows"), GP64())}
	rows := make([]Mem, 8)
	for k := range rows {
		rows[k] = Mem{Base: GP64()}
		MOVQ(headers.Offset(24*k), rows[k].Base)
	}
	loop("features", length("centre"), 4, 32, append(rows, centre), func() {
		for f := 0; f < 4; f += 2 {
			origin := YMM()
			VBROADCASTF128(centre.Offset(8*f), origin)
			for first := 0; first < len(rows); first += 4 {
				// Features f and f+1: even holds those of rows 0 and 2, odd those of rows 1 and 3.
				even, odd := YMM(), YMM()
				for k, v := range []reg.VecVirtual{even, odd} {
					VMOVUPD(rows[first+k].Offset(8*f), v.AsX())
					VINSERTF128(U8(1), rows[first+k+2].Offset(8*f), v, v)
					VSUBPD(origin, v, v)
				}
				for k, unpack := range []instruction{VUNPCKLPD, VUNPCKHPD} {
					out, place := YMM(), panel.Offset((f+k)*a.panelBytes()+a.Size*first)
					unpack(odd, even, out)
					if a.Size == 4 {
						VCVTPD2PSY(out, out.AsX())
						VMOVUPD(out.AsX(), place)
					} else {
						VMOVUPD(out, place)
					}
				}
			}
		}
		for _, row := range rows {
			PREFETCHT0(row.Offset(384))
		}
		ADDQ(U32(4*a.panelBytes()), panel.Base)
	})
	finish()
}

func (a isa) sparseDots() {
	a.function("sparseDots", "func(tile, panel []T, counts, index []int32, values []T)")
	tile, panel, counts, index, values := base("tile"), base("panel"), base("counts"), base("index"), base("values")
	loop("column", length("counts"), 1, 4, ptrs(counts), func() {
		sums, n := a.zeros(panelRows/a.lanes), GP64()
		MOVLQSX(counts, n)
		loop("entry", n, 1, a.Size, ptrs(values), func() {
			row := GP64()
			MOVLQSX(index, row)
			SHLQ(U8(bits.TrailingZeros(uint(a.panelBytes()))), row)
			ADDQ(panel.Base, row)
			value := a.broadcast(values)
			for k, sum := range sums {
				a.addProduct(a.at(Mem{Base: row}, k), value, sum)
			}
			ADDQ(U32(4), index.Base)
		})
		for k, sum := range sums {
			VMOVUPD(sum, a.at(tile, k))
		}
		ADDQ(U32(a.panelBytes()), tile.Base)
	})
	finish()
}

func (a isa) accumulate() {
	a.function("accumulate", "func(out, tile, coef []T)")
	out, tile, coef := base("out"), base("tile"), base("coef")
	sums := make([]reg.VecVirtual, panelRows/a.lanes)
	for k := range sums {
		sums[k] = a.load(a.at(out, k))
	}
	loop("column", length("coef"), 1, a.Size, ptrs(coef), func() {
		factor := a.broadcast(coef)
		for k, sum := range sums {
			a.addProduct(a.at(tile, k), factor, sum)
		}
		ADDQ(U32(a.panelBytes()), tile.Base)
	})
	for k, sum := range sums {
		VMOVUPD(sum, a.at(out, k))
	}
	finish()
}
