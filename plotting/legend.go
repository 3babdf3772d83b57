package plotting

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

const (
	longestKey     = 230
	mostClassesKey = 56 // beyond this, symbols repeat
)

// key is one entry of the legend: a marker, a line or both, or a band between two lines.
type key struct {
	name   string
	marker *marker
	line   draw.LineStyle
	band   color.Color
	class  bool // classes come first, and what is drawn over them may start a new row
}

func markerKey(name string, m marker) key { return key{name: name, marker: &m} }

func (t *theme) classKeys(classes []string, dots bool) []key {
	most := mostClassesKey
	if t.isTight && len(classes) > 12 {
		most = 10
	}
	var keys []key
	for class, name := range classes[:min(len(classes), most)] {
		k := markerKey(name, t.symbol(class, dots))
		k.class = true
		keys = append(keys, k)
	}
	if more := len(classes) - most; more > 0 {
		keys = append(keys, key{name: fmt.Sprintf("and %d more classes", more), class: true})
	}
	return keys
}

// The groups of keys, in their order in the legend.
const (
	classGroup = iota
	lineGroup
	markGroup
)

func (k key) group() int {
	switch {
	case k.class:
		return classGroup
	case k.line.Width > 0:
		return lineGroup
	}
	return markGroup
}

// mergeKeys returns the entries of all panels, each once, as the last panel that has it draws it.
func mergeKeys(plans []plan) []key {
	var keys []key
	for _, p := range plans {
		earlier := len(keys)
		for _, k := range p.keys {
			isSame := func(other key) bool { return other.name == k.name && other.class == k.class }
			if at := slices.IndexFunc(keys[:earlier], isSame); at >= 0 {
				keys[at] = k
			} else {
				keys = append(keys, k)
			}
		}
	}
	if !slices.ContainsFunc(plans, func(p plan) bool { return p.hasBounded }) { // there may be no bound at all
		for k := range keys {
			if slices.ContainsFunc(plans, func(p plan) bool { return p.freeName == keys[k].name && p.freeName != "" }) {
				keys[k].name = "support vector"
			}
		}
	}
	return keys
}

// legend is the entries of all panels, in rows beneath them.
type legend struct {
	*theme
	face typeface
	rows [][]entry
}

// entry is a key with its name set.
type entry struct {
	key
	text page.Line
}

// newLegend breaks its rows between the groups of keys if that costs no further row.
func newLegend(t *theme, plans []plan, width vg.Length) legend {
	keys := mergeKeys(plans)
	slices.SortStableFunc(keys, func(a, b key) int { return a.group() - b.group() })
	l := legend{theme: t, face: t.smallFace().aligned(text.XLeft, text.YCenter)}
	l.face.Pinned = t.isTight
	l.rows = l.flow(keys, width)
	for _, group := range []int{lineGroup, markGroup} {
		if at := slices.IndexFunc(keys, func(k key) bool { return k.group() == group }); at > 0 {
			if rows := append(l.flow(keys[:at], width), l.flow(keys[at:], width)...); len(rows) == len(l.rows) {
				l.rows = rows
			}
		}
	}
	return l
}

func (l legend) flow(keys []key, width vg.Length) [][]entry {
	var rows [][]entry
	used := width
	for _, k := range keys {
		e := entry{k, l.face.shorten(l.face.set(k.name), min(longestKey, width-l.indent(k)))}
		if used+l.indent(k)+l.face.width(e.text) > width {
			rows = append(rows, nil)
			used = 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], e)
		used += l.advance(e)
	}
	return rows
}

func (l legend) symbolWidth(k key) vg.Length {
	symbol, line := vg.Length(13), vg.Length(19.5)
	if l.isTight {
		symbol, line = 9, 14
	}
	switch {
	case k.line.Dashes != nil: // two whole dashes at least
		return max(line, 2*k.line.Dashes[0]+k.line.Dashes[1])
	case k.line.Width > 0:
		return line
	}
	return symbol
}

// indent is the distance from the start of an entry to its name.
func (l legend) indent(k key) vg.Length { return l.symbolWidth(k) + 0.6*l.tickGap }

// advance is the distance to the next entry. A roomy gap grows with the name, as an SVG viewer may have
// only a wider font.
func (l legend) advance(e entry) vg.Length {
	if l.isTight {
		return l.indent(e.key) + l.face.width(e.text) + 6.5
	}
	return l.indent(e.key) + 1.16*l.face.width(e.text) + 6
}

func (l legend) height() vg.Length {
	if len(l.rows) == 0 { // it may have no theme
		return 0
	}
	return vg.Length(len(l.rows)) * l.legendRow
}

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	for n, row := range l.rows {
		at := vg.Point{X: topLeft.X, Y: topLeft.Y - (vg.Length(n)+0.5)*l.legendRow}
		for _, e := range row {
			l.drawSymbol(c, e.key, at)
			l.face.write(at.Add(vg.Point{X: l.indent(e.key)}), e.text)
			at.X += l.advance(e)
		}
	}
}

func (l legend) drawSymbol(c draw.Canvas, k key, left vg.Point) {
	right, y := left.X+l.symbolWidth(k), left.Y
	switch {
	case k.band != nil:
		const half = 3.5
		c.SetColor(k.band)
		c.Fill(vg.Rectangle{Min: vg.Point{X: left.X, Y: y - half}, Max: vg.Point{X: right, Y: y + half}}.Path())
		c.StrokeLine2(k.line, left.X, y-half, right, y-half)
		c.StrokeLine2(k.line, left.X, y+half, right, y+half)
	case k.line.Width > 0:
		c.StrokeLine2(k.line, left.X, y, right, y)
	}
	if k.marker != nil {
		radius := min(legendRadius, 0.34*l.legendRow/k.marker.scale)
		k.marker.draw(c, vg.Point{X: (left.X + right) / 2, Y: y}, radius)
	}
}
