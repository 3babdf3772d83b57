package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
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
	level := quantile.Of(values, 0.5)
	for i := 0; i < len(g); i += 3 {
		misses = append(misses, math.Abs(g[i]-level)/(math.Hypot(g[i+1]-g[i], g[i+2]-g[i])+1e-300))
	}
	return level, quantile.Of(misses, 0.75) <= 1.2*c.options.Tolerance, nil
}

// visibility says what the picture shows along one level of our function.
type visibility int

const (
	levelBare   visibility = iota
	levelUnseen            // it is out of view, or hidden
	levelDrawn
)

// level is a contour of our function that has been looked along.
type level struct {
	value float64
	shows visibility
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

// mostLevels bounds the work on a plot of many contours.
const mostLevels = 12

// lookAtLevel returns what the picture shows along the contour at a value. It remembers its answers.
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
			if state == Beside || state == Bare && geometry.Inside(c.drawing.DataBox, t.rows[i].at) {
				missed++
			}
		}
		shortest := c.drawing.Shortest()
		near := count[On] + count[Near]
		l.share = float64(near) / float64(max(count.visible(), 1))
		if float64(near) > 0.6*shortest && near > missed && 4*near > count[Bare] {
			l.shows = levelDrawn
			l.kind = t.pen.kind
			l.solidity = t.solidity()
		} else if float64(missed) > shortest || float64(count.visible()) > 3*shortest {
			l.shows = levelBare
		}
	}
	c.levels = append(c.levels, l)
	return l, err
}

// mostlyDrawn is the share of its visible length along which a level must be seen to count as a margin.
const mostlyDrawn = 0.65

// anyInk returns a judge that takes lines of any colour, as margins need not have the boundary's.
func (j *Judge) anyInk() *Judge {
	free := *j
	free.options.Ink = nil
	return &free
}
