package digitise

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// orientation says how the two columns lie in a plot. In the zero value the first runs right and the second up.
type orientation struct{ swapped, leftwards, downwards bool }

// turn maps the unit square onto itself as it is seen in the picture, where y grows downwards.
func (o orientation) turn() geometry.Affine {
	m := geometry.Affine{Origin: r2.Vec{Y: 1}, PerX: r2.Vec{X: 1}, PerY: r2.Vec{Y: -1}}
	if o.leftwards {
		m.Origin.X, m.PerX.X = 1, -1
	}
	if o.downwards {
		m.Origin.Y, m.PerY.Y = 0, 1
	}
	if o.swapped {
		m.PerX, m.PerY = m.PerY, m.PerX
	}
	return m
}

// rarity is about the log odds against the orientation, among published plots.
func (o orientation) rarity() (odds float64) {
	if o.swapped {
		odds += 1.5
	}
	if o.leftwards {
		odds += 5
	}
	if o.downwards {
		odds += 4
	}
	return odds
}
