package compare

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"git.sr.ht/~sbinet/gg"
	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/verdict"
)

// The colours of an overlay, which readers with any common colour blindness can tell apart.
const (
	agreeColor  = "#0060d0"
	differColor = "#d81b60"
	hiddenColor = "#555555"
	strayColor  = "#ffc400"
	frameColor  = "#009e73"
)

// overlayWidth is the least width of an overlay. A smaller picture is enlarged by a whole factor.
const overlayWidth = 760

// maxDrawn is how many points are drawn at once; more would bury the picture.
const maxDrawn = 2000

// painter draws a judgement on a canvas.
type painter struct {
	*gg.Context
	*Judgement
	fromPixel, fromRaster geometry.Affine
	pen                   float64 // the width of a thin line
}

func (j *Judgement) newPainter(canvas *image.RGBA, zoom int) painter {
	k := float64(zoom)
	// gg counts from the corner of a pixel.
	enlarge := geometry.Affine{Origin: r2.Vec{X: k / 2, Y: k / 2}, PerX: r2.Vec{X: k}, PerY: r2.Vec{Y: k}}
	fromPixel := j.plot.picture.ToOriginal().Inverse().Then(enlarge)
	p := painter{gg.NewContextForRGBA(canvas), j, fromPixel, j.plot.toPixel.Then(fromPixel), 1}
	p.pen = max(r2.Norm(fromPixel.Stretch(j.plot.place.Frame.Size()))/800, 1)
	p.SetLineCapButt()
	return p
}

// Overlay draws over the picture the points that were found, the model's boundary, and where the two disagree.
// The verdict and a key stand underneath.
func (j *Judgement) Overlay() image.Image {
	under := j.plot.picture.Image
	zoom := min((overlayWidth+under.Rect.Dx()-1)/under.Rect.Dx(), max(2400/under.Rect.Dy(), 1))
	area := image.Rectangle{Max: under.Rect.Size().Mul(zoom)}
	width := max(area.Dx(), overlayWidth)
	em := math.Round(max(float64(width)/62, 14))
	canvas := image.NewRGBA(image.Rect(0, 0, width, area.Dy()+int(12*em)))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	xdraw.ApproxBiLinear.Scale(canvas, area, under, under.Rect, draw.Src, nil)
	// A veil sets their drawing back from ours.
	draw.Draw(canvas, area, image.NewUniform(color.NRGBA{255, 255, 255, 90}), image.Point{}, draw.Over)

	p := j.newPainter(canvas, zoom)
	if j.Verdict != Match {
		p.strays(j.finding.Strays, p.fromRaster)
	}
	p.frame()
	p.points()
	p.boundary()
	bottom := p.key(float64(area.Dy()), em)
	return canvas.SubImage(image.Rect(0, 0, width, int(bottom)))
}

// Drawing draws the frame, the points and the model's boundary on white, at the size of [Plot.Image].
func (j *Judgement) Drawing() image.Image {
	canvas := image.NewRGBA(j.plot.picture.Image.Rect)
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	p := j.newPainter(canvas, 1)
	p.frame()
	colors := []string{"#004488", "#994400", "#117733", "#882255", "#999933", "#44aa99"}
	for _, m := range p.markers() {
		class := 0
		if len(j.plot.data.Class) > 0 {
			class = max(j.plot.data.Class[m.Row], 0)
		}
		at := p.fromPixel.Apply(m.Centre)
		p.DrawRegularPolygon([]int{16, 3, 4}[class%3], at.X, at.Y, 3*p.pen, 0)
		p.SetHexColor(colors[class%len(colors)])
		p.Fill()
	}
	for _, branch := range j.finding.Ours {
		p.trace(branch)
	}
	p.stroke("#000000", 1.5)
	return canvas
}

// stroke draws the current path. The width and the dashes are in thin lines.
func (p painter) stroke(hex string, width float64, dashes ...float64) {
	for i := range dashes {
		dashes[i] *= p.pen
	}
	p.SetHexColor(hex)
	p.SetLineWidth(width * p.pen)
	p.SetDash(dashes...)
	p.Stroke()
}

func (p painter) frame() {
	frame := p.fromPixel.ApplyBox(p.plot.place.Frame)
	p.DrawRectangle(frame.Min.X, frame.Min.Y, frame.Size().X, frame.Size().Y)
	p.stroke(frameColor, 1.2)
}

// markers returns the rows that are drawn, or a sample if there are so many that they would bury the picture.
func (p painter) markers() (some []digitise.Marker) {
	all := p.plot.drawnMarkers()
	for i := 0; i < len(all); i += 1 + len(all)/maxDrawn {
		some = append(some, all[i])
	}
	return some
}

func (p painter) points() {
	for _, m := range p.markers() {
		p.point(p.fromPixel.Apply(m.Centre), m.Found)
	}
}

func (p painter) point(at r2.Vec, found bool) {
	p.DrawCircle(at.X, at.Y, 2.6*p.pen)
	p.SetHexColor("#ffffff")
	p.Fill()
	if found {
		p.DrawCircle(at.X, at.Y, 1.7*p.pen)
		p.SetHexColor("#000000")
		p.Fill()
		return
	}
	p.DrawCircle(at.X, at.Y, 2.2*p.pen)
	p.stroke("#000000", 0.9)
}

// strays highlights points. They are laid on as one sheet of colour, so that it is even where they crowd.
func (p painter) strays(points []r2.Vec, toCanvas geometry.Affine) {
	for _, q := range points {
		at := toCanvas.Apply(q)
		p.DrawRegularPolygon(8, at.X, at.Y, 4.5*p.pen, 0)
	}
	p.SetHexColor(strayColor + "90")
	p.Fill()
}

// stretchStyle is how a stretch of our boundary is drawn, and what the key says of it.
type stretchStyle struct {
	color  string
	dashes [2]float64
	label  string
}

func (p painter) styleOf(state verdict.State) stretchStyle {
	switch {
	case state == verdict.On:
		return stretchStyle{agreeColor, [2]float64{9, 4}, "ours, on theirs"}
	case state == verdict.Hidden || p.Verdict == Match:
		return stretchStyle{hiddenColor, [2]float64{2, 2}, "ours, where theirs is hidden or stops"}
	default:
		return stretchStyle{differColor, [2]float64{1000, 0.01}, "ours, where theirs is not"}
	}
}

// boundary draws each stretch by what the picture shows there. Dashes let the published line show through.
func (p painter) boundary() {
	for _, branch := range p.finding.Ours {
		for from, to := 0, 0; from < len(branch); from = to {
			style := p.styleOf(branch[from].State)
			for to < len(branch) && p.styleOf(branch[to].State) == style {
				to++
			}
			p.trace(branch[from:min(to+1, len(branch))])
			p.stroke(style.color, 2.2, style.dashes[:]...)
		}
	}
}

func (p painter) trace(points []verdict.Point) {
	p.NewSubPath()
	for i := 0; i < len(points)+2; i += 3 {
		at := p.fromRaster.Apply(points[min(i, len(points)-1)].At)
		p.LineTo(at.X, at.Y)
	}
}
