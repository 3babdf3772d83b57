package digitise

import (
	"cmp"
	"math"
	"slices"
)

// passes returns the rounds of the search, the cheap and likely ones first.
// With many pairs of columns each gets fewer anchors.
func passes(clouds int, thorough bool) []pass {
	all := []pass{
		{span: 0.4, anchors: 12, blobs: 60},
		{span: 0.1, anchors: 40, blobs: 140},
		{span: 0.25, anchors: 10, blobs: 90, reversed: true},
		{span: 0.15, anchors: 80, blobs: 70, cropped: true},
	}
	if thorough {
		all = append(all,
			pass{span: 0.15, anchors: 300, blobs: 130, cropped: true},
			pass{span: 0.15, anchors: 60, blobs: 70, cropped: true, reversed: true})
	}
	for i := range all {
		all[i].anchors = min(all[i].anchors, 6*all[i].anchors/clouds)
	}
	all[0].anchors = max(all[0].anchors, 4)
	return slices.DeleteFunc(all, func(w pass) bool { return w.anchors == 0 })
}

const (
	polished = 40 // candidates of a pass
	verified = 4
)

// search returns the best placement of any of the clouds, if there is one. The hints are tried first.
func (t *targets) search(clouds []*cloud, hints []candidate, thorough bool) (best placement, found bool) {
	var tried []candidate
	var score float64
	try := func(c candidate) {
		isTried := func(old candidate) bool { return old.sameAs(c, t.spread) }
		isOutdone := found && c.odds < best.odds-5-0.2*math.Abs(best.odds)
		if isOutdone || slices.ContainsFunc(tried, isTried) {
			return
		}
		tried = append(tried, c)
		p := t.verify(c, len(clouds))
		if p.confidence <= 0 {
			return
		}
		if m := t.score(p); !found || m > score {
			best = p
			score = m
			found = true
		}
	}
	for _, hint := range hints {
		try(t.polish(hint))
	}
	for _, w := range passes(len(clouds), thorough) {
		// A few points may well be symmetric, so for them every orientation competes.
		if found && best.isComplete() && (w.cropped || len(best.cloud.points) > fewPoints) {
			break
		}
		for k, c := range t.shortlist(clouds, w) {
			if k == 0 || c.odds > 0 && (k < verified || len(c.cloud.points) <= fewPoints) {
				try(c)
			}
		}
	}
	return best, found
}

// isComplete reports whether no other map could explain the picture much better.
func (p placement) isComplete() bool {
	if p.lattice.isFull() && len(p.cloud.points) > fewPoints {
		return p.recall+p.precision >= 1.6
	}
	return p.confidence > chanceMaps || len(p.cloud.points) <= fewPoints
}

// shortlist returns the polished candidates of a pass, the best first.
func (t *targets) shortlist(clouds []*cloud, w pass) []candidate {
	var candidates []candidate
	for _, c := range clouds {
		candidates = append(candidates, t.propose(c, w)...)
	}
	candidates = distinct(candidates, polished, 2*t.spread)
	for i, c := range candidates {
		candidates[i] = t.polish(c)
	}
	candidates = distinct(candidates, 4*verified, 2*t.spread)
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Compare(b.odds-b.orientation.rarity(), a.odds-a.orientation.rarity())
	})
	return candidates
}

// score ranks the maps that are accepted. Symmetric points have several, whose odds differ only by noise.
// Points with labels have one more, which puts each on a letter of its label.
func (t *targets) score(p placement) float64 {
	odds := p.odds
	if len(p.cloud.points) <= loneMarkers {
		odds = p.confidence + p.orientation.rarity()
	}
	if p.centred {
		odds += 0.15 * math.Abs(odds)
	}
	return odds + t.classAgreement(p) - p.orientation.rarity()*(1+0.01*math.Abs(odds))
}
