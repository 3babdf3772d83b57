package compare

import (
	"math"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/testenv"
)

func linear(w1, w2, b float64) Decision {
	return func(points *mat.Dense) ([]float64, error) {
		var g mat.VecDense
		g.MulVec(points, mat.NewVecDense(2, []float64{w1, w2}))
		values := g.RawVector().Data
		for i := range values {
			values[i] += b
		}
		return values, nil
	}
}

func octave(name string) string {
	return filepath.Join("..", "..", "data", "article-"+name+".octave.png")
}

func TestOctaveRenderings(t *testing.T) {
	for name, test := range map[string]struct {
		axes      Box
		w1, w2, b float64
	}{
		"separable":    {Box{0, 7, 0, 7}, 0.5, 0.5, -2},
		"nonseparable": {Box{-4, 4, -4, 16}, 0.8306902211, -1.028705926, 7.456662929},
	} {
		img := loadPicture(t, octave(name))
		for _, quality := range []int{0, 90, 50} {
			if quality > 0 {
				img = asJPEG(t, img, quality)
			}
			picture := read(t, img, Options{Axes: test.axes, Color: "blue"})
			for _, factor := range []float64{1, 0.95, 1.05} {
				m := measure(t, picture, linear(test.w1, test.w2, factor*test.b))
				t.Logf("%s, JPEG quality %d, b × %g: %.2f pixels", name, quality, factor, m.Pixels)
				if m.Match != (factor == 1) {
					t.Errorf("match is %v", m.Match)
				}
				if l := m.Line; l == nil || math.Abs(l.Slope+test.w1/test.w2) > 0.01 ||
					math.Abs(l.Intercept+test.b/test.w2) > 0.04 {
					t.Errorf("published line %+v", l)
				}
			}
		}
	}
}

func benchmarkPicture(b *testing.B, path string, options Options, g Decision) {
	img := loadPicture(b, path)
	for b.Loop() {
		measure(b, read(b, img, options), g)
	}
}

func BenchmarkOctave(b *testing.B) {
	benchmarkPicture(
		b,
		octave("nonseparable"),
		Options{Axes: Box{-4, 4, -4, 16}, Color: "blue"},
		linear(0.8307, -1.0287, 7.4567),
	)
}

func BenchmarkESL(b *testing.B) {
	benchmarkPicture(
		b,
		testenv.File(b, "esl-12.2-linear.jpeg"),
		Options{Axes: Box{-2.7885, 4.4384, -2.1941, 3.05}},
		linear(-0.1897, 1.2077, -0.7314),
	)
}
