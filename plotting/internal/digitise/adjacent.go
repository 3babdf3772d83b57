package digitise

import "math"

// sides returns the span of a rule from first to last, or those of the panels along it. The frames of close panels
// run together, but the rule has a break between them, beside a long crossing rule.
func (p lumaPlane) sides(first, last float64, outer rule, crossing []rule) [][2]float64 {
	long := 0.8 * min(crossing[0].length(), crossing[len(crossing)-1].length())
	var inner []float64
	for _, r := range crossing {
		isSide := r.drawn && r.contrast > 0.6*outer.contrast && r.length() > long
		if isSide && r.at > first+minSide && r.at < last-minSide {
			inner = append(inner, r.at)
		}
	}
	spans := [][2]float64{{first, last}}
	for i := 0; i < len(inner); i++ {
		from, to, broken := p.breakBeside(outer, inner[i])
		if !broken {
			continue
		}
		// A tick may fill part of the break, so the next panel's own side is the better guide.
		if i+1 < len(inner) && inner[i+1] < from+minSide {
			i++
			to = inner[i]
		}
		spans[len(spans)-1][1] = from
		spans = append(spans, [2]float64{to, last})
	}
	for _, span := range spans {
		if ratio := (span[1] - span[0]) / (spans[0][1] - spans[0][0]); !(ratio > 0.9 && ratio < 1.1) {
			return [][2]float64{{first, last}}
		}
	}
	return spans
}

// breakBeside returns the ends of a short stretch, just after or before a place,
// where a rule has lost half its contrast.
func (p lumaPlane) breakBeside(r rule, place float64) (from, to float64, broken bool) {
	line, at := int(math.Round(r.at)), int(math.Round(place))
	isGap := func(i int) bool { return math.Abs(float64(p.at(i, line)-p.at(at, line))) > r.contrast/2 }
	for _, direction := range []int{1, -1} {
		end := at
		for step := 1; step < minSide && (step <= 3 || end == at+direction*(step-1)); step++ {
			if isGap(at + direction*step) {
				end = at + direction*step
			}
		}
		if other := float64(end + direction); max(end-at, at-end) >= 3 {
			return min(place, other), max(place, other), true
		}
	}
	return 0, 0, false
}
