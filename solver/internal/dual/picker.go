package dual

import (
	"cmp"
	"math"
	"slices"
)

var (
	BaseSize, UsualSize, MaxSize = 256, 512, 4096
	KeepShare                    = 0.5
	RootShare                    = 4.0
	Patience                     = 10
)

// picker chooses working sets: the worst violators, and the free rows that they must move against.
type picker struct {
	limit   int   // the largest set for now
	entered []int // by row: the iteration at which it last joined the set; 0 if it is not in it
	clock   int
	set     []int

	best  float64 // the violation when it last halved
	since int     // iterations since then

	free, rising, falling []candidate
}

// candidate is a row with its rank: lower comes first.
type candidate struct {
	rank float64
	row  int
}

func (p *picker) reset(n int) {
	p.entered = slices.Grow(p.entered[:0], n)[:n]
	clear(p.entered)
	p.limit, p.set, p.best, p.since = UsualSize, p.set[:0], math.Inf(1), 0
}

// stalled reports whether the violation has not halved for a while.
func (p *picker) stalled() bool { return p.since > Patience }

// pick returns the next working set, in ascending order.
func (p *picker) pick(s *State, spread spread) []int {
	p.clock++
	p.since++
	if v := spread.violation(); v < p.best/2 || v > 4*p.best {
		p.best, p.since = v, 0
	}
	// Sets smaller than the face converge slowly if it is badly conditioned: let them grow.
	if p.since > 2*Patience*(1+spread.free/p.limit) && 2*spread.free > p.limit {
		p.limit, p.since = min(2*p.limit, MaxSize), 0
	}
	// A set costs its size squared and choosing it costs the active rows, so it grows as their root.
	least := max(BaseSize, int(RootShare*math.Sqrt(float64(len(s.active.Index)))))
	size := (max(min(least, 1024), min(2*spread.free, p.limit)) + 31) / 32 * 32
	if len(s.active.Index) <= max(size, p.limit) && len(s.active.Index) <= 2*size {
		return s.active.Index
	}
	keep := int(KeepShare * float64(size))
	if 4*spread.free <= 3*size {
		keep = spread.free
	}
	p.free = p.free[:0]
	for _, i := range s.active.Index {
		if s.Lower[i] < s.Beta[i] && s.Beta[i] < s.Upper[i] && (keep == spread.free || p.entered[i] > 0) {
			p.free = append(p.free, candidate{-float64(p.entered[i]), i})
		}
	}
	kept := lowest(p.free, keep)
	for _, c := range kept {
		p.entered[c.row] = -max(1, p.entered[c.row])
	}
	for _, i := range p.set {
		p.entered[i] = min(p.entered[i], 0)
	}
	p.set = p.set[:0]
	p.addViolators(s, spread, size-len(kept))
	for _, c := range kept {
		p.entered[c.row] = -p.entered[c.row]
		p.set = append(p.set, c.row)
	}
	slices.Sort(p.set)
	return p.set
}

// addViolators adds count rows that are not kept: half that most want to rise and half that most want to fall.
func (p *picker) addViolators(s *State, spread spread, count int) {
	p.rising, p.falling = p.rising[:0], p.falling[:0]
	riseCut, fallCut, middle := math.Inf(1), math.Inf(1), (spread.least+spread.most)/2
	// Equal gradients, as at the start, are ranked by a hash of the row: files are often sorted.
	jitter := spread.violation() * 0x1p-52
	for _, i := range s.active.Index {
		g := s.Gradient[i] - middle
		if g > riseCut && -g > fallCut || p.entered[i] < 0 {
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
		p.entered[c.row] = p.clock
		p.set = append(p.set, c.row)
	}
}

// offer adds c to a list from which the lowest count will be taken, and returns the rank that later ones must beat.
func offer(list []candidate, c candidate, cut float64, count int) ([]candidate, float64) {
	if c.rank >= cut {
		return list, cut
	}
	if list = append(list, c); len(list) == 2*count {
		list = lowest(list, count)
		cut = slices.MaxFunc(list, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) }).rank
	}
	return list, cut
}

// lowest moves the count lowest ranks to the front, in linear time (quickselect), and returns them.
func lowest(list []candidate, count int) []candidate {
	if count >= len(list) {
		return list
	}
	for from, to := 0, len(list)-1; from < to; {
		pivot, i, j := list[count].rank, from, to
		for i <= j {
			for list[i].rank < pivot {
				i++
			}
			for list[j].rank > pivot {
				j--
			}
			if i <= j {
				list[i], list[j] = list[j], list[i]
				i, j = i+1, j-1
			}
		}
		if j < count {
			from = i
		}
		if count < i {
			to = j
		}
	}
	return list[:count]
}
