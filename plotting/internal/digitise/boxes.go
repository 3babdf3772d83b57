package digitise

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// minSide is the least width or height of a plot, in pixels.
const minSide = 32

func wholeOf(img *image.RGBA) r2.Box {
	return r2.NewBox(-0.5, -0.5, float64(img.Rect.Dx())-0.5, float64(img.Rect.Dy())-0.5)
}

// findBoxes returns a box for each lower left corner that the picture's rules make, the largest first.
func findBoxes(img *image.RGBA) []r2.Box {
	whole := wholeOf(img)
	luma := newLumaPlane(img)
	level, vertical := luma.rules(), luma.transposed().rules()
	var drawn, shaded []r2.Box
	for _, c := range luma.corners(level, vertical) {
		switch frame := c.box; {
		case min(frame.Size().X, frame.Size().Y) < minSide || geometry.Area(frame) < 0.015*geometry.Area(whole):
		case c.left.drawn && c.bottom.drawn:
			drawn = append(drawn, frame)
		case c.closed && c.left.darkens && geometry.Area(frame) < 0.97*geometry.Area(whole):
			shaded = append(shaded, frame)
		}
	}
	// Shading that nearly fills another frame is the classes' regions, unless only it has tick labels.
	outer := slices.Concat(drawn, shaded)
	isRegions := func(inner r2.Box) bool {
		return slices.ContainsFunc(outer, func(frame r2.Box) bool {
			share := geometry.Area(inner) / geometry.Area(frame)
			nearlyFills := frame.Contains(inner.Center()) && share > 0.3 && share < 1
			return nearlyFills && (luma.labelled(frame) || !luma.labelled(inner))
		})
	}
	frames := slices.Concat(drawn, slices.DeleteFunc(shaded, isRegions))
	slices.SortStableFunc(frames, func(a, b r2.Box) int { return cmp.Compare(geometry.Area(b), geometry.Area(a)) })
	return frames
}

// labelled reports whether there is print just left of a frame and just below it.
func (p lumaPlane) labelled(frame r2.Box) bool {
	depth := 12 + r2.Norm(frame.Size())/25
	return p.hasPrint(frame.Min.X, frame.Max.X, frame.Max.Y+4, frame.Max.Y+depth) &&
		p.transposed().hasPrint(frame.Min.Y, frame.Max.Y, frame.Min.X-depth, frame.Min.X-4)
}

// hasPrint reports whether luma jumps at several places along the lines from first to last.
func (p lumaPlane) hasPrint(from, to, first, last float64) bool {
	places := 0
	for i := max(int(from), 0); i < min(int(to), p.length-2); i++ {
		for line := int(first); line <= int(last); line++ {
			if p.at(i, line)-p.at(i+2, line) > 50 {
				places++
				break
			}
		}
	}
	return float64(places) > 0.03*(to-from)
}

// corner is a left and a bottom rule, and the box that they are sides of.
type corner struct {
	left, bottom rule
	box          r2.Box
	closed       bool // whether the box has its other two sides
}

// corners returns the lower left corners that the rules make.
func (p lumaPlane) corners(level, vertical []rule) []corner {
	found := panelsBehindAxes(level, vertical)
	for _, bottom := range level {
		// Only the outermost rules that meet make a corner; the others are grid lines.
		lefts := meeting(bottom, vertical)
		if len(lefts) == 0 {
			continue
		}
		left := lefts[0]
		bottoms := meeting(left, level)
		isKnown := func(c corner) bool { return c.left == left || c.bottom == bottom }
		if bottoms[len(bottoms)-1] != bottom || slices.ContainsFunc(found, isKnown) {
			continue
		}
		// A rule may run on into its tick and the tick's label.
		const label = 12
		if left.at-bottom.from > 0.1*bottom.length()+label || left.to-bottom.at > 0.1*left.length()+label {
			continue
		}
		right, hasRight := farSide(lefts, left, bottom, bottom.to)
		top, hasTop := farSide(bottoms, bottom, left, left.from)
		for _, across := range p.sides(left.at, right, bottom, lefts) {
			for _, down := range p.transposed().sides(top, bottom.at, left, bottoms) {
				box := r2.Box{Min: r2.Vec{X: across[0], Y: down[0]}, Max: r2.Vec{X: across[1], Y: down[1]}}
				found = append(found, corner{left, bottom, box, hasRight && hasTop})
			}
		}
	}
	return found
}

// panelsBehindAxes finds shaded panels from their upper right corners. R draws an axis only from its first tick
// to its last, so the axes along the other two sides may not meet.
func panelsBehindAxes(level, vertical []rule) (found []corner) {
	alongSide := func(at float64, opposite rule) func(rule) bool {
		return func(r rule) bool {
			return r.drawn && math.Abs(r.at-at) < 10 && r.length() > 0.5*opposite.length() &&
				r.from > opposite.from-10 && r.to < opposite.to+10
		}
	}
	for _, top := range level {
		for _, right := range vertical {
			if top.drawn || right.drawn || math.Abs(top.to-right.at) > 3 || math.Abs(right.from-top.at) > 3 {
				continue
			}
			i := slices.IndexFunc(vertical, alongSide(top.from, right))
			j := slices.IndexFunc(level, alongSide(right.to, top))
			if i >= 0 && j >= 0 {
				box := r2.NewBox(vertical[i].at, top.at, right.at, level[j].at)
				found = append(found, corner{vertical[i], level[j], box, true})
			}
		}
	}
	return found
}

// meeting returns those of the crossing rules that touch r, in order along it.
func meeting(r rule, crossing []rule) (met []rule) {
	reaches := func(a, b rule) bool {
		slack := 3 + 0.005*a.length()
		return b.at >= a.from-slack && b.at <= a.to+slack
	}
	for _, c := range crossing {
		if reaches(r, c) && reaches(c, r) {
			met = append(met, c)
		}
	}
	slices.SortFunc(met, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	return met
}

// farSide returns where the side opposite to near lies. It is a rule like near at the end of the other axis,
// or failing that the end itself.
func farSide(sides []rule, near, axis rule, end float64) (at float64, found bool) {
	at, nearest := end, 0.06*axis.length()
	for _, side := range sides {
		alike := !near.drawn || side.length() > 0.8*near.length() && side.contrast > 0.5*near.contrast
		if d := math.Abs(side.at - end); alike && d < nearest {
			at = side.at
			nearest = d
			found = true
		}
	}
	return at, found
}
