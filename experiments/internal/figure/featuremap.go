package figure

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// featureMap returns the experiment's own model in the input space, beside a linear SVM trained on the
// mapped points. Where the kernel is the dot product of the map, the two are one classifier.
func (p picture) featureMap(ctx context.Context, s *subject) (content, error) {
	image, err := p.fitImage(ctx, s)
	if err != nil {
		return content{}, err
	}
	right := p.plain()
	right.XLabel, right.YLabel = "z₁ = "+p.FeatureMap[0].typeset(), "z₂ = "+p.FeatureMap[1].typeset()
	input, output := p.scatter(ctx, s), right.plane(ctx, image)
	input.Title, output.Title = "Input space", "Feature space z = p(x)"
	input.Caption = p.numbers(append(s.settings(), s.outcome(false)...))
	output.Caption = p.numbers(append([]string{"linear SVM trained on z", image.boundName()}, image.outcome(false)...))
	return content{panels: []plotting.Panel{input, output}}, nil
}

// fitImage fits a linear SVM to the image of the training rows.
func (p picture) fitImage(ctx context.Context, s *subject) (*subject, error) {
	field := p.field.Sub("FeatureMap")
	switch {
	case s.Task() == metric.Regression:
		return nil, fault.Of(field, "cannot be drawn for a regression, whose plane already has the target on one axis")
	case s.Inputs > 2:
		return nil, fault.Of(field, "needs one or two features, not %d: choose them with %s",
			s.Inputs, fault.Field("Data.Features"))
	case s.Encoder != nil || !s.fitsAxes():
		return nil, fault.Of(field, "needs features that are numbers")
	}
	var images [2]*learn.Data // of the training rows, and of any test rows
	for k, rows := range p.rowSets(s) {
		z, err := p.mapped(s, rows)
		if err != nil {
			return nil, err
		}
		image := *rows.Data
		image.X, image.Features = z, nil
		images[k] = &image
	}
	linear := s.variant.Spec
	linear.Kernel, linear.GammaRule = kernel.Kernel{Type: kernel.Linear}, ""
	return p.refit(ctx, Variant{Spec: linear}, images[0], images[1])
}

func (p picture) mapped(s *subject, rows rowSet) (*mat.Dense, error) {
	z, x1, x2 := mat.NewDense(rows.Len(), 2, nil), s.values(rows, 0), s.values(rows, 1)
	for column, polynomial := range p.FeatureMap {
		for row := range rows.Len() {
			value := polynomial.At(x1[row], x2[row])
			if !isFinite(value) {
				text := fault.Quote(polynomial.text)
				return nil, fault.Of(p.field.Sub("FeatureMap"), "%s overflows on this data", text)
			}
			z.Set(row, column, value)
		}
	}
	return z, nil
}
