package digitise

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// searchIn returns the plots of the data within a view. There may be several if they have no frames of their own.
func (l *locator) searchIn(view r2.Box, framed bool) (plots []Plot) {
	s := newRegion(l.Image, view)
	placements := l.placementsIn(s, framed)
	seen := make([]r2.Box, len(placements))
	for i, p := range placements {
		seen[i] = s.toPicture.ApplyBox(p.seen())
	}
	for i, p := range placements {
		plot := Plot{Columns: p.cloud.columns, Confidence: p.confidence, Frame: view, Framed: true}
		if !framed || len(placements) > 1 {
			plot.Frame, plot.Framed = l.frameAround(seen[i], shareOf(view, seen[i], seen), 2*p.radius)
		}
		frame := s.toPicture.Inverse().ApplyBox(plot.Frame)
		plot.Map = p.cloud.toUnit.Then(p.toRegion)
		plot.Uncertainty = p.uncertainty(frame)
		plot.Markers = s.markers(l.data, plot.Columns, plot.Map, frame)
		plot.Frame = frame
		plot.transform(s.toPicture)
		plots = append(plots, plot)
	}
	return plots
}

// placementsIn returns each map that puts the rows on markers of a region. Each takes its blobs from those left.
func (l *locator) placementsIn(s *region, framed bool) (placements []placement) {
	points := 0
	for _, c := range l.clouds {
		points = max(points, len(c.points))
	}
	toView := geometry.Affine{Origin: s.view.Min, PerX: r2.Vec{X: s.view.Size().X}, PerY: r2.Vec{Y: s.view.Size().Y}}
	hints := slices.Clone(l.hint)
	for i, hint := range hints {
		hints[i].toRegion = hint.toRegion.Then(toView)
	}
	blobs := s.blobs
	if points <= loneMarkers {
		blobs = s.loneBlobs()
	}
	for len(placements) < maxPlots {
		t := newTargets(s, blobs, points)
		p, found := t.search(l.clouds, hints, !l.quick && len(placements) == 0)
		if !found {
			l.quick = l.quick || len(placements) == 0
			break
		}
		hints = nil
		l.hint = []candidate{{cloud: p.cloud, orientation: p.orientation, toRegion: p.toRegion.Then(toView.Inverse())}}
		placements = append(placements, p)
		rest, enough := t.leftOver(p, blobs)
		if !enough || framed && points <= loneMarkers {
			break
		}
		blobs = rest
	}
	return placements
}

// seen returns the box around the markers that were seen.
func (p placement) seen() r2.Box {
	places := make([]r2.Vec, len(p.pairs))
	for i, pair := range p.pairs {
		places[i] = pair.place
	}
	return geometry.Bounding(places)
}

// leftOver returns the blobs that lie away from a placement, and whether they are enough to be another plot.
func (t *targets) leftOver(p placement, blobs []blob) (rest []blob, enough bool) {
	box, least := p.seen(), 0.7*t.clearStrength(p.candidate)
	var inside, outside int
	for _, b := range blobs {
		near := within(box, b.centre, 2*p.radius)
		if !near {
			rest = append(rest, b)
		}
		switch {
		case b.strength < least:
		case near:
			inside++
		default:
			outside++
		}
	}
	return rest, 5*outside > inside && outside >= 3 && len(rest) < len(blobs)
}

// frameAround returns the smallest box around some markers that is not much larger than the room that they have.
// Failing that, it returns the extent of their plot, from a margin around them.
func (l *locator) frameAround(markers, room r2.Box, margin float64) (frame r2.Box, framed bool) {
	for _, box := range slices.Backward(l.boxes) {
		if within(box, markers.Min, 3) && within(box, markers.Max, 3) && geometry.Area(box) < 1.4*geometry.Area(room) {
			return box, true
		}
	}
	markers.Min = r2.Vec{X: max(markers.Min.X-margin, room.Min.X), Y: max(markers.Min.Y-margin, room.Min.Y)}
	markers.Max = r2.Vec{X: min(markers.Max.X+margin, room.Max.X), Y: min(markers.Max.Y+margin, room.Max.Y)}
	return extent(l.Image, markers, room), false
}
