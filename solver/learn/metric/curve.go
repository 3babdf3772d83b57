package metric

import (
	"iter"
	"math"
	"slices"
	"sync"
)

// Point is a point of a curve that the threshold on the decision value traces.
type Point struct{ X, Y float64 }

// tally counts the rows of each class that lie at or above a threshold.
type tally struct{ negative, positive int }

// thresholds yields the counts at each distinct decision value, from the highest down. It also returns those of
// all rows. The sequence is nil unless there are decision values and rows of both of two classes.
func (p Predictions) thresholds() (iter.Seq[tally], tally) {
	if p.Classes != 2 || len(p.Decision) != len(p.Class) {
		return nil, tally{}
	}
	counts := p.classSizes()
	if counts.negative == 0 || counts.positive == 0 {
		return nil, tally{}
	}
	values := [2][]float64{make([]float64, 0, counts.negative), make([]float64, 0, counts.positive)}
	for row, class := range p.Class {
		values[class] = append(values[class], -p.Decision[row]) // so that the highest sorts first
	}
	var sorting sync.WaitGroup // sorting is most of the time that scores take
	sorting.Go(func() { slices.Sort(values[0]) })
	slices.Sort(values[1])
	sorting.Wait()
	return func(yield func(tally) bool) {
		for above := (tally{}); above != counts; {
			level := min(firstOf(values[0][above.negative:]), firstOf(values[1][above.positive:]))
			above.negative += countUpTo(values[0][above.negative:], level)
			above.positive += countUpTo(values[1][above.positive:], level)
			if !yield(above) {
				return
			}
		}
	}, counts
}

func (p Predictions) classSizes() (all tally) {
	for _, class := range p.Class {
		all.positive += class
		all.negative += 1 - class
	}
	return all
}

func firstOf(sorted []float64) float64 {
	if len(sorted) == 0 {
		return math.Inf(1)
	}
	return sorted[0]
}

func countUpTo(sorted []float64, level float64) (count int) {
	for count < len(sorted) && !(sorted[count] > level) {
		count++
	}
	return count
}

// ROC returns the true positive rate (Y) against the false positive rate (X), from (0, 0) to (1, 1).
// It is nil unless both of two classes have rows.
func (p Predictions) ROC() []Point {
	thresholds, all := p.thresholds()
	if thresholds == nil {
		return nil
	}
	points := []Point{{0, 0}}
	for c := range thresholds {
		points = append(points, Point{ratio(c.negative, all.negative), ratio(c.positive, all.positive)})
	}
	return points
}

// PrecisionRecall returns precision (Y) against recall (X), from (0, 1) on. Each precision holds back to
// the recall before it. It is nil unless both of two classes have rows.
func (p Predictions) PrecisionRecall() []Point {
	thresholds, all := p.thresholds()
	if thresholds == nil {
		return nil
	}
	points := []Point{{0, 1}}
	for c := range thresholds {
		points = append(points, Point{ratio(c.positive, all.positive), ratio(c.positive, c.positive+c.negative)})
	}
	return points
}

// AUC is the area under the ROC curve of two classes: the chance that a row of class 1 has
// a higher decision value than one of class 0, with half for a tie.
func AUC() Metric {
	m := share("auc", "AUC", func(p Predictions) float64 {
		thresholds, all := p.thresholds()
		if thresholds == nil {
			return math.NaN()
		}
		var twiceArea int
		var last tally
		for c := range thresholds {
			twiceArea += (c.negative - last.negative) * (c.positive + last.positive)
			last = c
		}
		return ratio(twiceArea, 2*all.negative*all.positive)
	})
	m.NeedsDecision = true
	return m
}
