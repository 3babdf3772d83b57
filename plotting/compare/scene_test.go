package compare

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
)

// field is a decision function on the unit square, which stands for the frame.
type field func(u, v float64) float64

// over returns f as a function of data, for a frame at the given axes.
func (f field) over(axes Box) Decision {
	return func(points *mat.Dense) ([]float64, error) {
		n, _ := points.Dims()
		values := make([]float64, n)
		for i := range values {
			values[i] = f((points.At(i, 0)-axes.Left)/(axes.Right-axes.Left), (points.At(i, 1)-axes.Bottom)/(axes.Top-axes.Bottom))
		}
		return values, nil
	}
}

// level returns the curves f = value within a part of a frame of the given size, in pixels from its lower left.
func (f field) level(value float64, part r2.Box, size r2.Vec) (c curves) {
	grid := contour.Grid{Box: r2.NewBox(part.Min.X*size.X, part.Min.Y*size.Y, part.Max.X*size.X, part.Max.Y*size.Y), Cells: 48, Halvings: 3}
	traced, err := contour.NewField(contour.Func(f.over(Box{Right: size.X, Top: size.Y})), grid).Above(value)
	if err != nil {
		panic(err)
	}
	for _, line := range traced.Lines {
		if p := resample(line); len(p) > 1 {
			c = append(c, p)
		}
	}
	return c
}

func square() r2.Box { return r2.NewBox(0, 0, 1, 1) }

func bump(u, v, atU, atV, radius float64) float64 {
	return math.Exp(-((u-atU)*(u-atU) + (v-atV)*(v-atV)) / (radius * radius))
}

