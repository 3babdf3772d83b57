// Package plotting draws what models have learnt and how well: points with a boundary, a region or a regression's
// tube, histograms of decision values, curves, heat maps and confusion matrices.
//
// It knows nothing of how a model was trained. A [Figure] holds one or more panels; [Figure.Draw] lays it
// out, and the [Picture] is saved as PNG, SVG or PDF. The same figure always gives the same bytes on
// one machine, and separate figures may be drawn at the same time.
//
// Any text may hold mathematics between dollar signs, as in TeX: "$x_1$", "$\sigma^2$", "$\|w\|$". Dollar signs
// that read as money stay as they are, and so does "\$".
package plotting

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

const (
	defaultDPI = 300
	maxPanels  = 100
	minSide    = vg.Inch
	maxSide    = 100 * vg.Inch
)

// Style is the look of a figure.
type Style int

// The styles.
const (
	// Annotated has colour-blind-safe classes that also differ in shape, and outward ticks.
	Annotated Style = iota
	// Article looks like MATLAB's plot: inward ticks, green o, red +, a blue line.
	Article
)

// Figure is a grid of panels with a heading above and one legend below.
type Figure struct {
	Title  string
	Note   string // smaller text beneath the title, in up to four paragraphs
	Style  Style
	Theme  Theme
	Panels []Panel
	// Columns is the number of panels in a row; 0 chooses.
	Columns int
	// Width and Height are the size on paper; leave both 0 to fit the content.
	// A small figure is set more tightly, and one that is smaller still makes [Compromises].
	Width, Height vg.Length
	HideLegend    bool
	// Font is the content of a TrueType or OpenType file, used before the built-in Liberation Sans.
	Font []byte
}

// Panel is one pair of axes with its content: a [Scatter], [Histogram], [Curves], [HeatMap] or [Confusion].
type Panel interface {
	// plan checks the panel and says what the layout must know of it.
	plan(*theme) (plan, error)
	// layers returns the content from back to front, once the axes are settled.
	layers(*theme, view) ([]layer, error)
}

// layer is a part of a panel, such as its points. The canvas is the inside of the frame.
type layer interface{ draw(draw.Canvas) }

// Axes is the frame of a panel and the text around it.
type Axes struct {
	Title   string
	Caption []string // short phrases beneath the title, such as "margin = 2.83"
	X, Y    Axis
}

// Axis is the horizontal or vertical scale of a panel.
type Axis struct {
	Label string
	// Min and Max are its ends; leave both 0 to fit the data.
	Min, Max float64
	// Ticks, in ascending order, replace the round numbers. Numbers that would collide are left out,
	// and names are wrapped or turned.
	Ticks []plot.Tick
}

// plan is a panel before layout.
type plan struct {
	Axes
	extent      r2.Box // of what is drawn
	points      r2.Box // the bounds of a Scatter's points
	aspect      Aspect
	keys        []key
	beside      vg.Length // room needed to the right of the frame
	square      bool      // the frame is best square
	categorical bool      // the ticks are names even if they are numbers
	// The legend calls free support vectors by freeName only if some panel has bounded ones.
	freeName   string
	hasBounded bool
}

// Draw lays the figure out and traces its boundaries.
func (f Figure) Draw() (*Picture, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	typesetter, err := page.NewTypesetter(f.Font)
	if err != nil {
		return nil, err
	}
	l, compromises, err := fitter{f, typesetter}.layout()
	if err != nil {
		return nil, err
	}
	sheet := &page.Page{Text: typesetter, Size: l.size, Zoom: l.zoom}
	if err := l.draw(sheet); err != nil {
		return nil, err
	}
	compromises.PointLabels, compromises.Formulas = l.lostLabels, typesetter.Unread()
	return &Picture{sheet, f.Title, &compromises}, nil
}

// isNil reports whether an interface is nil, or holds a nil pointer or function.
func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}

func (f Figure) validate() error {
	sized := f.Width != 0 || f.Height != 0
	switch {
	case len(f.Panels) == 0 || len(f.Panels) > maxPanels:
		return fmt.Errorf("a figure needs from 1 to %d panels, not %d", maxPanels, len(f.Panels))
	case slices.ContainsFunc(f.Panels, func(p Panel) bool { return isNil(p) }):
		return errors.New("a figure's panel is nil")
	case sized && !(min(f.Width, f.Height) >= minSide && max(f.Width, f.Height) <= maxSide):
		return fmt.Errorf("a figure's width and height must be from %g to %g inches", minSide/vg.Inch, maxSide/vg.Inch)
	case f.Columns < 0:
		return errors.New("a figure's number of columns cannot be negative")
	case f.Style != Annotated && f.Style != Article:
		return fmt.Errorf("a figure's style must be Annotated or Article, not %d", f.Style)
	}
	return f.Theme.validate()
}

func (p plan) validate() error {
	for _, a := range []Axis{p.X, p.Y} {
		if a.isFixed() && !(drawable(a.Min, a.Max) && resolvable(a.Min, a.Max)) {
			return fmt.Errorf("an axis cannot run from %g to %g", a.Min, a.Max)
		}
	}
	if !drawable(p.extent.Min.X, p.extent.Min.Y, p.extent.Max.X, p.extent.Max.Y) {
		return fmt.Errorf("the values to draw must be numbers between %g and %g", -largest, largest)
	}
	return nil
}
