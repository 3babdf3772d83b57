package simd

// A panel holds PanelRows data rows feature by feature: panel[f*PanelRows+i] is feature f of row i.
// A tile holds those rows' values against some columns: tile[j*PanelRows+i].
const (
	PanelRows = 32
	TileCols  = 6
)

// Transpose writes eight rows of one length into a panel: panel[f*PanelRows+i] = rows[i][f] − centre[f].
func (l *Loops[T]) Transpose(panel []T, rows *[8][]float64, centre []float64) {
	n := len(rows[0])
	if n == 0 {
		return
	}
	panel, centre = panel[:(n-1)*PanelRows+8], centre[:n]
	l.transpose(panel, rows, centre[:n&^3])
	transposeFrom(n&^3, panel, rows, centre)
}

func transposeGo[T Float](panel []T, rows *[8][]float64, centre []float64) {
	transposeFrom(0, panel, rows, centre)
}

func transposeFrom[T Float](first int, panel []T, rows *[8][]float64, centre []float64) {
	for f := first; f < len(centre); f++ {
		out := (*[8]T)(panel[f*PanelRows:])
		for i := range out {
			out[i] = T(rows[i][f] - centre[f])
		}
	}
}

// DenseDots fills a tile with dot products. Its columns come in groups of TileCols, and within a group
// cols[f*TileCols+j] is feature f of column j. With resume, the products are added to those in the tile.
// In float32 they are summed apart and added once, so that the rounding error is that of one call's features.
func (l *Loops[T]) DenseDots(tile, panel, cols []T, resume bool) {
	tile, cols = wholeGroups(tile, panel, cols)
	l.denseDots(tile, panel, cols, resume)
}

// DenseMinima is DenseDots with min(x, z) in place of x·z. As |x − z| = x + z − 2·min(x, z),
// it is to the distance ‖x − z‖₁ what the dot product is to ‖x − z‖².
func (l *Loops[T]) DenseMinima(tile, panel, cols []T, resume bool) {
	tile, cols = wholeGroups(tile, panel, cols)
	l.denseMinima(tile, panel, cols, resume)
}

func wholeGroups[T Float](tile, panel, cols []T) (_, _ []T) {
	count := len(tile) / (TileCols * PanelRows) * TileCols
	return tile[:count*PanelRows], cols[:count*(len(panel)/PanelRows)]
}

func denseDotsGo[T Float](tile, panel, cols []T, resume bool) {
	if !resume {
		clear(tile)
	}
	features := len(panel) / PanelRows
	for ; len(tile) > 0; tile, cols = tile[TileCols*PanelRows:], cols[TileCols*features:] {
		for i := range PanelRows {
			var s0, s1, s2, s3, s4, s5 T
			for f := range features {
				x, z := panel[f*PanelRows+i], (*[TileCols]T)(cols[f*TileCols:])
				s0, s1, s2, s3, s4, s5 = s0+x*z[0], s1+x*z[1], s2+x*z[2], s3+x*z[3], s4+x*z[4], s5+x*z[5]
			}
			for j, sum := range [TileCols]T{s0, s1, s2, s3, s4, s5} {
				tile[j*PanelRows+i] += sum
			}
		}
	}
}

func denseMinimaGo[T Float](tile, panel, cols []T, resume bool) {
	if !resume {
		clear(tile)
	}
	features := len(panel) / PanelRows
	for k := range tile {
		i, j := k%PanelRows, k/PanelRows
		group := cols[j/TileCols*TileCols*features:]
		var sum T
		for f := range features {
			sum += min(panel[f*PanelRows+i], group[f*TileCols+j%TileCols])
		}
		tile[k] += sum
	}
}

// SparseDots fills a tile with dot products against sparse columns: column j has the next
// counts[j] entries of index and values. The assembly trusts them to lie within the panel.
func (l *Loops[T]) SparseDots(tile, panel []T, counts, index []int32, values []T) {
	l.sparseDots(tile[:len(counts)*PanelRows], panel, counts, index, values)
}

func sparseDotsGo[T Float](tile, panel []T, counts, index []int32, values []T) {
	clear(tile)
	for j, n := range counts {
		for k, f := range index[:n] {
			axpyGo(values[k], panel[int(f)*PanelRows:][:PanelRows], tile[j*PanelRows:])
		}
		index, values = index[n:], values[n:]
	}
}

// Accumulate adds coef[j] times column j of the tile to out, in order, rounding as Axpy does.
func (l *Loops[T]) Accumulate(out, tile, coef []T) {
	l.accumulate(out[:PanelRows], tile[:len(coef)*PanelRows], coef)
}

func accumulateGo[T Float](out, tile, coef []T) {
	for j, c := range coef {
		axpyGo(c, tile[j*PanelRows:][:PanelRows], out)
	}
}
