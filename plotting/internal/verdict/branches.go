package verdict

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// checkBranches looks for stretches of ours that are bare where the picture would have shown them.
// Their curve may stop, at the end of a grid or under a label, but it does not leave out a whole branch.
func (c *comparison) checkBranches([]otherCurve) (Reason, error) {
	area, shortest := c.drawnArea(), c.drawing.Shortest()
	reason := Agrees
	for _, branch := range c.Ours {
		var bare []r2.Vec
		drawn, gap, longestGap := 0, 0, 0
		for _, p := range branch {
			switch {
			case p.State >= On:
				if drawn > 0 {
					longestGap = max(longestGap, gap)
				}
				drawn++
				gap = 0
			case p.State == Bare && geometry.Inside(area, p.At):
				bare = append(bare, p.At)
				gap++
			}
		}
		switch {
		case float64(len(bare)) >= 1.2*shortest && 4*drawn < len(bare):
			c.Where, c.Steps = bare[len(bare)/2], geometry.StepsTo(c.Theirs, sample(bare, 200))
			return ExtraBranch, nil
		case float64(len(bare)) >= 0.7*shortest && 4*drawn < len(bare), float64(longestGap) > 1.2*shortest:
			c.Where, reason = bare[len(bare)/2], Ambiguous
		}
	}
	return reason, nil
}

// drawnArea is the least rectangle over which they must have drawn: it holds the data and their curve.
// If their curve runs to the frame wherever ours does, so does most likely their grid.
func (c *comparison) drawnArea() r2.Box {
	area := c.drawing.DataBox
	for _, p := range c.Theirs {
		area = geometry.Include(area, p)
	}
	size := c.drawing.Bounds().Size()
	inner := r2.Box{Min: r2.Scale(0.12, size), Max: r2.Scale(0.88, size)}
	outside := 0
	for _, branch := range c.Ours {
		var count tally
		beyond := 0
		for _, p := range branch {
			count[p.State]++
			if p.State == Bare && !geometry.Inside(area, p.At) {
				beyond++
			}
		}
		if count.drawn() > 0 {
			outside += beyond
		}
	}
	if outside < 5 {
		area = geometry.Union(area, inner)
	}
	return geometry.Grow(area, -2)
}
