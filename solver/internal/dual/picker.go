package dual

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/gram"
)

const (
	// Sizes of working sets. A set's matrix and its factor are the solver's largest arrays outside the cache.
	smallestSet, usualSet, largestSet = 256, 1024, 4096
	// The search has stalled when the violation has not halved in this many iterations.
	patience = 10
	// Rows whose value of a kernel of distances is below this pull little on each other.
	faded = 0.2
)

// picker chooses working sets: the worst violators, and the free variables that they must move against.
type picker struct {
	limit     int    // the largest set for now
	clock     int    // counts the sets
	entered   []int  // by variable: when it last joined a set as a violator
	kept      []bool // by variable: whether it is already in the set being built
	set, last []int
	atRandom  bool // this set takes any violators, and not the worst

	// roomy says that float32 values are read from the cache. One large set of a face then beats many small ones.
	roomy bool

	margin float64 // see Settings
	best   float64 // the violation when it last halved
	since  int     // iterations since then

	free, rising, falling []candidate
}

func (p *picker) reset(n int, margin float64) {
	if p.entered == nil {
		p.entered, p.kept = make([]int, n), make([]bool, n)
	}
	p.limit = usualSet
	p.margin = margin
	p.best = math.Inf(1)
	p.since = 0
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
	if active <= min(2*size, p.limit) || p.roomy && active <= gram.LargestRoughBlock && 5*spread.free > 3*active {
		return active
	}
	return size
}

// pick returns the next working set, in ascending order.
func (p *picker) pick(ctx context.Context, s *State, spread spread) []int {
	p.clock++
	size := p.size(len(s.active), spread)
	p.adapt(spread)
	if size >= len(s.active) {
		return s.active
	}
	p.last, p.set = p.set, p.last[:0]
	for _, c := range p.freeMembers(ctx, s, spread, size) {
		p.keep(c.variable)
	}
	// A variable without a row stands for the bias, which every step may need to move.
	if last := len(s.Rows) - 1; s.Rows[last] == NoRow && !p.kept[last] {
		p.keep(last)
	}
	p.atRandom = p.prefersRandom(spread, size, len(s.changed))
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

func (p *picker) keep(v int) {
	p.set = append(p.set, v)
	p.kept[v] = true
}

// freeMembers chooses the free variables of the next set: all of them, if there is room. If not, it takes those
// around the worst violator or, failing that, the newest of the last set, which prevents zigzags.
func (p *picker) freeMembers(ctx context.Context, s *State, spread spread, size int) []candidate {
	newest := func(_, v int) float64 { return -float64(p.entered[v]) }
	if 4*spread.free <= 3*size {
		return p.rankFree(s, s.active, newest)
	}
	if near := p.neighbourhood(ctx, s, spread, 3*size/4); near != nil {
		return near
	}
	return lowest(p.rankFree(s, p.last, newest), size/2)
}

// neighbourhood returns the count free variables nearest to the worst violator, if the kernel has all but faded
// beyond them, and otherwise nil. The face's slow directions are differences between close rows, and only a set
// that holds them together can move along those.
func (p *picker) neighbourhood(ctx context.Context, s *State, spread spread, count int) []candidate {
	if !s.kernel.matrix.Decays() || spread.violation() > p.margin {
		return nil
	}
	worst, pull := 0, 0.0
	for g, group := range s.activeByGroup() {
		middle := spread.ranges[g].middle()
		for _, v := range group {
			noRise, noFall := s.blocks(v)
			if excess := s.Gradient[v] - middle; max(-excess-noRise, excess-noFall) > pull {
				worst, pull = v, math.Abs(excess)
			}
		}
	}
	s.kernel.multiplyQuickly(ctx, s.update, s.active, []int{worst}, []float64{1})
	near := lowest(p.rankFree(s, s.active, func(k, _ int) float64 { return -s.update[k] }), count)
	if !slices.ContainsFunc(near, func(c candidate) bool { return -c.rank < faded }) {
		return nil
	}
	return near
}

// rankFree lists the free ones among variables. rank is given a position in that slice, and the variable there.
func (p *picker) rankFree(s *State, variables []int, rank func(k, v int) float64) []candidate {
	p.free = p.free[:0]
	for k, v := range variables {
		if noRise, noFall := s.blocks(v); noRise+noFall == 0 {
			p.free = append(p.free, candidate{rank(k, v), v})
		}
	}
	return p.free
}

// prefersRandom reports whether any violators would do better than the worst. Far from the minimum, the worst are
// often so alike that moving a few satisfies them all. The signs are a last set that hardly moved, or few free
// variables. A random sample has something of every region, and most of it can move at once.
func (p *picker) prefersRandom(spread spread, size, moved int) bool {
	return spread.violation() > p.margin && (4*moved < len(p.last) || 3*spread.free < size)
}

// addViolators adds count variables of a group that are not kept: half that want to rise, and half to fall.
func (p *picker) addViolators(s *State, group []int, middle, violation float64, count int) {
	p.rising, p.falling = p.rising[:0], p.falling[:0]
	riseCut, fallCut := math.Inf(1), math.Inf(1)
	for _, i := range group {
		noRise, noFall := s.blocks(i)
		// The objective's slope each way. It is negative for a violator.
		rise, fall := s.Gradient[i]-middle+noRise, middle-s.Gradient[i]+noFall
		if !p.atRandom && rise > riseCut && fall > fallCut || p.kept[i] {
			continue
		}
		switch {
		case rise < fall:
			p.rising, riseCut = offer(p.rising, candidate{p.rank(i, rise, violation), i}, riseCut, count)
		case noFall == 0:
			p.falling, fallCut = offer(p.falling, candidate{p.rank(i, fall, violation), i}, fallCut, count)
		}
	}
	rising := lowest(p.rising, max(count/2, count-len(p.falling)))
	for _, c := range append(rising, lowest(p.falling, count-len(rising))...) {
		p.entered[c.variable] = p.clock
		p.set = append(p.set, c.variable)
	}
}

// rank orders the variables by their slope, or the violators among them by a hash. That hash also separates
// equal slopes, as at the start: files are often sorted.
func (p *picker) rank(v int, slope, violation float64) float64 {
	hash := float64(uint32(v+p.clock)*2654435761) * 0x1p-32
	if p.atRandom && slope < 0 {
		return -violation * hash
	}
	return slope + violation*hash*0x1p-20
}
