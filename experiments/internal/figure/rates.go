package figure

import (
	"context"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// mostCurves is the number of classes up to which each can have a curve of its own.
const mostCurves = 50

// rates returns ROC or precision–recall curves. Variants of a two-class model share one panel, to be compared,
// unless the picture asks for columns.
func (p picture) rates(ctx context.Context, subjects []*subject) (content, error) {
	first := subjects[0]
	if classes := len(first.Classes); classes > mostCurves {
		return content{}, fault.Of(p.field.Sub("Kind"), "%s has a curve for each class, for up to %d classes, not %d",
			p.Kind, mostCurves, classes)
	}
	if !first.isBinary() {
		return p.each(ctx, subjects, p.ratesByClass)
	}
	if len(subjects) == 1 || p.Columns > 0 {
		return p.each(ctx, subjects, p.ratesOfTwo)
	}
	panel, sources := p.ratePanel(), []string{first.positiveName()}
	for k, s := range subjects {
		e, err := p.evaluateTwo(ctx, s)
		if err != nil {
			return content{}, err
		}
		if k == 0 {
			panel.Series = append(panel.Series, p.chance(e.Predictions))
		}
		curve, area := p.rateCurve(e.Predictions, k)
		curve.Name = s.variantName() + ": " + area
		panel.Series = append(panel.Series, curve)
		sources = append(sources, e.source)
	}
	return content{[]plotting.Panel{panel}, p.sharedNote(subjects, slices.Compact(sources)...)}, nil
}

func (s *subject) positiveName() string { return "positive: " + s.classNames()[1] }

// evaluateTwo is an error unless both classes are among the rows.
func (p picture) evaluateTwo(ctx context.Context, s *subject) (evaluation, error) {
	e, err := p.evaluate(ctx, s, false)
	if err == nil && e.ROC() == nil {
		return evaluation{}, p.lacksClasses(e)
	}
	return e, err
}

func (p picture) lacksClasses(e evaluation) error {
	return fault.Of(p.field.Sub("Kind"), "%s needs rows of two classes, and would be drawn %s of one", p.Kind, e.source)
}

// ratesOfTwo draws one curve, and on it the point that the model's own threshold gives.
func (p picture) ratesOfTwo(ctx context.Context, s *subject) (plotting.Panel, string, error) {
	e, err := p.evaluateTwo(ctx, s)
	if err != nil {
		return nil, "", err
	}
	panel, counts := p.ratePanel(), e.ByClass()
	curve, area := p.rateCurve(e.Predictions, 0)
	curve.Name = "all thresholds: " + area
	if len(p.Panels) > 0 { // the panels share a legend
		curve.Name, panel.Axes = "all thresholds", p.titled(panel.Axes, s, area)
	}
	own := plotting.Series{Name: "threshold g(x) = 0", Symbol: 1, Unjoined: true}
	own.X, own.Y = []float64{1 - counts[0].Recall()}, []float64{counts[1].Recall()}
	if p.Kind == PrecisionRecall {
		own.X, own.Y = []float64{counts[1].Recall()}, []float64{counts[1].Precision()}
	}
	panel.Series = []plotting.Series{p.chance(e.Predictions), curve}
	if p.Kind == ROC || counts[1].Predicted > 0 { // otherwise there is no precision
		panel.Series = append(panel.Series, own)
	}
	return panel, phrases([]string{s.positiveName(), e.source}), nil
}

// ratesByClass draws each class against all the others.
func (p picture) ratesByClass(ctx context.Context, s *subject) (plotting.Panel, string, error) {
	e, err := p.evaluate(ctx, s, true)
	if err != nil {
		return nil, "", err
	}
	panel := p.ratePanel()
	var areas []string
	for class, name := range s.classNames() {
		one := metric.Predictions{Task: metric.Classification, Classes: 2, Decision: e.byClass[class]}
		one.Class, one.Predicted = indicator(e.Class, class), indicator(e.Predicted, class)
		if one.ROC() == nil {
			continue
		}
		if p.Kind == ROC && panel.Series == nil {
			panel.Series = append(panel.Series, p.chance(one))
		}
		curve, area := p.rateCurve(one, class)
		curve.Name = name + ": " + area
		if len(p.Panels) > 0 { // the panels share a legend
			areas = append(areas, curve.Name)
			curve.Name = name
		}
		panel.Series = append(panel.Series, curve)
	}
	if panel.Series == nil {
		return nil, "", p.lacksClasses(e)
	}
	panel.Axes = p.titled(panel.Axes, s, strings.Join(areas, ", "))
	return panel, phrases([]string{"each class against the others", e.source}), nil
}

// indicator returns 1 where the class is the given one, and 0 elsewhere.
func indicator(classes []int, class int) []int {
	out := make([]int, len(classes))
	for row := range out {
		if classes[row] == class {
			out[row] = 1
		}
	}
	return out
}

// ratePanel reaches a little beyond the unit square, so that the frame does not hide a perfect curve.
func (p picture) ratePanel() plotting.Curves {
	axis := func(label string) plotting.Axis { return plotting.Axis{Label: label, Min: -0.03, Max: 1.03} }
	axes := plotting.Axes{X: axis("false positive rate"), Y: axis("true positive rate")}
	if p.Kind == PrecisionRecall {
		axes = plotting.Axes{X: axis("recall"), Y: axis("precision")}
	}
	return plotting.Curves{Axes: p.adjust(axes), Square: true}
}

// rateCurve returns the curve of two classes and the area beneath it in words: the AUC, or the average precision.
func (p picture) rateCurve(two metric.Predictions, symbol int) (plotting.Series, string) {
	curve := plotting.Series{Symbol: symbol, Unmarked: true}
	add := func(x, y float64) {
		curve.X = append(curve.X, x)
		curve.Y = append(curve.Y, y)
	}
	if p.Kind == ROC {
		for _, point := range two.ROC() {
			add(point.X, point.Y)
		}
		auc, _ := metric.AUC().Score(two)
		return curve, "AUC " + scoreText(auc)
	}
	points, average := two.PrecisionRecall(), 0.0
	for k, point := range points[1:] { // in steps, as no threshold gives the points of a slope between them
		add(points[k].X, point.Y)
		add(point.X, point.Y)
		average += (point.X - points[k].X) * point.Y
	}
	return curve, "AP " + scoreText(average)
}

// chance is the curve of decision values that know nothing of the class.
func (p picture) chance(two metric.Predictions) plotting.Series {
	line := plotting.Series{Name: "chance", Reference: true, X: []float64{0, 1}, Y: []float64{0, 1}}
	if p.Kind == PrecisionRecall {
		prevalence := float64(two.ByClass()[1].True) / float64(two.Len())
		line.Y = []float64{prevalence, prevalence}
	}
	return line
}
