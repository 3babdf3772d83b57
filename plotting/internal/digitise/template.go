package digitise

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Under the right map the patches around the points of a class all show one marker, and their mean is its template.
// Under a wrong map the mean is noise. So each point is compared with the mean of the others: where the template
// fits best refines the map, and how that place ranks among those nearby is evidence whose chance is known.

const (
	sampledPoints = 120
	windowReach   = 7 // how far, in pixels of the octave, the places that a point competes with lie
)

// sighting is what the template of its class says of one point.
type sighting struct {
	pairing
	logRatio float64 // the log likelihood ratio of a marker at the point, against chance
	seen     bool    // whether the template fits better at the point than at nearly all places nearby
	crowded  bool    // whether other markers may hide this one
}

// rankOdds returns the log likelihood ratio for each rank among so many places, the best first. By chance all ranks
// are as likely. For a marker that is seen, the likelihood is taken to fall as the power −1.5.
func rankOdds(places int) []float64 {
	odds := make([]float64, places)
	for rank := range odds {
		odds[rank] = math.Pow(float64(rank+1)/float64(places)+0.01, -1.5)
	}
	mean := stat.Mean(odds, nil)
	for rank, likelihood := range odds {
		odds[rank] = math.Log(1 - seenShare + seenShare*likelihood/mean)
	}
	return odds
}

// matcher compares points with templates, at the octave where a marker is a few pixels in radius.
type matcher struct {
	*region
	lattice  lattice
	octave   int
	toOctave geometry.Affine
	radius   float64 // of a marker, in pixels of the region
	reach    int     // of a template, in pixels of the octave
}

func newMatcher(s *region, radius float64) matcher {
	m := matcher{region: s, radius: radius}
	for radius > 5 && m.octave < octaves-1 {
		radius /= 2
		m.octave++
	}
	m.toOctave, m.reach = fromOctave(m.octave).Inverse(), min(int(1.3*radius+2.5), 8)
	return m
}

// sample returns the most isolated points in view, no two so close as to share a marker.
func (m matcher) sample(c *cloud, toRegion geometry.Affine) (sightings []sighting) {
	all, taken := newPointIndex(m.view, 2*m.radius), newPointIndex(m.view, 2*m.radius)
	for _, p := range c.points {
		place := toRegion.Apply(p.Vec)
		if !m.shows(place) {
			continue
		}
		all.add(place)
		if len(sightings) < sampledPoints && taken.nearest(place, max(m.radius, 2.5)) < 0 {
			taken.add(place)
			sightings = append(sightings, sighting{pairing: pairing{point: p, place: place}})
		}
	}
	for i, s := range sightings {
		neighbours := -1
		for range all.near(s.place, 2*m.radius) {
			neighbours++
		}
		sightings[i].crowded = neighbours >= 2
	}
	return sightings
}

// sight looks for the marker of each sampled point near where the map puts it.
// It also says of each class whether its marker is asymmetric, so that its centre is not known.
func (m matcher) sight(c *cloud, toRegion geometry.Affine) (sightings []sighting, asymmetric []bool) {
	// A class borrows a little from the others, which helps one with few points.
	const borrowed = 0.1
	sightings = m.sample(c, toRegion)
	patches, templates := make([]edges, len(sightings)), make([]edges, c.classes)
	for class := range templates {
		templates[class] = newPatch(m.reach)
	}
	for i, s := range sightings {
		patches[i] = m.edges[m.octave].square(m.toOctave.Apply(s.place), m.reach)
		patches[i].keepDisc()
		for class, template := range templates {
			if class == s.point.class {
				template.add(1, patches[i])
			} else {
				template.add(borrowed, patches[i])
			}
		}
	}
	centres, asymmetric := make([]r2.Vec, len(templates)), make([]bool, len(templates))
	for class, template := range templates {
		offset, symmetry := template.centreOfSymmetry(2)
		asymmetric[class] = symmetry < leastSymmetry
		if !asymmetric[class] {
			centres[class] = offset
		}
	}
	rivals := m.rivals()
	odds := rankOdds(len(rivals))
	for i := range sightings {
		s := &sightings[i]
		template := templates[s.point.class]
		template.add(-1, patches[i])
		fits := m.edges[m.octave].fitsAround(m.toOctave.Apply(s.place), template)
		template.add(1, patches[i])

		rank := rankOfMiddle(fits, rivals)
		s.logRatio, s.seen = odds[rank], rank <= len(rivals)/10
		if offset, ok := nearestPeak(fits); ok {
			offset = r2.Add(offset, centres[s.point.class])
			s.place, s.weight = r2.Add(s.place, m.toOctave.Inverse().Stretch(offset)), 1
		}
		if s.crowded {
			s.weight /= 2
		}
	}
	return sightings, asymmetric
}

// keepDisc clears the corners of a patch.
func (e edges) keepDisc() {
	side := e[0].width
	for i := range e[0].values {
		if x, y := i%side-side/2, i/side-side/2; 4*(x*x+y*y) > side*side {
			e[0].values[i], e[1].values[i] = 0, 0
		}
	}
}

// fitsAround returns the correlation of a template with e at each whole step within windowReach of centre.
func (e edges) fitsAround(centre r2.Vec, template edges) plane {
	side, window := template[0].width, 2*windowReach+1
	around := e.square(centre, side/2+windowReach)
	stride := around[0].width
	// Laid out with the stride of the surroundings, each pixel of the template takes one pass.
	sums := make([]float32, (window-1)*stride+window)
	faint := template.dot(template) / float32(8*side*side)
	for k, part := range template {
		for i, v := range part.values {
			if v*v > faint {
				addScaled(sums, v, around[k].values[i/side*stride+i%side:][:len(sums)])
			}
		}
	}
	fits := newPlane(window, window)
	for y := range window {
		copy(fits.row(y), sums[y*stride:])
	}
	return fits
}

// rivals returns the places of the window that a point could as well have had. If one column alone is rounded,
// other data would lie on the same lines, so those are the places along its line.
func (m matcher) rivals() (places []int) {
	const window = 2*windowReach + 1
	for i := range window * window {
		offLine := m.lattice.across > 0 && i%window != windowReach || m.lattice.down > 0 && i/window != windowReach
		if !offLine || m.lattice.isFull() {
			places = append(places, i)
		}
	}
	return places
}

// rankOfMiddle returns how many of the other places fit as well as the middle of the window, or better.
func rankOfMiddle(fits plane, places []int) (rank int) {
	middle := len(fits.values) / 2
	for _, i := range places {
		if i != middle && (fits.values[i] >= fits.values[middle] || fits.values[middle] <= 0) {
			rank++
		}
	}
	return rank
}

// nearestPeak climbs from the middle of the window, and returns the offset of the peak if it is near and high.
func nearestPeak(fits plane) (offset r2.Vec, ok bool) {
	at, highest := len(fits.values)/2, float32(0)
	for range 2 {
		from := at
		for _, row := range [...]int{from - fits.width, from, from + fits.width} {
			for i := row - 1; i <= row+1; i++ {
				if fits.values[i] > fits.values[at] {
					at = i
				}
			}
		}
	}
	for _, v := range fits.values {
		highest = max(highest, v)
	}
	offset = r2.Sub(fits.summit(at), r2.Vec{X: windowReach, Y: windowReach})
	return offset, fits.isPeak(at) && fits.values[at] > 0.5*highest
}
