package compare

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Box gives the four sides of a rectangle, in data units or in pixels.
type Box struct{ Left, Right, Bottom, Top float64 }

// String gives the sides as left, right, bottom, top.
func (b Box) String() string {
	return fmt.Sprintf("[%.1f, %.1f, %.1f, %.1f]", b.Left, b.Right, b.Bottom, b.Top)
}

func (b Box) rect() r2.Box { return r2.NewBox(b.Left, b.Top, b.Right, b.Bottom) }

func (b Box) diagonal() float64 { return math.Hypot(b.Right-b.Left, b.Bottom-b.Top) }

func (b Box) area() float64 { return math.Abs((b.Right - b.Left) * (b.Bottom - b.Top)) }

func boxOf(b r2.Box) Box { return Box{Left: b.Min.X, Right: b.Max.X, Bottom: b.Max.Y, Top: b.Min.Y} }
