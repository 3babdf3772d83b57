package figure

import (
	"context"
	"math"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/plotting"
)

// featureMap returns the experiment's own model in the input space, beside a linear SVM trained on the
// mapped points. Where the kernel is the dot product of the map, the two are one classifier.
func (p picture) featureMap(ctx context.Context, s *subject) ([]plotting.Panel, error) {
	image, err := p.mapped(ctx, s)
	if err != nil {
		return nil, err
	}
	// Limits, labels and lines are those of the input space.
	right := picture{&config.Picture{Style: p.Style, Aspect: p.Aspect, Show: p.Show, Hide: p.Hide, PointsOnly: p.PointsOnly}, p.album, p.key}
	right.XLabel, right.YLabel = "z₁ = "+typeset(p.FeatureMap[0]), "z₂ = "+typeset(p.FeatureMap[1])
	input, output := p.scatter(ctx, s), right.plane(ctx, image)
	input.Title, output.Title = "Input space", "Feature space z = p(x)"
	if p.Shows(config.LayerNumbers) {
		input.Caption = append(s.settingsApartFrom(nil), s.outcome(false)...)
		output.Caption = append([]string{"linear SVM trained on z", image.boundName()}, image.outcome(false)...)
	}
	return []plotting.Panel{input, output}, nil
}

// mapped fits a linear SVM to the image of the training rows.
func (p picture) mapped(ctx context.Context, s *subject) (*subject, error) {
	key := p.key + ".feature_map"
	if s.Inputs > 2 {
		return nil, p.Config.Errorf(key, "needs one or two features, not %d: choose them with data.features", s.Inputs)
	}
	z, x1, x2 := mat.NewDense(len(s.marks), 2, nil), s.column(0), s.column(1)
	for column, text := range p.FeatureMap {
		polynomial, err := config.ParsePolynomial(text)
		if err != nil {
			return nil, err
		}
		for row := range s.marks {
			value := polynomial.At(x1(row), x2(row))
			if !(math.Abs(value) <= math.MaxFloat64) {
				return nil, p.Config.Errorf(key, "%s overflows on this data", config.Quote(text))
			}
			z.Set(row, column, value)
		}
	}
	cfg, err := p.Config.With("kernel", "linear")
	if err != nil {
		return nil, err
	}
	image := *s.set
	image.X, image.Layout.Names = z, nil
	return p.refit(ctx, cfg, &image)
}

// typeset writes a polynomial with real subscripts, and powers up to 3 raised.
func typeset(polynomial string) string {
	const end = "\x00" // so that a power can be told from the start of a longer one
	marked := strings.NewReplacer("*", end+"*", "+", end+"+", "-", end+"-", " ", end+" ").Replace(polynomial) + end
	return strings.NewReplacer("x1", "x₁", "x2", "x₂", "^2"+end, "²", "^3"+end, "³", "*", " ", "-", "−", end, "").Replace(marked)
}
