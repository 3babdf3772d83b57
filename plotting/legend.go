package plotting

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	legendRow      = 16 // height
	longestKey     = 190
	mostClassesKey = 56 // beyond this, symbols repeat
)

// key is one entry of the legend: a marker, a line or both.
type key struct {
	name   string
	marker *marker
	line   draw.LineStyle
	class  bool // classes come first, and what is drawn over them may start a new row
}

func markerKey(name string, m marker) key { return key{name: name, marker: &m} }

func (t *theme) classKeys(classes []string, dots bool) []key {
	var keys []key
	for class, name := range classes[:min(len(classes), mostClassesKey)] {
		k := markerKey(name, t.symbol(class, dots))
		k.class = true
		keys = append(keys, k)
	}
	if more := len(classes) - mostClassesKey; more > 0 {
		keys = append(keys, key{name: fmt.Sprintf("and %d more classes", more), class: true})
	}
	return keys
}

func (k key) symbolWidth() vg.Length {
	if k.line.Width > 0 {
		return 19.5
	}
	return 13
}

// legend is the entries of all panels, in rows beneath them.
type legend struct {
	face typeface
	rows [][]key
}

// mergeKeys returns the entries of all panels, each once, as the last panel that has it draws it.
func mergeKeys(plans []plan) []key {
	var keys []key
	for _, p := range plans {
		earlier := len(keys)
		for _, k := range p.keys {
			if at := slices.IndexFunc(keys[:earlier], func(other key) bool { return other.name == k.name && other.class == k.class }); at >= 0 {
				keys[at] = k
			} else {
				keys = append(keys, k)
			}
		}
	}
	named := func(name string) int {
		return slices.IndexFunc(keys, func(k key) bool { return k.name == name && !k.class })
	}
	if free := named(freeName); free >= 0 && named(boundedName) < 0 { // there may be no C at all
		keys[free].name = "support vector"
	}
	return keys
}

func newLegend(t *theme, plans []plan, width vg.Length) legend {
	keys := mergeKeys(plans)
	// Classes, then lines, then marks. Rows break between these groups if that costs no further row.
	rank := func(k key) int { return slices.Index([]bool{k.class, k.line.Width > 0, true}, true) }
	slices.SortStableFunc(keys, func(a, b key) int { return rank(a) - rank(b) })
	l := legend{face: t.smallFace().aligned(text.XLeft, text.YCenter)}
	l.rows = l.flow(keys, width)
	for _, group := range []int{1, 2} {
		if at := slices.IndexFunc(keys, func(k key) bool { return rank(k) == group }); at > 0 {
			if rows := append(l.flow(keys[:at], width), l.flow(keys[at:], width)...); len(rows) == len(l.rows) {
				l.rows = rows
			}
		}
	}
	return l
}

func (l legend) flow(keys []key, width vg.Length) [][]key {
	var rows [][]key
	used := width
	for _, k := range keys {
		k.name = l.face.shorten(k.name, min(longestKey, width-k.symbolWidth()-4))
		if used += l.advance(k); used-l.gapAfter(k) > width {
			rows, used = append(rows, nil), l.advance(k)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], k)
	}
	return rows
}

func (l legend) advance(k key) vg.Length {
	return k.symbolWidth() + 4 + l.face.width(k.name) + l.gapAfter(k)
}

// gapAfter grows with the name, as an SVG viewer may have only a wider font.
func (l legend) gapAfter(k key) vg.Length { return 6 + 0.16*l.face.width(k.name) }

func (l legend) height() vg.Length { return vg.Length(len(l.rows)) * legendRow }

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	for n, row := range l.rows {
		x, y := topLeft.X, topLeft.Y-(vg.Length(n)+0.5)*legendRow
		for _, k := range row {
			if k.line.Width > 0 {
				c.StrokeLine2(k.line, x, y, x+k.symbolWidth(), y)
			}
			if k.marker != nil {
				k.marker.draw(c, vg.Point{X: x + k.symbolWidth()/2, Y: y}, legendRadius/max(1, k.marker.scale/1.6))
			}
			c.FillText(l.face.Style, vg.Point{X: x + k.symbolWidth() + 4, Y: y}, k.name)
			x += l.advance(k)
		}
	}
}
