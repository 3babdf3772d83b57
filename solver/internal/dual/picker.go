package dual

import (
	"math"
	"slices"
)

const (
	// Sizes of working sets. A set's matrix and its factor are the solver's largest arrays outside the cache.
	smallestSet, usualSet, largestSet = 256, 1024, 4096
	// The search has stalled when the violation has not halved in this many iterations.
	patience = 10
)

// picker chooses working sets: the worst violators, and the free variables that they must move against.
type picker struct {
	limit   int    // the largest set for now
	clock   int    // counts the sets
	entered []int  // by variable: when it last joined a set as a violator
	kept    []bool // by variable: whether it is already in the set being built
	set     []int

	margin float64 // see Settings
	best   float64 // the violation when it last halved
	since  int     // iterations since then

	free, rising, falling []candidate
}

func (p *picker) reset(n int, margin float64) {
	if p.entered == nil {
		p.entered, p.kept = make([]int, n), make([]bool, n)
	}
	p.limit, p.margin, p.best, p.since = usualSet, margin, math.Inf(1), 0
}

func (p *picker) stalled() bool { return p.since > patience }

// adapt follows the progress, and raises the limit for later sets if that is slow.
func (p *picker) adapt(spread spread) {
	p.since++
	if v := spread.violation(); v < p.best/2 || v > 4*p.best {
		p.best, p.since = v, 0
	}
	// Sets smaller than the face converge slowly if it is badly conditioned. If a few passes
	// over it have not halved the violation, and a larger set could hold it, let them grow.
	if p.since > 4+3*spread.free/p.limit && p.best < p.margin && p.limit < 2*spread.free && spread.free < largestSet {
		p.limit, p.since = min(2*p.limit, largestSet), 0
	}
}

// takesAll reports whether the next set will hold every active variable.
func (p *picker) takesAll(active int, spread spread) bool { return p.size(active, spread) >= active }

// size returns the size of the next set: room for the free variables and as many violators, within the limit.
func (p *picker) size(active int, spread spread) int {
	// A set costs its size squared and choosing it costs the active variables, so it grows as their root.
	least := min(max(smallestSet, int(7*math.Sqrt(float64(active)))), usualSet)
	size := (max(least, min(2*spread.free, p.limit)) + 31) / 32 * 32
	if active <= min(2*size, p.limit) {
		return active
	}
	return size
}

// pick returns the next working set, in ascending order.
func (p *picker) pick(s *State, spread spread) []int {
	p.clock++
	size := p.size(len(s.active), spread)
	p.adapt(spread)
	if size >= len(s.active) {
		return s.active
	}
	// Keep every free variable if there is room. If not, keep the newest of the last set, which prevents zigzags.
	keep, from := spread.free, s.active
	if 4*spread.free > 3*size {
		keep, from = size/2, p.set
	}
	p.free = p.free[:0]
	for _, i := range from {
		if s.Lower[i] < s.Beta[i] && s.Beta[i] < s.Upper[i] {
			p.free = append(p.free, candidate{-float64(p.entered[i]), i})
		}
	}
	p.set = p.set[:0]
	for _, c := range lowest(p.free, keep) {
		p.set, p.kept[c.variable] = append(p.set, c.variable), true
	}
	// A variable without a row stands for the bias, which every step may need to move.
	if last := len(s.Rows) - 1; s.Rows[last] == NoRow && !p.kept[last] {
		p.set, p.kept[last] = append(p.set, last), true
	}
	groups := s.activeByGroup()
	second := min(len(groups[1]), (size-len(p.set))/2)
	p.addViolators(s, groups[1], spread.ranges[1].middle(), spread.violation(), second)
	p.addViolators(s, groups[0], spread.ranges[0].middle(), spread.violation(), size-len(p.set))
	for _, i := range p.set {
		p.kept[i] = false
	}
	slices.Sort(p.set)
	return p.set
}

// addViolators adds count variables of a group that are not kept: half that most want to rise, and half to fall.
func (p *picker) addViolators(s *State, group []int, middle, violation float64, count int) {
	p.rising, p.falling = p.rising[:0], p.falling[:0]
	riseCut, fallCut := math.Inf(1), math.Inf(1)
	// Equal gradients, as at the start, are ranked by a hash of the variable: files are often sorted.
	jitter := violation * 0x1p-52
	for _, i := range group {
		g := s.Gradient[i] - middle
		if g > riseCut && -g > fallCut || p.kept[i] {
			continue
		}
		tie := jitter * float64(uint32(i+p.clock)*2654435761)
		rises, falls := s.Beta[i] < s.Upper[i], s.Beta[i] > s.Lower[i]
		switch {
		case rises && (!falls || g < 0):
			p.rising, riseCut = offer(p.rising, candidate{g + tie, i}, riseCut, count)
		case falls:
			p.falling, fallCut = offer(p.falling, candidate{tie - g, i}, fallCut, count)
		}
	}
	rising := lowest(p.rising, max(count/2, count-len(p.falling)))
	for _, c := range append(rising, lowest(p.falling, count-len(rising))...) {
		p.entered[c.variable] = p.clock
		p.set = append(p.set, c.variable)
	}
}
