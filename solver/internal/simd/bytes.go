package simd

import "encoding/binary"

// ByteRows is the number of data rows in a panel or tile of bytes, which are laid out like those of floats.
const ByteRows = 128

// AddRows sets each column of a tile to start plus some features of the panel, modulo 256: column j takes the
// next counts[j] entries of index. The assembly trusts them to lie within the panel.
func AddRows(tile, start, panel []uint8, counts, index []int32) {
	active.addRows(tile[:len(counts)*ByteRows], start[:ByteRows], panel, counts, index)
}

// addRowsGo adds eight bytes in a word, keeping their top bits apart so that no carry crosses between them.
func addRowsGo(tile, start, panel []uint8, counts, index []int32) {
	const tops = 0x8080808080808080
	for j, n := range counts {
		for i := 0; i < ByteRows; i += 8 {
			sum := binary.LittleEndian.Uint64(start[i:])
			for _, f := range index[:n] {
				term := binary.LittleEndian.Uint64(panel[int(f)*ByteRows+i:])
				sum = (sum&^tops + term&^tops) ^ (sum^term)&tops
			}
			binary.LittleEndian.PutUint64(tile[j*ByteRows+i:], sum)
		}
		index = index[n:]
	}
}

// AccumulateCounts adds coef[j]·values[count] to out[i], for the count in row i and column j of a tile of bytes.
func AccumulateCounts(out *[ByteRows]float64, tile []uint8, coef []float64, values *[256]float64) {
	active.accumulateCounts(out, tile[:len(coef)*ByteRows], coef, values)
}

func accumulateCountsGo(out *[ByteRows]float64, tile []uint8, coef []float64, values *[256]float64) {
	for i := 0; i < ByteRows; i += 4 {
		s0, s1, s2, s3 := out[i], out[i+1], out[i+2], out[i+3]
		for j, c := range coef {
			n := (*[4]uint8)(tile[j*ByteRows+i:])
			s0, s1, s2, s3 = s0+c*values[n[0]], s1+c*values[n[1]], s2+c*values[n[2]], s3+c*values[n[3]]
		}
		out[i], out[i+1], out[i+2], out[i+3] = s0, s1, s2, s3
	}
}
