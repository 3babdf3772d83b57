package digitise

import (
	"cmp"
	"slices"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// candidate is a map that may be the plot's.
type candidate struct {
	cloud       *cloud
	orientation orientation
	toRegion    geometry.Affine // from the unit square
	odds        float64
	pairs       []pairing
}

func likeliestFirst(a, b candidate) int { return cmp.Compare(b.odds, a.odds) }

// sameAs reports whether two candidates put the bulk of the same cloud within a few pixels.
func (c candidate) sameAs(other candidate, pixels float64) bool {
	if c.cloud != other.cloud {
		return false
	}
	points, far := c.cloud.points, 0
	const tested = 8
	for k := range tested {
		p := points[k*len(points)/tested].Vec
		if geometry.Distance(c.toRegion.Apply(p), other.toRegion.Apply(p)) > pixels {
			far++
		}
	}
	return far <= 1
}

// distinct returns up to count candidates, the likeliest first, no two the same.
func distinct(candidates []candidate, count int, pixels float64) (kept []candidate) {
	slices.SortStableFunc(candidates, likeliestFirst)
	for _, c := range candidates {
		if len(kept) == count {
			break
		}
		if !slices.ContainsFunc(kept, func(k candidate) bool { return k.sameAs(c, pixels) }) {
			kept = append(kept, c)
		}
	}
	return kept
}
