package plotting

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

// Theme adjusts the look of every panel of a figure. The zero Theme leaves the [Style] as it is.
type Theme struct {
	// FontSize is the size on paper of all text but subscripts and superscripts, whatever the size of the figure.
	// With 0, text is 10 points and headings are larger; a small figure gets down to 8 points.
	FontSize vg.Length
	// Colors and Markers belong to the classes, or the curves, in order. Each list repeats if it is too short.
	Colors  []color.Color
	Markers []Shape
	// LineWidth is the width on paper of a boundary. Margins and curves keep their proportion to it.
	LineWidth vg.Length
	// PanelLetters starts the titles of several panels with (a), (b) and so on.
	PanelLetters bool
}

const (
	maxFontSize  = 200
	maxLineWidth = 50
)

func (t Theme) validate() error {
	switch {
	case t.FontSize != 0 && !(t.FontSize >= 1 && t.FontSize <= maxFontSize):
		return fmt.Errorf("a font's size must be from 1 to %d points, not %g", maxFontSize, t.FontSize)
	case !(t.LineWidth >= 0 && t.LineWidth <= maxLineWidth):
		return fmt.Errorf("a line's width must be from 0 to %d points, not %g", maxLineWidth, t.LineWidth)
	case slices.ContainsFunc(t.Colors, func(c color.Color) bool { return isNil(c) }):
		return errors.New("a theme's colour is nil")
	case slices.ContainsFunc(t.Markers, func(s Shape) bool { return s < Circle || s > Cross }):
		return errors.New("a theme's marker is not one of the shapes")
	}
	return nil
}

// The first colours are Okabe and Ito's, which stay apart under every common colour blindness.
// With 8 colours and 7 shapes, 56 classes all differ.
var (
	annotatedColours = []rgb{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x5d3a9b, 0x6b6b00}
	annotatedShapes  = []Shape{Circle, Triangle, Square, Diamond, TriangleDown, Star, Plus}
	articleColours   = []rgb{0x00ff00, 0xff0000, 0x000000, 0xff00ff, 0x00bfbf, 0xbfbf00, 0xd95319, 0x7e2f8e}
	articleShapes    = []Shape{Circle, Plus, Square, Diamond, Triangle, TriangleDown, Star}
)

// textSize is that of ordinary text in the units of the layout, which are points before the page's zoom.
const textSize = 10

// spacing is the room between the parts of a figure.
type spacing struct {
	pageMargin, columnGap, rowGap vg.Length
	tickLength                    vg.Length
	tickGap                       vg.Length // from the frame to a tick's label
	legendRow                     vg.Length
	lineSpacing                   vg.Length // as a multiple of the font's size
	separator                     string    // between the phrases of a caption
	isTight                       bool      // the legend is brief, and panels share their axes
}

// Figures are roomy, as suits a screen, unless they are too small for that.
var (
	roomy = spacing{
		pageMargin: 13, columnGap: 16, rowGap: 12, tickLength: 3.5, tickGap: 6.5, legendRow: 16, lineSpacing: 1.35,
		separator: "  ·  ",
	}
	tight = spacing{
		pageMargin: 3, columnGap: 3, rowGap: 5, tickLength: 2.8, tickGap: 5, legendRow: 12.5, lineSpacing: 1.17,
		separator: " · ", isTight: true,
	}
)

// theme is a Theme applied to one figure: its colours, lines and type.
type theme struct {
	Theme
	spacing
	style      Style
	typesetter *page.Typesetter
	zoom       float64 // from the units of the layout to points on paper
	lostLabels int     // counted while the panels are drawn
}

func (t *theme) colour(class int) rgb {
	switch {
	case len(t.Colors) > 0:
		return onWhite(t.Colors[class%len(t.Colors)])
	case t.style == Article:
		return articleColours[class%len(articleColours)]
	}
	c := annotatedColours[class%len(annotatedColours)]
	return []rgb{c, c.darker(), c.tint(0.55)}[class/len(annotatedColours)%3] // further rounds are darker, then paler
}

// lineColour is the colour of a class, made dark enough for a thin line.
func (t *theme) lineColour(class int) rgb {
	if c := t.colour(class); c.isPale() {
		return c.darker()
	}
	return t.colour(class)
}

func (t *theme) shape(class int) Shape {
	shapes := t.Markers
	switch {
	case len(shapes) > 0:
	case t.style == Article:
		shapes = articleShapes
	default:
		shapes = annotatedShapes
	}
	return shapes[class%len(shapes)]
}

// symbol returns the marker of a class, or its plain dot for dense data.
func (t *theme) symbol(class int, dot bool) marker {
	shape := t.shape(class)
	switch {
	case dot:
		return marker{shape: Circle, fill: t.lineColour(class), scale: 1}
	case t.style == Article:
		return marker{shape: shape, edge: solid(t.lineColour(class), 0.8), scale: 1}
	case shape.isSpokes():
		return marker{shape: shape, edge: solid(t.lineColour(class), 1.7), scale: 1}
	case t.colour(class).isPale():
		return marker{shape: shape, fill: t.colour(class), edge: solid(ink, 0.8), scale: 1}
	}
	return marker{shape: shape, fill: t.colour(class), edge: solid(white, 0.45), scale: 1}
}

// heldOut returns the symbol of a row that the model was not trained on: the class's shape, hollow. Where symbols
// are hollow anyway it is filled, and a dot is pale.
func (t *theme) heldOut(shape Shape, colour rgb, dot bool) marker {
	switch {
	case dot:
		return marker{shape: Circle, fill: colour.tint(0.45), scale: 1}
	case t.style == Article && shape.isSpokes():
		return marker{shape: shape, edge: solid(colour, 1.7), scale: 1}
	case t.style == Article:
		return marker{shape: shape, fill: colour, scale: 1}
	case shape.isSpokes():
		return marker{shape: shape, edge: solid(colour, 0.6), scale: 1}
	}
	return marker{shape: shape, fill: white, edge: solid(colour, 1), scale: 0.85}
}

// named returns the brief name of a legend's entry if room is short, and otherwise the full one.
func (t *theme) named(full, brief string) string {
	if t.isTight {
		return brief
	}
	return full
}
