package digitise

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func TestFrames(t *testing.T) {
	left, right := r2.NewBox(60, 60, 290, 170), r2.NewBox(340, 60, 570, 170)
	for name, draw := range map[string]func(sketch, r2.Box){
		"a grid whose ticks run into their labels": func(s sketch, frame r2.Box) {
			for x := frame.Min.X; x <= frame.Max.X; x += 46 {
				s.line(x, frame.Min.Y, x, frame.Max.Y+4, "#aaa")
				s.line(x, frame.Max.Y+8, x, frame.Max.Y+16, "#000")
			}
			s.frame(frame)
		},
		"a panel behind axes that do not meet": func(s sketch, frame r2.Box) {
			s.fill(frame, "#ebebeb")
			s.line(frame.Min.X, frame.Min.Y+10, frame.Min.X, frame.Max.Y-12, "#000")
			s.line(frame.Min.X+15, frame.Max.Y, frame.Max.X-15, frame.Max.Y, "#000")
		},
		"upright margins": func(s sketch, frame r2.Box) {
			s.frame(frame)
			for _, offset := range []float64{-10, 10} {
				s.line(frame.Center().X+offset, frame.Min.Y, frame.Center().X+offset, frame.Max.Y, "#000")
			}
		},
		"a window around them": func(s sketch, frame r2.Box) {
			s.frame(frame)
			s.frame(r2.NewBox(20, 20, 610, 215))
		},
	} {
		s := newSketch(640, 240, "#fff")
		draw(s, right)
		draw(s, left)
		got := Prepare(s.Image()).Frames()
		if len(got) != 2 || boxError(got[0], left) > 1.5 || boxError(got[1], right) > 1.5 {
			t.Errorf("%s: frames %.1f", name, got)
		}
	}
}
