package plotting

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

func clouds(n int, model Model) Scatter {
	random := rand.New(rand.NewPCG(1, 1))
	s := Scatter{Classes: []string{"a", "b"}, Model: model}
	for i := range n {
		x, y := random.NormFloat64()+float64(i%2), random.NormFloat64()
		s.Points = append(s.Points, Point{X: x, Y: y, Class: i % 2})
	}
	return s
}

func pointwise(f func(x, y float64) float64) Decision {
	return func(points *mat.Dense) ([]float64, error) {
		values := make([]float64, points.RawMatrix().Rows)
		for i := range values {
			values[i] = f(points.At(i, 0), points.At(i, 1))
		}
		return values, nil
	}
}

func ring() Decision { return pointwise(func(x, y float64) float64 { return x*x + y*y - 2 }) }

func one(p Panel) Figure { return Figure{Panels: []Panel{p}} }

func mustDraw(t testing.TB, f Figure) *Picture {
	t.Helper()
	picture, err := f.Draw()
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func pixels(t testing.TB, p *Picture, dpi int) image.Image {
	t.Helper()
	file, err := p.PNG(dpi)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func texts(t *testing.T, p *Picture) []string {
	t.Helper()
	var document struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(p.SVG(), &document); err != nil {
		t.Fatal(err)
	}
	return document.Texts
}

// bounds returns the box around the pixels that match, and their number.
func bounds(m image.Image, match func(r, g, b uint8) bool) (box image.Rectangle, count int) {
	paletted := m.(*image.Paletted)
	var matches [256]bool
	for index, colour := range paletted.Palette {
		c := color.RGBAModel.Convert(colour).(color.RGBA)
		matches[index] = match(c.R, c.G, c.B)
	}
	for at, index := range paletted.Pix {
		if x, y := at%paletted.Stride, at/paletted.Stride; matches[index] {
			box = box.Union(image.Rect(x, y, x+1, y+1))
			count++
		}
	}
	return box, count
}

func is(c rgb) func(r, g, b uint8) bool {
	return func(r, g, b uint8) bool { return rgb(r)<<16|rgb(g)<<8|rgb(b) == c }
}

func isBlue(r, g, b uint8) bool { return b > 200 && r < 128 && g < 128 }

// The blue pixels must be where the equation puts them, measured from the black frame.
func TestBoundaryIsWhereTheEquationSays(t *testing.T) {
	circle := pointwise(func(x, y float64) float64 { return math.Hypot(x-3, y-4) - 2 })
	for name, c := range map[string]struct {
		model    Model
		from, to float64
		want     r2.Box
	}{
		"slanted":  {Line{W: [2]float64{0.5, 0.5}, B: -2}, 0, 0, r2.NewBox(0, 0, 4, 4)},
		"limited":  {Line{W: [2]float64{0.5, 0.5}, B: -2}, 1, 2, r2.NewBox(1, 2, 2, 3)},
		"vertical": {Line{W: [2]float64{2, 0}, B: -5}, 0, 0, r2.NewBox(2.5, 0, 2.5, 7)},
		"circle":   {circle, 0, 0, r2.NewBox(1, 2, 5, 6)},
	} {
		blank := Axis{Max: 7, Ticks: []plot.Tick{}}
		f := one(Scatter{
			Axes: Axes{X: blank, Y: blank}, Classes: []string{"a"}, Points: []Point{{X: 6, Y: 6}},
			Model: c.model, Layers: Boundary, BoundaryFrom: c.from, BoundaryTo: c.to,
		})
		f.Style, f.HideLegend = Article, true
		m := pixels(t, mustDraw(t, f), 150)
		box, _ := bounds(m, func(r, g, b uint8) bool { return max(r, g, b) < 140 })
		blue, _ := bounds(m, isBlue)
		x := func(column int) float64 { return 7 * float64(column-box.Min.X) / float64(box.Dx()) }
		y := func(row int) float64 { return 7 * float64(box.Max.Y-row) / float64(box.Dy()) }
		got := r2.NewBox(x(blue.Min.X), y(blue.Max.Y), x(blue.Max.X), y(blue.Min.Y))
		if r2.Norm(r2.Sub(got.Min, c.want.Min)) > 0.04 || r2.Norm(r2.Sub(got.Max, c.want.Max)) > 0.04 {
			t.Errorf("%s: the boundary covers %v, want %v", name, got, c.want)
		}
	}
}

func TestNoLineWhenWIsZero(t *testing.T) {
	f := one(clouds(10, Line{B: 1}))
	f.Style = Article
	if _, count := bounds(pixels(t, mustDraw(t, f), 72), isBlue); count != 0 {
		t.Errorf("%d blue pixels", count)
	}
}

// With equal scales a disc's region is as wide as it is high, and has the area πr².
func TestEqualAspectKeepsCirclesRound(t *testing.T) {
	for _, axes := range []Axes{{}, {X: Axis{Min: -9, Max: 9}}, {X: Axis{Min: -2, Max: 2}, Y: Axis{Min: -5, Max: 5}}} {
		f := one(Scatter{
			Axes: axes, Aspect: EqualAspect, Classes: []string{"a", "b"}, Model: ring(), Layers: Regions,
			Points: []Point{{X: -3, Y: -8, Class: 1}, {X: 3, Y: 8, Class: 1}},
		})
		f.HideLegend = true
		inside := (&theme{}).colour(0).tint(regionTint)
		box, count := bounds(pixels(t, mustDraw(t, f), 150), is(inside))
		disc := math.Pi / 4 * float64(box.Dx()*box.Dy())
		if math.Abs(float64(box.Dx()-box.Dy())) > 2 || math.Abs(float64(count)/disc-1) > 0.03 {
			t.Errorf("%+v: the disc is %v with %d pixels", axes, box.Size(), count)
		}
	}
}

func TestSameBytesWhenDrawnAtOnce(t *testing.T) {
	var files [4][]byte
	var group sync.WaitGroup
	for k := range files {
		group.Go(func() {
			f := Figure{Title: `γ é $\hat y_1$`, Panels: []Panel{clouds(50, ring()), clouds(3000, ring())}}
			if picture, err := f.Draw(); err == nil {
				raster, _ := picture.PNG(60)
				document, _ := picture.PDF()
				files[k] = slices.Concat(raster, picture.SVG(), document)
			}
		})
	}
	group.Wait()
	for _, file := range files {
		if len(file) == 0 || !bytes.Equal(file, files[0]) {
			t.Fatal("the files differ")
		}
	}
}

func TestTextStaysText(t *testing.T) {
	s := clouds(4, nil)
	s.Classes = []string{`<script>alert("x")</script>`, "a & b\x00\xff"}
	f := one(s)
	f.Title = "]]> </text> & 支持"
	picture := mustDraw(t, f)
	for _, want := range []string{f.Title, s.Classes[0], "a & b \ufffd"} {
		if !slices.Contains(texts(t, picture), want) {
			t.Errorf("the SVG lacks the text %q", want)
		}
	}
	if got := string(picture.Missing()); !strings.HasPrefix(got, "支持") {
		t.Errorf("missing characters %q", got)
	}
}

func TestFontComesBeforeTheBuiltInOne(t *testing.T) {
	f := one(clouds(4, nil))
	f.Title = "x₁ \uf800" // only the Go fonts have this gopher
	if got := mustDraw(t, f).Missing(); len(got) > 1 {
		t.Errorf("missing %q", got)
	}
	plain := pixels(t, mustDraw(t, f), 72)
	f.Font = goregular.TTF
	picture := mustDraw(t, f)
	families := []byte(`font-family="'Go', 'Liberation Sans', Arial`)
	if picture.Missing() != nil || !bytes.Contains(picture.SVG(), families) {
		t.Errorf("missing %q, or the SVG does not name the font", picture.Missing())
	}
	if bytes.Equal(plain.(*image.Paletted).Pix, pixels(t, picture, 72).(*image.Paletted).Pix) {
		t.Error("the font changed nothing")
	}
}

func TestLargeSetsGiveSmallSVGs(t *testing.T) {
	if size := len(mustDraw(t, one(clouds(200_000, ring()))).SVG()); size > 250_000 {
		t.Errorf("%d bytes", size)
	}
}

// Whatever the text, units and size, the page's border stays white.
func TestNothingIsClipped(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	words := func(most int) string {
		return strings.Repeat([]string{"Wide words ", "W"}[random.IntN(2)], random.IntN(most))
	}
	for trial := range 40 {
		s := clouds(1+random.IntN(30), nil)
		scale, shift := math.Pow(10, 24*random.Float64()-12), math.Pow(10, 14*random.Float64())*random.NormFloat64()
		for i, p := range s.Points {
			s.Points[i].X, s.Points[i].Y = (p.X+shift)*scale, p.Y*scale*float64(trial%4)
		}
		s.Model = Line{W: [2]float64{1 / scale, random.NormFloat64() / scale}, B: -shift}
		s.Layers = Layer(random.IntN(64))
		s.Title, s.Caption, s.X.Label, s.Y.Label = words(20), []string{words(9), words(30)}, words(30), words(30)
		for class := range random.IntN(70) {
			s.Classes = append(s.Classes, fmt.Sprint(class, words(5)))
		}
		f := Figure{Title: words(90), Note: words(90), Style: Style(trial % 2)}
		f.Panels = slices.Repeat([]Panel{s}, 1+random.IntN(4))
		if trial%3 == 0 {
			f.Width, f.Height = vg.Length(3+9*random.Float64())*vg.Inch, vg.Length(3+9*random.Float64())*vg.Inch
		}
		picture := mustDraw(t, f)
		m := pixels(t, picture, 40)
		used, _ := bounds(m, func(r, g, b uint8) bool { return min(r, g, b) < 240 })
		if !used.In(m.Bounds().Inset(1)) {
			t.Errorf("trial %d: ink covers %v of %v", trial, used, m.Bounds())
		}
		if svg := string(picture.SVG()); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Errorf("trial %d: the SVG has a number that is not finite", trial)
		}
	}
}

func TestTicksAreRoundAndShort(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		want      string
	}{
		{-4, 4, "x: −4 −2 0 2 4"},
		{0.05, 0.45, "x: 0.1 0.2 0.3 0.4"},
		{2000, 2004, "x: 2000 2001 2002 2003 2004"},
		{1e6, 1e6 + 4, "x − 1000000: 0 1 2 3 4"},
		{0, 4e-5, "x  (in units of 1e−5): 0 1 2 3 4"},
		{-4e12, 0, "x  (in units of 1e12): −4 −3 −2 −1 0"},
	} {
		a := Axis{Label: "x", Min: c.low, Max: c.high}.ticked("", 200, 50)
		got := a.Label + ":"
		for _, tick := range a.Ticks {
			got += " " + tick.Label
		}
		if got != c.want {
			t.Errorf("%g to %g gives %q, want %q", c.low, c.high, got, c.want)
		}
	}
}

