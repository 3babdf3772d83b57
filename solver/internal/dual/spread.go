package dual

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/gp"
)

// violating is the range of gradients in which a group violates the optimality conditions.
type violating struct {
	least float64 // among the variables that can rise; +Inf if none can
	most  float64 // among the variables that can fall; −Inf if none can
}

// middle is the centre of the range, or its end if it has only one.
func (r violating) middle() float64 {
	switch noLeast, noMost := math.IsInf(r.least, 1), math.IsInf(r.most, -1); {
	case noLeast && noMost:
		return 0
	case noLeast:
		return r.most
	case noMost:
		return r.least
	}
	return (r.least + r.most) / 2
}

// spread describes the gradients of the active variables.
type spread struct {
	ranges [gp.MaxGroups]violating
	free   int // variables that can both rise and fall
}

// violation is LIBSVM's measure: the width of the widest range.
func (s spread) violation() (widest float64) {
	for _, r := range s.ranges {
		widest = max(widest, r.most-r.least)
	}
	return widest
}

func (s spread) levels() (levels Levels) {
	for g, r := range s.ranges {
		levels[g] = r.middle()
	}
	return levels
}

// blocks returns, for each way, 0 if v can move and +Inf if it is at that bound. Adding these to gradients
// spares the passes over all variables a branch that the processor cannot predict.
func (s *State) blocks(v int) (noRise, noFall float64) {
	const infinity = 0x7ff << 52
	var up, down uint64
	if s.Beta[v] >= s.Upper[v] {
		up = infinity
	}
	if s.Beta[v] <= s.Lower[v] {
		down = infinity
	}
	return math.Float64frombits(up), math.Float64frombits(down)
}

func (s *State) spread() (out spread) {
	for g, variables := range s.activeByGroup() {
		r := violating{least: math.Inf(1), most: math.Inf(-1)}
		for _, v := range variables {
			noRise, noFall := s.blocks(v)
			if gradient := s.Gradient[v] + noRise; !(gradient >= r.least) {
				r.least = gradient
			}
			if gradient := s.Gradient[v] - noFall; !(gradient <= r.most) {
				r.most = gradient
			}
			if noRise+noFall == 0 {
				out.free++
			}
		}
		out.ranges[g] = r
	}
	return out
}

func (s *State) activeByGroup() [gp.MaxGroups][]int {
	if s.Split == 0 {
		return [gp.MaxGroups][]int{s.active}
	}
	at, _ := slices.BinarySearch(s.active, s.Split)
	return [gp.MaxGroups][]int{s.active[:at], s.active[at:]}
}

// Violation returns LIBSVM's measure for Beta and Gradient as they stand after Solve.
func (s *State) Violation() float64 { return s.spread().violation() }

// Levels returns, after Solve, each group's mean gradient over its free variables. For a group with none it is the
// middle of the interval that the optimality conditions allow, or its finite end. width is that of the widest interval.
func (s *State) Levels() (levels Levels, width float64) {
	ranges := s.spread().ranges
	for g, group := range s.Groups() {
		var sum, free float64
		for v := group.From; v < group.To; v++ {
			if s.Lower[v] < s.Beta[v] && s.Beta[v] < s.Upper[v] {
				sum += s.Gradient[v]
				free++
			}
		}
		if free > 0 {
			levels[g] = sum / free
		} else {
			levels[g], width = ranges[g].middle(), max(width, ranges[g].least-ranges[g].most)
		}
	}
	return levels, width
}

// safetyBand widens the range that shrinking keeps, by this share of the violation on each side.
// One variable that is wrongly set aside makes the search find its last digits twice.
const safetyBand = 0.3

// shrink sets aside the variables at a bound whose gradient is well beyond the violating range.
// They come back at the next refresh, so a wrong guess costs time and nothing else.
func (s *State) shrink(spread spread) {
	if len(s.active) <= smallestSet {
		return
	}
	// A group without violators keeps those nearest to being one, as its level is read from them.
	ranges, band := spread.ranges, safetyBand*spread.violation()
	for g, r := range ranges {
		ranges[g] = violating{least: min(r.least, r.most) - band, most: max(r.least, r.most) + band}
	}
	stays := func(v int) bool {
		gradient, r := s.Gradient[v], ranges[s.GroupOf(v)]
		return gradient <= r.most && s.Beta[v] < s.Upper[v] || gradient >= r.least && s.Beta[v] > s.Lower[v]
	}
	// The pass has a cost, so wait until a sample shows that enough can go. Where steps are dear, less is enough.
	enough := 0.25
	if s.picker.roomy {
		enough = 0.07
	}
	var sampled, staying float64
	for k := 0; k < len(s.active); k += len(s.active)/256 | 1 {
		sampled++
		if stays(s.active[k]) {
			staying++
		}
	}
	if staying > (1-enough)*sampled {
		return
	}
	kept := slices.Grow(s.shrunk[:0], int(float64(len(s.active))*min(1, staying/sampled+0.1)))
	for _, v := range s.active {
		if stays(v) {
			kept = append(kept, v)
		}
	}
	s.shrunk, s.active = kept, kept
}
