package digitise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// profileStep is the step, in pixels, between the radii at which a marker's outline is looked for.
const profileStep = 0.5

// outline measures the edges on one circle, as [edges.roundness] does.
// It also returns the share of the circle along which an edge runs.
func (e edges) outline(centre r2.Vec, radius float64) (roundness, closed float64) {
	const taps = 24
	var radial, cos, sin float32
	direction, turn := complex(1, 0), complex(math.Cos(2*math.Pi/taps), math.Sin(2*math.Pi/taps))
	for range taps {
		p := r2.Vec{X: centre.X + radius*real(direction), Y: centre.Y + radius*imag(direction)}
		c, s, double := e[0].at(p), e[1].at(p), direction*direction
		facing := c*float32(real(double)) + s*float32(imag(double))
		radial += facing
		cos += c
		sin += s
		if facing > 0.15 {
			closed++
		}
		direction *= turn
	}
	return float64(max(radial, -radial)-0.8*sqrt32(cos*cos+sin*sin)) / taps, closed / taps
}

// shape is the size of a class's marker.
type shape struct {
	radius    float64 // of a disc that covers it
	clearest  float64 // the radius at which it is roundest
	roundness float64 // there
}

// measureShape reads a marker's size from the upper median, over some isolated places, of the roundness at each radius.
func (s *region) measureShape(places []r2.Vec) shape {
	const largest = 30
	found := shape{radius: 3, clearest: 2}
	values := make([]float64, len(places))
	for radius := 1.5; radius < largest && radius < 2*found.radius+4; radius += profileStep {
		for i, place := range places {
			values[i], _ = s.edges[0].outline(place, radius)
		}
		typical := quantile.Of(values, 0.6)
		if typical > max(found.roundness, leastRoundness) {
			found.clearest, found.roundness = radius, typical
		}
		if typical > max(0.45*found.roundness, leastRoundness) || found.roundness == 0 && radius > found.radius {
			found.radius = radius + profileStep
		}
	}
	if found.roundness == 0 {
		found.radius = 3
	}
	return found
}

// ringRadius returns the radius of a disc that covers the marker at a place and any ring around it.
func (s *region) ringRadius(place r2.Vec, marker shape) float64 {
	covering := marker.radius
	for radius := marker.radius; radius < 2.2*marker.radius; radius += 2 * profileStep {
		if roundness, closed := s.edges[0].outline(place, radius); closed >= 0.75 && roundness > 0.15 {
			covering = radius + profileStep
		}
	}
	return covering
}

// markers returns those of the rows that a map from two columns to the region puts in the box.
func (s *region) markers(data Data, columns [2]int, toRegion geometry.Affine, box r2.Box) []Marker {
	class, classes := data.classIndices()
	var markers []Marker
	index := newPointIndex(box, 8)
	for row := range class {
		if place := toRegion.Apply(data.at(row, columns)); within(box, place, 1.5) {
			markers = append(markers, Marker{Row: row, Centre: place})
			if index.nearest(place, 1) < 0 {
				index.add(place)
			}
		}
	}
	neighbours := func(place r2.Vec, reach float64) (count int) {
		for _, square := range index.near(place, reach) {
			if square > 1 {
				count++
			}
		}
		return count
	}

	const measured, considered = 25, 1000
	shapes := make([]shape, classes)
	for k := range shapes {
		var places []r2.Vec
		crowding := map[r2.Vec]int{}
		for _, m := range markers {
			if _, listed := crowding[m.Centre]; class[m.Row] == k && !listed && len(places) < considered {
				places = append(places, m.Centre)
				crowding[m.Centre] = neighbours(m.Centre, 15)
			}
		}
		slices.SortStableFunc(places, func(a, b r2.Vec) int { return crowding[a] - crowding[b] })
		shapes[k] = s.measureShape(places[:min(len(places), measured)])
	}
	for i, m := range markers {
		marker := shapes[class[m.Row]]
		roundness, _ := s.edges[0].outline(m.Centre, marker.clearest)
		markers[i].Radius = marker.radius
		if len(markers) <= maxBlobs {
			markers[i].Radius = s.ringRadius(m.Centre, marker)
		}
		markers[i].Found = roundness > max(0.25*marker.roundness, leastRoundness) ||
			markers[i].Radius > marker.radius || neighbours(m.Centre, 1.4*marker.radius) > 0
	}
	return markers
}