func TestHistogramCountsEveryValueOnItsSide(t *testing.T) {
	b := Histogram{Values: [2][]float64{{-2.5, -1 - 1e-9, -1 + 1e-9, -1e-3, 0.2}, {1e-3, 1, 3}}}.bins()
	var below, above, most float64
	for k := range b.counts[0] {
		count := b.counts[0][k] + b.counts[1][k]
		most = max(most, b.counts[0][k])
		if b.edge(k) < 0 {
			below += count
		} else {
			above += count
		}
	}
	if below != 4 || above != 4 || most != 2 {
		t.Errorf("%g values below 0, %g above and %g at the margin; want 4, 4 and 2", below, above, most)
	}
}

func TestBadFigures(t *testing.T) {
	with := func(change func(*Scatter)) Figure {
		s := clouds(4, nil)
		change(&s)
		return one(s)
	}
	failing := Decision(func(*mat.Dense) ([]float64, error) { return nil, errors.New("overflow") })
	for want, f := range map[string]Figure{
		"panels":            {},
		"panel is nil":      one((*Scatter)(nil)),
		"nil function":      with(func(s *Scatter) { s.Model = Decision(nil) }),
		"a model to draw":   with(func(s *Scatter) { s.Comparisons = []Comparison{{Name: "other"}} }),
		"tube cannot":       with(func(s *Scatter) { s.Model = Tube{Epsilon: -1} }),
		"each pair":         one(Confusion{Classes: []string{"a", "b"}, Counts: [][]int{{1, 2}, {3}}}),
		"spreads":           one(Curves{Series: []Series{{X: []float64{1}, Y: []float64{1}, Spread: []float64{}}}}),
		"colour is nil":     {Panels: []Panel{clouds(4, nil)}, Theme: Theme{Colors: []color.Color{nil}}},
		"font's size":       {Panels: []Panel{clouds(4, nil)}, Theme: Theme{FontSize: vg.Length(math.NaN())}},
		"leaves no room":    {Panels: []Panel{clouds(4, nil)}, Theme: Theme{FontSize: 40}, Width: 100, Height: 100},
		"inches":            {Panels: []Panel{clouds(4, nil)}, Width: 1e9, Height: 100},
		"TrueType":          {Panels: []Panel{clouds(4, nil)}, Font: []byte("no font")},
		"at least one":      one(Curves{}),
		"must be numbers":   with(func(s *Scatter) { s.Points[2].X = math.NaN() }),
		"classes are named": with(func(s *Scatter) { s.Points[2].Class = 2 }),
		"cannot run":        with(func(s *Scatter) { s.X.Min = 1 }),
		"overflow":          with(func(s *Scatter) { s.Model = failing }),
		"one length":        one(HeatMap{Values: [][]float64{{1}, {1, 2}}}),
		"values of X":       one(Curves{Series: []Series{{X: []float64{1}}}}),
		"must be finite":    one(Histogram{Values: [2][]float64{{math.NaN()}}}),
	} {
		if _, err := f.Draw(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := mustDraw(t, one(clouds(4, nil))).PNG(100_000); err == nil {
		t.Error("an absurd resolution was accepted")
	}
}

func BenchmarkPicture(b *testing.B) {
	f := one(clouds(120, ring()))
	f.Title = "A figure of the usual kind, as PNG and SVG"
	for b.Loop() {
		picture := mustDraw(b, f)
		if _, err := picture.PNG(0); err != nil {
			b.Fatal(err)
		}
		picture.SVG()
	}
}
