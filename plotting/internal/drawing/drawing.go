// Package drawing reads what one plot shows, knowing where its markers are but nothing of any model:
// its lines, the edges between its fills, its grid lines and legends, and any lattice of dots.
//
// It goes from marks, which are single pixels of a line or an edge, to curves, which are marks linked together.
//
// Lengths are in pixels of the raster that it is given, whose diagonal should not be much over 1,000.
package drawing

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// Cover says what lies over a pixel, and so may hide a curve there.
type Cover uint8

// The things that cover a pixel.
const (
	Open Cover = iota
	ByMarker
	ByLegend // or by a box that is to be ignored
)

// Drawing is what has been read from a plot. It is safe for concurrent use, and must not be changed.
type Drawing struct {
	// Raster is the plot, blurred a little against noise and jagged lines.
	*Raster
	// Covers has an entry for each pixel.
	Covers []Cover
	// DataBox is the least box that holds the markers' centres, but for a few outliers.
	DataBox r2.Box
	// Curves are the long lines and edges that may be a boundary, longest first.
	Curves []Curve
	// Scraps are the pieces that are too short to count as curves, such as those that show between dense markers.
	Scraps []Curve
	// Rules are the level and vertical lines that are a grid or axes.
	Rules []Curve
	// Lattice is the shading by a lattice of dots, or nil if there is none.
	Lattice *Lattice

	backgrounds  *Raster // the usual colour of each block
	markerColors []Color
	discs        []Marker // of the markers and their rings
}

// Read reads a plot, leaving out the boxes to ignore.
func Read(plot *Raster, markers []Marker, ignore []r2.Box) *Drawing {
	d := &Drawing{Raster: plot.blurred(1, 0.17), Covers: make([]Cover, len(plot.Pix)), DataBox: geometry.NoBox()}
	var xs, ys []float64
	for _, m := range markers {
		d.cover(m)
		xs = append(xs, m.Centre.X)
		ys = append(ys, m.Centre.Y)
	}
	if len(markers) > 0 {
		d.DataBox.Min = r2.Vec{X: quantile.Of(xs, 0.02), Y: quantile.Of(ys, 0.02)}
		d.DataBox.Max = r2.Vec{X: quantile.Of(xs, 0.98), Y: quantile.Of(ys, 0.98)}
	}
	d.findBackgrounds()
	d.findMarkerColors(markers)
	marks := d.findMarks()
	d.coverRings(markers, marks)
	d.coverUnlistedMarkers(marks)
	for _, box := range append(d.findLegends(marks), ignore...) {
		d.Within(box, func(i int) { d.Covers[i] = ByLegend })
	}
	d.Lattice = d.findLattice()
	d.findCurves(marks)
	if d.Lattice != nil {
		d.Lattice.Shading = d.shading()
	}
	return d
}

// Cover returns what lies over the pixel nearest to p.
func (d *Drawing) Cover(p r2.Vec) Cover { return d.Covers[d.Index(p)] }

// Shortest is the length that tells a curve from a marker, a letter or a dash.
func (d *Drawing) Shortest() float64 { return max(0.05*d.Diagonal(), 22) }

// DashGap is the longest gap between the dashes of one line.
func (d *Drawing) DashGap() float64 { return max(9, 0.014*d.Diagonal()) }

// block is the side of the squares in which the background is found.
const block = 24

func (d *Drawing) findBackgrounds() {
	size := Size{d.Width/block + 2, d.Height/block + 2}
	d.backgrounds = &Raster{size, make([]Color, size.Width*size.Height)}
	var open, all []Color
	for i := range d.backgrounds.Pix {
		open, all = open[:0], all[:0]
		centre := r2.Scale(block, size.Point(i))
		for k := range 81 {
			// The skew keeps the samples from all falling on a lattice or on grid lines.
			column, row := float64(k%9-4), float64(k/9-4)
			place := d.Index(r2.Add(centre, r2.Vec{X: 3*column + 0.4*row, Y: 3*row + 0.4*column}))
			all = append(all, d.Pix[place])
			if d.Covers[place] == Open {
				open = append(open, d.Pix[place])
			}
		}
		if len(open) < 10 {
			open = all
		}
		d.backgrounds.Pix[i] = MedianColor(open)
	}
}

// FromBackground returns how far c is from the nearest of the backgrounds about p.
func (d *Drawing) FromBackground(p r2.Vec, c Color) float32 {
	x, _ := split(p.X/block, d.backgrounds.Width)
	y, _ := split(p.Y/block, d.backgrounds.Height)
	above, below := d.backgrounds.row(y)[x:], d.backgrounds.row(y + 1)[x:]
	return min(c.Distance(above[0]), c.Distance(above[1]), c.Distance(below[0]), c.Distance(below[1]))
}
