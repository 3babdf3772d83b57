package metric

import (
	"cmp"
	"math"
	"slices"
)

// Point is a point of a curve that the threshold on the decision value traces.
type Point struct{ X, Y float64 }

// cut counts the rows of each class that lie at or above one threshold.
type cut struct{ negative, positive int }

// cuts returns the counts at each distinct decision value, from the highest down.
// It returns nil unless there are decision values and rows of both of two classes.
func (p Predictions) cuts() []cut {
	if p.Classes != 2 || len(p.Decision) == 0 || len(p.Decision) != len(p.Class) {
		return nil
	}
	type row struct {
		decision float64
		class    int
	}
	rows := make([]row, len(p.Class))
	for i, class := range p.Class {
		rows[i] = row{p.Decision[i], class}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.decision, a.decision) })
	var cuts []cut
	var above cut
	for i, r := range rows {
		above.positive += r.class
		above.negative += 1 - r.class
		if i+1 == len(rows) || rows[i+1].decision != r.decision {
			cuts = append(cuts, above)
		}
	}
	if above.positive == 0 || above.negative == 0 {
		return nil
	}
	return cuts
}

// ROC returns the true positive rate (Y) against the false positive rate (X), from (0, 0) to (1, 1).
// It is nil unless both of two classes have rows.
func (p Predictions) ROC() []Point {
	cuts := p.cuts()
	if cuts == nil {
		return nil
	}
	all, points := cuts[len(cuts)-1], []Point{{0, 0}}
	for _, c := range cuts {
		points = append(points, Point{ratio(c.negative, all.negative), ratio(c.positive, all.positive)})
	}
	return points
}

// PrecisionRecall returns precision (Y) against recall (X), from (0, 1) on. Each precision holds back to
// the recall before it. It is nil unless both of two classes have rows.
func (p Predictions) PrecisionRecall() []Point {
	cuts := p.cuts()
	if cuts == nil {
		return nil
	}
	all, points := cuts[len(cuts)-1], []Point{{0, 1}}
	for _, c := range cuts {
		points = append(points, Point{ratio(c.positive, all.positive), ratio(c.positive, c.positive+c.negative)})
	}
	return points
}

// AUC is the area under the ROC curve of two classes: the chance that a row of class 1 has
// a higher decision value than one of class 0, with half for a tie.
func AUC() Metric {
	m := share("auc", "AUC", func(p Predictions) float64 {
		cuts := p.cuts()
		if cuts == nil {
			return math.NaN()
		}
		var twiceArea int
		var last cut
		for _, c := range cuts {
			twiceArea += (c.negative - last.negative) * (c.positive + last.positive)
			last = c
		}
		return ratio(twiceArea, 2*last.negative*last.positive)
	})
	m.NeedsDecision = true
	return m
}
