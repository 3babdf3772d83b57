package verify

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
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
		for _, pen := range []scene{{width: 1, colour: "#c0c0ff"}, {width: 1, colour: "#000000"}, {width: 6, colour: "#0072b2"}} {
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
	wantDifference(t, mustCompare(t, "", Files{"figure.png": small.Bytes()}, fresh), "expected 10 × 200 pixels, got 120 × 120")
	wantDifference(t, mustCompare(t, "", Files{"figure.png": fresh["figure.png"][:60]}, fresh), "the baseline cannot be read")
}

// One unit of this drawing is about four pixels.
const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="600pt" height="60pt" viewBox="0 0 600 60">
<title>A figure</title>
<rect width="600" height="60" fill="#ffffff"/>
<g fill="none" stroke="#c0c0ff" stroke-width="0.5"><path d="M10 10L110 50"/></g>
<g fill="none" stroke="#000000" stroke-dasharray="4 2"><path d="M310 10L410 50"/></g>
<g fill="#e69f00"><circle cx="200" cy="20" r="1"/><path d="M220 20L222 20L221 22Z"/></g>
<text x="500" y="30" font-size="10" fill="#000000" text-anchor="middle">b = 7.45</text>
<text x="580" y="30" font-size="10" fill="#000000" transform="rotate(-90 580 30)">x₂</text>
</svg>`

func TestSVG(t *testing.T) {
	for _, test := range []struct{ name, old, new, want string }{
		{"last digit", "M10 10L110 50", "M10.01 10L110 49.99", ""},
		{"one more vertex", "M10 10L110 50", "M10 10L60 30L110 50", ""},
		{"line ends", "\n", "\r\n", ""},
		{"turned text, last digit", `x="580" y="30" font-size="10" fill="#000000" transform="rotate(-90 580 30)"`, `x="580.01" y="30" font-size="10" fill="#000000" transform="rotate(-90 580.01 30)"`, ""},
		{"pale line moved two pixels", "M10 10L110 50", "M10 10.5L110 50.5", "pixels differ"},
		{"lost circle", `<circle cx="200" cy="20" r="1"/>`, "", "pixels differ"},
		{"lost triangle", `<path d="M220 20L222 20L221 22Z"/>`, "", "pixels differ"},
		{"colour", "#e69f00", "#0072b2", "pixels differ"},
		{"dashes", ` stroke-dasharray="4 2"`, "", "pixels differ"},
		{"text", "7.45", "7.46", "text: expected “b = 7.46”, got “b = 7.45”"},
		{"moved text", `x="500"`, `x="501"`, "pixels differ"},
		{"other attribute", `<g fill="#e69f00">`, `<g fill="#e69f00" opacity="0">`, `<g opacity="0">`},
		{"other element", "</svg>", `<line x1="1"/></svg>`, "<line>"},
		{"truncated", "</svg>", "", "the baseline cannot be read"},
		{"absurd number", `cx="200"`, `cx="1e300"`, "the baseline cannot be read"},
	} {
		t.Run(test.name, func(t *testing.T) {
			baseline := Files{"figure.svg": []byte(strings.ReplaceAll(drawing, test.old, test.new))}
			c := mustCompare(t, "", baseline, Files{"figure.svg": []byte(drawing)})
			wantDifference(t, c, test.want)
			if test.want == "pixels differ" && c.pictures["figure.svg"] == nil {
				t.Error("no difference picture")
			}
		})
	}
}

func TestDamagedSVGIsDrawnOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		damaged := []byte(drawing)
		damaged[random.IntN(len(damaged))] = "0919-.eMLZ #"[random.IntN(12)]
		if drawn, err := decodeSVG(damaged); err == nil && drawn.pixels == nil {
			t.Fatalf("neither a picture nor an error for:\n%s", damaged)
		}
	}
}
