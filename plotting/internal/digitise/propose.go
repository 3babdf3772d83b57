package digitise

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// pass is one round of the search. Two points of a cloud, the anchors, are tried against each pair of blobs.
type pass struct {
	reversed bool    // whether it tries reversed axes instead of the usual ones
	cropped  bool    // whether rows may lie outside the view
	span     float64 // the least share of the view's width and height that the rows, or cropped the anchors, cover
	anchors  int     // how many pairs of them
	blobs    int     // how many for each anchor
}

func (w pass) orientations() (all []orientation) {
	for bits := range 8 {
		o := orientation{swapped: bits&1 != 0, leftwards: bits&2 != 0, downwards: bits&4 != 0}
		if (o.leftwards || o.downwards) == w.reversed {
			all = append(all, o)
		}
	}
	return all
}

// anchorPairs chooses the anchors. They are isolated, so that their markers are clear, and far apart in both columns,
// so that they fix the scales.
func (w pass) anchorPairs(c *cloud) (pairs [][2]int) {
	if w.cropped {
		return randomPairs(c, w.anchors)
	}
	pool := c.points[:min(len(c.points), 30+3*w.anchors)]
	uses, most := make([]int, len(pool)), 2+w.anchors/max(len(pool)/3, 1)
	above := math.Inf(1)
	for _, least := range []float64{0.3, 0.12, 0.01} {
		for j, b := range pool {
			for i, a := range pool[:j] {
				gap := min(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y))
				if gap >= least && gap < above && max(uses[i], uses[j]) < most && len(pairs) < w.anchors {
					pairs = append(pairs, [2]int{i, j})
					uses[i]++
					uses[j]++
				}
			}
		}
		above = least
	}
	return pairs
}

// randomPairs chooses anchors for a view of an unknown part of the cloud.
func randomPairs(c *cloud, count int) (pairs [][2]int) {
	random, n := rand.New(rand.NewPCG(1, uint64(count))), len(c.points)
	count = min(count, n*(n-1)/2)
	for range count {
		// Of a few partners, take the one that is most nearly diagonal from the first.
		i, j, best := random.IntN(n), 0, 0.0
		for range 3 {
			k := random.IntN(n)
			dx, dy := math.Abs(c.points[i].X-c.points[k].X), math.Abs(c.points[i].Y-c.points[k].Y)
			if diagonal := min(dx, dy) / max(dx, dy); diagonal > best {
				j, best = k, diagonal
			}
		}
		if best > 0 {
			pairs = append(pairs, [2]int{i, j})
		}
	}
	return pairs
}

// propose returns the best maps of a pass for each pair of anchors, unpolished.
func (t *targets) propose(c *cloud, w pass) (found []candidate) {
	for _, pair := range w.anchorPairs(c) {
		a, b := c.points[pair[0]].Vec, c.points[pair[1]].Vec
		probes := chooseProbes(c, a, b)
		for _, o := range w.orientations() {
			turn := o.turn()
			for _, best := range t.tryAnchors(w, turn.Apply(a), turn.Apply(b), probes, o.swapped) {
				best.cloud = c
				best.orientation = o
				best.toRegion = turn.Then(best.toRegion)
				found = append(found, best)
			}
		}
	}
	return found
}

// chooseProbes returns the points that test a map, each as its share of the way from anchor a to anchor b.
// Those between the anchors come first: they are in view if the anchors are, and their places err least.
func chooseProbes(c *cloud, a, b r2.Vec) []r2.Vec {
	const count = 40
	var between, beyond []r2.Vec
	for _, p := range c.points[:min(len(c.points), 2000)] {
		share := r2.Vec{X: (p.X - a.X) / (b.X - a.X), Y: (p.Y - a.Y) / (b.Y - a.Y)}
		switch off := max(math.Abs(share.X-0.5), math.Abs(share.Y-0.5)); {
		case p.Vec == a || p.Vec == b:
		case off < 0.8:
			between = append(between, share)
		case off < 2.5 || len(c.points) < count:
			beyond = append(beyond, share)
		}
		if len(between) == count {
			break
		}
	}
	return append(between, beyond...)[:min(count, len(between)+len(beyond))]
}

