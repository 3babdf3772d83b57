package verify

import (
	"bytes"
	"image/color"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"

	"github.com/svmlab/svmlab/plotting"
)

// One unit of this drawing is about four pixels.
const document = `<svg xmlns="http://www.w3.org/2000/svg" width="600pt" height="60pt" viewBox="0 0 600 60">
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
		{"a kink", "M10 10L110 50", "M10 10L60 31L110 50", "only the baseline has <path"},
		{"line ends", "\n", "\r\n", ""},
		{"turned text, last digit", `x="580" y="30" font-size="10" fill="#000000" transform="rotate(-90 580 30)"`,
			`x="580.01" y="30" font-size="10" fill="#000000" transform="rotate(-90 580.01 30)"`, ""},
		{"pale line moved two pixels", "M10 10L110 50", "M10 10.5L110 50.5", "only the"},
		{"lost circle", `<circle cx="200" cy="20" r="1"/>`, "", "only the"},
		{"lost triangle", `<path d="M220 20L222 20L221 22Z"/>`, "", "only the"},
		{"colour", "#e69f00", "#0072b2", "only the"},
		{"dashes", ` stroke-dasharray="4 2"`, "", "only the"},
		{"text", "7.45", "7.46", "text: expected “b = 7.46”, got “b = 7.45”"},
		{"moved text", `x="500"`, `x="501"`, "only the"},
		{"other attribute", `<g fill="#e69f00">`, `<g fill="#e69f00" opacity="0">`, `opacity="0"`},
		{"other element", "</svg>", `<line x1="1"/></svg>`, "<line"},
		{"truncated", "</svg>", "", "the baseline cannot be read"},
		{"absurd number", `cx="200"`, `cx="1e999"`, "only the baseline has <circle"},
	} {
		t.Run(test.name, func(t *testing.T) {
			baseline := Files{"figure.svg": []byte(strings.ReplaceAll(document, test.old, test.new))}
			c := mustCompare(t, "", baseline, Files{"figure.svg": []byte(document)})
			wantDifference(t, c, test.want)
		})
	}
}

func TestAllowedPixelsCoverAMarkerButNotALine(t *testing.T) {
	fresh := Files{"figure.svg": []byte(document)}
	for old, want := range map[string]string{`cx="200"`: "", "L110 50": "only the"} {
		baseline := Files{"figure.svg": []byte(strings.Replace(document, old, strings.Replace(old, "0", "5", 1), 1))}
		wantDifference(t, mustCompare(t, "verify: {pixels: 50}", baseline, fresh), want)
	}
}

func pdfOf(t *testing.T, ink color.Color, through ...vg.Point) Files {
	t.Helper()
	canvas := vgpdf.New(200, 100)
	var path vg.Path
	path.Move(vg.Point{X: 10, Y: 10})
	for _, p := range through {
		path.Line(p)
	}
	canvas.SetColor(ink)
	canvas.Stroke(path)
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		t.Fatal(err)
	}
	return Files{"figure.pdf": out.Bytes()}
}

func TestPDF(t *testing.T) {
	end := vg.Point{X: 110, Y: 50}
	fresh := pdfOf(t, color.Black, end)
	for name, test := range map[string]struct {
		baseline Files
		want     string
	}{
		"last digit":      {pdfOf(t, color.Black, vg.Point{X: 110.01, Y: 50}), ""},
		"one more vertex": {pdfOf(t, color.Black, vg.Point{X: 60, Y: 30}, end), ""},
		"moved":           {pdfOf(t, color.Black, vg.Point{X: 110, Y: 50.5}), "only the baseline"},
		"colour":          {pdfOf(t, color.Gray{Y: 99}, end), "only the fresh"},
		"truncated":       {Files{"figure.pdf": fresh["figure.pdf"][:200]}, "the baseline cannot be read"},
	} {
		t.Run(name, func(t *testing.T) { wantDifference(t, mustCompare(t, "", test.baseline, fresh), test.want) })
	}
}

func TestPDFOfAFigure(t *testing.T) {
	draw := func(title string, x, b float64) Files {
		scatter := plotting.Scatter{
			Classes: []string{"a", "b"}, Points: []plotting.Point{{X: 3, Y: 3, Class: 1}, {X: x, Y: 2}, {X: 1, Y: 1}},
			Model: plotting.Line{W: [2]float64{0.5, 0.5}, B: b}, Layers: plotting.Boundary,
		}
		picture, err := plotting.Figure{Title: title, Panels: []plotting.Panel{scatter}}.Draw()
		if err != nil {
			t.Fatal(err)
		}
		file, err := picture.PDF()
		if err != nil {
			t.Fatal(err)
		}
		return Files{"figure.pdf": file}
	}
	baseline := draw("γ = 1", 1.5, -2)
	wantDifference(t, mustCompare(t, "", baseline, draw("γ = 1", 1.5002, -2.0001)), "")
	wantDifference(t, mustCompare(t, "", baseline, draw("γ = 1", 1.52, -2)), "only the baseline has")
	wantDifference(t, mustCompare(t, "", baseline, draw("γ = 1", 1.5, -2.01)), "only the baseline has")
	wantDifference(t, mustCompare(t, "", baseline, draw("γ = 2", 1.5, -2)), "text: expected “γ = 1”, got “γ = 2”")
}
