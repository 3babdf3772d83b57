package drawing

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Marker is a disc that covers the symbol of one row of the data.
type Marker struct {
	Centre r2.Vec
	Radius float64
}

func (d *Drawing) cover(m Marker) {
	d.discs = append(d.discs, m)
	d.Around(m.Centre, m.Radius, func(i int) { d.Covers[i] = ByMarker })
}

// sectors is the number of directions in which a ring is looked for.
const sectors = 16

// coverRings widens the cover of each marker that has a ring or a halo, as support vectors often do.
// Once some rings are plain, part of another of their size is enough.
func (d *Drawing) coverRings(markers []Marker, marks []Mark) {
	normals := make([]r2.Vec, len(d.Pix))
	for _, m := range marks {
		normals[d.Index(m.At)] = m.Normal
	}
	widest := max(int(0.03*d.Diagonal()), 18)
	stride := 1 + len(markers)/1500
	arcs, plain := make([][]int, len(markers)), make([]int, widest+2)
	whole := func(radius int) int { return 9 + radius/8 }
	for k := 0; k < len(markers); k += stride {
		arcs[k] = d.arcsAround(markers[k].Centre, widest, normals)
		for radius, arc := range arcs[k] {
			if arc >= whole(radius)+2 {
				plain[radius]++
			}
		}
	}
	for k := 0; k < len(markers); k += stride {
		for radius := widest; float64(radius+2) > markers[k].Radius && radius > 0; radius-- {
			if arc := arcs[k][radius]; arc >= whole(radius) || arc >= 6 && plain[radius] >= 3 {
				d.cover(Marker{markers[k].Centre, float64(radius) + 1.5})
				break
			}
		}
	}
}

// arcsAround counts, for each radius, the sectors in which something runs round centre.
func (d *Drawing) arcsAround(centre r2.Vec, widest int, normals []r2.Vec) []int {
	seen := make([]uint16, widest+2)
	d.Around(centre, float64(widest), func(i int) {
		if normals[i] == (r2.Vec{}) {
			return
		}
		out := r2.Sub(d.Point(i), centre)
		if radius := r2.Norm(out); math.Abs(r2.Dot(out, normals[i])) > max(0.94, 1-0.5/radius)*radius {
			seen[int(radius)] |= sectorOf(out)
			seen[int(radius)+1] |= sectorOf(out)
		}
	})
	arcs := make([]int, len(seen))
	for radius, set := range seen {
		arcs[radius] = bits.OnesCount16(set)
	}
	return arcs
}

// sectorOf returns a set that holds the sector in which v points.
func sectorOf(v r2.Vec) uint16 {
	return 1 << (int((math.Atan2(v.Y, v.X)/(2*math.Pi)+1)*sectors) % sectors)
}

// coverUnlistedMarkers covers the round markers of points that are not in the data, such as test points.
// Where they touch, their outlines would pass for a curve.
// Each open mark votes for the centres of the circles that it could be on.
func (d *Drawing) coverUnlistedMarkers(marks []Mark) {
	var voters []Mark
	var sides [][2]uint16
	for _, m := range marks {
		if d.Cover(m.At) == Open && m.Contrast.Norm() > 30 {
			voters = append(voters, m)
			sides = append(sides, [2]uint16{sectorOf(m.Normal), sectorOf(r2.Scale(-1, m.Normal))})
		}
	}
	votes := make([]uint16, len(d.Pix))
	var found []Marker
	for radius := 3.5; radius < max(0.014*d.Diagonal(), 9); radius++ {
		clear(votes)
		for i, m := range voters {
			for side, way := range [...]float64{-radius, radius} {
				corner := r2.Sub(geometry.Along(m.At, way, m.Normal), r2.Vec{X: 0.5, Y: 0.5})
				for k := range 4 {
					votes[d.Index(r2.Add(corner, r2.Vec{X: float64(k % 2), Y: float64(k / 2)}))] |= sides[i][side]
				}
			}
		}
		for i, set := range votes {
			if bits.OnesCount16(set) >= 10 {
				found = append(found, Marker{d.Point(i), radius + 1.5})
			}
		}
	}
	for _, m := range found {
		d.cover(m)
	}
}

// findMarkerColors records the colours that a tenth or more of the markers have.
func (d *Drawing) findMarkerColors(markers []Marker) {
	var colors []Color
	for k := 0; k < len(markers); k += 1 + len(markers)/200 {
		m := markers[k]
		color := d.At(m.Centre)
		if most := d.FromBackground(m.Centre, color); most < 30 { // it is hollow
			d.Around(m.Centre, m.Radius, func(i int) {
				if contrast := d.FromBackground(m.Centre, d.Pix[i]); contrast > most {
					most, color = contrast, d.Pix[i]
				}
			})
		}
		colors = append(colors, color)
	}
	for _, color := range colors {
		alike := 0
		for _, other := range colors {
			if color.Distance(other) < 20 {
				alike++
			}
		}
		known := slices.ContainsFunc(d.markerColors, func(c Color) bool { return c.Distance(color) < 10 })
		if 10*alike >= len(colors) && !known {
			d.markerColors = append(d.markerColors, color)
		}
	}
}

// IsMarkerColor reports whether many markers have about that colour. A row of them can pass for a line.
func (d *Drawing) IsMarkerColor(color Color) bool {
	return slices.ContainsFunc(d.markerColors, func(c Color) bool { return c.Distance(color) < 30 })
}
