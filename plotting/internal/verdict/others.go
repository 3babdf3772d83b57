package verdict

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// other is a curve of the picture, or a part of one, that is away from our boundary.
type other struct {
	drawing.Curve
	far []r2.Vec // the places of its marks
	// forks says that it goes on from a curve that runs along our boundary.
	forks bool
	// contour says that our function is constant along it, at level, as along a margin or the side of a tube.
	contour bool
	level   float64
}

// prominence ranks curves by how much they look like the subject of the plot.
func (o other) prominence() float64 { return float64(o.Contrast.Norm()) * o.Solidity * o.Solidity }

// room is how far from our boundary the ink of a matching curve may lie.
func (c *comparison) room() float64 {
	return c.options.clearly() + 2 + math.Hypot(c.Cell.X, c.Cell.Y)
}

// otherCurves returns the curves that our boundary does not account for.
func (c *comparison) otherCurves() ([]other, error) {
	var curves []drawing.Curve
	var marks []drawing.Mark
	forking := map[r2.Vec]bool{}
	for _, curve := range c.curves {
		far := slices.DeleteFunc(slices.Clone(curve.Marks), func(m drawing.Mark) bool {
			_, distance := c.nearest.Find(m.At)
			return distance <= c.room()
		})
		if curve.Upright && 2*len(far) > len(curve.Marks) {
			curve.Marks = far
			curves = append(curves, curve)
			continue
		}
		marks = append(marks, far...)
		for _, m := range far {
			forking[m.At] = float64(len(curve.Marks)-len(far)) > 0.7*c.drawing.Shortest()
		}
	}
	// Curves that touch may have been taken for one, so what is left of them is linked afresh.
	curves = append(curves, c.drawing.Link(marks)...)
	slices.SortStableFunc(curves, func(a, b drawing.Curve) int { return len(b.Marks) - len(a.Marks) })
	var others []other
	for _, curve := range curves[:min(len(curves), mostOthers)] {
		o := other{Curve: curve, forks: forking[curve.Marks[0].At]}
		for _, m := range curve.Marks {
			o.far = append(o.far, m.At)
		}
		var err error
		if o.level, o.contour, err = c.levelOf(o.far); err != nil {
			return nil, err
		}
		others = append(others, o)
	}
	return others, nil
}

// These bound the work on a photograph or a hatched plot.
const (
	mostOthers = 60
	mostLevels = 12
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
}

// mirror looks along the opposite level to that of o. Margins come in pairs.
func (c *comparison) mirror(o other) (level, error) {
	if !o.contour {
		return level{shows: levelBare}, nil
	}
	return c.lookAtLevel(-o.level)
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
	if branches, _ = shortened(branches); len(branches) > 0 {
		t := c.anyInk().bestTrack(branches, func(*track) r2.Vec { return r2.Vec{} })
		count, missed := tallyOf(t.states), 0
		for i, state := range t.states {
			if state == Beside || state == Bare && drawing.Inside(c.drawing.DataBox, t.rows[i].at) {
				missed++
			}
		}
		shortest := c.drawing.Shortest()
		if near := count[On] + count[Near]; float64(near) > 0.6*shortest && near > missed && 4*near > count[Bare] {
			l.shows, l.share, l.solidity = levelDrawn, float64(near)/float64(count.visible()), t.solidity()
		} else if float64(missed) > shortest || float64(count.visible()) > 3*shortest {
			l.shows = levelBare
		}
	}
	c.levels = append(c.levels, l)
	return l, err
}

// anyInk returns a judge that takes lines of any colour, as margins need not have the boundary's.
func (j *Judge) anyInk() *Judge {
	free := *j
	free.options.Ink = nil
	return &free
}

// onlyContours reports whether the picture shows margins or bands that fit our function, and no boundary.
// If so it is silent on ours. Otherwise it returns the curves that may be their boundary.
func (c *comparison) onlyContours(others []other) (bool, []other, error) {
	var rivals []other
	var levels []float64
	var all, mirrored, bands float64
	for _, o := range others {
		mirror, err := c.mirror(o)
		if err != nil {
			return false, nil, err
		}
		weight := float64(len(o.Marks)) * o.prominence()
		all += weight
		unlike := mirror.shows == levelDrawn && (math.Abs(mirror.solidity-o.Solidity) > 0.27 || mirror.share < 0.65)
		if mirror.shows == levelBare || mirror.shows == levelUnseen && mirrored == 0 || unlike {
			rivals = append(rivals, o)
		} else {
			mirrored += weight
		}
		if o.contour {
			bands += weight
			if !slices.ContainsFunc(levels, func(l float64) bool { return math.Abs(l-o.level) < 0.1*math.Abs(l) }) {
				levels = append(levels, o.level)
			}
		}
	}
	silent := mirrored > 0.85*all || len(levels) > 3 && bands > 0.85*all
	return silent && 10*c.total[On] <= c.total.visible() && !c.oneStandsOut(others), rivals, nil
}

