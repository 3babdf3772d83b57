package simd

import "math"

// Blocked marks, in noRise or noFall, a variable that sits at that bound. Other entries are 0.
const (
	Blocked       = 1e300
	BlockedSingle = 1e30
)

// The searches below put an element's position in the low bits of its value, so that one minimum or maximum
// finds both. That blurs only the choice between values equal to twelve digits, or three in float32.
const (
	indexBits = 13
	// MaxPairLength is the longest vector that PairUpdate and BestPartner take.
	MaxPairLength = 1 << indexBits
)

func tag[T Float](v T, i int) T {
	if Single[T]() {
		return T(math.Float32frombits(math.Float32bits(float32(v))&^(MaxPairLength-1) | uint32(i)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(v))&^(MaxPairLength-1) | uint64(i)))
}

func position[T Float](tagged T) int {
	if Single[T]() {
		return int(math.Float32bits(float32(tagged)) & (MaxPairLength - 1))
	}
	return int(math.Float64bits(float64(tagged)) & (MaxPairLength - 1))
}

// PairUpdate adds t·(qi − qj) to g. It returns the position of the least g + noRise, and the greatest g − noFall.
func (l *Loops[T]) PairUpdate(t T, g, qi, qj, noRise, noFall []T) (lowest int, most T) {
	n := len(g)
	qi, qj, noRise, noFall = qi[:n], qj[:n], noRise[:n], noFall[:n]
	least, most := l.pairUpdate(t, g, qi, qj, noRise, noFall, T(math.Inf(1)))
	least, most = pairUpdateGo(l.whole(n), t, g, qi, qj, noRise, noFall, least, most)
	return position(least), most
}

func pairUpdateGo[T Float](from int, t T, g, qi, qj, noRise, noFall []T, least, most T) (T, T) {
	for i := from; i < len(g); i++ {
		g[i] += t * (qi[i] - qj[i])
		if v := tag(g[i]+noRise[i], i); v < least {
			least = v
		}
		if v := g[i] - noFall[i]; v > most {
			most = v
		}
	}
	return least, most
}

// BestPartner returns the j whose fall, paired with a rise of i, lowers the objective most:
// the greatest (g[j] − g[i])² / curvature with g[j] > g[i]. Curvatures count as at least flat.
func (l *Loops[T]) BestPartner(i int, flat T, g, qi, diagonal, noFall []T) int {
	n := len(g)
	qi, diagonal, noFall = qi[:n], diagonal[:n], noFall[:n]
	best := l.bestPartner(g[i], diagonal[i], flat, g, qi, diagonal, noFall)
	return position(bestPartnerGo(l.whole(n), g[i], diagonal[i], flat, g, qi, diagonal, noFall, best))
}

func bestPartnerGo[T Float](from int, gi, qii, flat T, g, qi, diagonal, noFall []T, best T) T {
	for j := from; j < len(g); j++ {
		if slope := g[j] - noFall[j] - gi; slope > 0 {
			best = max(best, tag(slope*slope/max(qii+diagonal[j]-2*qi[j], flat), j))
		}
	}
	return best
}
