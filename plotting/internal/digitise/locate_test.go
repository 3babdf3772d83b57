package digitise

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

var (
	usualFrame = r2.NewBox(50, 20, 450, 320)
	usualMap   = onto(usualFrame, -4.1, 4.3, -3.9, 4.2)
)

// plotOf draws a framed plot with a boundary.
func plotOf(data Data, m geometry.Affine, shapes string, radius float64) sketch {
	s := newSketch(480, 360, "#fff")
	s.line(120, 20, 390, 320, "#000")
	s.scatter(data, m, usualFrame, shapes, radius)
	s.frame(usualFrame)
	return s
}

// locateOne expects one plot, with its map within so many pixels of the true one.
func locateOne(t *testing.T, img image.Image, data Data, options Options, want geometry.Affine, pixels float64) Plot {
	t.Helper()
	plots, err := Prepare(img).Locate(data, options)
	if err != nil || len(plots) != 1 {
		t.Fatalf("%d plots, error %v", len(plots), err)
	}
	if off := mapError(plots[0].Map, want, plots[0].Frame); !(off <= pixels) {
		t.Errorf("the map is %.2f pixels off, want at most %g", off, pixels)
	}
	return plots[0]
}

func TestMarkers(t *testing.T) {
	data := twoClusters(1, 80, 0)
	for _, test := range []struct {
		shapes         string
		radius, pixels float64
	}{{"••", 4, 0.3}, {"oo", 4, 0.3}, {"+x", 4, 0.3}, {"■▲", 4, 0.7}, {"••", 1.5, 0.3}, {"■■", 11, 1.5}} {
		t.Run(fmt.Sprint(test.shapes, test.radius), func(t *testing.T) {
			img := plotOf(data, usualMap, test.shapes, test.radius).Image()
			locateOne(t, asJPEG(t, img, 50), data, Options{}, usualMap, 1.5*test.pixels)
			plot := locateOne(t, img, data, Options{}, usualMap, test.pixels)
			if !plot.Framed || boxError(plot.Frame, usualFrame) > 0.5 || plot.Panel != 1 || len(plot.Markers) != 80 {
				t.Errorf("panel %d at %v with %d markers", plot.Panel, plot.Frame, len(plot.Markers))
			}
			if radius := plot.Markers[0].Radius; radius < test.radius || radius > 1.4*test.radius+2.5 {
				t.Errorf("radius %g", radius)
			}
		})
	}
}

func TestViews(t *testing.T) {
	data := twoClusters(2, 200, 0)
	for name, test := range map[string]struct {
		drawn, given Data
		m            geometry.Affine
	}{
		"swapped":              {data, data, swapped(usualMap)},
		"reversed":             {data, data, onto(usualFrame, -4, 4, 4, -4)},
		"cropped and reversed": {data, data, onto(usualFrame, -1.5, 2, 2.5, -1)},
		"cropped":              {data, data, onto(usualFrame, -0.5, 2, -1, 2.5)},
		"half the rows drawn":  {firstRows(data, 100), data, usualMap},
		"half the rows given":  {data, firstRows(data, 100), usualMap},
		"a lattice":            {twoClusters(3, 150, 0.2), twoClusters(3, 150, 0.2), usualMap},
		"strips":               {inStrips(twoClusters(3, 80, 0)), inStrips(twoClusters(3, 80, 0)), usualMap},
		"thousands":            {twoClusters(4, 4000, 0), twoClusters(4, 4000, 0), usualMap},
	} {
		t.Run(name, func(t *testing.T) {
			plot := locateOne(t, plotOf(test.drawn, test.m, "•o", 3.5).Image(), test.given, Options{}, test.m, 0.6)
			if plot.Map.Swaps() != (name == "swapped") {
				t.Errorf("Swaps is %v", plot.Map.Swaps())
			}
		})
	}
}

func TestBackgrounds(t *testing.T) {
	data := twoClusters(5, 60, 0)
	for name, paint := range map[string]func(sketch){
		"regions": func(s sketch) { s.fill(usualFrame, "#9bd"); s.fill(r2.NewBox(240, 20, 450, 200), "#e99") },
		"dark":    func(s sketch) { s.fill(r2.NewBox(-1, -1, 500, 400), "#111") },
		"dots": func(s sketch) {
			for i := range 66 * 50 {
				s.marker('•', r2.Vec{X: 54 + 6*float64(i%66), Y: 23 + 6*float64(i/66)}, 0.9, "#e80")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSketch(480, 360, "#fff")
			paint(s)
			s.scatter(data, usualMap, usualFrame, "oo", 4.5)
			locateOne(t, s.Image(), data, Options{}, usualMap, 0.5)
		})
	}
}

