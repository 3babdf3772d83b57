package compare

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

func gridLines(s sketch, color string, tick float64) {
	for at := 0.04; at < 1; at += 0.23 {
		left, bottom := s.pixel(0, at), s.pixel(at, 0)
		s.segment(left, s.pixel(1, at), color, 1)
		s.segment(bottom, s.pixel(at, 1), color, 1)
		s.segment(left, r2.Vec{X: left.X - tick, Y: left.Y}, "#000", 1)
		s.segment(bottom, r2.Vec{X: bottom.X, Y: bottom.Y + tick}, "#000", 1)
	}
}

func TestFrames(t *testing.T) {
	tests := map[string]func(sketch){
		"pale grey":      func(s sketch) { s.box(s.frame, "#ccc") },
		"ticks out":      func(s sketch) { gridLines(s, "#bbb", 6); s.box(s.frame, "#000") },
		"ticks in":       func(s sketch) { gridLines(s, "#bbb", -6); s.box(s.frame, "#000") },
		"a black grid":   func(s sketch) { gridLines(s, "#000", 0); s.box(s.frame, "#000") },
		"a shaded panel": func(s sketch) { s.fill(s.frame, "#ebebeb"); gridLines(s, "#fff", 4) },
		"shaded regions": func(s sketch) { s.fill(Box{135, 485, 385, 135}, "#fd9"); s.box(s.frame, "#000") },
		"a legend":       func(s sketch) { s.box(s.frame, "#000"); s.box(Box{130, 300, 210, 130}, "#000") },
		"a dark theme":   func(s sketch) { s.fill(Box{-1, 700, 600, -1}, "#111"); s.box(s.frame, "#eee") },
		"a labelled panel in a window": func(s sketch) {
			s.box(Box{70, 540, 450, 90}, "#000")
			for at := 0.1; at < 1; at += 0.2 {
				s.DrawString("0.5", s.frame.Left-26, s.pixel(0, at).Y)
				s.DrawString("0.5", s.pixel(at, 0).X, s.frame.Bottom+18)
			}
			s.fill(s.frame, "#ebebeb")
		},
		"markers on the frame": func(s sketch) {
			s.box(s.frame, "#000")
			s.markers(12, 0, 0.4, 0.02, "#07b").markers(12, 0.06, 0, 0.02, "#e90")
		},
		"two axes": func(s sketch) {
			gridLines(s, "#ccc", 5)
			s.segment(s.pixel(0, 0), s.pixel(1, 0), "#000", 1)
			s.segment(s.pixel(0, 0), s.pixel(0, 1), "#000", 1)
		},
		"a window on a desktop, with page text": func(s sketch) {
			s.fill(Box{-1, 700, 600, -1}, "#579")
			s.fill(Box{20, 620, 500, 10}, "#fff")
			s.fill(Box{20, 620, 35, 10}, "#ddd")
			s.box(Box{20, 620, 500, 10}, "#333")
			for _, row := range []float64{60, 75, 90, 440, 455, 470} {
				s.DrawString(strings.Repeat("The support vector classifier. ", 2), 100, row)
			}
			s.box(s.frame, "#000")
		},
	}
	for name, draw := range tests {
		t.Run(name, func(t *testing.T) {
			s := newSketch(640, 520, Box{Left: 120, Right: 500, Bottom: 400, Top: 120})
			draw(s)
			s.curve(slanted, "#f00")
			for format, img := range map[string]image.Image{"PNG": s.Image(), "JPEG": asJPEG(t, s.Image(), 70)} {
				got := read(t, img, Options{Axes: unitAxes(), Color: "red"}).Frame()
				if geometry.Distance(got.rect().Min, s.frame.rect().Min) > 1.1 ||
					geometry.Distance(got.rect().Max, s.frame.rect().Max) > 1.1 {
					t.Errorf("%s: frame %v, want %v", format, got, s.frame)
				}
			}
		})
	}
}

// Enlarging a JPEG moves its ripples further from the line than a block's 8 pixels.
func TestRipplesOfAnEnlargedPicture(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 6000, 1500))
	paint := func(r image.Rectangle, grey uint8) {
		draw.Draw(img, r, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
	}
	paint(img.Rect, 255)
	paint(image.Rect(1000, 200, 5000, 1300), 0)
	paint(image.Rect(1004, 204, 4996, 1296), 255)
	paint(image.Rect(988, 300, 990, 500), 225)
	paint(image.Rect(988, 800, 990, 1300), 225)
	frames, err := candidateFrames(img, Options{})
	if err != nil || math.Abs(frames[0].Left-1001.5) > 1 || math.Abs(frames[0].Top-201.5) > 1 {
		t.Errorf("got %v, %v", frames, err)
	}
}

func TestPanelsNeedAFrame(t *testing.T) {
	left := newSketch(640, 300, Box{30, 300, 270, 20})
	right := sketch{left.Context, Box{340, 610, 270, 20}}
	left.curve(slanted, "#00f").box(left.frame, "#000")
	right.curve(circle(0.5, 0.5, 0.3), "#00f").box(right.frame, "#000")
	options := Options{Axes: unitAxes(), Color: "blue"}
	if _, err := New(
		left.Image(),
		options,
	); !errors.Is(err, ErrFrame) ||
		!strings.Contains(err.Error(), right.frame.String()) {
		t.Errorf("error %v, want one that lists the frames", err)
	}
	options.Frame = right.frame
	if m := measure(t, read(t, left.Image(), options), circle(0.5, 0.5, 0.3).over(unitAxes())); !m.Match {
		t.Error(m.Reason)
	}
}

