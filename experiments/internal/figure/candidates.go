package figure

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting"
)

// candidates returns lines that separate the classes with less margin than best does,
// or nil if best does not separate them.
func candidates(points []plotting.Point, best plotting.Line) []plotting.Line {
	angle := math.Atan2(best.W[1], best.W[0])
	if low, high := gap(points, angle); !(low < high) {
		return nil
	}
	var lines []plotting.Line
	// Each turns by a share of what the data allows, and sits off the middle of the gap that is left.
	for _, c := range []struct{ side, turn, place float64 }{
		{1, 0.8, 0.5}, {-1, 0.8, 0.5}, {1, 0.25, 0.82}, {-1, 0.3, 0.2},
	} {
		turned := angle + c.turn*widestTurn(points, angle, c.side*math.Pi/2)
		low, high := gap(points, turned)
		sin, cos := math.Sincos(turned)
		lines = append(lines, plotting.Line{W: [2]float64{cos, sin}, B: -(low + c.place*(high-low))})
	}
	return lines
}

// widestTurn finds by bisection how much of limit a separating direction can be turned by and still separate.
func widestTurn(points []plotting.Point, angle, limit float64) (turn float64) {
	for range 12 {
		limit /= 2
		if low, high := gap(points, angle+turn+limit); low < high {
			turn += limit
		}
	}
	return turn
}

// gap returns how far the negative class reaches in a direction, and where the positive class begins.
func gap(points []plotting.Point, angle float64) (low, high float64) {
	sin, cos := math.Sincos(angle)
	low, high = math.Inf(-1), math.Inf(1)
	for _, p := range points {
		if along := r2.Dot(r2.Vec{X: cos, Y: sin}, r2.Vec{X: p.X, Y: p.Y}); p.Class == 0 {
			low = max(low, along)
		} else {
			high = min(high, along)
		}
	}
	return low, high
}
