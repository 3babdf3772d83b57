package drawing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// Lattice is shading by a lattice of dots, each in the colour of the class that is predicted there.
type Lattice struct {
	// Pitch is the distance between columns of dots, and between rows.
	Pitch r2.Vec
	// Shading is the plot averaged over cells of the lattice, in which the dots merge into fills.
	Shading *Drawing

	contrast float32 // of a dot
}

// explains reports whether a mark could be of the dots, which line up in rows and columns.
func (l *Lattice) explains(m Mark) bool {
	strength := m.Contrast.Norm()
	return strength < 0.7*l.contrast || strength < 1.3*l.contrast && (m.level() || m.vertical())
}

// findLattice returns nil unless most of the plot has a texture that repeats across it.
func (d *Drawing) findLattice() *Lattice {
	const tile = 16
	var contrasts []float32
	for y := 0; y+tile <= d.Height; y += tile {
		for x := 0; x+tile <= d.Width; x += tile {
			var colors []Color
			d.Within(r2.NewBox(float64(x), float64(y), float64(x+tile-1), float64(y+tile-1)), func(i int) {
				if d.Covers[i] == Open && (i%d.Width+i/d.Width)%2 == 0 {
					colors = append(colors, d.Pix[i])
				}
			})
			if len(colors) > tile*tile/4 {
				contrasts = append(contrasts, spread(colors))
			}
		}
	}
	if quantile.Of(contrasts, 0.4) < 10 {
		return nil
	}
	l := &Lattice{Pitch: r2.Vec{X: d.pitch(1), Y: d.pitch(d.Width)}, contrast: quantile.Of(contrasts, 0.7)}
	if l.Pitch == (r2.Vec{}) {
		return nil
	}
	// Dots that touch, or nearly, have no pitch that way.
	l.Pitch = r2.Vec{X: max(l.Pitch.X, 3), Y: max(l.Pitch.Y, 3)}
	return l
}

// shading returns the drawing with its lines left out and its dots merged into fills.
func (d *Drawing) shading() *Drawing {
	open := make([]bool, len(d.Pix))
	for i, cover := range d.Covers {
		open[i] = cover == Open
	}
	for _, c := range d.Curves {
		for _, m := range c.Marks {
			if c.Kind == Line {
				d.Around(m.At, 3.5, func(i int) { open[i] = false })
			}
		}
	}
	s := &Drawing{Raster: d.averaged(open, d.Lattice.Pitch), Covers: d.Covers, DataBox: d.DataBox}
	// Dots cover little of the paper, so their mean is pale. Their hue is what tells the classes apart.
	for i, c := range s.Pix {
		s.Pix[i] = Color{c.Y, 3 * c.Cb, 3 * c.Cr}
	}
	s.findBackgrounds()
	s.findCurves(slices.DeleteFunc(s.findMarks(), func(m Mark) bool { return m.Kind != Edge }))
	return s
}

// spread is the distance between the darkest and the lightest of the colours, but for a few.
func spread(colors []Color) float32 {
	sums := make([]float32, len(colors))
	for i, c := range colors {
		rgb := c.RGB()
		sums[i] = min(rgb[0], rgb[1], rgb[2])
	}
	return 0.8 * (quantile.Of(sums, 0.97) - quantile.Of(sums, 0.03))
}

// pitch returns the period of the texture between pixels that are stride apart, or 0 if it has none.
// It is the strongest frequency in the slope of the mean colour, folded back from a harmonic.
func (d *Drawing) pitch(stride int) float64 {
	length := d.Width
	if stride > 1 {
		length = d.Height
	}
	profile, counts := make([]float64, length), make([]float64, length)
	for i := range d.Pix {
		if at := i / stride % length; d.Covers[i] == Open {
			rgb := d.Pix[i].RGB()
			profile[at] += float64(min(rgb[0], rgb[1], rgb[2]))
			counts[at]++
		}
	}
	slopes, power := make([]float64, length-1), 0.0
	for i := range slopes {
		if counts[i] > 0 && counts[i+1] > 0 {
			slopes[i] = profile[i+1]/counts[i+1] - profile[i]/counts[i]
		}
		power += slopes[i] * slopes[i]
	}
	share := func(cycles float64) float64 {
		var re, im float64
		for i, slope := range slopes {
			sin, cos := math.Sincos(2 * math.Pi * cycles * float64(i) / float64(length))
			re += slope * cos
			im += slope * sin
		}
		return 2 * (re*re + im*im) / (power*float64(length) + 1e-9)
	}
	const fewest = 18 // columns of dots; a grid of lines has fewer
	best, bestShare := 0.0, 0.08
	for cycles := float64(fewest); cycles < float64(length)/2.2; cycles += 0.5 {
		if s := share(cycles); s > bestShare {
			best, bestShare = cycles, s
		}
	}
	if best == 0 {
		return 0
	}
	// The strongest frequency is a harmonic if the one before it is there too.
	for harmonic := 10.0; harmonic > 1; harmonic-- {
		if share(best-best/harmonic) > 0.15*bestShare {
			best /= harmonic
			break
		}
	}
	if best < fewest {
		return 0
	}
	return float64(length) / best
}

// averaged returns the mean of the open pixels in a box of the given size about each pixel.
func (d *Drawing) averaged(open []bool, size r2.Vec) *Raster {
	sums, weights := &Raster{d.Size, make([]Color, len(d.Pix))}, &Raster{d.Size, make([]Color, len(d.Pix))}
	for i, c := range d.Pix {
		// A trace of the covered pixels keeps the mean defined under a crowd of markers.
		weights.Pix[i].Y = 1e-3
		if open[i] {
			weights.Pix[i].Y = 1
		}
		sums.Pix[i] = c.Times(weights.Pix[i].Y)
	}
	sums, weights = sums.boxed(size.X).boxed(size.Y), weights.boxed(size.X).boxed(size.Y)
	for i, weight := range weights.Pix {
		sums.Pix[i] = sums.Pix[i].Times(1 / weight.Y)
	}
	return sums.blurred(1, 0.3)
}

// boxed sums each row over a window of the given width, which need not be whole, and transposes the result.
func (r *Raster) boxed(width float64) *Raster {
	out := &Raster{Size{r.Height, r.Width}, make([]Color, len(r.Pix))}
	reach := int(math.Ceil(width/2 - 0.5))
	for y := range r.Height {
		row := r.row(y)
		for x := range row {
			var sum Color
			for k := -reach; k <= reach; k++ {
				weight := min(width/2+0.5-math.Abs(float64(k)), 1)
				sum = sum.Plus(float32(weight), row[min(max(x+k, 0), r.Width-1)])
			}
			out.Pix[x*r.Height+y] = sum
		}
	}
	return out
}