// tryAnchors returns the few best maps that put a and b, points of the turned unit square, on blobs.
func (t *targets) tryAnchors(w pass, a, b r2.Vec, probes []r2.Vec, swapped bool) (best []candidate) {
	const kept = 3
	if swapped {
		probes = slices.Clone(probes)
		for i, p := range probes {
			probes[i] = r2.Vec{X: p.Y, Y: p.X}
		}
	}
	size, apart := t.view.Size(), r2.Sub(b, a)
	per := r2.Vec{X: 1 / apart.X, Y: 1 / apart.Y}
	least, slack := r2.Scale(w.span, size), 2+0.03*max(size.X, size.Y)
	if w.cropped {
		least = r2.Vec{X: least.X * math.Abs(per.X), Y: least.Y * math.Abs(per.Y)}
	}
	floor, seconds := -8.0, t.blobsFor(w, b, slack)
	slices.SortFunc(seconds, func(p, q target) int { return cmp.Compare(q.centre.X*per.X, p.centre.X*per.X) })
	for _, first := range t.blobsFor(w, a, slack) {
		for _, second := range seconds {
			step := r2.Sub(second.centre, first.centre)
			scale := r2.Vec{X: step.X * per.X, Y: step.Y * per.Y}
			if scale.X < least.X {
				break // the rest are narrower still
			}
			if scale.Y < least.Y {
				continue
			}
			origin := r2.Vec{X: first.centre.X - scale.X*a.X, Y: first.centre.Y - scale.Y*a.Y}
			if !w.cropped && !(within(t.view, origin, slack) && within(t.view, r2.Add(origin, scale), slack)) {
				continue
			}
			odds := t.probe(first.centre, step, probes) + 2*(first.weight+second.weight-2)
			if odds <= floor {
				continue
			}
			m := geometry.Affine{Origin: origin, PerX: r2.Vec{X: scale.X}, PerY: r2.Vec{Y: scale.Y}}
			best = append(best, candidate{toRegion: m, odds: odds})
			slices.SortStableFunc(best, likeliestFirst)
			if len(best) > kept {
				best, floor = best[:kept], best[kept-1].odds
			}
		}
	}
	return best
}

// blobsFor returns the blobs that an anchor may lie on, given that the other rows need room around it.
func (t *targets) blobsFor(w pass, anchor r2.Vec, slack float64) []target {
	if w.cropped {
		return slices.Clone(t.blobs[:min(w.blobs, len(t.blobs))])
	}
	least := r2.Scale(w.span, t.view.Size())
	room := r2.Box{
		Min: r2.Add(t.view.Min, r2.Vec{X: least.X * anchor.X, Y: least.Y * anchor.Y}),
		Max: r2.Sub(t.view.Max, r2.Vec{X: least.X * (1 - anchor.X), Y: least.Y * (1 - anchor.Y)}),
	}
	blobs := make([]target, 0, w.blobs)
	for i := 0; i < len(t.blobs) && len(blobs) < w.blobs; i++ {
		if within(room, t.blobs[i].centre, slack) {
			blobs = append(blobs, t.blobs[i])
		}
	}
	return blobs
}

// probe sums the log odds of the probes, placed from a blob by their shares of the step to another.
// It is a sequential test, which gives up on most maps after a few probes.
func (t *targets) probe(from, step r2.Vec, probes []r2.Vec) float64 {
	const (
		miss      = int(missOdds * gainScale)
		outOfView = miss / 3
		patience  = -miss / 7 // earned by each probe, so that a plot of only some rows can pass
	)
	odds, hopeless := 0, 3*miss
	from = r2.Add(from, r2.Vec{X: 0.5, Y: 0.5})
	for _, p := range probes {
		x, y := int(from.X+p.X*step.X), int(from.Y+p.Y*step.Y)
		if uint(x) < uint(t.width) && uint(y) < uint(t.height) {
			odds += miss + int(t.gains[y*t.width+x])
		} else {
			odds += outOfView
		}
		if odds < hopeless {
			return math.Inf(-1)
		}
		hopeless -= patience
	}
	return float64(odds) / gainScale
}