func TestAnchors(t *testing.T) {
	for degrees, places := range map[float64][]r2.Vec{
		0: {{X: 0.1, Y: 0.2}, {X: 0.9, Y: 0.8}}, 3: {{}, {X: 1}, {Y: 1}},
	} {
		s, angle := blank(), degrees*math.Pi/180
		s.Rotate(angle)
		s.curve(slanted, "#000")
		var options Options
		for _, p := range places {
			options.Anchors = append(options.Anchors, Anchor{
				Pixel: r2.Rotate(s.pixel(p.X, p.Y), angle, r2.Vec{}), Data: p,
			})
		}
		if m := measure(t, read(t, s.Image(), options), field(slanted).over(unitAxes())); !m.Match || m.Pixels > 0.5 {
			t.Errorf("tilted by %g°: %g pixels off. %s", degrees, m.Pixels, m.Reason)
		}
	}
}

func TestRefusals(t *testing.T) {
	plain, dashed := framed().curve(slanted, "#f00"), framed()
	dashed.contour(slanted, 0, square()).stroke("#000", 1.5, 8, 4)
	anchor := func(column, row, x, y float64) Anchor { return Anchor{r2.Vec{X: column, Y: row}, r2.Vec{X: x, Y: y}} }
	axes := unitAxes()
	tests := map[string]struct {
		sketch  sketch
		options Options
		want    error
	}{
		"an empty page":        {blank(), Options{Axes: axes}, ErrFrame},
		"no frame":             {blank().curve(slanted, "#000"), Options{Axes: axes}, ErrFrame},
		"a frame off the page": {plain, Options{Axes: axes, Frame: Box{0, 900, 300, 0}}, ErrFrame},
		"an empty frame":       {framed(), Options{Axes: axes}, ErrNoCurve},
		"blue for red":         {plain, Options{Axes: axes, Color: "blue"}, ErrNoCurve},
		"orange for red":       {plain, Options{Axes: axes, Color: "orange"}, ErrNoCurve},
		"black for red":        {plain, Options{Axes: axes}, ErrNoCurve},
		"white on white":       {plain, Options{Axes: axes, Color: "white"}, ErrNoCurve},
		"blue for black":       {framed().curve(slanted, "#000"), Options{Axes: axes, Color: "#00f"}, ErrNoCurve},
		"only markers":         {framed().markers(300, 0.5, 0.5, 0.15, "#000"), Options{Axes: axes}, ErrNoCurve},
		"only dashes":          {dashed, Options{Axes: axes}, ErrNoCurve},
		"a misspelt colour":    {plain, Options{Axes: axes, Color: "bleu"}, ErrColor},
		"no calibration":       {plain, Options{}, ErrCalibration},
		"axes with no width":   {plain, Options{Axes: Box{1, 1, 0, 1}}, ErrCalibration},
		"one anchor":           {plain, Options{Anchors: []Anchor{anchor(1, 1, 0, 0)}}, ErrCalibration},
		"anchors in one row": {plain,
			Options{Anchors: []Anchor{anchor(1, 9, 0, 0), anchor(99, 9, 1, 0)}}, ErrCalibration},
		"a mistyped anchor": {plain, Options{Anchors: []Anchor{
			anchor(0, 0, 0, 0), anchor(300, 0, 1, 0), anchor(0, 300, 0, 1), anchor(300, 300, 1, 2)}}, ErrCalibration},
	}
	for name, test := range tests {
		if _, err := New(test.sketch.Image(), test.options); !errors.Is(err, test.want) {
			t.Errorf("%s: error %v, want %v", name, err, test.want)
		}
	}
}

// Scribbles of any size give an error or a finite measurement that is no match.
func TestScribbles(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		width, height := 32+r.IntN(250), 32+r.IntN(250)
		s := newSketch(width, height, Box{})
		for range r.IntN(25) {
			a, b := r2.Vec{
				X: between(r, -9, 290),
				Y: between(r, -9, 290),
			}, r2.Vec{
				X: between(r, -9, 290),
				Y: between(r, -9, 290),
			}
			color := pick(r, "#000", "#888", "#00f", "#fff")
			pick(r, func() { s.segment(a, b, color, between(r, 0.3, 9)) },
				func() { s.box(Box{a.X, b.X, a.Y, b.Y}, color) }, func() { s.fill(Box{a.X, b.X, a.Y, b.Y}, color) })()
		}
		options := Options{
			Axes:   unitAxes(),
			Dashed: i%3 == 0,
			Frame:  pick(r, Box{}, Box{0, float64(width), float64(height), 0}),
		}
		picture, err := New(s.Image(), options)
		if err != nil {
			continue
		}
		m := measure(t, picture, circle(0.5, 0.5, 0.4).over(unitAxes()))
		if m.Match || math.IsNaN(m.Pixels+m.Distance) {
			t.Errorf("scribble %d: %+v", i, m)
		}
	}
}
