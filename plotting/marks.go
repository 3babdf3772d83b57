package plotting

import "cmp"

// mostMarks is the number of points up to which one kind of mark is drawn.
const mostMarks = 400

// markStyle is how one mark is drawn.
type markStyle struct {
	mark Mark
	name string
	// light stands in for marker where so many points are marked that they would hide the boundary.
	marker, light marker
}

func freeRing() marker { return marker{shape: Circle, edge: solid(ink, 1.25), scale: 1.95} }

// markStyles are in the order of drawing.
func (s Scatter) markStyles(t *theme) []markStyle {
	vector, bound := t.named("support vector", "SV"), cmp.Or(s.Bound, "C")
	box := marker{shape: Square, edge: solid(purple, 1.4), scale: 2.2}
	return []markStyle{
		{FreeVector, vector + ", α < " + bound, freeRing(), marker{shape: Circle, edge: solid(ink, 1), scale: 1.7}},
		{
			BoundedVector, vector + ", α = " + bound,
			marker{shape: Circle, edge: dashed(darkGrey, 0.8, 1.7, 1.3), scale: 1.95},
			marker{shape: Circle, edge: dashed(0x707070, 0.55, 1.3, 0.9), scale: 1.6},
		},
		{
			Misclassified, "misclassified",
			marker{shape: Cross, edge: solid(black, 1), scale: 1.55},
			marker{shape: Cross, edge: solid(black, 0.75), scale: 1.15},
		},
		{Overlapping, t.named("rows that no boundary separates", "not separable"), box, box},
	}
}

// shownMarks returns the marks that some points have, and not too many.
// Among dots, rings and crosses would outweigh the data.
func (s Scatter) shownMarks(t *theme) []markStyle {
	var shown []markStyle
	for _, m := range s.markStyles(t) {
		if isDense(s.Points) && m.mark != Overlapping {
			continue
		}
		if count := countMarked(s.Points, m.mark); count > 0 && count <= mostMarks {
			shown = append(shown, m)
		}
	}
	return shown
}

func countMarked(points []Point, marks Mark) (count int) {
	for _, p := range points {
		if p.Marks&marks != 0 {
			count++
		}
	}
	return count
}
