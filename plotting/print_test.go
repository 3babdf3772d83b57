package plotting

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/internal/testenv"
)

// column returns the figure at the width of a journal's column, with text of 8 points.
func column(panels ...Panel) Figure {
	return Figure{Panels: panels, Width: 3.3 * vg.Inch, Height: 2.6 * vg.Inch, Theme: Theme{FontSize: 8}}
}

func captioned(rows int) Scatter {
	s := clouds(rows, ring())
	s.Caption = []string{"RBF kernel, γ = 1", "margin 0.227 in feature space", "20 support vectors"}
	s.X.Label, s.Y.Label = "width", "height"
	for i := range s.Points {
		s.Points[i].Marks = []Mark{0, FreeVector, 0, BoundedVector | Misclassified, HeldOut}[i%5]
	}
	return s
}

func namedHeatMap(names ...string) HeatMap {
	h := HeatMap{Label: "accuracy", Values: [][]float64{make([]float64, len(names))}}
	for k, name := range names {
		h.X.Ticks = append(h.X.Ticks, plot.Tick{Value: float64(k), Label: name})
		h.Values[0][k] = float64(k)
	}
	return h
}

// poppler runs one of Poppler's programs, which are independent readers of PDF.
func poppler(t *testing.T, p *Picture, program string, args ...string) []byte {
	t.Helper()
	program = testenv.Program(t, program)
	file, err := p.PDF()
	if err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(file), &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v %s", program, err, &complaints)
	}
	return out
}

