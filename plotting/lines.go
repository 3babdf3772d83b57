package plotting

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (t *theme) plainBoundary() draw.LineStyle {
	if t.style == Article {
		return solid(0x0000ff, 0.8)
	}
	return solid(ink, 1.6)
}

// weighted returns a line of the data or the model, made as much heavier as LineWidth makes the boundary.
func (t *theme) weighted(line draw.LineStyle) draw.LineStyle {
	if t.LineWidth == 0 {
		return line
	}
	factor := t.LineWidth / vg.Length(t.zoom) / t.plainBoundary().Width
	line.Width *= factor
	if factor > 1 && line.Dashes != nil {
		line.Dashes = []vg.Length{factor * line.Dashes[0], factor * line.Dashes[1]}
	}
	return line
}

func (t *theme) boundaryLine() draw.LineStyle { return t.weighted(t.plainBoundary()) }
func (t *theme) marginLine() draw.LineStyle   { return t.weighted(dashed(darkGrey, 0.85, 4.5, 3)) }
func (t *theme) otherLine() draw.LineStyle    { return t.weighted(solid(0x00875f, 1)) }
func (t *theme) slackLine() draw.LineStyle    { return t.weighted(solid(purple, 0.95)) }

// classBoundaryLine is lighter than the boundary of two classes, as there is much more of it.
func (t *theme) classBoundaryLine() draw.LineStyle {
	line := t.plainBoundary()
	line.Width = min(line.Width, 1.1)
	return t.weighted(line)
}

// comparisonLine is heavy and broken, so that it shows where it lies on the boundary, and in grey.
func (t *theme) comparisonLine(index int) draw.LineStyle {
	lines := []draw.LineStyle{
		dashed(0xe7298a, 2.2, 6, 4.5), dashed(0x00a07a, 2.2, 2.2, 3), dashed(0xe69f00, 2.2, 12, 4),
	}
	return t.weighted(lines[index%len(lines)])
}

func solid(c rgb, width vg.Length) draw.LineStyle { return draw.LineStyle{Color: c, Width: width} }

func dashed(c rgb, width, dash, gap vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: []vg.Length{dash, gap}}
}
