package verdict

import (
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
)

// Shape says what a model's function returns.
type Shape int

// The shapes of model.
const (
	// Signed is a smooth function whose zeros are the boundary.
	Signed Shape = iota
	// Graph is a Signed function y − f(x), whose boundary can have no second branch.
	Graph
	// Classes is the number of a class.
	Classes
)

// Model is a function of the drawing's pixels.
type Model struct {
	Shape Shape
	Func  contour.Func
}

func (m Model) at(points []r2.Vec) ([]float64, error) {
	if len(points) == 0 {
		return nil, nil
	}
	rows := mat.NewDense(len(points), 2, nil)
	for i, p := range points {
		rows.Set(i, 0, p.X)
		rows.Set(i, 1, p.Y)
	}
	return m.Func(rows)
}

// classesAt returns the class at each point. A signed function has the classes 0 and 1.
func (m Model) classesAt(points []r2.Vec) ([]int, error) {
	values, err := m.at(points)
	classes := make([]int, len(values))
	for i, v := range values {
		if m.Shape == Classes {
			classes[i] = int(v)
		} else if v > 0 {
			classes[i] = 1
		}
	}
	return classes, err
}