func TestFoundAndRinged(t *testing.T) {
	data := twoClusters(6, 30, 0)
	s := plotOf(firstRows(data, 29), usualMap, "••", 3.5)
	s.marker('o', usualMap.Apply(data.at(0, [2]int{0, 1})), 8, "#000")
	markers := locateOne(t, s.Image(), data, Options{}, usualMap, 0.5).Markers
	if ringed, plain, absent := markers[0], markers[1], markers[29]; ringed.Radius < 8.5 || plain.Radius > 7 ||
		!ringed.Found || !plain.Found || absent.Found || absent.Row != 29 {
		t.Errorf("ringed %+v, plain %+v, not drawn %+v", ringed, plain, absent)
	}
}

func TestFewPoints(t *testing.T) {
	m := onto(usualFrame, -1, 7, -1, 5)
	three, square := listed(3, 3, 1, 4, 3, 1, 1, 1, 0), listed(0, 0, 0, 4, 4, 0, 0, 4, 0, 4, 0, 1)
	five := listed(1, 2, 1, 2, 3, 1, 3, 3, 1, 2, 1, 0, 3, 2, 0)
	for name, test := range map[string]struct {
		data Data
		m    geometry.Affine
	}{
		"three": {three, m},
		// These are symmetric about the diagonal, so only their classes tell which column runs across.
		"a square":          {square, m},
		"a square, swapped": {square, swapped(m)},
		"five, swapped":     {five, swapped(m)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSketch(480, 360, "#fff")
			for k := range 7 {
				s.line(100+50*float64(k), 20, 100+50*float64(k), 320, "#999")
				s.line(50, 20+50*float64(k), 450, 20+50*float64(k), "#999")
			}
			s.frame(usualFrame)
			s.scatter(test.data, test.m, usualFrame, "••", 5)
			locateOne(t, s.Image(), test.data, Options{}, test.m, 1)
		})
	}
}

func TestWhichColumns(t *testing.T) {
	data, random := twoClusters(7, 120, 0), rand.New(rand.NewPCG(7, 1))
	wide := mat.NewDense(120, 12, nil)
	wide.Apply(func(i, j int, _ float64) float64 { return data.Rows.At(i, j%2) + 0.3*random.NormFloat64() }, wide)
	wide.SetCol(9, mat.Col(nil, 0, data.Rows))
	wide.SetCol(4, mat.Col(nil, 1, data.Rows))
	img := plotOf(data, usualMap, "••", 4).Image()
	plot := locateOne(t, img, Data{Rows: wide, Classes: data.Classes}, Options{}, swapped(usualMap), 0.5)
	if plot.Columns != [2]int{4, 9} {
		t.Errorf("columns %v", plot.Columns)
	}
}

func TestOtherDataIsNotPlaced(t *testing.T) {
	for name, pair := range map[string][2]Data{
		"the same distribution": {twoClusters(8, 150, 0), twoClusters(9, 150, 0)},
		"dense":                 {twoClusters(8, 2000, 0), twoClusters(9, 2000, 0)},
		"the same lattice":      {twoClusters(8, 150, 0.25), twoClusters(9, 150, 0.25)},
		"a few among many":      {twoClusters(8, 150, 0.25), listed(3, 3, 1, 4, 3, 1, 1, 1, 0)},
		"many for a few":        {firstRows(twoClusters(8, 150, 0.25), 6), twoClusters(9, 150, 0.25)},
		"part of a few": {
			listed(0, 1, 0, -1, 0, 0, 0, -1, 0, 1, 1, 1, 1, -1, 1, 3, 1, 1, 3, -1, 1),
			listed(0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1),
		},
		"a coarse lattice":    {twoClusters(8, 300, 0.7), twoClusters(9, 300, 0.7)},
		"strips":              {inStrips(twoClusters(8, 300, 0)), inStrips(twoClusters(9, 300, 0))},
		"twenty in a thicket": {twoClusters(8, 600, 0), twoClusters(9, 20, 0)},
		"no markers":          {listed(99, 99, 0), twoClusters(9, 20, 0)},
	} {
		plots, err := Prepare(plotOf(pair[0], usualMap, "••", 4).Image()).Locate(pair[1], Options{})
		if !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: %d plots, error %v", name, len(plots), err)
		}
	}
}