// oneStandsOut reports whether one contour, or the curve beside ours, is far more prominent than all other contours.
func (c *comparison) oneStandsOut(others []other) bool {
	chief, found := c.chief(others)
	most := chief.prominence()
	for _, t := range c.tracks {
		if strength := float64(t.pen.strength()); strength > most && t.coverage > 0.6 {
			chief.level, most, found = 0, strength, true
		}
	}
	return found && !slices.ContainsFunc(others, func(o other) bool {
		return o.contour && math.Abs(o.level-chief.level) > 0.15*math.Abs(o.level) && 2*o.prominence() > most
	})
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
	// The steps between bands differ in strength as the colour map has it.
	fainter := ratio < 0.6 && o.Kind == drawing.Line || ratio < 0.3
	if lessSolid || fainter && !moreSolid {
		return Agrees, nil
	}
	mirror, err := c.mirror(o)
	if err != nil || mirror.shows == levelDrawn || float64(len(o.far)) < 1.2*c.drawing.Shortest() {
		return Agrees, err
	}
	// If o is the boundary and ours a margin, the other margin is as far again beyond o.
	beyond, err := c.lookAtLevel(2 * o.level)
	samePen := main.pen.drew(o.Curve)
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

// checkStray judges a curve that has nothing to do with our function. In another pen it is another model's.
func (c *comparison) checkStray(o other, main *track) Reason {
	shortest, length := c.drawing.Shortest(), float64(len(o.far))
	ratio := o.Contrast.Norm() / main.pen.strength()
	if !c.inOurPen(o) {
		// A faint band or seam may follow our boundary by chance, when their boundary is plain to see elsewhere.
		if main.pen.strength() < 25 && ratio > 2.5 && length > 3*shortest && main.drawing == c.drawing {
			return Ambiguous
		}
		return Agrees
	}
	leaves := o.forks && float64(c.total[Bare]+c.total[Beside]) > 0.5*shortest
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
	case length < 2*shortest && !c.isWhole(o):
		return Agrees // a curved arrow, or the sides of a few markers
	case straight || length < 1.5*shortest || o.Kind == drawing.Edge || !c.isWhole(o):
		return Ambiguous
	default:
		return MissingBranch
	}
}

// isWhole reports whether o could be a whole branch, which closes on itself or leaves the drawn area at both ends.
func (c *comparison) isWhole(o other) bool {
	const sectors = 12
	a := furthest(o.far, o.far[0])
	b := furthest(o.far, a)
	var seen [sectors]bool
	for _, p := range o.far {
		out := r2.Sub(p, r2.Scale(0.5, r2.Add(a, b)))
		if r2.Norm(out) > 4 {
			seen[int((math.Atan2(out.Y, out.X)/(2*math.Pi)+1)*sectors)%sectors] = true
		}
	}
	inner := drawing.Grow(c.drawnArea(), -0.3*c.drawing.Shortest())
	closed := len(slices.DeleteFunc(seen[:], func(on bool) bool { return on })) <= 2
	return closed || !drawing.Inside(inner, a) && !drawing.Inside(inner, b)
}

// reachesFrame reports whether some of the points are at the side of the plot.
func (c *comparison) reachesFrame(points []r2.Vec) bool {
	inner := drawing.Grow(c.drawing.Bounds(), -0.4*c.drawing.Shortest())
	return slices.ContainsFunc(points, func(p r2.Vec) bool { return !drawing.Inside(inner, p) })
}

// inOurPen reports whether o is drawn like a curve that follows our boundary.
func (c *comparison) inOurPen(o other) bool {
	return slices.ContainsFunc(c.tracks, func(t *track) bool {
		return t.pen.strength() > 0 && t.pen.drew(o.Curve) && math.Abs(o.Solidity-t.solidity()) < 0.17
	})
}
