package verdict

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// other is a curve of the picture that is away from our boundary, in whole or in part.
type other struct {
	drawing.Curve
	far []r2.Vec // its points that are away
	// contour says that our function is constant along it, at level, as along a margin or the side of a tube.
	contour bool
	level   float64
}

// prominence ranks curves by how much they look like the subject of the plot.
func (o other) prominence() float64 { return float64(o.Contrast.Norm()) * o.Solidity * o.Solidity }

// room is how far from our boundary the ink of a matching curve may lie.
func (c *comparison) room() float64 {
	return clearly*c.options.Tolerance + 2 + math.Hypot(c.Cell.X, c.Cell.Y)
}

// otherCurves returns the curves that our boundary does not account for.
func (c *comparison) otherCurves() ([]other, error) {
	var others []other
	for _, curve := range c.curves {
		o, box := other{Curve: curve}, drawing.NoBox()
		for _, m := range curve.Marks {
			if _, distance := c.nearest.Find(m.At); distance > c.room() {
				o.far, box = append(o.far, m.At), drawing.Include(box, m.At)
			}
		}
		if shortest := c.drawing.Shortest(); float64(len(o.far)) < 0.6*shortest || r2.Norm(box.Size()) < shortest {
			continue
		}
		var err error
		if o.level, o.contour, err = c.levelOf(o.far); err != nil {
			return nil, err
		}
		others = append(others, o)
	}
	return others, nil
}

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
	return level, drawing.Quantile(misses, 0.75) <= clearly*c.options.Tolerance, nil
}

// mirroring says what the picture shows at the opposite level to a contour. Margins come in pairs.
type mirroring int

const (
	mirrorBare mirroring = iota
	mirrorUnseen
	mirrorDrawn
)

// mirror looks along the opposite level to that of o.
func (c *comparison) mirror(o other) (mirroring, error) {
	if !o.contour {
		return mirrorBare, nil
	}
	for level, known := range c.mirrors {
		if math.Abs(level-o.level) < 0.04*math.Abs(o.level) {
			return known, nil
		}
	}
	branches, err := c.tracer.level(-o.level)
	if err != nil {
		return mirrorBare, err
	}
	result := mirrorUnseen
	if len(branches) > 0 {
		count := tallyOf(c.bestTrack(branches, r2.Vec{}).states)
		if near := count[On] + count[Near]; float64(near) > 0.6*c.drawing.Shortest() && 3*near > count.visible() {
			result = mirrorDrawn
		} else if float64(count.visible()) > 2*c.drawing.Shortest() {
			result = mirrorBare
		}
	}
	c.mirrors[o.level] = result
	return result, nil
}

// standsOut reports whether one of some curves, which is no contour of ours, is about as prominent as any of all.
func standsOut(some, all []other) bool {
	most := 0.0
	for _, o := range all {
		most = max(most, o.prominence())
	}
	return slices.ContainsFunc(some, func(o other) bool { return !o.contour && o.prominence() > 1.3*most/1.5 })
}

// chief returns the curve that is likeliest to be their boundary, if one is long enough to be sure of.
func (c *comparison) chief(others []other) (other, bool) {
	long := slices.DeleteFunc(slices.Clone(others), func(o other) bool {
		length := 0
		for _, piece := range others {
			if piece.Like(o.Curve) {
				length += len(piece.Marks)
			}
		}
		shortest := c.drawing.Shortest()
		return float64(length) < 2*shortest || o.Extent < 1.5*shortest
	})
	if len(long) == 0 {
		return other{}, false
	}
	worth := func(o other) float64 { return o.prominence() * math.Sqrt(float64(len(o.Marks))) }
	return slices.MaxFunc(long, func(a, b other) int { return cmp.Compare(worth(a), worth(b)) }), true
}

// blame takes the chief curve, and those of the others that are drawn like it, for their boundary.
func (c *comparison) blame(chief other, others []other) {
	c.Theirs, c.Strays, c.Steps = nil, nil, nil
	for _, o := range others {
		if o.Like(chief.Curve) && math.Abs(o.Solidity-chief.Solidity) < 0.15 {
			c.addStrays(o.far)
			for _, m := range o.Marks {
				c.Theirs = append(c.Theirs, m.At)
			}
		}
	}
	c.Where = chief.far[len(chief.far)/2]
}

