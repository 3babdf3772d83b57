package main

import (
	"fmt"
	"math/bits"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

// panelVectors is the size of one feature of a panel, and of one column of a tile.
func (g *generator) panelVectors() int { return spec.PanelRows / g.lanes() }

// denseSums keeps 4 × TileCols sums in registers while it walks the features.
func (g *generator) denseSums(name string, addTerm func(x, y, sum vector)) {
	const height = 4
	g.function(name, "tile []T, panel []T, cols []T, resume bool", "")
	tile, group := g.base("tile"), g.base("cols")
	resume, cols, panel, n := g.integer(), g.integer(), g.integer(), g.integer()
	g.emit("MOVBU resume+%d(FP), %s", g.offsets["resume"], resume)
	g.loop("group", g.length("tile"), spec.TileCols*spec.PanelRows, func() {
		for first := 0; first < g.panelVectors(); first += height {
			g.emit("MOVD %s, %s", group, cols)
			g.argument(panel, "panel", "_base")
			sums := g.zeros(height * spec.TileCols)
			g.loop(fmt.Sprint("feature", first), g.argument(n, "panel", "_len"), spec.PanelRows, func() {
				var rows []vector
				for k := range height {
					rows = append(rows, g.load(panel, first+k))
				}
				for j := range spec.TileCols {
					value := g.next(cols)
					for k, row := range rows {
						addTerm(row, value, sums[j*height+k])
					}
					g.free(value)
				}
				g.free(rows...)
				g.advance(g.panelVectors()*vectorBytes, panel)
			})
			place := func(s int) int { return s/height*g.panelVectors() + first + s%height }
			g.emit("CBZ %s, store%d", resume, first)
			for s, sum := range sums {
				g.with(add, sum, tile, place(s), sum)
			}
			g.label(fmt.Sprint("store", first))
			for s, sum := range sums {
				g.store(sum, tile, place(s))
			}
		}
		g.emit("MOVD %s, %s", cols, group)
		g.advance(spec.TileCols*g.panelVectors()*vectorBytes, tile)
	})
	g.emit("RET")
}

// sparseColumns is the walk that sparseDots and addRows share. For each column it takes sums from start, calls
// addRow with the address of each feature that the column has, and stores the sums in the tile.
func (g *generator) sparseColumns(vectors int, start func() []vector, addRow func(row integer, sums []vector)) {
	tile, panel, counts, index := g.base("tile"), g.base("panel"), g.base("counts"), g.base("index")
	n, row := g.integer(), g.integer()
	g.loop("column", g.length("counts"), 1, func() {
		sums := start()
		g.emit("MOVW.P 4(%s), %s", counts, n)
		g.loop("entry", n, 1, func() {
			g.emit("MOVW.P 4(%s), %s", index, row)
			g.emit("ADD %s<<%d, %s, %[1]s", row, bits.TrailingZeros(uint(vectors*vectorBytes)), panel)
			addRow(row, sums)
		})
		for k, sum := range sums {
			g.store(sum, tile, k)
		}
		g.advance(vectors*vectorBytes, tile)
	})
	g.emit("RET")
}

func (g *generator) sparseDots() {
	g.function("sparseDots", "tile []T, panel []T, counts []int32, index []int32, values []T", "")
	values := g.base("values")
	start := func() []vector { return g.zeros(g.panelVectors()) }
	g.sparseColumns(g.panelVectors(), start, func(row integer, sums []vector) {
		value := g.next(values)
		for k, sum := range sums {
			g.with(addProduct, value, row, k, sum)
		}
	})
}

func (g *generator) addRows() {
	const vectors = spec.ByteRows / vectorBytes
	g.function("addRows", "tile []uint8, start []uint8, panel []uint8, counts []int32, index []int32", "")
	first := g.base("start")
	start := func() []vector { return g.loadAll(first, vectors) }
	g.sparseColumns(vectors, start, func(row integer, sums []vector) {
		for k, term := range g.loadAll(row, vectors) {
			g.bitwise("VADD", term, sums[k], sums[k])
		}
	})
}

func (g *generator) loadAll(p integer, count int) (vs []vector) {
	for k := range count {
		vs = append(vs, g.load(p, k))
	}
	return vs
}

func (g *generator) accumulate() {
	g.function("accumulate", "out []T, tile []T, coef []T", "")
	out, tile, coef := g.base("out"), g.base("tile"), g.base("coef")
	sums := g.loadAll(out, g.panelVectors())
	g.loop("column", g.length("coef"), 1, func() {
		factor := g.next(coef)
		for k, sum := range sums {
			g.with(addProduct, factor, tile, k, sum)
		}
		g.advance(len(sums)*vectorBytes, tile)
	})
	for k, sum := range sums {
		g.store(sum, out, k)
	}
	g.emit("RET")
}
