package verdict

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// decide weighs what was seen along our boundary, and then what else the picture shows.
func (c *comparison) decide() (Reason, error) {
	others, err := c.otherCurves()
	if err != nil {
		return Ambiguous, err
	}
	reason, err := c.firstReason(others)
	if reason.isMismatch() && c.showsOurBands(others) {
		return AmongBands, err
	}
	return reason, err
}

// firstReason takes the grounds for a verdict in turn.
func (c *comparison) firstReason(others []otherCurve) (Reason, error) {
	drawn, shortest := float64(c.total.drawn()), c.drawing.Shortest()
	if c.isFewTreads() {
		return Borderline, nil
	}
	if drawn < 0.8*shortest || 4*c.total[On] < c.total.visible() {
		return c.unsupported(others)
	}
	if float64(c.total[Beside]) > max(0.4*shortest, 0.05*drawn) {
		c.Where = c.middleOfLongest(Beside)
		if c.keepsClose() {
			return Borderline, nil
		}
		for _, o := range others {
			if c.inOurPen(o) && !o.contour {
				c.addStrays(o.points)
			}
		}
		return DrawnElsewhere, nil
	}
	// A mismatch on any ground outweighs a doubt on another.
	doubt, where := Agrees, r2.Vec{}
	checks := []func([]otherCurve) (Reason, error){
		c.checkBands, c.checkCurves, c.checkRegions, c.checkBranches, c.checkSupport,
	}
	for _, check := range checks {
		reason, err := check(others)
		if err != nil || reason.isMismatch() {
			return reason, err
		}
		if doubt == Agrees {
			doubt, where = reason, c.Where
		}
	}
	c.Where = where
	return doubt, nil
}

// unsupported decides when little or nothing is drawn on our boundary. That is a mismatch only if
// their boundary is seen somewhere else, and ours would have been seen had it been drawn.
func (c *comparison) unsupported(others []otherCurve) (Reason, error) {
	shortest := c.drawing.Shortest()
	silent, rivals, err := c.onlyContours(others)
	if err != nil || silent {
		return NoBoundary, err
	}
	beside := float64(c.total[Beside])
	followed := beside > shortest && float64(c.total.drawn()) > 2*shortest &&
		(2*c.total.drawn() > c.total.visible() || beside > 3*shortest)
	rival, found := c.likeliestBoundary(rivals)
	if !found {
		rival, found = c.likeliestBoundary(others)
	}
	if len(c.rows) == 0 && found {
		c.takeAsTheirs(rival, rivals)
		return OutOfFrame, nil
	}
	missed := c.total[Bare] + c.total[Beside]
	switch {
	case 2*c.total[Near] > c.total.visible() && beside < shortest:
		c.Where = c.middleOfLongest(Near)
		return Borderline, nil
	case followed && !found && slices.ContainsFunc(c.tracks, (*track).isPlain):
		c.Where = c.middleOfLongest(Beside)
		return DrawnElsewhere, nil
	case !found && (len(c.rows) == 0 || float64(c.total.visible()) > shortest):
		return NoBoundary, nil
	case !found || float64(missed) < 0.5*shortest && len(rival.points) < 2*len(c.rows):
		return Covered, nil
	}
	c.takeAsTheirs(rival, rivals)
	return DrawnElsewhere, nil
}

// checkSupport asks whether enough of our boundary was seen, and near enough.
func (c *comparison) checkSupport([]otherCurve) (Reason, error) {
	shortest, on := c.drawing.Shortest(), 0
	for _, t := range c.tracks {
		if !t.isRagged() {
			on += tallyOf(t.states)[On]
		}
	}
	// A fine staircase, or the side of a marker, takes their curve just outside the tolerance here and there.
	off, beside := float64(c.total[Near]+c.total[Beside]), float64(c.total[Beside])
	if off > 0 {
		off += float64(c.mainTrack().breaks())
	}
	if off > max(0.3*shortest, 0.1*float64(c.total.drawn())) || beside > 0.6*shortest {
		c.Where = c.Strays[len(c.Strays)/2]
		return Borderline, nil
	}
	if float64(c.lostSteps()) > 0.6*shortest {
		c.Where = c.middleOfLongest(Bare)
		return Ambiguous, nil
	}
	if c.mainTrack().leansOnGrid(c.options.Tolerance) {
		c.Where = c.middleOfLongest(On)
		return Ambiguous, nil
	}
	if float64(on) < 2*shortest || 6*on < len(c.rows) {
		return Covered, nil
	}
	// A line may be drawn over only a part of the plot, but seldom over only a part of the data.
	bare := 0
	for _, branch := range c.Ours {
		for _, p := range branch {
			if p.State == Bare && geometry.Inside(c.drawing.DataBox, p.At) {
				bare++
			}
		}
	}
	if 2*bare > on {
		c.Where = c.middleOfLongest(Bare)
		return Ambiguous, nil
	}
	return Agrees, nil
}

// middleOfLongest returns the middle of the longest stretch of our boundary that is in a state.
func (c *comparison) middleOfLongest(state State) (at r2.Vec) {
	longest := 0
	for _, t := range c.tracks {
		for from, to := range t.stretches(5, func(i int) bool { return t.states[i] == state }) {
			if to-from > longest {
				longest, at = to-from, t.rows[(from+to)/2].at
			}
		}
	}
	return at
}
