package verdict

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// pen is one way in which a boundary may be drawn.
type pen struct {
	kind drawing.Kind
	// contrast is what a line adds to its background, or the step across an edge along the normal.
	contrast drawing.Color
	// A line is ink laid on its background with some opacity, and its flank says how wide it is.
	ink, background drawing.Color
	opacity         float32
	flank           int
}

func linePen(added, background drawing.Color, flank int) pen {
	ink := background.Plus(1, added).Saturated(background)
	return pen{drawing.Line, added, ink, background, added.Norm() / ink.Distance(background), flank}
}

func (p pen) strength() float32 { return p.contrast.Norm() }

// share returns the contrast of a line on some background as a share of what p would give there,
// or 0 if it is of another colour.
func (p pen) share(added, background drawing.Color) float32 {
	full := p.ink.Minus(background)
	along, square := added.Dot(full), full.Dot(full)
	if along <= 0 || along*along < 0.8*square*added.Dot(added) || square < 400 {
		return 0
	}
	return along / (square * p.opacity)
}

// stepShare is the same for an edge.
func (p pen) stepShare(step drawing.Color) float32 {
	along, square := step.Dot(p.contrast), p.contrast.Dot(p.contrast)
	if along <= 0 || along*along < 0.6*square*step.Dot(step) {
		return 0
	}
	return along / square
}

// draws reports whether a section of a curve is much as p would draw it.
func (p pen) draws(q pen) bool {
	share := p.stepShare(q.contrast)
	if p.kind == drawing.Line {
		share = p.share(q.contrast, q.background)
	}
	return p.kind == q.kind && share > 0.65 && share < 1.5
}

// drew reports whether p could have drawn a curve.
func (p pen) drew(c drawing.Curve) bool {
	if c.Kind == drawing.Edge {
		return p.draws(pen{kind: c.Kind, contrast: c.Contrast}) ||
			p.draws(pen{kind: c.Kind, contrast: c.Contrast.Times(-1)})
	}
	// The median of a whole curve has little noise, so its hue must be nearer than that of one section.
	background := c.Color.Minus(c.Contrast)
	return p.draws(pen{kind: c.Kind, contrast: c.Contrast, background: background}) &&
		c.Contrast.Cosine(p.ink.Minus(background)) > 0.965
}

// find calls visit with the column of each place in a row where p has drawn.
func (p pen) find(r *row, visit func(column float64)) {
	var shares [columns]float32
	for column := middle - reach; column <= middle+reach; column++ {
		if p.kind == drawing.Line {
			shares[column] = p.share(r.ink(column, p.flank))
		} else {
			shares[column] = p.stepShare(r.step(column, stepSpan))
		}
	}
	runs(&shares, 0.45, func(centroid float64, peak float32) {
		if peak > 0.52 && peak < 2.2 && (p.kind == drawing.Line || r.lasts(nearestColumn(centroid), p.contrast)) {
			visit(centroid)
		}
	})
}

// sighting is a line or an edge in one row of a strip.
type sighting struct {
	pen
	row    int
	offset float64
}

// sightings returns the lines and edges in a sample of the rows, and the size of the sample.
func (s *strip) sightings() (found []sighting, sampled int) {
	for i := 0; i < len(s.rows); i += 1 + len(s.rows)/200 {
		r := &s.rows[i]
		sampled++
		var inks, steps [columns]float32
		for column := middle - reach; column <= middle+reach; column++ {
			steps[column] = r.step(column, stepSpan).Norm() + r.step(column, perPixel).Norm()
			for _, flank := range flanks {
				added, _ := r.ink(column, flank)
				inks[column] += added.Norm()
			}
		}
		for column := middle - reach + 1; column < middle+reach; column++ {
			offset := offsetOf(float64(column))
			if s.drawing.Cover(r.point(offset)) == drawing.ByLegend {
				continue
			}
			if inks[column] > inks[column-1] && inks[column] >= inks[column+1] {
				if p, ok := s.lineAt(r, column); ok {
					found = append(found, sighting{p, i, offset})
				}
			}
			step := r.step(column, stepSpan)
			if steps[column] > steps[column-1] && steps[column] >= steps[column+1] &&
				step.Norm() >= drawing.FaintestEdge && r.lasts(column, step) &&
				s.drawing.Cover(r.point(offset)) == drawing.Open {
				found = append(found, sighting{pen{kind: drawing.Edge, contrast: step}, i, offset})
			}
		}
	}
	return found, sampled
}

// lineAt returns the pen of the line at a column, with the least flank that takes in nearly all of it.
func (s *strip) lineAt(r *row, column int) (pen, bool) {
	var most float32
	for _, flank := range flanks {
		added, _ := r.ink(column, flank)
		most = max(most, added.Norm())
	}
	// The gap between two lines or two markers differs from both its sides too.
	at := r.point(offsetOf(float64(column)))
	if most < drawing.FaintestLine || s.drawing.FromBackground(at, r.colors[column]) < 0.4*most {
		return pen{}, false
	}
	for _, flank := range flanks {
		if added, background := r.ink(column, flank); added.Norm() >= 0.85*most {
			return linePen(added, background, flank), true
		}
	}
	return pen{}, false
}

// pens returns the commonest ways in which something is drawn along the strip:
// first those within tolerance of its middle, and then the others.
func (s *strip) pens(tolerance float64) (pens []pen) {
	left, sampled := s.sightings()
	for _, kind := range [...]drawing.Kind{drawing.Line, drawing.Edge} {
		for _, within := range [...]float64{tolerance, math.Inf(1)} {
			for range 3 - int(kind) {
				pool := slices.DeleteFunc(slices.Clone(left), func(seen sighting) bool {
					return seen.kind != kind || math.Abs(seen.offset) > within
				})
				p, rows := commonest(pool)
				if rows < max(sampled/10, 4) {
					break
				}
				pens = append(pens, p)
				left = slices.DeleteFunc(left, func(seen sighting) bool { return p.draws(seen.pen) })
			}
		}
	}
	return pens
}

// commonest returns the pen that accounts for sightings in the most rows, and the number of those.
func commonest(pool []sighting) (pen, int) {
	var best pen
	most := 0
	for k := 0; k < len(pool); k += 1 + len(pool)/40 {
		rows, last := 0, -1
		for _, seen := range pool {
			if seen.row != last && pool[k].draws(seen.pen) {
				rows++
				last = seen.row
			}
		}
		if rows > most {
			best, most = pool[k].pen, rows
		}
	}
	if most == 0 {
		return best, 0
	}
	var contrasts, backgrounds []drawing.Color
	var widths []float64
	for _, seen := range pool {
		if best.draws(seen.pen) {
			contrasts = append(contrasts, seen.contrast)
			backgrounds = append(backgrounds, seen.background)
			widths = append(widths, float64(seen.flank))
		}
	}
	if best.kind == drawing.Edge {
		return pen{kind: drawing.Edge, contrast: drawing.MedianColor(contrasts)}, most
	}
	flank := int(quantile.Of(widths, 0.5))
	return linePen(drawing.MedianColor(contrasts), drawing.MedianColor(backgrounds), flank), most
}
