package simd

import "math"

// Blocked marks, in noRise or noFall, a variable that sits at that bound. Other entries are 0.
const Blocked = 1e300

// The searches below put an element's position in the low bits of its value, so that one minimum
// or maximum finds both. That blurs only the choice between values equal to twelve digits.
const (
	indexBits = 13
	// MaxPairLength is the longest vector that PairUpdate and BestPartner take.
	MaxPairLength = 1 << indexBits
)

func tag(v float64, i int) float64 {
	return math.Float64frombits(math.Float64bits(v)&^(MaxPairLength-1) | uint64(i))
}

func position(tagged float64) int { return int(math.Float64bits(tagged) & (MaxPairLength - 1)) }

// PairUpdate adds t·(qi − qj) to g. It returns the position of the least g + noRise, and the greatest g − noFall.
func PairUpdate(t float64, g, qi, qj, noRise, noFall []float64) (lowest int, most float64) {
	n := len(g)
	qi, qj, noRise, noFall = qi[:n], qj[:n], noRise[:n], noFall[:n]
	least, most := math.Inf(1), math.Inf(-1)
	switch active {
	case avx512:
		least, most = pairUpdateAVX512(t, g, qi, qj, noRise, noFall, least)
	case avx2:
		least, most = pairUpdateAVX2(t, g, qi, qj, noRise, noFall, least)
	}
	for i := whole(n); i < n; i++ {
		g[i] += t * (qi[i] - qj[i])
		if v := tag(g[i]+noRise[i], i); v < least {
			least = v
		}
		if v := g[i] - noFall[i]; v > most {
			most = v
		}
	}
	return position(least), most
}

// BestPartner returns the j whose fall, paired with a rise of i, lowers the objective most:
// the greatest (g[j] − g[i])² / curvature with g[j] > g[i]. Curvatures count as at least flat.
func BestPartner(i int, flat float64, g, qi, diagonal, noFall []float64) int {
	n := len(g)
	qi, diagonal, noFall = qi[:n], diagonal[:n], noFall[:n]
	var best float64
	switch active {
	case avx512:
		best = bestPartnerAVX512(g[i], diagonal[i], flat, g, qi, diagonal, noFall)
	case avx2:
		best = bestPartnerAVX2(g[i], diagonal[i], flat, g, qi, diagonal, noFall)
	}
	for j := whole(n); j < n; j++ {
		if slope := g[j] - noFall[j] - g[i]; slope > 0 {
			best = max(best, tag(slope*slope/max(diagonal[i]+diagonal[j]-2*qi[j], flat), j))
		}
	}
	return position(best)
}
