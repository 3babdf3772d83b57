package digitise

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// rule is a long level or vertical feature: a drawn line, or the edge of a shaded area.
type rule struct {
	at       float64 // its row if level, its column if vertical
	from, to float64 // its ends
	contrast float64 // in luma
	drawn    bool    // a line, not an edge
	darkens  bool    // whether the picture is darker after it than before
}

func (r rule) length() float64 { return r.to - r.from }

// lumaPlane views the luma of a picture by rows or, transposed, by columns.
type lumaPlane struct {
	pix           []uint8
	length, lines int // of and in the view
	step, stride  int // between neighbours along a line, and between lines
}

func newLumaPlane(img *image.RGBA) lumaPlane {
	size := img.Rect.Size()
	p := lumaPlane{pix: make([]uint8, size.X*size.Y), length: size.X, lines: size.Y, step: 1, stride: size.X}
	for i := range p.pix {
		rgb := img.Pix[4*i:][:3]
		p.pix[i] = uint8((77*int(rgb[0]) + 150*int(rgb[1]) + 29*int(rgb[2])) >> 8)
	}
	return p
}

func (p lumaPlane) transposed() lumaPlane {
	return lumaPlane{pix: p.pix, length: p.lines, lines: p.length, step: p.stride, stride: p.step}
}

// at is white outside the picture, so that a frame at its very border is still a line.
func (p lumaPlane) at(i, line int) int {
	if line < 0 || line >= p.lines {
		return 255
	}
	return int(p.pix[line*p.stride+i*p.step])
}

// band is a run of lines, first to last, along which luma changes from one line to the next.
type band struct{ first, last, from, to int }

// leastContrast is below the 20 that parts a pale grey panel from white paper.
const leastContrast = 11

// rules finds the rules that run along the lines of the view.
func (p lumaPlane) rules() []rule {
	var bands []band
	recent := 0 // the bands before this one have ended
	for line := -1; line <= p.lines; line++ {
		for recent < len(bands) && bands[recent].last < line-p.slack() {
			recent++
		}
		for _, edge := range p.edges(line) {
			i := slices.IndexFunc(bands[recent:], func(b band) bool {
				overlap := min(b.to, edge.to) - max(b.from, edge.from)
				return b.last >= line-p.slack() && 2*overlap > min(b.to-b.from, edge.to-edge.from)
			})
			if i < 0 {
				bands = append(bands, edge)
				continue
			}
			b := &bands[recent+i]
			b.last = line
			b.from = min(b.from, edge.from)
			b.to = max(b.to, edge.to)
		}
	}
	var rules []rule
	for _, b := range bands {
		if r, ok := p.locate(b); ok {
			rules = append(rules, r)
		}
	}
	return withoutEchoes(joined(rules, float64(p.slack())), float64(max(p.slack(), 9)))
}

// joined makes one rule of the pieces that lie in line and nearly touch. It is placed as the longest is.
func joined(pieces []rule, slack float64) (rules []rule) {
	slices.SortStableFunc(pieces, func(a, b rule) int { return cmp.Compare(b.length(), a.length()) })
	for _, piece := range pieces {
		i := slices.IndexFunc(rules, func(r rule) bool {
			return math.Abs(r.at-piece.at) < slack/2 && piece.from < r.to+2*slack && piece.to > r.from-2*slack
		})
		if i < 0 {
			rules = append(rules, piece)
		} else {
			rules[i].from, rules[i].to = min(rules[i].from, piece.from), max(rules[i].to, piece.to)
		}
	}
	return rules
}

// withoutEchoes drops the faint ripples that JPEG leaves beside a strong rule: within its block of 8 pixels,
// or further in a picture that was enlarged.
func withoutEchoes(rules []rule, reach float64) []rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r rule) bool {
		return slices.ContainsFunc(rules, func(strong rule) bool {
			return math.Abs(strong.at-r.at) < reach && strong.contrast > 3*r.contrast &&
				min(strong.to, r.to)-max(strong.from, r.from) > r.length()/2
		})
	})
}

// slack is about the width of the thickest frame or grid line.
func (p lumaPlane) slack() int { return max(max(p.length, p.lines)/300, 4) }

