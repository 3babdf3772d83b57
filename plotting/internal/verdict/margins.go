package verdict

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// dropMargins corrects a track that has left our boundary where that is hidden, for a margin or the side of a tube
// in the same pen. Such a stretch lies on a level of our function that is drawn all along, so it is not their boundary.
func (c *comparison) dropMargins() error {
	for _, t := range c.tracks {
		if count := tallyOf(t.states); 2*count[On] <= count.visible() {
			continue
		}
		isBeside := func(i int) bool { return t.states[i] == Beside }
		for from, to := range t.stretches(int(c.drawing.DashGap()), isBeside) {
			isMargin, err := c.isMarginBesideHidden(t, from, to)
			if err != nil {
				return err
			}
			for i := from; i < to && isMargin; i++ {
				if isBeside(i) {
					t.states[i] = Hidden
				}
			}
		}
	}
	return nil
}

// isMarginBesideHidden reports whether a range of rows is mostly hidden on our boundary,
// and the course through it is on a level of our function that is drawn well beyond it.
func (c *comparison) isMarginBesideHidden(t *track, from, to int) (bool, error) {
	var course []r2.Vec
	hidden := 0
	for i := from; i < to; i++ {
		course = append(course, t.point(i))
		if t.hides(i, c.options.Tolerance) {
			hidden++
		}
	}
	if 2*hidden < len(course) || 3*len(course) > len(t.rows) {
		return false, nil
	}
	value, isContour, err := c.levelOf(course)
	if err != nil || !isContour {
		return false, err
	}
	l, err := c.lookAtLevel(value)
	return l.shows == levelDrawn && l.share >= mostlyDrawn, err
}

// isMoreSolid reports whether o is an unbroken line where the main track is dashed, or is only an edge.
func (c *comparison) isMoreSolid(o otherCurve, main *track) bool {
	if o.Kind != main.pen.kind {
		return o.Kind == drawing.Line && o.Solidity > 0.9
	}
	solidity := main.solidity()
	return o.Solidity > solidity+0.15 && solidity < unbroken && !c.options.Dashed
}

// unbroken is the solidity from which a curve is not taken for a dashed one.
const unbroken = 0.85

// isSubordinate reports whether o is drawn as a margin or as shading would be beside the main track.
// A boundary is drawn no fainter and no more broken than those are.
func (c *comparison) isSubordinate(o otherCurve, main *track) bool {
	solidity, moreSolid := main.solidity(), c.isMoreSolid(o, main)
	// Bands beside a line are shading. A line beside an edge is a margin if it is dashed.
	if o.Kind != main.pen.kind && !moreSolid && (o.Kind == drawing.Line || solidity > unbroken) {
		return true
	}
	// The steps between bands differ in strength as the colour map has it, so an edge must be much the fainter.
	ratio := o.Contrast.Norm() / main.pen.strength()
	fainter := ratio < 0.6 && o.Kind == drawing.Line || ratio < 0.3
	lessSolid := o.Solidity < min(solidity-0.12, unbroken)
	return lessSolid || fainter && !moreSolid
}

// checkContour judges a curve that runs parallel to ours. A boundary has its margins on both sides.
func (c *comparison) checkContour(o otherCurve, main *track) (Reason, error) {
	if !o.contour || c.isSubordinate(o, main) {
		return Agrees, nil
	}
	mirror, err := c.mirror(o)
	if err != nil || mirror.shows == levelDrawn || float64(len(o.points)) < 1.2*c.drawing.Shortest() {
		return Agrees, err
	}
	// If o is the boundary and ours a margin, the other margin is as far again beyond o.
	beyond, err := c.lookAtLevel(2 * o.level)
	samePen, moreSolid := main.pen.drew(o.Curve), c.isMoreSolid(o, main)
	switch {
	case beyond.shows == levelDrawn && (mirror.shows == levelBare || moreSolid):
		return OtherLevel, err
	case beyond.shows == levelBare && !samePen && moreSolid && beyond.share > 0.15:
		return Ambiguous, err // the other margin may be there, in dashes too sparse to follow
	case beyond.shows == levelBare && !samePen:
		return Agrees, err // another model's line, which happens to be parallel
	case mirror.shows == levelBare && samePen && !moreSolid && !isStraight(o.points, 1.5):
		return MissingBranch, err
	case mirror.shows == levelBare && (samePen || moreSolid), moreSolid && o.Kind == main.pen.kind:
		return OtherLevel, err
	default:
		return Ambiguous, err
	}
}
