package match

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
	"github.com/svmlab/svmlab/solver/learn"
)

// mayBeChance reports whether a setting passes only because a straight line is easy to hit. A line has two numbers,
// so among thousands of unusual models some draw it, whatever the authors did.
func (s *searcher) mayBeChance(setting setting) bool {
	const usual = 5 // the complexity of an RBF kernel with about its defaults
	isAskedFor := s.Known.Kernel || s.Known.Gamma || s.Known.Coef0 || s.Known.Degree
	isPlain := !setting.family.isRare && setting.family.base.Bias == s.Spec.Bias
	if setting.isLinear() && (isPlain || setting.isRound()) ||
		!setting.isLinear() && (isAskedFor || setting.complexity() <= usual) {
		return false
	}
	fit := s.solve(setting, s.Settings)
	if fit == nil || len(fit.Machines) > 1 {
		return false
	}
	// The model may curve beyond the ends of the drawn line, and the drawn line may be a staircase.
	drawn := setting.family.flaw.apply(fit.Model)
	return s.isStraight(drawn) || s.verdictOn(drawn).Line != nil
}

// isStraight reports whether a lone machine's boundary within the frame is one line, to the plot's tolerance.
func (s *searcher) isStraight(m *learn.Model) bool {
	corners := s.Plot.Calibration()
	origin := corners[0].Data
	across, up := r2.Sub(corners[1].Data, origin), r2.Sub(corners[2].Data, origin)
	size := r2.Vec{X: corners[1].Pixel.X - corners[0].Pixel.X, Y: corners[0].Pixel.Y - corners[2].Pixel.Y}
	g := func(pixels *mat.Dense) ([]float64, error) {
		rows, _ := pixels.Dims()
		points := mat.NewDense(rows, 2, nil)
		for i := range rows {
			p := r2.Add(origin, r2.Add(r2.Scale(pixels.At(i, 0)/size.X, across), r2.Scale(pixels.At(i, 1)/size.Y, up)))
			points.SetRow(i, []float64{p.X, p.Y})
		}
		values, err := m.Decide(s.ctx, points.Slice(0, rows, 0, m.Inputs))
		if m.Inputs == 1 { // a regression, whose curve is where the target is its value
			for i := range values {
				values[i] -= points.At(i, 1)
			}
		}
		return values, err
	}
	traced, err := contour.NewField(g, contour.Grid{Box: r2.Box{Max: size}, Cells: 32}).Above(0)
	if err != nil || len(traced.Lines) != 1 {
		return false
	}
	line := traced.Lines[0]
	chord := r2.Sub(line[len(line)-1], line[0])
	for _, p := range line {
		// The best line lies halfway between the chord and the farthest point.
		if !(math.Abs(r2.Cross(chord, r2.Sub(p, line[0])))/r2.Norm(chord) <= 2*s.Plot.Tolerance()) {
			return false
		}
	}
	return true
}
