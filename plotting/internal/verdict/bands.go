package verdict

import (
	"maps"
	"math"
	"slices"
)

// A contour plot draws evenly spaced levels of g, as lines or as the edges of bands. Unless one of them is drawn
// apart from the rest, it does not say which is g = 0: a model whose b is off by whole steps fits it as well.

// checkBands doubts a boundary that is drawn no more prominently than the bands beside it.
func (c *comparison) checkBands(others []otherCurve) (Reason, error) {
	main := c.mainTrack()
	alike := slices.DeleteFunc(slices.Clone(others), func(o otherCurve) bool { return c.isSubordinate(o, main) })
	if c.isAmongBands(alike) {
		return AmongBands, nil
	}
	return Agrees, nil
}

// showsOurBands reports whether the picture is a contour plot of our function, with no contour that stands out and
// none that strays from our boundary. The other contours are then no ground for a mismatch.
func (c *comparison) showsOurBands(others []otherCurve) bool {
	keepsToOurs := 10*c.total[On] >= 9*c.total.drawn()
	return keepsToOurs && areMostlyContours(others) && c.isAmongBands(others) && !c.oneStandsOut(others)
}

// isAmongBands reports whether 0 is one of a series of evenly spaced levels that the curves draw.
func (c *comparison) isAmongBands(curves []otherCurve) bool {
	for _, o := range curves {
		if !o.contour {
			continue
		}
		step := math.Abs(o.level)
		multiples := multiplesOf(step, curves)
		if len(multiples) > 1 && !c.areMargins(step, multiples) {
			return true
		}
	}
	return false
}

// areMargins reports whether 0 and the multiples of a step are a boundary and its margins, or a curve and its tube.
// Those are three levels in a row, of which 0 may be any.
func (c *comparison) areMargins(step float64, multiples []int) bool {
	span := max(slices.Max(multiples), 0) - min(slices.Min(multiples), 0)
	return span == 2 && (c.model.Shape == Graph || math.Abs(step-1) < levelSlack)
}

// levelSlack is the share of a step by which the level that is read from a curve may be out.
const levelSlack = 0.15

// multiplesOf returns, in ascending order, each k ≠ 0 for which one of the curves is the contour at k·step.
func multiplesOf(step float64, curves []otherCurve) []int {
	const furthest = 4 // far multiples of a small step fit any level
	found := map[int]bool{}
	for _, o := range curves {
		k := math.Round(o.level / step)
		if o.contour && k != 0 && math.Abs(k) <= furthest && math.Abs(o.level/step-k) < levelSlack {
			found[int(k)] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// areMostlyContours reports whether nearly all the ink of the curves lies along contours of our function.
func areMostlyContours(curves []otherCurve) bool {
	var all, contours float64
	for _, o := range curves {
		all += o.weight()
		if o.contour {
			contours += o.weight()
		}
	}
	return contours > 0.85*all
}

// onlyContours reports whether the picture shows margins or bands that fit our function, and no boundary.
// If so it is silent on ours. Otherwise it returns the curves that may be their boundary.
func (c *comparison) onlyContours(others []otherCurve) (bool, []otherCurve, error) {
	var rivals []otherCurve
	var levels []float64
	var all, mirrored float64
	for _, o := range others {
		mirror, err := c.mirror(o)
		if err != nil {
			return false, nil, err
		}
		all += o.weight()
		unlike := math.Abs(mirror.solidity-o.Solidity) > 0.27 || mirror.share < mostlyDrawn
		lacksMirror := mirror.shows == levelBare || mirror.shows == levelUnseen && mirrored == 0
		if lacksMirror || mirror.shows == levelDrawn && unlike {
			rivals = append(rivals, o)
		} else {
			mirrored += o.weight()
		}
		isSameLevel := func(level float64) bool { return math.Abs(level-o.level) < 0.1*math.Abs(level) }
		if o.contour && !slices.ContainsFunc(levels, isSameLevel) {
			levels = append(levels, o.level)
		}
	}
	silent := mirrored > 0.85*all || len(levels) > 3 && areMostlyContours(others)
	return silent && 10*c.total[On] <= c.total.visible() && !c.oneStandsOut(others), rivals, nil
}

// oneStandsOut reports whether one contour, or the curve beside ours, is far more prominent than all other contours.
func (c *comparison) oneStandsOut(others []otherCurve) bool {
	likeliest, found := c.likeliestBoundary(others)
	most := likeliest.prominence()
	for _, t := range c.tracks {
		if strength := float64(t.pen.strength()); strength > most && t.coverage > 0.6 {
			likeliest.level = 0
			most = strength
			found = true
		}
	}
	return found && !slices.ContainsFunc(others, func(o otherCurve) bool {
		return o.contour && math.Abs(o.level-likeliest.level) > 0.15*math.Abs(o.level) && 2*o.prominence() > most
	})
}
