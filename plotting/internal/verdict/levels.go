package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// levelOf returns the value of our function along the points, and whether it keeps to that value.
func (c *comparison) levelOf(points []r2.Vec) (float64, bool, error) {
	if c.model.Shape == Classes {
		return 0, false, nil
	}
	var probes []r2.Vec
	for _, p := range sample(points, 30) {
		probes = append(probes, p, r2.Vec{X: p.X + 1, Y: p.Y}, r2.Vec{X: p.X, Y: p.Y + 1})
	}
	g, err := c.model.at(probes)
	if err != nil {
		return 0, false, err
	}
	var values, misses []float64
	for i := 0; i < len(g); i += 3 {
		values = append(values, g[i])
	}
	level := drawing.Quantile(values, 0.5)
	for i := 0; i < len(g); i += 3 {
		misses = append(misses, math.Abs(g[i]-level)/(math.Hypot(g[i+1]-g[i], g[i+2]-g[i])+1e-300))
	}
	return level, drawing.Quantile(misses, 0.75) <= 1.2*c.options.Tolerance, nil
}

// showing says what the picture shows along one level of our function.
type showing int

const (
	levelBare   showing = iota
	levelUnseen         // it is out of view, or hidden
	levelDrawn
)

// level is a contour of our function that has been looked along.
type level struct {
	value float64
	shows showing
	// share is that of its visible length that is drawn, and solidity that of the curve there.
	share, solidity float64
	kind            drawing.Kind
}

// mirror looks along the opposite level to that of o. Margins come in pairs.
func (c *comparison) mirror(o otherCurve) (level, error) {
	if !o.contour {
		return level{shows: levelBare}, nil
	}
	l, err := c.lookAtLevel(-o.level)
	// A plain line is not mirrored by a change of shade.
	if l.shows == levelDrawn && o.Kind == drawing.Line && o.Contrast.Norm() > 50 && l.kind != drawing.Line {
		l.shows = levelBare
	}
	return l, err
}

func (c *comparison) lookAtLevel(value float64) (level, error) {
	for _, known := range c.levels {
		if math.Abs(known.value-value) < 0.03*math.Abs(value) {
			return known, nil
		}
	}
	l := level{value: value, shows: levelUnseen}
	if len(c.levels) >= mostLevels {
		return l, nil
	}
	branches, err := c.tracer.level(value)
	branches, _ = shortened(branches)
	if len(branches) > 0 {
		t := c.anyInk().bestTrack(branches, func(*track) r2.Vec { return r2.Vec{} })
		count, missed := tallyOf(t.states), 0
		for i, state := range t.states {
			if state == Beside || state == Bare && drawing.Inside(c.drawing.DataBox, t.rows[i].at) {
				missed++
			}
		}
		shortest := c.drawing.Shortest()
		if near := count[On] + count[Near]; float64(near) > 0.6*shortest && near > missed && 4*near > count[Bare] {
			l.shows, l.kind = levelDrawn, t.pen.kind
			l.share, l.solidity = float64(near)/float64(count.visible()), t.solidity()
		} else if float64(missed) > shortest || float64(count.visible()) > 3*shortest {
			l.shows = levelBare
		}
	}
	c.levels = append(c.levels, l)
	return l, err
}

// dropMargins corrects a track that has left our boundary where that is hidden, for a margin or the side of a tube
// in the same pen. Such a stretch lies on a level of our function that is drawn all along, so it is not their boundary.
func (c *comparison) dropMargins() error {
	for _, t := range c.tracks {
		if count := tallyOf(t.states); 2*count[On] <= count.visible() {
			continue
		}
		isBeside := func(i int) bool { return t.states[i] == Beside }
		for from, to := range t.stretches(dashGap(c.drawing), isBeside) {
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

// mostlyDrawn is the share of its visible length along which a level must be seen to count as a margin.
const mostlyDrawn = 0.65

// anyInk returns a judge that takes lines of any colour, as margins need not have the boundary's.
func (j *Judge) anyInk() *Judge {
	free := *j
	free.options.Ink = nil
	return &free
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
		unlike := mirror.shows == levelDrawn && (math.Abs(mirror.solidity-o.Solidity) > 0.27 || mirror.share < mostlyDrawn)
		if mirror.shows == levelBare || mirror.shows == levelUnseen && mirrored == 0 || unlike {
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
	chief, found := c.chief(others)
	most := chief.prominence()
	for _, t := range c.tracks {
		if strength := float64(t.pen.strength()); strength > most && t.coverage > 0.6 {
			chief.level, most, found = 0, strength, true
		}
	}
	return found && !slices.ContainsFunc(others, func(o otherCurve) bool {
		return o.contour && math.Abs(o.level-chief.level) > 0.15*math.Abs(o.level) && 2*o.prominence() > most
	})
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
	if err != nil || mirror.shows == levelDrawn || float64(len(o.far)) < 1.2*c.drawing.Shortest() {
		return Agrees, err
	}
	// If o is the boundary and ours a margin, the other margin is as far again beyond o.
	beyond, err := c.lookAtLevel(2 * o.level)
	samePen, moreSolid := main.pen.drew(o.Curve), c.isMoreSolid(o, main)
	switch {
	case beyond.shows == levelDrawn && (mirror.shows == levelBare || moreSolid):
		return OtherLevel, err
	case beyond.shows == levelBare && !samePen:
		return Agrees, err // another model's line, which happens to be parallel
	case mirror.shows == levelBare && samePen && !moreSolid && !isStraight(o.far, 1.5):
		return MissingBranch, err
	case mirror.shows == levelBare && (samePen || moreSolid), moreSolid && o.Kind == main.pen.kind:
		return OtherLevel, err
	default:
		return Ambiguous, err
	}
}
