package simd

import "math"

// A panel holds PanelRows data rows feature by feature: panel[f*PanelRows+i] is feature f of row i.
// A tile holds those rows' values against some columns: tile[j*PanelRows+i].
const (
	PanelRows = 32
	TileCols  = 6
)

// LeastExponent keeps Gaussian's values above 2^−300, far below rounding,
// so that their products never become subnormal, which is slow.
const LeastExponent = -300

// Transpose writes eight rows of one length into a panel: panel[f*PanelRows+i] = rows[i][f].
func Transpose(panel []float64, rows *[8][]float64) {
	n, done := len(rows[0]), 0
	if active != portable && n >= 4 {
		_ = panel[(n-1)*PanelRows+7]
		transposeAVX2(panel, rows)
		done = n &^ 3
	}
	for f := done; f < n; f++ {
		out := (*[8]float64)(panel[f*PanelRows:])
		for i := range out {
			out[i] = rows[i][f]
		}
	}
}

// DenseDots fills a tile of TileCols columns with dot products. cols[f*TileCols+j] is feature f of column j.
// With resume, the sums go on from those in the tile.
func DenseDots(tile, panel, cols []float64, resume bool) {
	tile, cols = tile[:TileCols*PanelRows], cols[:len(panel)/PanelRows*TileCols]
	switch active {
	case avx512:
		denseDotsAVX512(tile, panel, cols, resume)
	case avx2:
		denseDotsAVX2(tile, panel, cols, resume)
	default:
		if !resume {
			clear(tile)
		}
		for i := range PanelRows {
			t := tile[i:]
			s0, s1, s2, s3, s4, s5 := t[0], t[PanelRows], t[2*PanelRows], t[3*PanelRows], t[4*PanelRows], t[5*PanelRows]
			for f := range len(panel) / PanelRows {
				x, z := panel[f*PanelRows+i], (*[TileCols]float64)(cols[f*TileCols:])
				s0, s1, s2, s3, s4, s5 = s0+x*z[0], s1+x*z[1], s2+x*z[2], s3+x*z[3], s4+x*z[4], s5+x*z[5]
			}
			for j, sum := range [TileCols]float64{s0, s1, s2, s3, s4, s5} {
				tile[j*PanelRows+i] = sum
			}
		}
	}
}

// SparseDots fills a tile with dot products against sparse columns: column j has the next
// counts[j] entries of index and values. The assembly trusts them to lie within the panel.
func SparseDots(tile, panel []float64, counts, index []int32, values []float64) {
	tile = tile[:len(counts)*PanelRows]
	switch active {
	case avx512:
		sparseDotsAVX512(tile, panel, counts, index, values)
	case avx2:
		sparseDotsAVX2(tile, panel, counts, index, values)
	default:
		clear(tile)
		for j, n := range counts {
			for k, f := range index[:n] {
				Axpy(values[k], panel[int(f)*PanelRows:][:PanelRows], tile[j*PanelRows:])
			}
			index, values = index[n:], values[n:]
		}
	}
}

// Gaussian turns a tile of x·z into exp(−gamma ‖x − z‖²), given ‖x‖² and ‖z‖². The number of columns must be even.
func Gaussian(tile, rowNorms, colNorms []float64, gamma float64) {
	tile, rowNorms = tile[:len(colNorms)*PanelRows], rowNorms[:PanelRows]
	switch active {
	case avx512:
		gaussianAVX512(tile, rowNorms, colNorms, -gamma*math.Log2E, LeastExponent)
	case avx2:
		gaussianAVX2(tile, rowNorms, colNorms, -gamma*math.Log2E, LeastExponent)
	default:
		for k, dot := range tile {
			distance := rowNorms[k%PanelRows] + colNorms[k/PanelRows] - 2*dot
			tile[k] = math.Exp(max(min(-gamma*distance, 0), LeastExponent*math.Ln2))
		}
	}
}

// Accumulate adds coef[j] times column j of the tile to out, in order, rounding as Axpy does.
func Accumulate(out, tile, coef []float64) {
	out, tile = out[:PanelRows], tile[:len(coef)*PanelRows]
	switch active {
	case avx512:
		accumulateAVX512(out, tile, coef)
	case avx2:
		accumulateAVX2(out, tile, coef)
	default:
		for j, c := range coef {
			Axpy(c, tile[j*PanelRows:][:PanelRows], out)
		}
	}
}