// edges returns the long stretches of a line where luma steadily rises, or falls, across it.
func (p lumaPlane) edges(line int) (edges []band) {
	shortest := max(p.length/12, 24)
	for _, sign := range [...]int{1, -1} {
		changes := func(i int) bool { return sign*(p.at(i, line+1)-p.at(i, line-1)) >= leastContrast }
		// A long stretch cannot avoid all of these probes, which spares reading most of the picture.
		for i := 0; i < p.length; i += shortest / 4 {
			if !changes(i) {
				continue
			}
			from, before := p.reach(i, -1, changes)
			to, after := p.reach(i, 1, changes)
			if to-from >= shortest && 10*(before+after) >= 8*(to-from) {
				edges = append(edges, band{line, line, from, to})
			}
			i = to
		}
	}
	return edges
}

// reach walks from i over the places that hold, and over short gaps such as ticks make.
// It returns the last place and their count.
func (p lumaPlane) reach(i, direction int, holds func(int) bool) (last, count int) {
	last = i
	for i += direction; i >= 0 && i < p.length && (i-last)*direction <= p.slack()+2; i += direction {
		if holds(i) {
			last = i
			count++
		}
	}
	return last, count
}

// profile returns the median luma of each line from first to last within a band. It is free of ticks and markers.
func (p lumaPlane) profile(b band, first, last int) []float64 {
	profile := make([]float64, last+1-first)
	var sample []float64
	for k := range profile {
		sample = sample[:0]
		for i := b.from; i <= b.to; i += 1 + (b.to-b.from)/48 {
			sample = append(sample, float64(p.at(i, first+k)))
		}
		profile[k] = quantile.Of(sample, 0.5)
	}
	return profile
}

// locate finds the rule in a band, to a fraction of a pixel.
func (p lumaPlane) locate(b band) (rule, bool) {
	first := b.first - 2
	profile := p.profile(b, first, b.last+2)
	before, after := profile[0], profile[len(profile)-1]
	r := rule{from: float64(b.from), to: float64(b.to), contrast: math.Abs(before - after), darkens: after < before}
	sign := 1.0
	if max(before, after) < 128 && slices.Max(profile) > max(before, after)+3*leastContrast { // a dark theme
		floats.Scale(-1, profile)
		before = -before
		after = -after
		sign = -1
	}
	if darkest, rim := slices.Min(profile), min(before, after); rim-darkest >= leastContrast {
		r.drawn, r.contrast = true, max(before, after)-darkest
		r.at = float64(first) + troughMiddle(profile, darkest+0.6*(rim-darkest), rim)
		return p.withEnds(r, sign, darkest, rim), true
	}
	r.at = float64(first) - 0.5
	for _, v := range profile {
		r.at += min(max((v-after)/(before-after), 0), 1)
	}
	return r, r.contrast >= leastContrast
}

// withEnds finds where a drawn rule really ends: past markers that lie on it, and short of
// the ripples that JPEG leaves beyond it. Luma times sign is darkest on the rule and rim beside it.
func (p lumaPlane) withEnds(r rule, sign, darkest, rim float64) rule {
	luma := func(i int) float64 { return sign * float64(p.at(i, int(math.Round(r.at)))) }
	inked := func(i int) bool { return luma(i) < rim-max((rim-darkest)/4, leastContrast) }
	from, _ := p.reach(int(r.from), -1, inked)
	to, _ := p.reach(int(r.to), 1, inked)
	for range 2 * p.slack() {
		if from < to && luma(from) > darkest+r.contrast/2 {
			from++
		}
		if from < to && luma(to) > darkest+r.contrast/2 {
			to--
		}
	}
	r.from, r.to = float64(from), float64(to)
	return r
}

// troughMiddle returns the centre of gravity, below rim, of the deepest run of values under level.
func troughMiddle(profile []float64, level, rim float64) float64 {
	from := slices.Index(profile, slices.Min(profile))
	to := from
	for profile[from] < level {
		from--
	}
	for profile[to] < level {
		to++
	}
	var moment, weight float64
	for k := from; k <= to; k++ {
		depth := max(rim-profile[k], 0)
		moment += float64(k) * depth
		weight += depth
	}
	return moment / weight
}