// addStrays records points of theirs that are away from our boundary.
func (c *comparison) addStrays(points []r2.Vec) {
	c.Strays = append(c.Strays, points...)
	for _, p := range points {
		if k, _ := c.nearest.Find(p); k >= 0 {
			c.Steps = append(c.Steps, r2.Sub(c.rows[k].at, p))
		}
	}
}

// checkCurves asks of each other curve whether it is a branch that we lack, or has a better claim to be the boundary.
func (c *comparison) checkCurves(others []other) (Reason, error) {
	main := slices.MaxFunc(c.tracks, func(a, b *track) int { return tallyOf(a.states)[On] - tallyOf(b.states)[On] })
	doubt := Agrees
	for _, o := range others {
		reason, err := c.checkContour(o, main)
		if err != nil {
			return Ambiguous, err
		}
		if !o.contour {
			reason = c.checkStray(o, main)
		}
		debug("curve", o, reason)
		if reason == Agrees {
			continue
		}
		c.Where, doubt = o.far[len(o.far)/2], reason
		if reason < NoBoundary {
			c.Steps = nil
			c.addStrays(o.far)
			return reason, nil
		}
	}
	return doubt, nil
}

// checkContour judges a curve that runs parallel to ours. A boundary has its margins on both sides,
// and is drawn no fainter and no more broken than they are.
func (c *comparison) checkContour(o other, main *track) (Reason, error) {
	if !o.contour {
		return Agrees, nil
	}
	solidity, ratio := main.solidity(), o.Contrast.Norm()/main.pen.strength()
	moreSolid := o.Solidity > solidity+0.15 && solidity < 0.85 && !c.options.Dashed
	lessSolid := o.Solidity < min(solidity-0.12, 0.85)
	if o.Kind != main.pen.kind {
		// Bands beside a line are shading. A line beside an edge is a margin if it is dashed.
		moreSolid = o.Kind == drawing.Line && o.Solidity > 0.9
		if !moreSolid && (o.Kind == drawing.Line || solidity > 0.85) {
			return Agrees, nil
		}
	}
	if lessSolid || ratio < 0.6 && !moreSolid {
		return Agrees, nil
	}
	mirror, err := c.mirror(o)
	switch {
	case err != nil || mirror == mirrorDrawn:
		return Agrees, err
	case float64(len(o.far)) < 1.2*c.drawing.Shortest():
		return Agrees, nil
	case mirror == mirrorBare && main.pen.drew(o.Curve) && !moreSolid && len(o.far) < c.total[On]/2:
		return MissingBranch, nil
	case mirror == mirrorBare || moreSolid && o.Kind == main.pen.kind:
		return OtherLevel, nil
	default:
		return Ambiguous, nil
	}
}

// checkStray judges a curve that has nothing to do with our function. In another pen it is another model's.
func (c *comparison) checkStray(o other, main *track) Reason {
	shortest, length := c.drawing.Shortest(), float64(len(o.far))
	ratio := o.Contrast.Norm() / main.pen.strength()
	samePen := slices.ContainsFunc(c.tracks, func(t *track) bool {
		return t.pen.strength() > 0 && t.pen.drew(o.Curve) && math.Abs(o.Solidity-t.solidity()) < 0.17
	})
	if !samePen {
		// A faint band or seam may follow our boundary by chance, when their boundary is plain to see elsewhere.
		if main.pen.strength() < 25 && ratio > 2.5 && length > 3*shortest && main.drawing == c.drawing {
			return Ambiguous
		}
		return Agrees
	}
	leaves := float64(len(o.Marks))-length > 0.5*shortest && float64(c.total[Bare]+c.total[Beside]) > 0.5*shortest
	straight := isStraight(o.far, 1.5)
	switch {
	case leaves && length >= shortest:
		return DrawnElsewhere
	case c.model.Shape == Graph && float64(c.total[Bare]) < shortest:
		return Agrees
	case straight && o.Extent < 0.35*c.drawing.Diagonal() && !c.reachesFrame(o.far):
		return Agrees // an arrow for w, or the slack of a point
	case length < shortest:
		return Agrees
	case straight || length < 1.5*shortest || o.Kind == drawing.Edge:
		return Ambiguous
	default:
		return MissingBranch
	}
}

// reachesFrame reports whether some of the points are at the side of the plot.
func (c *comparison) reachesFrame(points []r2.Vec) bool {
	inner := drawing.Grow(c.drawing.Bounds(), -0.4*c.drawing.Shortest())
	return slices.ContainsFunc(points, func(p r2.Vec) bool { return !drawing.Inside(inner, p) })
}
