package plotting

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Histogram is a panel that counts the decision values g(x) of two classes.
type Histogram struct {
	Axes
	Classes [2]string    // the negative class, then the positive
	Values  [2][]float64 // by class
	// Layers may hold Boundary and Margins, which are vertical lines; 0 means neither.
	Layers Layer
}

// bins are the counts of each class between the edges (first + k) × width.
type bins struct {
	first, width float64
	counts       [2][]float64
}

// valueRange returns the range of the values, the boundary and any margins, or the fixed ends of the axis.
func (h Histogram) valueRange() (low, high float64) {
	if h.X.isFixed() {
		return h.X.Min, h.X.Max
	}
	if h.Layers&Margins != 0 {
		low, high = -1, 1
	}
	for _, values := range h.Values {
		for _, value := range values {
			low, high = min(low, value), max(high, value)
		}
	}
	if high-low <= 1/largest {
		return -1, 1
	}
	return low, high
}

// bins puts an edge at 0, so that no bar mixes right and wrong answers, and
// none at ±1, where the free support vectors would be split by rounding.
func (h Histogram) bins() bins {
	low, high := h.valueRange()
	wanted := min(max(2*math.Sqrt(float64(len(h.Values[0])+len(h.Values[1]))), 12), 60)
	b := bins{width: (high - low) / wanted}
	if b.width < 2 {
		b.width = 1 / (math.Floor(1/b.width+1e-6) + 0.5)
	}
	b.first = math.Floor(low / b.width)
	for class, values := range h.Values {
		b.counts[class] = make([]float64, int(math.Floor(high/b.width)-b.first)+1)
		for _, value := range values {
			if value >= low && value <= high {
				b.counts[class][int(math.Floor(value/b.width)-b.first)]++
			}
		}
	}
	return b
}

func (b bins) edge(k int) float64 { return (b.first + float64(k)) * b.width }

// outline returns the steps of the bars, from the axis and back to it.
func (b bins) outline(counts []float64) []r2.Vec {
	steps := []r2.Vec{{X: b.edge(0)}}
	for k, count := range counts {
		steps = append(steps, r2.Vec{X: b.edge(k), Y: count}, r2.Vec{X: b.edge(k + 1), Y: count})
	}
	return append(steps, r2.Vec{X: b.edge(len(counts))})
}

func (h Histogram) plan(t *theme) (plan, error) {
	if low, high := h.valueRange(); !drawable(low, high) || !resolvable(low, high) {
		return plan{}, errors.New("a histogram's values must be finite, and its axis must ascend")
	}
	p := plan{Axes: h.Axes, extent: geometry.NoBox(), aspect: FreeAspect}
	p.keys = append(t.classKeys(h.Classes[:], false), t.levelKeys(h.Layers)...)
	b := h.bins()
	for _, counts := range b.counts {
		for _, corner := range b.outline(counts) {
			p.extent = geometry.Include(p.extent, corner)
		}
	}
	if !p.Y.isFixed() {
		p.Y.Max = max(1.08*p.extent.Max.Y, 5.5) // high enough for whole-number ticks
	}
	return p, nil
}

func (h Histogram) layers(t *theme, v view) ([]layer, error) {
	b := h.bins()
	var fills, lines []layer
	shared := make([]float64, len(b.counts[0]))
	for k := range shared {
		shared[k] = min(b.counts[0][k], b.counts[1][k])
	}
	strengths := [2]float64{0.55, 0.25} // unequal, so that the classes differ in grey
	for class, counts := range b.counts {
		outline := v.place(b.outline(counts))
		fills = append(fills, area{outline, t.colour(class).tint(strengths[class])})
		lines = append(lines, strokes{outline, t.weighted(solid(t.lineColour(class), 1))})
	}
	fills = append(fills, area{v.place(b.outline(shared)), grey})
	vertical := func(x float64) []r2.Vec { return []r2.Vec{{X: x, Y: v.y.Min}, {X: x, Y: v.y.Max}} }
	if h.Layers&Margins != 0 {
		lines = append(lines, strokes{v.place(vertical(-1), vertical(1)), t.marginLine()})
	}
	if h.Layers&Boundary != 0 {
		lines = append(lines, strokes{v.place(vertical(0)), t.boundaryLine()})
	}
	return append(fills, lines...), nil
}
