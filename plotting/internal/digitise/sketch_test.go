package digitise

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"testing"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// sketch draws plots whose calibration is known. Its coordinates are pixels as the package counts them.
type sketch struct{ *gg.Context }

func newSketch(width, height int, paper string) sketch {
	s := sketch{gg.NewContext(width, height)}
	s.SetHexColor(paper)
	s.Clear()
	s.Translate(0.5, 0.5)
	return s
}

func (s sketch) line(x0, y0, x1, y1 float64, colour string) {
	s.SetHexColor(colour)
	s.SetLineWidth(1.2)
	s.DrawLine(x0, y0, x1, y1)
	s.Stroke()
}

func (s sketch) fill(b r2.Box, colour string) {
	s.SetHexColor(colour)
	s.DrawRectangle(b.Min.X, b.Min.Y, b.Size().X, b.Size().Y)
	s.Fill()
}

func (s sketch) frame(b r2.Box) {
	corners := b.Vertices()
	for i, p := range corners {
		s.line(p.X, p.Y, corners[(i+1)%4].X, corners[(i+1)%4].Y, "#000")
	}
}

// marker draws a disc (•), a circle (o), a square (■), a triangle (▲), or a cross (+ or x).
func (s sketch) marker(shape rune, p r2.Vec, r float64, colour string) {
	s.SetHexColor(colour)
	switch shape {
	case '•':
		s.DrawCircle(p.X, p.Y, r)
		s.Fill()
	case 'o':
		s.SetLineWidth(1.2)
		s.DrawCircle(p.X, p.Y, r)
		s.Stroke()
	case '■':
		s.fill(r2.NewBox(p.X-r, p.Y-r, p.X+r, p.Y+r), colour)
	case '▲':
		s.MoveTo(p.X, p.Y-r)
		s.LineTo(p.X-r, p.Y+r)
		s.LineTo(p.X+r, p.Y+r)
		s.Fill()
	case '+':
		s.line(p.X-r, p.Y, p.X+r, p.Y, colour)
		s.line(p.X, p.Y-r, p.X, p.Y+r, colour)
	case 'x':
		s.line(p.X-r, p.Y-r, p.X+r, p.Y+r, colour)
		s.line(p.X-r, p.Y+r, p.X+r, p.Y-r, colour)
	default:
		panic("unknown marker")
	}
}

// scatter draws the first two columns within a frame, with a shape for each class.
func (s sketch) scatter(data Data, m geometry.Affine, frame r2.Box, shapes string, radius float64) {
	for row, class := range data.Classes {
		if p := m.Apply(data.at(row, [2]int{0, 1})); frame.Contains(p) {
			s.marker([]rune(shapes)[int(class)], p, radius, []string{"#1f77b4", "#d62728"}[int(class)])
		}
	}
}

// onto returns the map that takes the given left, right, bottom and top to those of a frame.
func onto(frame r2.Box, left, right, bottom, top float64) geometry.Affine {
	across, up := frame.Size().X/(right-left), -frame.Size().Y/(top-bottom)
	origin := r2.Vec{X: frame.Min.X - across*left, Y: frame.Max.Y - up*bottom}
	return geometry.Affine{Origin: origin, PerX: r2.Vec{X: across}, PerY: r2.Vec{Y: up}}
}

func swapped(m geometry.Affine) geometry.Affine {
	return geometry.Affine{Origin: m.Origin, PerX: m.PerY, PerY: m.PerX}
}

// twoClusters returns rows within ±4, rounded to a step unless that is 0.
func twoClusters(seed uint64, rows int, step float64) Data {
	random := rand.New(rand.NewPCG(seed, 0))
	x, classes := mat.NewDense(rows, 2, nil), make([]float64, rows)
	for i := range rows {
		classes[i] = float64(i % 2)
		for j := range 2 {
			value := 4 * math.Tanh((0.9*random.NormFloat64()+2*classes[i]-1)/4)
			if step > 0 {
				value = step * math.Round(value/step)
			}
			x.Set(i, j, value)
		}
	}
	return Data{Rows: x, Classes: classes}
}

// inStrips rounds the first column to whole numbers.
func inStrips(d Data) Data {
	rows := mat.DenseCopyOf(d.Rows)
	for i := range d.Classes {
		rows.Set(i, 0, math.Round(rows.At(i, 0)))
	}
	return Data{Rows: rows, Classes: d.Classes}
}

// listed makes data of triples of two values and a class.
func listed(triples ...float64) Data {
	all := mat.NewDense(len(triples)/3, 3, triples)
	return Data{Rows: all.Slice(0, len(triples)/3, 0, 2), Classes: mat.Col(nil, 2, all)}
}

func firstRows(d Data, rows int) Data {
	return Data{Rows: mat.DenseCopyOf(d.Rows).Slice(0, rows, 0, 2), Classes: d.Classes[:rows]}
}

func asJPEG(t *testing.T, img image.Image, quality int) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return must(jpeg.Decode(&file))
}

// mapError returns how far a map is from the true one, at the worst corner of a frame.
func mapError(got, want geometry.Affine, frame r2.Box) (worst float64) {
	for _, corner := range frame.Vertices() {
		worst = max(worst, geometry.Distance(corner, got.Apply(want.Inverse().Apply(corner))))
	}
	return worst
}

func boxError(got, want r2.Box) float64 {
	return max(geometry.Distance(got.Min, want.Min), geometry.Distance(got.Max, want.Max))
}
