package drawing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Link returns the curves that some marks make.
func (d *Drawing) Link(marks []Mark) []Curve {
	return slices.DeleteFunc(d.link(marks), func(c Curve) bool { return !d.isCurve(c) })
}

// linker joins marks into curves.
type linker struct {
	*Drawing
	marks  []Mark
	at     [2][]int32 // by kind and pixel, the number of the mark there, counted from 1
	groups Groups
}

// newLinker joins neighbouring marks into pieces.
func (d *Drawing) newLinker(marks []Mark) *linker {
	l := &linker{d, marks, [2][]int32{make([]int32, len(d.Pix)), make([]int32, len(d.Pix))}, NewGroups(len(marks))}
	for i, m := range marks {
		l.at[m.Kind][d.Index(m.At)] = int32(i + 1)
	}
	for i := range marks {
		l.joinNeighbours(i)
	}
	return l
}

// link joins pieces that are in line across a gap.
func (d *Drawing) link(marks []Mark) []Curve {
	l := d.newLinker(marks)
	pieces := slices.Clone(l.groups)
	sizes := pieces.Sizes()
	long := func(i int) bool { return sizes[pieces.Find(i)] >= 3 }
	gaps := make([]float64, len(marks))
	for i := range marks {
		if long(i) {
			gaps[i] = l.bridge(i, 1, long) + l.bridge(i, -1, long)
		}
	}

	members, gapOf := make([][]Mark, len(marks)), make([]float64, len(marks))
	for i, m := range marks {
		root := l.groups.Find(i)
		members[root] = append(members[root], m)
		gapOf[root] += gaps[i]
	}
	var curves []Curve
	for root, group := range members {
		if len(group) >= 10 {
			curves = append(curves, newCurve(group, gapOf[root]))
		}
	}
	return curves
}

func (l *linker) joinNeighbours(i int) {
	m := l.marks[i]
	// An edge turns the corners of a staircase, where it has no direction and so no marks.
	radius, cosine := 2.3, 0.8
	if m.Kind == Edge {
		radius, cosine = 4.3, 0
	}
	l.Around(m.At, radius, func(place int) {
		j := int(l.at[m.Kind][place]) - 1
		if j > i && math.Abs(r2.Dot(m.Normal, l.marks[j].Normal)) >= cosine && m.like(l.marks[j]) {
			l.groups.Join(i, j)
		}
	})
}

// bridge looks one way along the curve from mark i for its next piece, and joins the two.
// It returns the open length of the gap. A gap under markers may be longer than one between dashes.
func (l *linker) bridge(i int, way float64, long func(int) bool) (gap float64) {
	m := l.marks[i]
	heading := r2.Scale(way, geometry.Turned(m.Normal))
	for t := 2.0; gap < l.DashGap() && t < 1.5*l.Shortest(); t++ {
		p := geometry.Along(m.At, t, heading)
		for _, side := range [...]float64{0, -1, 1} {
			j := int(l.at[m.Kind][l.Index(geometry.Along(p, side, m.Normal))]) - 1
			if j < 0 || j == i || !long(j) || !m.like(l.marks[j]) {
				continue
			}
			if l.groups.Find(j) == l.groups.Find(i) {
				return 0
			}
			next := l.marks[j]
			aim := math.Abs(r2.Dot(next.Normal, r2.Sub(next.At, m.At)))
			if math.Abs(r2.Dot(m.Normal, next.Normal)) > 0.93 && aim < 1.2+0.12*t {
				l.groups.Join(i, j)
				return gap + 1
			}
		}
		if l.Cover(p) == Open {
			gap++
		}
	}
	return 0
}
