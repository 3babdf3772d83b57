package plotting

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/internal/contour"
)

// The strengths of a class's colour inside its half of the margin, and beyond it.
const (
	marginTint = 0.055
	regionTint = 0.135
)

// mostSeeds is the number of points up to which an island around any one of them is looked for.
const mostSeeds = 1000

// manyClasses have long boundaries and a slow vote, and get a grid half as fine.
const manyClasses = 10

func otherLine() draw.LineStyle { return solid(0x00875f, 1) }

func (s Scatter) modelKeys(t *theme) []key {
	if _, votes := s.Model.(Classifier); votes && s.drawn()&Boundary != 0 {
		return []key{{name: "boundary", line: t.classBoundaryLine()}}
	}
	return t.levelKeys(s.drawn())
}

func (t *theme) levelKeys(layers Layer) (keys []key) {
	if layers&Boundary != 0 {
		keys = append(keys, key{name: "boundary g(x) = 0", line: t.boundaryLine()})
	}
	if layers&Margins != 0 {
		keys = append(keys, key{name: "margins g(x) = ±1", line: marginLine()})
	}
	return keys
}

func (t *theme) classBoundaryLine() draw.LineStyle {
	line := t.boundaryLine()
	line.Width = min(line.Width, 1.1)
	return line
}

// trace returns the shaded regions and the lines of the model.
func (s Scatter) trace(t *theme, v view) (regions, lines []plot.Plotter, err error) {
	box := v.box()
	if s.isLimited() {
		box.Min.X, box.Max.X = max(box.Min.X, s.BoundaryFrom), min(box.Max.X, s.BoundaryTo)
	}
	if s.drawn() == 0 || box.Empty() {
		return nil, nil, nil
	}
	field := contour.NewField(s.Model.values, s.grid(v, box))
	if _, votes := s.Model.(Classifier); votes {
		regions, lines, err = s.traceClasses(t, v, field)
	} else {
		regions, lines, err = s.traceLevels(t, v, field)
		regions = append([]plot.Plotter{area{v.place(box.Vertices()), t.colour(0).tint(regionTint)}}, regions...)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("tracing the boundary: %w", err)
	}
	if s.drawn()&Regions == 0 {
		regions = nil
	}
	return regions, lines, nil
}

// grid has its finest cells about a point wide. A line needs only the corners of the box.
func (s Scatter) grid(v view, box r2.Box) contour.Grid {
	if _, straight := s.Model.(Line); straight {
		return contour.Grid{Box: box}
	}
	size := v.frame.Size()
	grid := contour.Grid{Box: box, Cells: min(max(int(max(size.X, size.Y)/9), 24), 96), Halvings: 3}
	if len(s.Classes) > manyClasses {
		grid.Halvings = 2
	}
	if len(s.Points) <= mostSeeds {
		for _, p := range s.Points {
			grid.Seeds = append(grid.Seeds, p.vec())
		}
	}
	return grid
}

// traceLevels shades the sets g > −1, g > 0 and g > 1, each over the one before.
func (s Scatter) traceLevels(t *theme, v view, field *contour.Field) (regions, lines []plot.Plotter, err error) {
	layers, nearTint := s.drawn(), regionTint
	if layers&Margins != 0 {
		nearTint = marginTint
	}
	for _, level := range []struct {
		value float64
		layer Layer
		shade rgb
		style draw.LineStyle
	}{
		{-1, Margins, t.colour(0).tint(marginTint), marginLine()},
		{0, Boundary, t.colour(1).tint(nearTint), t.boundaryLine()},
		{1, Margins, t.colour(1).tint(regionTint), marginLine()},
	} {
		if level.layer == Margins && layers&Margins == 0 {
			continue
		}
		set, err := field.Above(level.value)
		if err != nil {
			return nil, nil, err
		}
		regions = append(regions, area{v.place(set.Area...), level.shade})
		if layers&level.layer != 0 {
			lines = append(lines, strokes{v.place(set.Lines...), level.style})
		}
	}
	return regions, lines, nil
}

func (s Scatter) traceClasses(t *theme, v view, field *contour.Field) (regions, lines []plot.Plotter, err error) {
	for class := range s.Classes {
		set, err := field.Equal(float64(class))
		if err != nil {
			return nil, nil, err
		}
		regions = append(regions, area{v.place(set.Area...), t.colour(class).tint(regionTint)})
		if s.drawn()&Boundary != 0 {
			lines = append(lines, strokes{v.place(set.Lines...), t.classBoundaryLine()})
		}
	}
	return regions, lines, nil
}

// within returns the ends of the part of the line that is in view, or nil.
func (l Line) within(v view) ([]r2.Vec, error) {
	set, err := contour.NewField(l.values, contour.Grid{Box: v.box()}).Above(0)
	if err != nil || len(set.Lines) == 0 {
		return nil, err
	}
	return set.Lines[0], nil
}

func (s Scatter) traceOtherLines(v view) (strokes, error) {
	others := strokes{style: otherLine()}
	for _, line := range s.OtherLines {
		ends, err := line.within(v)
		if err != nil {
			return strokes{}, fmt.Errorf("tracing the line %v: %w", line, err)
		}
		others.lines = append(others.lines, v.place(ends)...)
	}
	return others, nil
}
