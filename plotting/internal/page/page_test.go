package page

import (
	"bytes"
	"errors"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

const side = 144

func blank(t testing.TB) *Page {
	t.Helper()
	typesetter, err := NewTypesetter(nil)
	if err != nil {
		t.Fatal(err)
	}
	return &Page{Text: typesetter, Size: vg.Point{X: side, Y: side}, Zoom: 1}
}

func TestInkCoversTheAreaOfEachShape(t *testing.T) {
	var disc, line vg.Path
	disc.Arc(vg.Point{X: 70, Y: 70}, 30, 0, 2*math.Pi)
	line.Move(vg.Point{X: 10, Y: 10})
	line.Line(vg.Point{X: 70, Y: 90})
	for name, c := range map[string]struct {
		paint func(*Page)
		area  float64
	}{
		"disc":   {func(p *Page) { p.Fill(disc) }, math.Pi * 900},
		"ring":   {func(p *Page) { p.Stroke(disc) }, 2 * math.Pi * 30 * 2},
		"line":   {func(p *Page) { p.Stroke(line) }, 100 * 2},
		"dashes": {func(p *Page) { p.SetLineDash([]vg.Length{7, 3}, 0); p.Stroke(line) }, 70 * 2},
	} {
		p := blank(t)
		p.SetColor(color.Black)
		p.SetLineWidth(2)
		c.paint(p)
		area := 0.0
		for _, r := range compose(p.rasterise(4*side, 4*side, 4), 4*side) {
			area += float64(r.length) * (1 - float64(r.colour&0xff)/255) / 16
		}
		if math.Abs(area/c.area-1) > 0.01 {
			t.Errorf("%s covers %g, want %g", name, area, c.area)
		}
	}
}

func TestAgreesWithGonumsOwnPNG(t *testing.T) {
	p, reference := blank(t), vgimg.NewWith(vgimg.UseWH(side, side), vgimg.UseDPI(144))
	for _, canvas := range []vg.Canvas{p, reference} {
		c, random := draw.NewCanvas(canvas, side, side), rand.New(rand.NewPCG(1, 2))
		point := func() vg.Point {
			return vg.Point{X: vg.Length(side * random.Float64()), Y: vg.Length(side * random.Float64())}
		}
		for range 12 {
			colour := color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
			c.FillPolygon(colour, []vg.Point{point(), point(), point()})
		}
	}
	file, err := p.PNG(144)
	if err != nil {
		t.Fatal(err)
	}
	got, err := png.Decode(bytes.NewReader(file)) // also checks the CRC of the pHYs chunk
	hasResolution := bytes.Contains(file, []byte("pHYs\x00\x00\x16\x25"))
	if err != nil || got.Bounds() != reference.Image().Bounds() || !hasResolution {
		t.Fatalf("wrong size or resolution: %v", err)
	}
	for y := range 2 * side {
		for x := range 2 * side {
			a, b := white.under(toRGBA(got.At(x, y))), white.under(toRGBA(reference.Image().At(x, y)))
			if a.squaredDistance(b) > 30*30 {
				t.Fatalf("pixel (%d, %d) is %06x, and %06x in vgimg", x, y, a, b)
			}
		}
	}
}

// BenchmarkPNG is the measure behind the package's own rasteriser: shading and 120 symbols at 300 DPI.
func BenchmarkPNG(b *testing.B) {
	p := blank(b)
	p.Size = vg.Point{X: 470, Y: 420}
	c, random := draw.NewCanvas(p, p.Size.X, p.Size.Y), rand.New(rand.NewPCG(1, 2))
	c.FillPolygon(color.Gray{Y: 230}, []vg.Point{{X: 50, Y: 70}, {X: 450, Y: 70}, {X: 450, Y: 400}, {X: 50, Y: 400}})
	for range 120 {
		var disc vg.Path
		centre := vg.Point{X: vg.Length(50 + 400*random.Float64()), Y: vg.Length(70 + 330*random.Float64())}
		disc.Arc(centre, 3.5, 0, 2*math.Pi)
		c.SetColor(color.RGBA{B: 178, A: 255})
		c.Fill(disc)
	}
	b.Run("page", func(b *testing.B) {
		for b.Loop() {
			if _, err := p.PNG(300); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("vgimg", func(b *testing.B) {
		for b.Loop() {
			canvas, encoder := vgimg.NewWith(vgimg.UseWH(p.Size.X, p.Size.Y), vgimg.UseDPI(300)), png.Encoder{}
			encoder.CompressionLevel = png.BestSpeed
			if err := errors.Join(p.ReplayOn(canvas), encoder.Encode(io.Discard, canvas.Image())); err != nil {
				b.Fatal(err)
			}
		}
	})
}