// scene is a random plot for a plotter to draw. The scripts in testdata read its JSON.
type scene struct {
	Name          string
	Width, Height int
	Axes          [4]float64
	X, Y          []float64   // the grid, over the part of the frame where curves are drawn
	G             [][]float64 // by row of the grid
	Points        [2][][2]float64
	Color         string // of the boundary
	MarkerColors  [2]string
	Marker        int
	LineWidth     float64 // in pixels of a picture 640 wide
	Margins       string  // "", "dashed", "dotted" or "solid"
	Shading       int     // none, pale, strong, graded
	Style         int     // of the frame
	Grid, Legend  bool
	Rings, OnTop  bool // support vector rings; markers over the boundary

	g       field
	part    r2.Box
	name    string // of the colour, as a user would give it
	quality int    // of the JPEG
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func between(r *rand.Rand, low, high float64) float64 { return low + (high-low)*r.Float64() }

// randomField returns a line, a conic or a sum of Gaussians, with a boundary well inside the frame.
func randomField(r *rand.Rand) field {
	u0, v0, d, steep := between(r, 0.35, 0.65), between(r, 0.35, 0.65), unit(between(r, 0, 2*math.Pi)), between(r, 5, 20)
	switch r.IntN(5) {
	case 0, 1:
		return func(u, v float64) float64 { return steep * (d.X*(u-u0) + d.Y*(v-v0)) }
	case 2:
		squash, radius := pick(r, -1.0, 1)*between(r, 0.7, 2), between(r, 0.18, 0.3)
		return func(u, v float64) float64 {
			a, b := d.X*(u-u0)+d.Y*(v-v0), d.X*(v-v0)-d.Y*(u-u0)
			return 2 * steep * (a*a + squash*b*b - radius*radius)
		}
	}
	var centres [10][3]float64
	for i := range centres {
		centres[i] = [3]float64{between(r, 0.1, 0.9), between(r, 0.1, 0.9), between(r, 1.5, 4) * float64(1-2*(i%2))}
	}
	radius := between(r, 0.16, 0.3)
	return func(u, v float64) float64 {
		g := 0.2 * d.X
		for _, c := range centres {
			g += c[2] * bump(u, v, c[0], c[1], radius)
		}
		return g
	}
}

func randomScene(r *rand.Rand, name string) *scene {
	size := pick(r, [2]int{360, 280}, [2]int{480, 480}, [2]int{640, 480}, [2]int{800, 500}, [2]int{1024, 768}, [2]int{1920, 1440})
	color := pick(r, [2]string{"black", "#000000"}, [2]string{"black", "#000000"}, [2]string{"blue", "#0000ff"}, [2]string{"blue", "#1f77b4"},
		[2]string{"red", "#ff0000"}, [2]string{"green", "#008000"}, [2]string{"#9400d3", "#9400d3"}, [2]string{"#ff7f0e", "#ff7f0e"})
	left, bottom := between(r, -10, 3), between(r, -10, 3)
	s := &scene{
		Name: name, Width: size[0], Height: size[1],
		Axes:  [4]float64{left, left + between(r, 3, 20), bottom, bottom + between(r, 3, 20)},
		Color: color[1], name: color[0], quality: pick(r, 50, 75, 90),
		MarkerColors: pick(r, [2]string{color[1], color[1]}, [2]string{color[1], "#e69f00"}, [2]string{"#d62728", "#1f77b4"}, [2]string{"#ff0000", "#00c000"}),
		Marker:       r.IntN(4), LineWidth: pick(r, 0.7, 1, 1.5, 2, 3), Margins: pick(r, "", "dashed", "dashed", "dotted", "solid"),
		Shading: pick(r, 0, 0, 0, 1, 2, 3), Style: r.IntN(5),
		Grid: r.IntN(3) == 0, Legend: r.IntN(3) == 0, Rings: r.IntN(3) == 0, OnTop: r.IntN(2) == 0,
		g: randomField(r), part: pick(r, square(), square(), r2.NewBox(0.04, 0.04, 0.96, 0.96), r2.NewBox(0.15, 0, 0.8, 1)),
	}
	toX := func(u float64) float64 { return s.Axes[0] + u*(s.Axes[1]-s.Axes[0]) }
	toY := func(v float64) float64 { return s.Axes[2] + v*(s.Axes[3]-s.Axes[2]) }
	const cells = 80
	for i := range cells + 1 {
		v, row := s.part.Min.Y+s.part.Size().Y*float64(i)/cells, make([]float64, cells+1)
		for j := range row {
			row[j] = s.g(s.part.Min.X+s.part.Size().X*float64(j)/cells, v)
		}
		s.X, s.Y, s.G = append(s.X, toX(s.part.Min.X+s.part.Size().X*float64(i)/cells)), append(s.Y, toY(v)), append(s.G, row)
	}
	for i := range pick(r, 30, 100, 300) {
		u, v := min(max(0.5+0.2*r.NormFloat64(), 0.02), 0.98), min(max(0.5+0.2*r.NormFloat64(), 0.02), 0.98)
		class := 0
		if i == 0 || i > 1 && s.g(u, v)+r.NormFloat64() > 0 {
			class = 1
		}
		s.Points[class] = append(s.Points[class], [2]float64{toX(u), toY(v)})
	}
	return s
}

func (s *scene) axes() Box { return Box{s.Axes[0], s.Axes[1], s.Axes[2], s.Axes[3]} }

// wrongFields returns faulty versions of the scene's function for a frame of the given size. Each leaves
// a fifth of the drawn curve more than twice the tolerance away, by the geometry alone.
func (s *scene) wrongFields(size r2.Vec, tolerance float64) map[string]field {
	drawn := s.g.level(0, s.part, size)
	if len(drawn) == 0 {
		return nil
	}
	middle := drawn[0][len(drawn[0])/2]
	u0, v0, shift := middle.X/size.X, middle.Y/size.Y, r2.Scale(2.5*tolerance, normal(drawn[0].heading(len(drawn[0])/2, 1)))
	wrong := map[string]field{
		"shifted":   func(u, v float64) float64 { return s.g(u+shift.X/size.X, v+shift.Y/size.Y) },
		"on margin": func(u, v float64) float64 { return s.g(u, v) - 1 },
		"turned":    func(u, v float64) float64 { return s.g(u+0.06*(v-v0), v-0.06*(u-u0)) },
		"bulging":   func(u, v float64) float64 { return s.g(u, v) + 1.5*bump(u, v, u0, v0, 0.14) },
		"half":      func(u, v float64) float64 { return s.g(u, v) + 300*math.Pow(max(u-0.5, 0), 2) },
	}
	if s.Margins == "solid" && len(s.g.level(-1, s.part, size)) == 0 {
		delete(wrong, "on margin") // nothing tells which of two like lines is the boundary
	}
	for name, g := range wrong {
		ours, near, all := g.level(0, square(), size), 0.0, 0.0
		for _, p := range drawn {
			near, all = near+share(p, ours, 2*tolerance)*float64(len(p)), all+float64(len(p))
		}
		if near > 0.8*all {
			delete(wrong, name)
		}
	}
	return wrong
}
