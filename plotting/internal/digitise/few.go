package digitise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// fewPoints is the most points for which a map may be accepted because they are the plot's only markers.
const fewPoints = 40

// confidenceOfFew weighs a map of too few points to make a template. Two of them fit any two blobs, so the
// points must lie on the strongest blobs, and leave none over that is as strong or looks like theirs.
//
// It returns minus the logarithm of the number of such fits that are expected by chance.
func (t *targets) confidenceOfFew(c placement) float64 {
	n := len(c.cloud.points)
	var own []blob
	var strengths []float64
	worst := 1.0
	for _, p := range c.pairs {
		b := t.blobs[p.blob].blob
		if off := geometry.Distance(c.toRegion.Apply(p.point.Vec), p.place); off < 1.5+0.2*b.radius {
			own = append(own, b)
			strengths = append(strengths, b.strength)
			worst = max(worst, off)
		}
	}
	// Some markers may be faint, hidden or cut by the frame, if enough remain.
	// But small sets of whole numbers often have most of their points in common.
	needed, spared := min(max(3, n-(n+1)/6), max(8, n/2)), n/6
	if c.lattice.isFull() {
		needed, spared = n, 0
	}
	// The odds are low for blobs in a thicket of others, where any map meets some.
	if len(own) < needed || c.odds < 1.5*float64(len(own)) {
		return 0
	}
	weak, strong := quantile.Of(strengths, 0.1), quantile.Of(strengths, 0.85)
	places, rivals := t.places(c.candidate), float64(len(own))
	reach := 1.5*c.radius + 2
	var spare []r2.Vec // markers that no point accounts for
	for _, b := range t.blobs {
		if b.strength < 0.6*weak || places.nearest(b.centre, reach) >= 0 {
			continue
		}
		if b.strength > 0.9*weak {
			rivals++
		}
		isAlike := func(marker blob) bool { return t.looksLike(b.centre, marker) }
		if b.strength > 0.8*strong || slices.ContainsFunc(own, isAlike) {
			spare = append(spare, b.centre)
		}
	}
	if len(spare)-legendEntries(spare, c.cloud.classes) > spared {
		return 0
	}
	chance := rivals * math.Pi * worst * worst / geometry.Area(t.view)
	ways := combin.LogGeneralizedBinomial(float64(n-2), float64(len(own)-2))
	const margin = 3 // a fit is accepted if chance gives it in fewer than one picture of twenty
	return -math.Log(rivals*(rivals-1)) - ways - float64(len(own)-2)*math.Log(chance) - margin
}

// legendEntries returns how many of the places may be a legend's samples: a close column with one or two a class.
func legendEntries(places []r2.Vec, classes int) (most int) {
	for _, top := range places {
		entries := 0
		for _, p := range places {
			if math.Abs(p.X-top.X) < 1.5 && p.Y >= top.Y && p.Y-top.Y < 40*float64(classes) {
				entries++
			}
		}
		if entries >= classes && entries <= classes+1 {
			most = max(most, entries)
		}
	}
	return most
}
