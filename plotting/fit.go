package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/page"
)

// printSize is the least size of text, in points, that a figure chooses before it leaves anything out.
const printSize = 8

// Compromises are what a picture gave up to be drawn. The zero value is none.
type Compromises struct {
	// NoCaptions, NoNote and NoLegend say what there was no room for. They go in that order.
	NoCaptions, NoNote, NoLegend bool
	// FontSize is not 0 if the theme names none and the text had to be under 8 points.
	FontSize vg.Length
	// PointLabels counts the points whose label found no room.
	PointLabels int
	// Formulas stand between dollar signs but were not understood, and are drawn as they are written.
	Formulas []string
}

// fitter looks for the layout that gives up least.
type fitter struct {
	Figure
	typesetter *page.Typesetter
}

// attempt is one way to fit a figure to its page.
type attempt struct {
	spacing
	fontSize vg.Length
	Compromises
	// comfortable asks for frames of nearly their natural size, and not just ones that can be read.
	comfortable bool
}

func (f fitter) layout() (*layout, Compromises, error) {
	if f.Width == 0 {
		l, err := f.fitContent()
		return l, Compromises{}, err
	}
	for _, a := range f.attempts() {
		if l, err := f.try(a); l != nil || err != nil {
			return l, f.actual(a.Compromises), err
		}
	}
	if f.Theme.FontSize != 0 {
		return nil, Compromises{}, fmt.Errorf("text of %g points leaves no room to draw in %.3g × %.3g inches",
			f.Theme.FontSize, f.Width/vg.Inch, f.Height/vg.Inch)
	}
	// This ends, as anything fits once the text is small enough.
	const shrink = 0.93
	for size := vg.Length(printSize) * shrink; ; size *= shrink {
		if l, err := f.try(attempt{spacing: tight, fontSize: size}); l != nil || err != nil {
			return l, Compromises{FontSize: size}, err
		}
	}
}

// actual returns those of the losses that the figure had to lose.
func (f fitter) actual(c Compromises) Compromises {
	c.NoNote = c.NoNote && f.Note != ""
	c.NoLegend = c.NoLegend && !f.HideLegend
	if c.NoCaptions {
		plans, _ := f.plans(f.theme(tight, printSize)) // an attempt has already checked them
		c.NoCaptions = slices.ContainsFunc(plans, func(p plan) bool { return len(p.Caption) > 0 })
	}
	return c
}

// attempts lists the ways to fit the figure with text that can be read, from the best down.
func (f fitter) attempts() []attempt {
	size := cmp.Or(f.Theme.FontSize, printSize)
	attempts := []attempt{{spacing: roomy, fontSize: cmp.Or(f.Theme.FontSize, textSize), comfortable: true}}
	if f.Theme.FontSize == 0 {
		attempts = append(attempts,
			attempt{spacing: tight, fontSize: 10, comfortable: true},
			attempt{spacing: tight, fontSize: 9, comfortable: true})
	}
	losses := []Compromises{{}, {NoCaptions: true}, {NoCaptions: true, NoNote: true}}
	if f.Theme.FontSize != 0 { // otherwise smaller text is the lesser loss
		losses = append(losses, Compromises{NoCaptions: true, NoNote: true, NoLegend: true})
	}
	for _, loss := range losses {
		attempts = append(attempts, attempt{spacing: tight, fontSize: size, Compromises: loss})
	}
	return attempts
}

func (f fitter) theme(s spacing, fontSize vg.Length) *theme {
	zoom := float64(fontSize / textSize)
	return &theme{Theme: f.Theme, spacing: s, style: f.Style, typesetter: f.typesetter, zoom: zoom}
}

// fitContent keeps the frames at their natural size on paper, unless large text would dwarf them.
func (f fitter) fitContent() (*layout, error) {
	t := f.theme(roomy, cmp.Or(f.Theme.FontSize, textSize))
	plans, err := f.plans(t)
	if err != nil {
		return nil, err
	}
	l := newLayout(f.Figure, t, plans, f.columns())
	l.frame = l.frame.Scale(vg.Length(max(1/t.zoom, 0.65)))
	l.fitContent()
	return l, nil
}

func (f fitter) columns() int {
	return cmp.Or(min(f.Columns, len(f.Panels)), defaultColumns(len(f.Panels)))
}

// try returns nil if the attempt leaves the frames too small.
func (f fitter) try(a attempt) (*layout, error) {
	t := f.theme(a.spacing, a.fontSize)
	plans, err := f.plans(t)
	if err != nil {
		return nil, err
	}
	if a.NoCaptions {
		for k := range plans {
			plans[k].Caption = nil
		}
	}
	if a.NoNote {
		f.Note = ""
	}
	f.HideLegend = f.HideLegend || a.NoLegend
	choices := []int{f.columns()}
	if f.Columns == 0 && !a.comfortable {
		choices = append(choices, 1, min(2, len(plans)), min(3, len(plans)), len(plans))
	}
	size := vg.Point{X: f.Width, Y: f.Height}.Scale(vg.Length(1 / t.zoom))
	var fitting []*layout
	for _, columns := range choices {
		if l := newLayout(f.Figure, t, plans, columns); l.fitPage(size, l.leastFrame(a, size)) {
			fitting = append(fitting, l)
		}
	}
	if fitting == nil {
		return nil, nil
	}
	usable := func(l *layout) vg.Length { return min(0.8*l.frame.X, l.frame.Y) }
	return slices.MaxFunc(fitting, func(a, b *layout) int { return cmp.Compare(usable(a), usable(b)) }), nil
}

// leastFrame is the smallest frame that an attempt accepts on a page of the given size.
func (l *layout) leastFrame(a attempt, size vg.Point) vg.Point {
	switch {
	case a.comfortable:
		narrowest := max(0.68*l.naturalFrame().X, 150)
		return vg.Point{X: narrowest, Y: 0.6 * narrowest}
	case a.NoLegend:
		return vg.Point{X: 25, Y: 25}
	case a.NoNote:
		return vg.Point{X: 45, Y: 40}
	}
	return vg.Point{X: 55, Y: max(45, min(0.35*size.Y/vg.Length(l.rows), 100))} // text must not take most of the page
}

// plans checks the panels, and letters their titles.
func (f fitter) plans(t *theme) ([]plan, error) {
	plans := make([]plan, len(f.Panels))
	for k, panel := range f.Panels {
		p, err := panel.plan(t)
		if err != nil {
			return nil, err
		}
		if err := p.validate(); err != nil {
			return nil, err
		}
		if t.PanelLetters && len(plans) > 1 {
			p.Title = "(" + letters(k) + ") " + p.Title
		}
		plans[k] = p
	}
	alignExtents(plans)
	return plans, nil
}

// alignExtents gives panels of the same points the same axes, however much room their models need.
func alignExtents(plans []plan) {
	for k, p := range plans {
		for _, other := range plans {
			if p.points == other.points && p.points != (r2.Box{}) {
				plans[k].extent = geometry.Union(plans[k].extent, other.extent)
			}
		}
	}
}

// letters counts a to z, and then aa, ab and so on.
func letters(index int) string {
	last := string(rune('a' + index%26))
	if index < 26 {
		return last
	}
	return letters(index/26-1) + last
}
