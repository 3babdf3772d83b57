package plotting

import "gonum.org/v1/gonum/spatial/r2"

// Point is one row of data.
type Point struct {
	X, Y  float64
	Class int // an index into Scatter.Classes
	Marks Mark
	// Label is written beside the point if there is room, for up to 400 points.
	Label string
}

// Mark is a set of things to point out about a Point, joined with |.
// Marks that would hide the data are left out: one that over 400 points have, and
// all but Overlapping and HeldOut among over 1,500 points.
type Mark uint

// The marks.
const (
	FreeVector    Mark = 1 << iota // a support vector with 0 < α < C: a solid ring
	BoundedVector                  // a support vector with α = C: a dashed ring
	Misclassified                  // a cross
	Overlapping                    // one of the points that make the classes inseparable: a box
	HeldOut                        // a test row, which the model was not trained on: a hollow symbol
)

func (p Point) vec() r2.Vec { return r2.Vec{X: p.X, Y: p.Y} }

// sign is the label y of a point of two classes.
func (p Point) sign() float64 { return float64(2*min(p.Class, 1) - 1) }