func TestPanels(t *testing.T) {
	data := twoClusters(10, 50, 0)
	frames := []r2.Box{
		r2.NewBox(20, 20, 300, 200), r2.NewBox(308, 20, 588, 200),
		r2.NewBox(20, 240, 300, 420), r2.NewBox(308, 240, 588, 420),
	}
	for _, framed := range []bool{true, false} {
		s := newSketch(660, 440, "#fff")
		for i, frame := range frames {
			shown := data
			if framed && i == 1 {
				shown = twoClusters(11, 50, 0)
			}
			s.scatter(shown, onto(frame, -4, 4, -4, 4), frame, "••", 3)
			if framed {
				s.frame(frame)
				s.frame(r2.NewBox(frame.Min.X+6, frame.Min.Y+6, frame.Min.X+90, frame.Min.Y+60)) // a legend
				s.frame(r2.NewBox(606, 20, 642, 420))                                            // a colour bar
			}
		}
		picture := Prepare(s.Image())
		plots, err := picture.Locate(data, Options{})
		var panels []int
		for _, plot := range plots {
			frame := frames[plot.Panel-1]
			if off := mapError(plot.Map, onto(frame, -4, 4, -4, 4), frame); off > 0.6 || plot.Framed != framed {
				t.Errorf("panel %d is %.1f pixels off, and Framed is %v", plot.Panel, off, plot.Framed)
			}
			panels = append(panels, plot.Panel)
		}
		if want := map[bool]string{true: "[1 3 4]", false: "[1 2 3 4]"}[framed]; fmt.Sprint(panels) != want {
			t.Errorf("panels %v, error %v, want %s", panels, err, want)
		}
		locateOne(t, s.Image(), data, Options{Panel: 3}, onto(frames[2], -4, 4, -4, 4), 0.6)
		locateOne(t, s.Image(), data, Options{Frame: frames[3]}, onto(frames[3], -4, 4, -4, 4), 0.6)
		if _, err := picture.Locate(data, Options{Panel: 5}); !errors.Is(err, ErrPanel) {
			t.Errorf("panel 5: error %v", err)
		}
		if _, err := picture.Locate(data, Options{Panel: 2}); framed && !errors.Is(err, ErrNotFound) {
			t.Errorf("the panel of other data: error %v", err)
		}
	}
}

func TestPanelWithoutAFrameIsCounted(t *testing.T) {
	data, s := twoClusters(10, 50, 0), newSketch(660, 240, "#fff")
	frames := []r2.Box{r2.NewBox(20, 20, 300, 200), r2.NewBox(350, 20, 630, 200)}
	s.frame(frames[1])
	for _, frame := range frames {
		s.scatter(data, onto(frame, -4, 4, -4, 4), frame, "••", 3)
	}
	for i, frame := range frames {
		locateOne(t, s.Image(), data, Options{Panel: i + 1}, onto(frame, -4, 4, -4, 4), 0.6)
	}
}

func TestExtentWithoutAFrame(t *testing.T) {
	data, s := twoClusters(12, 60, 0), newSketch(600, 460, "#fff")
	s.scatter(data, usualMap, usualFrame, "••", 4)
	s.line(50, 20, 450, 320, "#000")
	s.DrawString("Figure 1. A caption.", 100, 420)
	plot := locateOne(t, s.Image(), data, Options{}, usualMap, 0.5)
	if plot.Framed || boxError(plot.Frame, usualFrame) > 6 {
		t.Errorf("frame %v, want the extent of the line, %v", plot.Frame, usualFrame)
	}
}

