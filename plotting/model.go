package plotting

import (
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
)

// Model divides the plane: it is a [Line], [Decision], [Classifier], [Region] or [Tube].
type Model interface {
	// has returns the layers that can be drawn of the model.
	has() Layer
	// trace returns those of them that are wanted.
	trace(tracer) (tracing, error)
	// keys returns their entries in the legend, the boundary first.
	keys(*theme, Layer) []key
}

// Line is the decision function g(x) = W·x + B, which is drawn exactly. With W = 0 there is no line.
type Line struct {
	W [2]float64
	B float64
}

// Decision returns g(x) for each row (x, y) of points; class 1 is where it is positive.
// It is called with a few large batches.
type Decision func(points *mat.Dense) ([]float64, error)

// Classifier returns the class of each row (x, y) of points. It is called with a few large batches.
type Classifier func(points *mat.Dense) ([]int, error)

// Region is like a [Decision], for a model of one class. Where it is positive the plane is shaded in the colour of
// class 0, more deeply as it grows.
type Region func(points *mat.Dense) ([]float64, error)

// Tube is a regression: the curve y = f(x), and the band within Epsilon above and below it.
// Its Boundary is the curve, its Margins are the edges of the band and its Regions the inside.
type Tube struct {
	// Curve returns f at each x. Nil stands for the diagonal y = x, for predictions against actual values.
	Curve   func(x []float64) ([]float64, error)
	Epsilon float64
}

func (l Line) has() Layer {
	if l.W == [2]float64{} {
		return 0
	}
	return DefaultLayers | MarginArrow | Normal | Slack
}

func (Decision) has() Layer   { return DefaultLayers }
func (Classifier) has() Layer { return Boundary | Regions }
func (Region) has() Layer     { return Boundary | Regions }

func (t Tube) has() Layer {
	if t.Epsilon > 0 {
		return DefaultLayers | Slack
	}
	return Boundary | Slack
}

func (Line) keys(t *theme, layers Layer) []key     { return t.levelKeys(layers) }
func (Decision) keys(t *theme, layers Layer) []key { return t.levelKeys(layers) }
func (Region) keys(t *theme, layers Layer) []key   { return t.levelKeys(layers) }

func (Classifier) keys(t *theme, layers Layer) []key {
	if layers&Boundary == 0 {
		return nil
	}
	return []key{{name: "boundary", line: t.classBoundaryLine()}}
}

func (t *theme) levelKeys(layers Layer) (keys []key) {
	if layers&Boundary != 0 {
		keys = append(keys, key{name: t.named("boundary g(x) = 0", "boundary"), line: t.boundaryLine()})
	}
	if layers&Margins != 0 {
		keys = append(keys, key{name: t.named("margins g(x) = ±1", "margins"), line: t.marginLine()})
	}
	return keys
}

func (l Line) at(p r2.Vec) float64 { return l.W[0]*p.X + l.W[1]*p.Y + l.B }

func (l Line) values(points *mat.Dense) ([]float64, error) {
	values := make([]float64, points.RawMatrix().Rows)
	for i := range values {
		values[i] = l.at(r2.Vec{X: points.At(i, 0), Y: points.At(i, 1)})
	}
	return values, nil
}

func (c Classifier) values(points *mat.Dense) ([]float64, error) {
	classes, err := c(points)
	values := make([]float64, len(classes))
	for i, class := range classes {
		values[i] = float64(class)
	}
	return values, err
}
