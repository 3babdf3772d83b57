package compare

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
)

func read(t testing.TB, img image.Image, options Options) *Picture {
	t.Helper()
	p, err := New(img, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestVerdicts(t *testing.T) {
	line, island := field(slanted), circle(0.25, 0.72, 0.12)
	bulge := func(u, v float64) float64 { return slanted(u, v) + bump(u, v, 0.5, 0.45, 0.12) }
	fork := func(u, v float64) float64 { return slanted(u, v) + 8*max(u-0.6, 0) }
	vertical, level := field(
		func(u, _ float64) float64 { return 10 * (u - 0.5) },
	), field(
		func(_, v float64) float64 { return 10 * (v - 0.5) },
	)
	margins := func(s sketch, dash ...float64) {
		s.contour(line, -1, square()).contour(line, 1, square()).stroke("#000", 1.5, dash...)
	}
	tests := []struct {
		name    string
		draw    func(sketch)
		options Options
		right   field
		wrong   []field
	}{
		{"a pale hairline", func(s sketch) { s.contour(line, 0, square()).stroke("#8080ff", 0.7) },
			Options{Color: "blue"}, line, []field{line.plus(0.15), bulge, fork, line.and(island), line.plus(100)}},
		{"a thick line", func(s sketch) { s.contour(line, 0, square()).stroke("#d62728", 7) },
			Options{Color: "red"}, line, []field{line.plus(0.15)}},
		{
			"dashed margins and text",
			func(s sketch) { margins(s.curve(line, "#000"), 9, 3); s.DrawString("Training Error: 0.270", 70, 60) },
			Options{},
			line,
			[]field{line.plus(1), line.plus(-1)},
		},
		{"solid margins", func(s sketch) { margins(s.curve(line, "#000")) },
			Options{}, line, []field{line.plus(1), line.plus(-1)}},
		{"dense markers of the same colour",
			func(s sketch) { s.curve(line, "#000").markers(500, 0.5, 0.55, 0.09, "#000") },
			Options{}, line, []field{line.plus(-1), circle(0.5, 0.55, 0.08), vertical}},
		{"hidden by markers", func(s sketch) { s.curve(line, "#00f").markers(400, 0.5, 0.45, 0.1, "#fc0") },
			Options{Color: "blue"}, line, []field{line.plus(0.2), fork}},
		{
			"hidden by a legend",
			func(s sketch) { b := Box{300, 400, 200, 120}; s.curve(line, "#000").fill(b, "#fff"); s.box(b, "#000") },
			Options{},
			line,
			[]field{line.plus(0.2)},
		},
		{"drawn over a part", func(s sketch) { s.contour(line, 0, r2.NewBox(0.3, 0, 0.6, 1)).stroke("#000", 1) },
			Options{}, line, []field{line.plus(0.2), bulge}},
		{"two branches", func(s sketch) { s.curve(line.and(island), "#000") },
			Options{}, line.and(island), []field{line, island}},
		{"upright branches", func(s sketch) { s.curve(vertical, "#000").curve(level, "#000") },
			Options{}, vertical.and(level), []field{vertical, level}},
		{"axes through the origin",
			func(s sketch) { s.curve(vertical, "#000").curve(level, "#000").curve(line, "#000") },
			Options{}, line, []field{vertical, level}},
		{
			"an arrow for w",
			func(s sketch) { s.curve(line, "#000").segment(s.pixel(0.5, 0.45), s.pixel(0.42, 0.7), "#000", 1.5) },
			Options{},
			line,
			[]field{fork},
		},
		{"a second curve in another colour", func(s sketch) { s.curve(line, "#f00").curve(island, "#ff7f0e") },
			Options{Color: "red"}, line, []field{island}},
		{"a second curve that is ignored", func(s sketch) { s.curve(line, "#000").curve(island, "#000") },
			Options{Ignore: []Box{{90, 210, 160, 70}}}, line, []field{island}},
		{"a dashed boundary", func(s sketch) { s.contour(line, 0, square()).stroke("#000", 1.5, 7, 5) },
			Options{Dashed: true}, line, []field{line.plus(0.2), fork}},
		{"a wide tolerance", func(s sketch) { s.curve(line, "#000") },
			Options{Tolerance: 8}, line.plus(0.2), []field{line.plus(0.4)}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := framed()
			test.draw(s)
			test.options.Axes = unitAxes()
			for format, img := range map[string]image.Image{"PNG": s.Image(), "JPEG": asJPEG(t, s.Image(), 70)} {
				picture := read(t, img, test.options)
				if m := measure(t, picture, test.right.over(unitAxes())); !m.Match {
					t.Errorf("%s: the right boundary: %s", format, m.Reason)
				}
				for i, g := range test.wrong {
					if m := measure(t, picture, g.over(unitAxes())); m.Match || m.Reason == "" {
						t.Errorf("%s: wrong boundary %d matches, at %.2f pixels", format, i, m.Pixels)
					}
				}
			}
		})
	}
}

func TestDistanceAndLine(t *testing.T) {
	// At 40 and 20 pixels a unit the line is x₂ = 3.1 + 0.775x₁, and adding 0.5 to g lowers it by 0.775.
	axes := Box{Left: 0, Right: 10, Bottom: 0, Top: 15.5}
	picture := read(t, framed().curve(slanted, "#000").Image(), Options{Axes: axes})
	m := measure(t, picture, field(slanted).plus(0.5).over(axes))
	sin, cos := math.Sincos(math.Atan(0.775 * 20 / 40))
	pixels := 0.775 * 20 * cos
	data := pixels * math.Hypot(sin/40, cos/20)
	if math.Abs(m.Pixels-pixels) > 0.2 || math.Abs(m.Distance-data) > 0.01 {
		t.Errorf("distance %g pixels and %g units, want %g and %g", m.Pixels, m.Distance, pixels, data)
	}
	if l := m.Line; l == nil || l.Vertical || math.Abs(l.Slope-0.775) > 0.002 || math.Abs(l.Intercept-3.1) > 0.01 {
		t.Errorf("line %+v, want slope 0.775 and intercept 3.1", l)
	}

	vertical, round := field(func(u, _ float64) float64 { return u - 0.3 }), circle(0.5, 0.5, 0.3)
	picture = read(t, framed().curve(vertical, "#000").Image(), Options{Axes: axes})
	if l := measure(t, picture, vertical.over(axes)).Line; l == nil || !l.Vertical || math.Abs(l.Intercept-3) > 0.01 {
		t.Errorf("line %+v, want a vertical one at 3", l)
	}
	picture = read(t, framed().curve(round, "#000").Image(), Options{Axes: axes})
	if l := measure(t, picture, round.over(axes)).Line; l != nil {
		t.Errorf("a circle gives the line %+v", l)
	}
}

func TestDecisionErrorIsReturned(t *testing.T) {
	picture, want := read(t, framed().curve(slanted, "#000").Image(), Options{Axes: unitAxes()}), errors.New("overflow")
	if _, err := picture.Measure(func(*mat.Dense) ([]float64, error) { return nil, want }); !errors.Is(err, want) {
		t.Errorf("error %v, want %v", err, want)
	}
}

func TestDrawingIsAlignedWithThePicture(t *testing.T) {
	s := framed().curve(slanted, "#000")
	m := measure(t, read(t, s.Image(), Options{Axes: unitAxes()}), field(slanted).over(unitAxes()))
	points := Points{Positive: []r2.Vec{{X: 0.25, Y: 0.8}}}
	at := s.pixel(0.25, 0.8)
	for _, img := range []image.Image{m.Drawing(points), m.Overlay(points)} {
		if img.Bounds() != s.Image().Bounds() || img.At(int(at.X), int(at.Y)) != (color.RGBA{0x99, 0x44, 0, 255}) {
			t.Errorf("bounds %v, and %v at the point", img.Bounds(), img.At(int(at.X), int(at.Y)))
		}
	}
	ours := read(t, m.Drawing(points), Options{Axes: unitAxes(), Color: "#e6007e", Dashed: true})
	if again := measure(t, ours, field(slanted).over(unitAxes())); again.Pixels > 0.5 {
		t.Errorf("the drawn boundary is %g pixels from the true one", again.Pixels)
	}
}