// textSizes returns the sizes on paper of the lines of an SVG, each once.
func textSizes(p *Picture) []float64 {
	number := func(text string) float64 { value, _ := strconv.ParseFloat(text, 64); return value }
	svg := string(p.SVG())
	widths := regexp.MustCompile(`width="([\d.]+)pt".* viewBox="0 0 ([\d.]+)`).FindStringSubmatch(svg)
	var sizes []float64
	for _, size := range regexp.MustCompile(`<text [^>]*font-size="([\d.]+)"`).FindAllStringSubmatch(svg, -1) {
		sizes = append(sizes, math.Round(100*number(size[1])*number(widths[1])/number(widths[2]))/100)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

func TestPDFIsReadyForAPaper(t *testing.T) {
	f := column(captioned(100))
	f.Title = `Slack $\xi$ − 1`
	picture := mustDraw(t, f)
	if info := poppler(t, picture, "pdfinfo", "-"); !bytes.Contains(info, []byte("237.6 x 187.2 pts")) {
		t.Errorf("the page is not 3.3 × 2.6 inches:\n%s", info)
	}
	text := string(poppler(t, picture, "pdftotext", "-", "-"))
	for _, want := range []string{"Slack ξ − 1", "RBF kernel, γ = 1", "height", "α < C"} {
		if !strings.Contains(text, want) {
			t.Errorf("pdftotext does not find %q in %q", want, text)
		}
	}
	fonts := poppler(t, picture, "pdffonts", "-")
	if embedded := regexp.MustCompile(`Identity-H +yes`).FindAll(fonts, -1); len(embedded) != 3 {
		t.Errorf("want regular, bold and bold italic embedded:\n%s", fonts)
	}
}

func TestPDFStaysSmall(t *testing.T) {
	for _, rows := range []int{mostSymbols, 100_000} {
		if file, err := mustDraw(t, column(captioned(rows))).PDF(); err != nil || len(file) > 150_000 {
			t.Errorf("%d rows: %d bytes, %v", rows, len(file), err)
		}
	}
}

// blurred returns the mean grey of each square of 4 × 4 pixels.
func blurred(m image.Image, width, height int) []float64 {
	means := make([]float64, width/4*(height/4))
	for y := range height / 4 * 4 {
		for x := range width / 4 * 4 {
			means[y/4*(width/4)+x/4] += float64(color.GrayModel.Convert(m.At(x, y)).(color.Gray).Y) / 16
		}
	}
	return means
}

func TestPDFLooksLikeThePNG(t *testing.T) {
	// A collection of one font, which cannot be embedded. Its header overwrites the start of the font's own,
	// which moves to the end.
	collection := slices.Concat(goregular.TTF, goregular.TTF[:12+16*int(goregular.TTF[5])])
	const header = "ttcf\x00\x01\x00\x00\x00\x00\x00\x01"
	copy(collection, binary.BigEndian.AppendUint32([]byte(header), uint32(len(goregular.TTF))))
	for name, font := range map[string][]byte{"built in": nil, "TrueType": goregular.TTF, "collection": collection} {
		s := captioned(30)
		s.Y.Label = `height $x_i^2$`
		f := column(s)
		f.Font = font
		picture := mustDraw(t, f)
		printed, err := png.Decode(bytes.NewReader(poppler(t, picture, "pdftoppm", "-png", "-r", "300", "-")))
		if err != nil {
			t.Fatal(err)
		}
		want := blurred(pixels(t, picture, 300), 990, 780)
		for k, grey := range blurred(printed, 990, 780) {
			if math.Abs(grey-want[k]) > 110 {
				t.Fatalf("%s: at (%d, %d) the PDF is %g, and the PNG %g", name, k%247*4, k/247*4, grey, want[k])
			}
		}
		if text := poppler(t, picture, "pdftotext", "-", "-"); !bytes.Contains(text, []byte("support vectors")) {
			t.Errorf("%s: pdftotext finds only %q", name, text)
		}
	}
}

func TestTextHasTheSizeAskedFor(t *testing.T) {
	confusion := Confusion{Classes: []string{"a", "b"}, Counts: [][]int{{5, 1}, {0, 7}}}
	for name, f := range map[string]Figure{
		"scatter":   column(captioned(50)),
		"six":       column(slices.Repeat([]Panel{captioned(50)}, 6)...),
		"heat map":  column(namedHeatMap("linear", "polynomial", "rbf")),
		"confusion": column(confusion),
		"no size":   {Panels: []Panel{captioned(50)}, Theme: Theme{FontSize: 8}},
		"no font":   {Panels: []Panel{captioned(50)}, Width: 3.3 * vg.Inch, Height: 2.6 * vg.Inch},
	} {
		f.Title = "A title"
		if sizes := textSizes(mustDraw(t, f)); !slices.Equal(sizes, []float64{8}) {
			t.Errorf("%s: text of %v points", name, sizes)
		}
	}
}

func TestCompromisesAreReported(t *testing.T) {
	if got := mustDraw(t, column(captioned(50))).Compromises(); got.NoCaptions || got.NoLegend || got.FontSize != 0 {
		t.Errorf("one panel fits, but gives %+v", got)
	}
	six := mustDraw(t, column(slices.Repeat([]Panel{captioned(50)}, 6)...))
	if got := six.Compromises(); !got.NoCaptions || got.NoNote || bytes.Contains(six.SVG(), []byte("RBF")) {
		t.Errorf("six panels give %+v", got)
	}
	many := column(slices.Repeat([]Panel{captioned(5)}, 36)...)
	many.Theme.FontSize = 0
	picture := mustDraw(t, many)
	if got := picture.Compromises().FontSize.Points(); math.Abs(got-textSizes(picture)[0]) > 0.01 || got >= 8 {
		t.Errorf("text of %v points is reported as %g", textSizes(picture), got)
	}
}

func TestNamesAreNeverDropped(t *testing.T) {
	for _, count := range []int{2, 5, 12} {
		var names []string
		for k := range count {
			names = append(names, fmt.Sprint("polynomial", k))
		}
		drawn := texts(t, mustDraw(t, column(namedHeatMap(names...))))
		for _, name := range names {
			if !slices.Contains(drawn, name) {
				t.Errorf("%s is not among %q", name, drawn)
			}
		}
	}
}

func TestThemeSetsColoursShapesAndLines(t *testing.T) {
	s := clouds(2, Line{W: [2]float64{1, 0}, B: -5})
	s.X, s.Layers = Axis{Min: -10, Max: 10}, Boundary
	s.Points = []Point{{X: -5}, {X: 0, Y: 1, Class: 1}}
	f := column(s)
	f.HideLegend, f.Style = true, Annotated
	f.Theme.Colors, f.Theme.Markers = []color.Color{rgb(0xff0000), rgb(0x00aa00)}, []Shape{Square, Diamond}
	m := pixels(t, mustDraw(t, f), 600)
	for colour, share := range map[rgb]float64{0xff0000: 1, 0x00aa00: 0.5} {
		box, count := bounds(m, is(colour))
		if got := float64(count) / float64(box.Dx()*box.Dy()); !(math.Abs(got-share) < 0.05) {
			t.Errorf("the symbol in %06x fills %g of its box, want %g", colour, got, share)
		}
	}
	f.Style, f.Theme.LineWidth = Article, 3
	if box, _ := bounds(pixels(t, mustDraw(t, f), 288), isBlue); box.Dx() != 12 {
		t.Errorf("a line of 3 points is %d pixels wide at 288 DPI", box.Dx())
	}
}

func TestPanelsAreLettered(t *testing.T) {
	first := clouds(4, nil)
	first.Title = "First"
	f := Figure{Panels: append([]Panel{first}, slices.Repeat([]Panel{clouds(4, nil)}, 27)...)}
	f.Theme.PanelLetters = true
	drawn := texts(t, mustDraw(t, f))
	for _, want := range []string{"(a) First", "(b)", "(z)", "(ab)"} {
		if !slices.Contains(drawn, want) {
			t.Errorf("no panel is titled %s", want)
		}
	}
}
