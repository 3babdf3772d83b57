package drawing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Kind says how a curve is drawn.
type Kind uint8

// The kinds of curve.
const (
	Line Kind = iota // a stroke that differs from both its sides
	Edge             // the border between two fills
)

// The least contrast that is told from noise.
const (
	FaintestLine = 11
	FaintestEdge = 7
)

// Mark is a pixel on the middle of a line, or on an edge.
type Mark struct {
	At, Normal r2.Vec
	Kind       Kind
	// Contrast is what a line adds to its background, or the step across an edge along Normal.
	Contrast Color
	// Color is that at the mark.
	Color Color
}

// level and vertical report whether the curve runs within 8° of that direction at m.
func (m Mark) level() bool    { return math.Abs(m.Normal.X) < 0.14 }
func (m Mark) vertical() bool { return math.Abs(m.Normal.Y) < 0.14 }

// like reports whether two marks could be of one curve, by their colours.
func (m Mark) like(other Mark) bool {
	a, b, cosine := m.Contrast.Norm(), other.Contrast.Norm(), m.Contrast.Cosine(other.Contrast)
	if m.Kind == Edge {
		cosine = max(cosine, -cosine)
	}
	if m.Kind != other.Kind {
		return false
	}
	// A bold line keeps its colour, whatever it crosses.
	bold := m.Kind == Line && min(a, b) > 25 && m.Color.Distance(other.Color) < 12
	return bold || cosine > 0.9 && a < 2*b && b < 2*a
}

// findMarks returns the pixels at which the contrast of a line or an edge is greatest across its direction.
func (d *Drawing) findMarks() []Mark {
	normals := d.normals()
	strengths := make([][2]float32, len(d.Pix))
	for i, normal := range normals {
		if normal != (r2.Vec{}) {
			strengths[i], _ = d.section(d.Point(i), normal)
		}
	}
	var marks []Mark
	for i, both := range strengths {
		for kind, strength := range both {
			if strength == 0 {
				continue
			}
			p, normal := d.Point(i), normals[i]
			step := r2.Scale(1/max(math.Abs(normal.X), math.Abs(normal.Y)), normal)
			before, after := strengths[d.Index(r2.Sub(p, step))][kind], strengths[d.Index(r2.Add(p, step))][kind]
			if strength < before || strength <= after {
				continue
			}
			_, contrasts := d.section(p, normal)
			top := 0.5 * float64((after-before)/(2*strength-before-after))
			marks = append(marks, Mark{geometry.Along(p, top, step), normal, Kind(kind), contrasts[kind], d.Pix[i]})
		}
	}
	return marks
}

// normals returns for each pixel the direction in which the colours around it change, from the structure tensor.
// It is zero where they hardly change, or change in every direction alike.
func (d *Drawing) normals() []r2.Vec {
	// The tensor's three entries are blurred as if they were a colour.
	tensor := &Raster{d.Size, make([]Color, len(d.Pix))}
	for y := 1; y < d.Height-1; y++ {
		for i := y*d.Width + 1; i < (y+1)*d.Width-1; i++ {
			dx, dy := d.Pix[i+1].Minus(d.Pix[i-1]), d.Pix[i+d.Width].Minus(d.Pix[i-d.Width])
			tensor.Pix[i] = Color{dx.Dot(dx), dy.Dot(dy), dx.Dot(dy)}
		}
	}
	normals := make([]r2.Vec, len(d.Pix))
	for i, t := range tensor.blurred(1, 0.3).blurred(2, 0.22).Pix {
		xx, yy, xy := float64(t.Y), float64(t.Cb), float64(t.Cr)
		spread := math.Sqrt((xx-yy)*(xx-yy) + 4*xy*xy)
		if spread < 6 || spread < 0.45*(xx+yy) {
			continue
		}
		v := r2.Vec{X: xx - yy + spread, Y: 2 * xy}
		if yy > xx {
			v = r2.Vec{X: 2 * xy, Y: yy - xx + spread}
		}
		normals[i] = r2.Scale(1/math.Sqrt(r2.Norm2(v)), v)
	}
	return normals
}

// section measures a line and an edge through p. The strength of one that is not there is 0.
func (d *Drawing) section(p, normal r2.Vec) (strengths [2]float32, contrasts [2]Color) {
	at := func(t float64) Color { return d.At(geometry.Along(p, t, normal)) }
	centre, left, right, farLeft, farRight := d.Pix[d.Index(p)], at(-2), at(2), at(-4.5), at(4.5)

	ink := centre.Minus(centre.Blend(left, right))
	// A share of the narrow response keeps the greatest strength on the middle of a wide line.
	strengths[Line] = 0.2 * ink.Norm()
	if wide := centre.Minus(centre.Blend(farLeft, farRight)); wide.Norm() > ink.Norm() {
		ink = wide
	}
	strengths[Line] += ink.Norm()
	// The gap between two lines or two markers differs from both its sides too.
	if ink.Norm() < FaintestLine || d.FromBackground(p, centre) < 0.4*ink.Norm() {
		strengths[Line] = 0
	}

	step := right.Minus(left)
	// Beside a line there is a step too, but it does not last.
	size := step.Norm()
	lasts := func(t float64) bool { return at(-t).Distance(left)+at(t).Distance(right) < 0.7*size }
	if size >= FaintestEdge && farLeft.Distance(left)+farRight.Distance(right) < 0.7*size && lasts(3.2) && lasts(6) {
		strengths[Edge] = at(1).Distance(at(-1))
	}
	return strengths, [2]Color{Line: ink, Edge: step}
}
