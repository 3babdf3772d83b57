package digitise

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// levelled returns a copy of a picture that was scanned or photographed askew, turned so that its frames are level,
// and the map from the copy's Image back to p's. It fails if the picture is level, or has no frame to go by.
func (p *Picture) levelled() (level *Picture, back geometry.Affine, ok bool) {
	slope := skew(newLumaPlane(p.Image))
	if slope == 0 {
		return nil, back, false
	}
	across := r2.Unit(r2.Vec{X: 1, Y: slope})
	back = geometry.Affine{PerX: across, PerY: r2.Vec{X: -across.Y, Y: across.X}}
	centre := wholeOf(p.Image).Center()
	back.Origin = r2.Sub(centre, back.Stretch(centre))

	level = &Picture{Image: image.NewRGBA(p.Image.Rect), Shrink: p.Shrink}
	draw.Draw(level.Image, level.Image.Rect, image.NewUniform(p.Image.At(0, 0)), image.Point{}, draw.Src)
	// Package draw counts from the corner of the first pixel, not from its centre.
	m, half := back.Inverse(), r2.Vec{X: 0.5, Y: 0.5}
	origin := r2.Add(m.Apply(r2.Scale(-1, half)), half)
	matrix := f64.Aff3{m.PerX.X, m.PerY.X, origin.X, m.PerX.Y, m.PerY.Y, origin.Y}
	draw.ApproxBiLinear.Transform(level.Image, matrix, p.Image, p.Image.Rect, draw.Src, nil)
	return level, back, true
}

// skew returns the slope, up to that of 5°, along which both the level and the vertical edges line up best.
// It is 0 unless both line up clearly better than they do unturned.
func skew(luma lumaPlane) float64 {
	const steps, step = 44, 0.002
	level, vertical := luma.alignment(steps, step), luma.transposed().alignment(steps, step)
	slices.Reverse(vertical)
	best := steps
	for k := range level {
		if level[k]*vertical[k] > level[best]*vertical[best] {
			best = k
		}
	}
	const line = 800 // about what an edge adds that spans a quarter of the picture
	gains := func(sums []float64) bool { return sums[best] > 1.1*sums[steps] && sums[best] > sums[steps]+line }
	if !gains(level) || !gains(vertical) || best == 0 || best == 2*steps {
		return 0
	}
	both := func(k int) float32 { return float32(level[k] / level[best] * vertical[k] / vertical[best]) }
	return step * (float64(best-steps) + vertex(both(best-1), 1, both(best+1)))
}

// alignment projects the edges that run along the lines of a view at each slope from −steps·step to steps·step.
// It returns the sums of squares of the projections, which are greatest where long edges fall together.
func (p lumaPlane) alignment(steps int, step float64) []float64 {
	const columns = 64
	type edge struct{ along, line float64 }
	var edges []edge
	for i := 0; i < p.length; i += 1 + p.length/columns {
		for line := 1; line < p.lines-1; line++ {
			if p.at(i, line+1)-p.at(i, line-1) >= 2*leastContrast {
				edges = append(edges, edge{float64(i), float64(line)})
			}
		}
	}
	margin := math.Ceil(float64(steps*p.length)*step) + 1
	counts, sums := make([]float64, p.lines+2*int(margin)), make([]float64, 2*steps+1)
	for k := range sums {
		clear(counts)
		for _, e := range edges {
			counts[int(e.line-float64(k-steps)*step*e.along+margin+0.5)]++
		}
		// The differences leave out the broad swell that markers and text make at every slope.
		for i := 3; i < len(counts); i++ {
			sums[k] += (counts[i] - counts[i-3]) * (counts[i] - counts[i-3])
		}
	}
	return sums
}
