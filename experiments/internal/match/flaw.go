package match

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver/learn"
)

// A flaw is a way in which plotting code draws something other than the model's boundary.
type flaw struct {
	phrase     string // finishes "the picture fits this model …"
	complexity float64
	// change turns a copy of the model into the one that is drawn. It replaces slices, and does not write to them.
	change func(*learn.Model)
}

// apply returns the model that is drawn in place of m. A nil flaw draws m itself.
func (f *flaw) apply(m *learn.Model) *learn.Model {
	if f == nil {
		return m
	}
	drawn := *m
	drawn.Machines = slices.Clone(m.Machines)
	f.change(&drawn)
	return &drawn
}

func changingB(phrase string, complexity float64, change func(b float64) float64) *flaw {
	return &flaw{phrase, complexity, func(m *learn.Model) {
		for p := range m.Machines {
			m.Machines[p].B = change(m.Machines[p].B)
		}
	}}
}

func withoutB() *flaw {
	return changingB("with b left out", 0, func(float64) float64 { return 0 })
}

func negatedB() *flaw {
	return changingB("with b of the other sign", 0, func(b float64) float64 { return -b })
}

func atLevel(level float64) *flaw {
	phrase := "at the level g(x) = " + number(level) + ", not at its boundary g(x) = 0"
	return changingB(phrase, 2+C.complexity(max(level, -level)), func(b float64) float64 { return b - level })
}

// box has the extent of each plotted feature.
type box []interval

// frame returns the values that the plot's frame spans.
func (s *searcher) frame() box {
	var xs, ys []float64
	for _, corner := range s.Plot.Calibration() {
		xs = append(xs, corner.Data.X)
		ys = append(ys, corner.Data.Y)
	}
	return box{{floats.Min(xs), floats.Max(xs)}, {floats.Min(ys), floats.Max(ys)}}[:len(s.Plot.Features())]
}

// extent returns the values that the training rows span, and so much more on each side.
func (s *searcher) extent(padding float64) (b box) {
	for j := range s.Plot.Features() {
		column := mat.Col(nil, j, s.Train.X)
		b = append(b, interval{floats.Min(column) - padding, floats.Max(column) + padding})
	}
	return b
}

// gridScaledAlone standardises an even grid over a box by the grid's own mean and deviation.
func gridScaledAlone(grid box) *flaw {
	const deviationPerWidth = 0.2916 // of about a hundred even steps; 1/√12 in the limit
	scaler := new(learn.Scaler)
	for _, side := range grid {
		scaler.Shift = append(scaler.Shift, side.low+side.width()/2)
		scaler.Factor = append(scaler.Factor, 1/(deviationPerWidth*side.width()))
	}
	const phrase = "with the plotting grid standardised by its own mean and deviation, not by the training rows'"
	return &flaw{phrase, 1, func(m *learn.Model) { m.Scaler = scaler }}
}

func gridUnscaled() *flaw {
	const phrase = "with the plotting grid left unscaled, though the training rows were scaled"
	return &flaw{phrase, 1, func(m *learn.Model) { m.Scaler = nil }}
}

// remap makes a model of two features take each point of one box as the like point of another.
func remap(m *learn.Model, from, to box) {
	scaler := &learn.Scaler{Shift: []float64{0, 0}, Factor: []float64{1, 1}}
	if m.Scaler != nil {
		scaler.Shift, scaler.Factor = slices.Clone(m.Scaler.Shift), slices.Clone(m.Scaler.Factor)
	}
	for j := range from {
		stretch := to[j].width() / from[j].width()
		scaler.Shift[j] = from[j].low + (scaler.Shift[j]-to[j].low)/stretch
		scaler.Factor[j] *= stretch
	}
	m.Scaler = scaler
}

// rangesSwapped is what kernlab's plot does with a matrix.
func rangesSwapped(grid box) *flaw {
	const phrase = "drawn by a plotting function that evaluates each feature over the other's range"
	return &flaw{phrase, 2, func(m *learn.Model) { remap(m, grid, box{grid[1], grid[0]}) }}
}

// upsideDown is a grid of values shown as an image, whose first row is at the top.
func upsideDown(grid box, vertical int) *flaw {
	to := slices.Clone(grid)
	to[vertical] = interval{grid[vertical].high, grid[vertical].low}
	return &flaw{"with its grid of values drawn upside down", 2, func(m *learn.Model) { remap(m, grid, to) }}
}

// transposed is a grid of values whose rows are taken for columns.
// No kernel depends on the order of the features, so it is enough to swap them in the model.
func transposed(grid box) *flaw {
	swapped := func(pair []float64) []float64 { return []float64{pair[1], pair[0]} }
	return &flaw{"with its grid of values transposed", 2, func(m *learn.Model) {
		remap(m, box{grid[1], grid[0]}, grid)
		m.Scaler = &learn.Scaler{Shift: swapped(m.Scaler.Shift), Factor: swapped(m.Scaler.Factor)}
		for p, machine := range m.Machines {
			if machine.W != nil {
				m.Machines[p].W = swapped(machine.W)
			}
		}
		if m.Vectors != nil {
			var vectors mat.Dense
			vectors.Mul(m.Vectors, mat.NewDense(2, 2, []float64{0, 1, 1, 0}))
			m.Vectors = &vectors
		}
	}}
}

// flawsOf returns the flaws with no number of their own that could befall a model.
func (s *searcher) flawsOf(fit *learn.Fitted) []*flaw {
	const usualError = 3e-3 // in b, from a solver that stops at LIBSVM's tolerance
	flaws := []*flaw{withoutB(), negatedB()}
	// Far from the rows g is b, so the sign of a tiny b colours whole corners.
	if len(fit.Machines) == 1 && math.Abs(fit.Machines[0].B) < usualError {
		for _, f := range flaws {
			f.phrase = "with b off only in its third decimal, as from a solver that stopped early"
		}
	}
	if fit.Scaler != nil {
		flaws = append(flaws, gridUnscaled())
	}
	// A grid spans the frame or the data, which is often padded by a fixed amount.
	grids := []box{s.frame(), s.extent(0), s.extent(0.5), s.extent(1)}
	if fit.Scaler != nil && fit.Spec.Scale.Method == learn.Standard {
		for _, grid := range grids {
			flaws = append(flaws, gridScaledAlone(grid))
		}
	}
	if fit.Inputs == 2 && fit.Selector == nil {
		for _, grid := range grids[:2] {
			flaws = append(flaws, rangesSwapped(grid), transposed(grid), upsideDown(grid, Vertical(s.Plot)))
		}
	}
	return flaws
}

// Vertical returns which of a plot's two features, 0 or 1, runs up the picture.
func Vertical(plot *compare.Plot) int {
	corners := plot.Calibration()
	across, up := r2.Sub(corners[1].Data, corners[0].Data), r2.Sub(corners[2].Data, corners[0].Data)
	if math.Abs(up.X*across.Y) > math.Abs(up.Y*across.X) {
		return 0
	}
	return 1
}