func TestLargeAndAskew(t *testing.T) {
	data := twoClusters(13, 60, 0)
	for name, test := range map[string]struct{ scale, degrees float64 }{"large": {6, 0}, "askew": {1.3, 2}} {
		t.Run(name, func(t *testing.T) {
			s, angle := newSketch(int(500*test.scale), int(380*test.scale), "#fff"), test.degrees*math.Pi/180
			s.Rotate(angle)
			larger := geometry.Affine{PerX: r2.Vec{X: test.scale}, PerY: r2.Vec{Y: test.scale}}
			s.frame(larger.ApplyBox(usualFrame))
			s.scatter(data, usualMap.Then(larger), larger.ApplyBox(usualFrame), "••", 4*test.scale)
			sin, cos := math.Sincos(angle)
			turn := geometry.Affine{PerX: r2.Vec{X: cos, Y: sin}, PerY: r2.Vec{X: -sin, Y: cos}}
			want := usualMap.Then(larger).Then(turn)
			plot := locateOne(t, s.Image(), data, Options{}, want, 0.5*test.scale)
			if m := plot.Markers[0]; !plot.Framed || m.Radius < 4*test.scale ||
				geometry.Distance(m.Centre, want.Apply(data.at(0, plot.Columns))) > test.scale {
				t.Errorf("Framed is %v, and the first marker is %+v", plot.Framed, m)
			}
		})
	}
}

func TestKnownMap(t *testing.T) {
	data := listed(-2, 1, 0, 2, 1, 1, 50, 50, 1)
	plot := locateOne(t, plotOf(data, usualMap, "••", 5).Image(), data, Options{Map: &usualMap}, usualMap, 1e-9)
	if boxError(plot.Frame, usualFrame) > 0.5 || len(plot.Markers) != 2 || !plot.Markers[1].Found {
		t.Errorf("%+v", plot)
	}
}

func TestPaper(t *testing.T) {
	for ink, paper := range map[uint8]uint8{0: 255, 255: 0} {
		s := newSketch(480, 360, "#00000000")
		s.SetColor(color.Gray{Y: ink})
		s.DrawCircle(240, 180, 150)
		s.Stroke()
		if got, want := Prepare(s.Image()).Image.RGBAAt(0, 0), (color.RGBA{paper, paper, paper, 255}); got != want {
			t.Errorf("the paper under ink %d is %v, want %v", ink, got, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	good, nan := twoClusters(14, 20, 0), math.NaN()
	picture := Prepare(plotOf(good, usualMap, "••", 4).Image())
	for name, test := range map[string]struct {
		data    Data
		options Options
		want    error
	}{
		"no rows":           {Data{}, Options{}, ErrData},
		"one column":        {Data{Rows: mat.NewDense(9, 1, nil)}, Options{}, ErrData},
		"too many columns":  {Data{Rows: mat.NewDense(9, 101, nil)}, Options{}, ErrData},
		"too few labels":    {Data{Rows: good.Rows, Classes: []float64{1}}, Options{}, ErrData},
		"two points":        {listed(0, 0, 0, 1, 1, 1, 1, 1, 1), Options{}, ErrData},
		"a constant column": {listed(0, 5, 0, 1, 5, 1, 2, 5, 1), Options{}, ErrData},
		"not numbers":       {listed(nan, 0, 0, 1, math.Inf(1), 1, 2, 5, 1, 3, 4, nan), Options{}, ErrData},
		"overflow":          {listed(-1e308, 0, 0, 1e308, 1, 1, 2, 5, 1), Options{}, ErrData},
		"a negative panel":  {good, Options{Panel: -1}, ErrPanel},
		"a frame outside":   {good, Options{Frame: r2.NewBox(0, 0, 900, 300)}, ErrPanel},
		"a flat frame":      {good, Options{Frame: r2.NewBox(10, 10, 300, 10)}, ErrPanel},
	} {
		if _, err := picture.Locate(test.data, test.options); !errors.Is(err, test.want) {
			t.Errorf("%s: error %v, want %v", name, err, test.want)
		}
	}
}

// Noise and scribbles of any size show no data.
func TestScribbles(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 0))
	for i := range 24 {
		s := newSketch(1+random.IntN(30*(1+i%8)), 1+random.IntN(200), "#fff")
		for range random.IntN(30) {
			b := r2.NewBox(200*random.Float64(), 200*random.Float64(), 200*random.Float64(), 200*random.Float64())
			s.frame(b)
			s.line(b.Min.X, b.Min.Y, b.Max.X, b.Max.Y, "#00f")
		}
		img := s.Image().(*image.RGBA)
		for k := 0; k < len(img.Pix) && i%4 == 0; k += 4 {
			img.Pix[k] = uint8(random.Uint32())
		}
		if _, err := Prepare(img).Locate(twoClusters(uint64(i), 5+3*i, 0), Options{}); !errors.Is(err, ErrNotFound) {
			t.Errorf("scribble %d: error %v", i, err)
		}
	}
}
