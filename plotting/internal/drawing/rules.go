package drawing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// axis is a direction in which rules run.
type axis int

const (
	across axis = iota
	down
)

// split returns the coordinates of p along a rule and square to it.
func (a axis) split(p r2.Vec) (along, square float64) {
	if a == across {
		return p.X, p.Y
	}
	return p.Y, p.X
}

func (a axis) holds(m Mark) bool { return a == across && m.level() || a == down && m.vertical() }

// takeRules returns the marks that are not on a level or vertical line through much of the plot. Such a line is a
// rule, unless it has markers on both sides and no other is drawn like it: then it may be the boundary.
func (d *Drawing) takeRules(marks []Mark) []Mark {
	taken := make([]bool, len(marks))
	var lines []Curve
	var parts []bool // whether each line has markers on both sides
	for _, a := range [...]axis{across, down} {
		length, _ := a.split(d.Bounds().Size())
		_, first := a.split(d.DataBox.Min)
		_, last := a.split(d.DataBox.Max)
		for _, kind := range [...]Kind{Line, Edge} {
			for _, members := range d.rows(marks, a, kind, 0.25*length) {
				line := make([]Mark, len(members))
				for k, i := range members {
					line[k] = marks[i]
				}
				c := newCurve(line, 0)
				if c.Extent < 0.6*length {
					continue
				}
				for _, i := range members {
					taken[i] = true
				}
				_, at := a.split(line[0].At)
				c.Upright = true
				c.Solidity = min(float64(len(line))/d.openLength(line[0].At, a), 1)
				lines = append(lines, c)
				parts = append(parts, first+2 < at && at < last-2)
			}
		}
	}
	for i, c := range lines {
		alike, crossed := 0, false
		for _, other := range lines {
			if c.Like(other) && math.Abs(c.Solidity-other.Solidity) < 0.15 {
				alike++
				crossed = crossed || other.Marks[0].level() != c.Marks[0].level()
			}
		}
		// A boundary may have two margins like it, but a grid runs both ways, or is faint.
		margins := alike <= 3 && (c.Kind == Edge || !crossed && c.Contrast.Norm() > 80)
		if parts[i] && (alike == 1 || margins) {
			d.Curves = append(d.Curves, c)
		} else {
			d.Rules = append(d.Rules, c)
		}
	}
	var rest []Mark
	for i, m := range marks {
		if !taken[i] {
			rest = append(rest, m)
		}
	}
	return rest
}

// openLength counts the open pixels in the row or column of p.
func (d *Drawing) openLength(p r2.Vec, a axis) (length float64) {
	box := r2.Box{Min: r2.Vec{Y: math.Round(p.Y)}, Max: r2.Vec{X: float64(d.Width), Y: math.Round(p.Y)}}
	if a == down {
		box = r2.Box{Min: r2.Vec{X: math.Round(p.X)}, Max: r2.Vec{X: math.Round(p.X), Y: float64(d.Height)}}
	}
	d.Within(box, func(i int) {
		if d.Covers[i] == Open {
			length++
		}
	})
	return max(length, 1)
}

// rows groups the marks of a kind that run along an axis by their row or column, a pixel and a half wide.
// It returns the groups with at least the given number, as places in marks.
func (d *Drawing) rows(marks []Mark, a axis, kind Kind, least float64) (rows [][]int) {
	const perPixel = 2
	bins := make([][]int, perPixel*max(d.Width, d.Height)+3)
	for i, m := range marks {
		if _, at := a.split(m.At); m.Kind == kind && a.holds(m) {
			bin := min(max(int(perPixel*at+1.5), 1), len(bins)-2)
			bins[bin] = append(bins[bin], i)
		}
	}
	count := func(bin int) int { return len(bins[bin-1]) + len(bins[bin]) + len(bins[bin+1]) }
	for bin := 1; bin < len(bins)-2; bin++ {
		if float64(count(bin)) >= least && count(bin) >= count(bin+1) {
			rows = append(rows, slices.Concat(bins[bin-1:bin+2]...))
			clear(bins[bin-1 : bin+2])
		}
	}
	return rows
}

// OnRule reports whether a rule passes within reach of p, and returns it.
func (d *Drawing) OnRule(p r2.Vec, reach float64) (Curve, bool) {
	for _, rule := range d.Rules {
		first := rule.Marks[0]
		if first.level() && math.Abs(p.Y-first.At.Y) <= reach || first.vertical() && math.Abs(p.X-first.At.X) <= reach {
			return rule, true
		}
	}
	return Curve{}, false
}
