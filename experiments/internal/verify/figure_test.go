package verify

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"testing"

	"git.sr.ht/~sbinet/gg"
)

// scene is a line through the middle of a small picture, and markers beside it.
type scene struct {
	angle, width float64 // degrees; pixels
	colour       string
	dx, dy       float64 // of the line
	jitter       float64 // of the markers
	markers      int
}

func (s scene) png(t *testing.T) Files {
	t.Helper()
	canvas := gg.NewContextForRGBA(blank(image.Rect(0, 0, 120, 120)))
	sin, cos := math.Sincos(gg.Radians(s.angle))
	canvas.DrawLine(60+s.dx-40*cos, 60+s.dy-40*sin, 60+s.dx+40*cos, 60+s.dy+40*sin)
	canvas.SetHexColor(s.colour)
	canvas.SetLineWidth(s.width)
	canvas.Stroke()
	for i := range s.markers {
		canvas.DrawCircle(10+10*float64(i)+s.jitter, 8+s.jitter, 1.5)
		canvas.SetHexColor("#e69f00")
		canvas.Fill()
	}
	var out bytes.Buffer
	if err := canvas.EncodePNG(&out); err != nil {
		t.Fatal(err)
	}
	return Files{"figure.png": out.Bytes()}
}

func TestLinesOfAnyAngleAndWeight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for angle := 0.0; angle < 180; angle += 7.5 {
		for _, pen := range []scene{
			{width: 1, colour: "#c0c0ff"}, {width: 1, colour: "#000000"}, {width: 6, colour: "#0072b2"},
		} {
			t.Run(fmt.Sprint(angle, pen.width, pen.colour), func(t *testing.T) {
				first := pen
				first.angle, first.dx, first.dy, first.markers = angle, random.Float64(), random.Float64(), 3
				baseline := first.png(t)

				rounded := first
				rounded.dx, rounded.dy, rounded.jitter = first.dx+0.01, first.dy-0.01, 0.01
				wantDifference(t, mustCompare(t, "", baseline, rounded.png(t)), "")

				moved := first
				if angle <= 45 || angle >= 135 {
					moved.dy += 2
				} else {
					moved.dx += 2
				}
				wantDifference(t, mustCompare(t, "", baseline, moved.png(t)), "pixels differ")
			})
		}
	}
}

func TestLostMarkerAndItsPicture(t *testing.T) {
	baseline, fresh := scene{markers: 3}.png(t), scene{markers: 2}.png(t)
	c := mustCompare(t, "", baseline, fresh)
	wantDifference(t, c, "within x 28–31 and y 6–9")
	picture, err := decodePNG(c.pictures["figure.png"])
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.RGBAAt(30, 8); got != baselineInk {
		t.Errorf("the lost marker is drawn in %v, want %v", got, baselineInk)
	}
	wantDifference(t, mustCompare(t, "verify: {pixels: 50}", baseline, fresh), "")
	wantDifference(t, mustCompare(t, "verify: {ignore: [figure.png]}", baseline, fresh), "")
}

func TestPNGOfAnotherSizeOrDamaged(t *testing.T) {
	fresh := scene{}.png(t)
	var small bytes.Buffer
	if err := png.Encode(&small, blank(image.Rect(0, 0, 10, 200))); err != nil {
		t.Fatal(err)
	}
	wantDifference(t, mustCompare(t, "", Files{"figure.png": small.Bytes()}, fresh),
		"expected 10 × 200 pixels, got 120 × 120")
	wantDifference(t, mustCompare(t, "", Files{"figure.png": fresh["figure.png"][:60]}, fresh),
		"the baseline cannot be read")
}
