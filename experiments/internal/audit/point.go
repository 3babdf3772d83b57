package audit

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// point is an answer for one machine, in the solver's units. It has coef, or w and b, or all three.
type point struct {
	coef, w []float64 // coef is signed, and by row
	b       *float64
	reading string // how the file was understood, if there was a choice
}

// times returns the point with each of its parts multiplied.
func (p point) times(ofCoef, ofW, ofB float64) point {
	scaled := func(factor float64, values []float64) []float64 {
		if values == nil {
			return nil
		}
		return floats.ScaleTo(make([]float64, len(values)), factor, values)
	}
	p.coef, p.w = scaled(ofCoef, p.coef), scaled(ofW, p.w)
	if p.b != nil {
		p.b = new(ofB * *p.b)
	}
	return p
}

// A submission is a solution that has the shape of the problem.
type submission struct {
	Subject
	*Solution
	kernel kernel.Kernel // that it predicts with
	// otherProblem, if not empty, says that its file states a problem other than the subject's.
	otherProblem string
	classes      []int // the subject's class for each of a model's
}

func (s Subject) submit(solution *Solution, r *Report) (*submission, error) {
	e := &submission{Subject: s, Solution: solution, kernel: s.Fit.Kernel}
	switch {
	case solution.model != nil:
		return e, e.checkModel(r)
	case len(s.Fit.Machines) > 1:
		return nil, e.faultf("the data has %d classes, and so %d machines; "+
			"give a LIBSVM model, or keep two classes with %s",
			len(s.Fit.Order), len(s.Fit.Machines), fault.Field("Data.Labels"))
	case solution.w != nil && !e.kernel.IsLinear():
		return nil, e.faultf("the %v has no w; give alpha", e.kernel)
	}
	return e, nil
}

// readings returns the points that the solution may stand for as machine p. Files do not state their units.
func (e *submission) readings(m *kkt.Machine, p int) ([]point, error) {
	given, err := e.point(m, p)
	if err != nil {
		return nil, err
	}
	readings := []point{given}
	if e.Fit.Scaler != nil && given.b != nil && (m.Kernel.IsLinear() || e.Fit.TargetUnit != 1) {
		readings[0].reading = "The solution is read as one for the scaled data."
		readings = append(readings, e.fromDataUnits(m, given))
	}
	if rescaled, ok := otherConvention(m, given); ok {
		readings = append(readings, rescaled)
	}
	return readings, nil
}

func (e *submission) point(m *kkt.Machine, p int) (point, error) {
	if e.model != nil {
		return e.pointOfModel(m, p)
	}
	given, alpha := point{w: e.w, b: e.b}, e.alpha
	if e.dualCoef != nil && (alpha == nil || m.Regresses()) {
		alpha = e.dualCoef
	}
	if given.b == nil && alpha == nil && m.Bias == solver.NoBias {
		given.b = new(0.0)
	}
	switch rows := len(m.Rows); {
	case m.Regresses() && len(alpha) == 2*rows:
		return given, e.faultf("there are two values for each of the %d training rows; give one, α − α*", rows)
	case alpha != nil && len(alpha) != rows:
		return given, e.faultf("there are %d values of α for %d training rows; give one for each row, zeros included",
			len(alpha), rows)
	case e.w != nil && len(e.w) != m.Features():
		return given, e.faultf("w has %d entries for %d features", len(e.w), m.Features())
	case alpha == nil && given.b == nil:
		return given, e.faultf(`"w" needs its "b"`)
	}
	given.coef = alpha
	// α has one sign throughout, and αy has that of the class. Whichever cancels less is meant.
	if alpha != nil && m.Classifies() && math.Abs(floats.Dot(alpha, m.Y)) <= math.Abs(floats.Sum(alpha)) {
		given.coef = floats.MulTo(make([]float64, len(alpha)), alpha, m.Y)
	}
	return given, nil
}

// fromDataUnits takes w and b as a result gives them, for rows and targets that are not scaled.
func (e *submission) fromDataUnits(m *kkt.Machine, given point) point {
	scaler, unit := e.Fit.EncodedScaler(), e.Fit.TargetUnit
	p := point{coef: given.coef, reading: "The solution's w and b are read in the data's own units, before scaling."}
	b := (*given.b - e.Fit.TargetShift) / unit
	switch {
	case given.w != nil:
		p.w = make([]float64, len(given.w))
		for j, factor := range scaler.Factor {
			if factor != 0 { // a constant feature only adds to b
				p.w[j] = given.w[j] / (factor * unit)
			}
		}
		b += floats.Dot(given.w, scaler.Shift) / unit
	case m.Kernel.IsLinear():
		for j, weight := range combine(m, given.coef) {
			b += weight * scaler.Factor[j] * scaler.Shift[j]
		}
	}
	p.b = &b
	return p
}

// otherConvention brings α to LIBSVM's scale, where textbooks have another for the same boundary.
func otherConvention(m *kkt.Machine, given point) (point, bool) {
	sum, ours := floats.Norm(given.coef, 1), floats.Norm(m.Solution.Coef, 1)
	applies := m.Formulation == solver.NuSVC || m.Formulation == solver.OneClass && math.Abs(sum-1) < 0.01
	if !applies || sum < 1/maxMagnitude || ours == 0 {
		return point{}, false
	}
	p := given.times(ours/sum, ours/sum, ours/sum)
	if math.Abs(ours/sum-1) > 0.01 {
		p.reading = fmt.Sprintf("The solution is multiplied by %.4g to bring it to LIBSVM's scale.", ours/sum)
	}
	return p, true
}

// combine returns Σ coefᵢxᵢ.
func combine(m *kkt.Machine, coef []float64) []float64 {
	w := make([]float64, m.Features())
	for i, c := range coef {
		if c != 0 {
			kkt.EachEntry(m.X, i, func(j int, value float64) { w[j] += c * value })
		}
	}
	return w
}

// decide returns w·x + b for each row.
func decide(m *kkt.Machine, w []float64, b float64) []float64 {
	g := make([]float64, len(m.Rows))
	for i := range g {
		kkt.EachEntry(m.X, i, func(j int, value float64) { g[i] += w[j] * value })
		g[i] += b
	}
	return g
}
