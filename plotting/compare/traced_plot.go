package compare

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// The files traced_*.go serve [Picture]. They trace the lines of one colour from end to end, knowing neither the data
// nor the model, and then compare a boundary with those lines.

// tracedPlot is the lines that have been traced inside one frame.
type tracedPlot struct {
	frame Box
	*ink
	ignored []r2.Box // in pixels
	strokes []stroke // of the boundary's colour, longest first
	others  []stroke // of other colours
}

func readPlot(img *image.RGBA, frame Box, shades []drawing.Color, options Options) *tracedPlot {
	p := &tracedPlot{frame: frame, ink: newInk(newCanvas(img, frame), shades[0])}
	for _, box := range options.Ignore {
		p.ignored = append(p.ignored, box.rect())
	}
	for _, s := range trace(p.ink, options.Dashed) {
		s.path = slices.DeleteFunc(s.path, p.ignores)
		switch {
		case float64(len(s.path)) < 0.5*p.shortest() || p.isFrame(s):
		case slices.ContainsFunc(shades, s.tint.is):
			p.strokes = append(p.strokes, s)
		default:
			p.others = append(p.others, s)
		}
	}
	slices.SortStableFunc(p.strokes, longestFirst)
	slices.SortStableFunc(p.others, longestFirst)
	p.dropFaint()
	return p
}

func (p *tracedPlot) ignores(q r2.Vec) bool {
	return slices.ContainsFunc(p.ignored, func(box r2.Box) bool { return box.Contains(p.toPixel.Apply(q)) })
}

// isFrame reports whether s is the inner edge of a thick or blurred frame.
func (p *tracedPlot) isFrame(s stroke) bool {
	return s.upright &&
		!slices.ContainsFunc(s.path[len(s.path)/4:3*len(s.path)/4], geometry.Grow(p.Bounds(), -6).Contains)
}

// dropFaint removes strokes with far less ink than the boldest long one:
// a boundary is not drawn fainter than its grid lines and margins.
func (p *tracedPlot) dropFaint() {
	leaders := slices.DeleteFunc(slices.Clone(p.strokes), func(s stroke) bool { return s.upright })
	if len(leaders) == 0 {
		leaders = p.strokes
	}
	least := 0.55 * boldest(leaders)
	p.strokes = slices.DeleteFunc(p.strokes, func(s stroke) bool { return s.boldness < least })
}

// curveLength is the length in pixels of the strokes that cannot be part of a frame or a grid.
func (p *tracedPlot) curveLength() (length float64) {
	for _, s := range p.strokes {
		if !s.upright {
			length += float64(len(s.path)) * p.shrink
		}
	}
	return length
}

// choosePlot takes, of candidates sorted from the largest, the smallest that holds most of the curve.
// A window or a page around the frame holds no more of it, and a legend holds little.
func choosePlot(plots []*tracedPlot) (*tracedPlot, error) {
	worth := (*tracedPlot).curveLength
	most := func() float64 {
		return worth(slices.MaxFunc(plots, func(a, b *tracedPlot) int { return cmp.Compare(worth(a), worth(b)) }))
	}
	enough := 0.6 * most()
	if enough == 0 { // the boundary is upright, or absent: size is all that is left to go by
		worth = func(p *tracedPlot) float64 { return p.frame.area() }
		enough = 0.25 * most()
	}
	var panels []*tracedPlot // those with a curve and no such frame inside them
	for _, p := range slices.Backward(plots) {
		holds := func(inner *tracedPlot) bool { return p.frame.rect().Contains(inner.frame.rect().Center()) }
		if !slices.ContainsFunc(panels, holds) && (worth(p) >= enough || isPanel(p, plots)) {
			panels = append(panels, p)
		}
	}
	if len(panels) == 1 {
		return panels[0], nil
	}
	frames := make([]string, len(panels))
	for i, p := range panels {
		frames[i] = p.frame.String()
	}
	slices.Sort(frames)
	return nil, fmt.Errorf("%w stands out: there are plots at %s", ErrFrame, strings.Join(frames, " and "))
}

// isPanel reports whether p is one of several plots of one size, each with a curve.
func isPanel(p *tracedPlot, plots []*tracedPlot) bool {
	return p.curveLength() > 0 && slices.ContainsFunc(plots, func(q *tracedPlot) bool {
		ratio := q.frame.area() / p.frame.area()
		return q.curveLength() > 0 && ratio > 0.8 && ratio < 1.25 && !q.frame.rect().Contains(p.frame.rect().Center())
	})
}

// noCurve explains that there is no stroke of the colour, and what there is instead.
func (p *tracedPlot) noCurve(options Options) error {
	kind, instead := "solid", ""
	if options.Dashed {
		kind = "dashed"
	}
	if i := slices.IndexFunc(p.others, func(s stroke) bool { return !s.upright }); i >= 0 {
		instead = fmt.Sprintf(" (there is one in about %s)", hexOf(p.others[i].color()))
	}
	return fmt.Errorf("%w: the frame at %v holds no %s line in %s%s", ErrNoCurve, p.frame, kind, options.Color, instead)
}
