package compare

import (
	"math/rand/v2"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/gonum/spatial/r2"
)

// sketch draws a plot whose geometry is known, with no other program. Its axes are the unit square.
type sketch struct {
	*gg.Context
	frame Box
}

func unitAxes() Box { return Box{Right: 1, Top: 1} }

func newSketch(width, height int, frame Box) sketch {
	s := sketch{gg.NewContext(width, height), frame}
	s.SetHexColor("#fff")
	s.Clear()
	s.Translate(0.5, 0.5)
	s.SetLineCapButt()
	return s
}

func blank() sketch { return newSketch(480, 380, Box{Left: 50, Right: 450, Bottom: 340, Top: 30}) }

func framed() sketch {
	s := blank()
	s.box(s.frame, "#000")
	return s
}

func (s sketch) pixel(u, v float64) r2.Vec {
	return r2.Vec{X: s.frame.Left + u*(s.frame.Right-s.frame.Left), Y: s.frame.Bottom + v*(s.frame.Top-s.frame.Bottom)}
}

func (s sketch) stroke(color string, width float64, dash ...float64) {
	s.SetHexColor(color)
	s.SetLineWidth(width)
	s.SetDash(dash...)
	s.Stroke()
}

func (s sketch) box(b Box, color string) {
	s.DrawRectangle(b.Left, b.Top, b.Right-b.Left, b.Bottom-b.Top)
	s.stroke(color, 1)
}

func (s sketch) fill(b Box, color string) {
	s.DrawRectangle(b.Left, b.Top, b.Right-b.Left, b.Bottom-b.Top)
	s.SetHexColor(color)
	s.Fill()
}

func (s sketch) segment(a, b r2.Vec, color string, width float64) {
	s.DrawLine(a.X, a.Y, b.X, b.Y)
	s.stroke(color, width)
}

// contour outlines g = value over a part of the frame, for stroke to draw.
func (s sketch) contour(g field, value float64, part r2.Box) sketch {
	for _, p := range g.level(value, part, s.frame.rect().Size()) {
		s.NewSubPath()
		for i := 0; i < len(p)+3; i += 4 {
			q := p[min(i, len(p)-1)]
			s.LineTo(s.frame.Left+q.X, s.frame.Bottom-q.Y)
		}
	}
	return s
}

// curve draws the whole boundary of g, solid.
func (s sketch) curve(g field, color string) sketch {
	s.contour(g, 0, square()).stroke(color, 1.5)
	return s
}

// markers scatters discs and crosses about a point.
func (s sketch) markers(n int, u, v, spread float64, color string) sketch {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		p := s.pixel(u+spread*r.NormFloat64(), v+spread*r.NormFloat64())
		if i%2 == 0 {
			s.DrawCircle(p.X, p.Y, 3.5)
			s.SetHexColor(color)
			s.Fill()
		} else {
			s.DrawLine(p.X-4, p.Y-4, p.X+4, p.Y+4)
			s.DrawLine(p.X-4, p.Y+4, p.X+4, p.Y-4)
			s.stroke(color, 1.5)
		}
	}
	return s
}

// slanted is the line v = 0.2 + 0.5u, with margins 0.1 above and below.
func slanted(u, v float64) float64 { return 10 * (v - 0.2 - 0.5*u) }

func circle(atU, atV, radius float64) field {
	return func(u, v float64) float64 { return 40 * ((u-atU)*(u-atU) + (v-atV)*(v-atV) - radius*radius) }
}

func (f field) plus(b float64) field { return func(u, v float64) float64 { return f(u, v) + b } }

// and has the boundaries of both f and g.
func (f field) and(g field) field { return func(u, v float64) float64 { return 5 * f(u, v) * g(u, v) } }
