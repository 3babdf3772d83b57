package verdict

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// fills holds the colour of each class next to its border, in one drawing.
type fills struct {
	drawing *drawing.Drawing
	classes []int
	colors  []drawing.Color
}

// findFills reads the colours on either side of their boundary, where it agrees with ours.
func (c *comparison) findFills() fills {
	f := fills{drawing: c.drawing}
	if c.drawing.Lattice != nil {
		if !slices.ContainsFunc(c.tracks, func(t *track) bool { return t.drawing != c.drawing }) {
			return f // the dots may show another model than the line does
		}
		f.drawing = c.drawing.Lattice.Shading
	}
	var beside [][]drawing.Color
	add := func(class int, p r2.Vec) {
		if !slices.Contains(f.classes, class) {
			f.classes = append(f.classes, class)
			beside = append(beside, nil)
		}
		if k := slices.Index(f.classes, class); f.drawing.Cover(p) == drawing.Open {
			beside[k] = append(beside[k], f.drawing.At(p))
		}
	}
	for _, t := range c.tracks {
		for i, state := range t.states {
			if away := 4 + max(c.Cell.X, c.Cell.Y)/2; state == On && t.pen.kind == drawing.Edge {
				add(t.pair.behind, t.rows[i].point(t.offsets[i]-away))
				add(t.pair.ahead, t.rows[i].point(t.offsets[i]+away))
			}
		}
	}
	for _, colors := range beside {
		f.colors = append(f.colors, drawing.MedianColor(colors))
	}
	return f
}

// classAt returns the class whose colour is at p, if that is plain.
func (f fills) classAt(p r2.Vec) (int, bool) {
	c := f.drawing.At(p)
	for k, fill := range f.colors {
		apart := float32(60)
		for other, color := range f.colors {
			if other != k {
				apart = min(apart, fill.Distance(color))
			}
		}
		if c.Distance(fill) < 0.3*apart {
			return f.classes[k], true
		}
	}
	return 0, false
}

// regionStep is the spacing of the points at which regions are compared.
const regionStep = 3

// checkRegions looks for a patch in the colour of one class where we have another.
func (c *comparison) checkRegions([]otherCurve) (Reason, error) {
	f := c.findFills()
	if len(f.classes) < 2 || c.model.Shape == Graph {
		return Agrees, nil
	}
	suspects, theirs := c.suspects(f)
	ours, err := c.model.classesAt(suspects)
	if err != nil {
		return Ambiguous, err
	}
	var wrong []r2.Vec
	for i, p := range suspects {
		if ours[i] != theirs[i] {
			wrong = append(wrong, p)
		}
	}
	patch := largestPatch(wrong)
	area, shortest := float64(len(patch)*regionStep*regionStep), c.drawing.Shortest()
	if area < 0.15*shortest*shortest {
		return Agrees, nil
	}
	c.Where, c.Steps = patch[len(patch)/2], nil
	c.addStrays(patch)
	if area < 0.3*shortest*shortest {
		return Ambiguous, nil
	}
	return WrongRegion, nil
}

// suspects returns the open points whose colour is not that of the class on their side of the nearest stretch
// of our boundary, and the classes that their colours stand for. It saves evaluating the model everywhere.
func (c *comparison) suspects(f fills) (points []r2.Vec, classes []int) {
	var pairs []pair
	for _, t := range c.tracks {
		pairs = append(pairs, slices.Repeat([]pair{t.pair}, len(t.rows))...)
	}
	agreeing, differing := map[int]int{}, map[int]int{} // by our class
	area, inkReach, white := c.drawnArea(), c.inkReach(), drawing.RGB(255, 255, 255)
	for y := regionStep; y < c.drawing.Height-regionStep; y += regionStep {
		for x := regionStep; x < c.drawing.Width-regionStep; x += regionStep {
			p := r2.Vec{X: float64(x), Y: float64(y)}
			class, plain := f.classAt(p)
			k, distance := c.nearest.Find(p)
			if !plain || distance < inkReach || c.drawing.Cover(p) != drawing.Open {
				continue
			}
			side := pairs[k].behind
			if r2.Dot(r2.Sub(p, c.rows[k].at), c.rows[k].normal) > 0 {
				side = pairs[k].ahead
			}
			// White may be a class, or the paper beyond their grid.
			paper := f.drawing.At(p).Distance(white) < 8 && !geometry.Inside(area, p)
			if class == side {
				agreeing[class]++
			} else if !paper {
				points = append(points, p)
				classes = append(classes, class)
				differing[side]++
			}
		}
	}
	// The side of a very bold line is an edge too, but neither of its colours belongs to a class.
	for _, class := range f.classes {
		if 20*agreeing[class] < differing[class] {
			return nil, nil
		}
	}
	return points, classes
}

// largestPatch returns the largest set of the points that are joined side by side or one above the other.
func largestPatch(points []r2.Vec) (patch []r2.Vec) {
	places, groups := map[r2.Vec]int{}, drawing.NewGroups(len(points))
	for i, p := range points {
		places[p] = i
		for _, before := range [...]r2.Vec{{X: p.X - regionStep, Y: p.Y}, {X: p.X, Y: p.Y - regionStep}} {
			if j, ok := places[before]; ok {
				groups.Join(i, j)
			}
		}
	}
	if len(points) == 0 {
		return nil
	}
	sizes := groups.Sizes()
	largest := slices.Index(sizes, slices.Max(sizes))
	for i, p := range points {
		if groups.Find(i) == largest {
			patch = append(patch, p)
		}
	}
	return patch
}
