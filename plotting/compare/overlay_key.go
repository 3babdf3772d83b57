package compare

import (
	"slices"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
	"github.com/svmlab/svmlab/plotting/internal/verdict"
)

var overlayFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(liberationsansregular.TTF) })

// keyEntry is a symbol, drawn about a point, and its meaning.
type keyEntry struct {
	label  string
	symbol func(at r2.Vec)
}

// entries returns those that the overlay uses.
func (p painter) entries(half float64) []keyEntry {
	var entries []keyEntry
	add := func(label string, symbol func(at r2.Vec)) {
		if !slices.ContainsFunc(entries, func(e keyEntry) bool { return e.label == label }) {
			entries = append(entries, keyEntry{label, symbol})
		}
	}
	line := func(hex string, width float64, dashes ...float64) func(r2.Vec) {
		return func(at r2.Vec) {
			p.DrawLine(at.X-half, at.Y, at.X+half, at.Y)
			p.stroke(hex, width, dashes...)
		}
	}
	for _, state := range []verdict.State{verdict.On, verdict.Near, verdict.Beside, verdict.Bare, verdict.Hidden} {
		is := func(q verdict.Point) bool { return q.State == state }
		has := func(branch []verdict.Point) bool { return slices.ContainsFunc(branch, is) }
		if slices.ContainsFunc(p.finding.Ours, has) {
			style := p.styleOf(state)
			add(style.label, line(style.color, 2.2, style.dashes[:]...))
		}
	}
	if p.Verdict != Match && len(p.finding.Strays) > 0 {
		add("theirs, where ours is not", line(strayColor+"90", 9))
	}
	for _, found := range []bool{true, false} {
		if slices.ContainsFunc(p.markers(), func(m digitise.Marker) bool { return m.Found == found }) {
			label := map[bool]string{true: "row found on a marker", false: "row with no marker of its own"}[found]
			add(label, func(at r2.Vec) { p.point(at, found) })
		}
	}
	add("area compared", line(frameColor, 1.2))
	return entries
}

// key writes the verdict and the key from top down, in letters em pixels high. It returns where they end.
func (p painter) key(top, em float64) float64 {
	font, err := overlayFont()
	if err != nil {
		return top
	}
	face, err := opentype.NewFace(font, &opentype.FaceOptions{Size: em, DPI: 72})
	if err != nil {
		return top
	}
	p.SetFontFace(face)
	right := float64(p.Width()) - em
	p.DrawLine(0, top+0.5, right+em, top+0.5)
	p.stroke("#bbbbbb", 1/p.pen)

	heading := map[Verdict]string{Match: "Match", Mismatch: "Mismatch", Undecided: "Undecided"}[p.Verdict]
	if p.Note != "" {
		heading += ": " + p.Note
	}
	at := r2.Vec{X: em, Y: top + 0.2*em}
	p.SetHexColor("#000000")
	for _, line := range p.WordWrap(heading+".", right-em) {
		at.Y += 1.4 * em
		p.DrawString(line, at.X, at.Y)
	}
	at.Y += 1.7 * em
	for _, entry := range p.entries(em) {
		length, _ := p.MeasureString(entry.label)
		if at.X+2.5*em+length > right {
			at = r2.Vec{X: em, Y: at.Y + 1.5*em}
		}
		entry.symbol(r2.Vec{X: at.X + em, Y: at.Y - 0.33*em})
		p.SetHexColor("#333333")
		p.DrawString(entry.label, at.X+2.5*em, at.Y)
		at.X += 4*em + length
	}
	return at.Y + em
}
