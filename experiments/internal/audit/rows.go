package audit

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/phrase"
)

// near returns how close to a bound an α counts as on it. Interior-point solvers never quite get there.
func (j judge) near(coef []float64) float64 {
	largest := floats.Norm(coef, math.Inf(1))
	return max(1e-12*largest, min(j.settings.Tolerance*largest, j.goal/j.leverage))
}

// breaches returns the largest violation by the function of f with the given multipliers, and the rows that fail.
func (j judge) breaches(f *finding, coef []float64) (largest float64, breaches []Breach) {
	near := j.near(coef)
	for i, g := range f.g {
		c := coef[i]
		if math.Abs(c) <= near {
			c = 0
		}
		// Adding 0 turns −0 into 0.
		alpha, upper := f.on.Side(i, c, g)*c+0, f.on.Upper(i)
		slope := f.on.Clearance(i, c, g) + f.on.Ridge(i)*alpha
		violation := 0.0
		if slope > 0 && alpha > 0 || slope < 0 && alpha < upper-near {
			violation = math.Abs(slope)
		}
		largest = max(largest, violation)
		text := ""
		switch {
		case alpha < 0:
			text = fmt.Sprintf("α = %.4g is negative", alpha)
		case alpha > upper*(1+j.settings.Tolerance):
			text = fmt.Sprintf("α = %.4g is above its bound, %.4g", alpha, upper)
		case violation > j.goal:
			text = j.describeBreach(f, i, alpha, slope)
		default:
			continue
		}
		breaches = append(breaches, Breach{
			Row: j.Rows[i] + 1, Alpha: alpha, Decision: g, Violation: violation, Text: text,
		})
	}
	return largest, breaches
}

// describeBreach says what the α of row i requires of it. slope is by how much the row is beyond that.
func (j judge) describeBreach(f *finding, i int, alpha, slope float64) string {
	name, value, needed, direction := "g(x)", f.g[i], 0.0, 1.0
	switch slack := f.on.Ridge(i) * alpha; {
	case j.Classifies():
		name = "y·g(x)"
		value = j.Y[i] * f.g[i]
		needed = 1 - slack
	case j.Regresses():
		side := j.Side(i, alpha*f.coef[i], f.g[i])
		name = "y − g(x)"
		value = j.Y[i] - f.g[i]
		needed = side * (f.on.Epsilon + slack)
		direction = -side
	}
	relation := "at least"
	if slope*direction > 0 {
		relation = "at most"
	}
	whose := "α"
	if f.given.coef == nil {
		whose = "the optimal α"
	}
	return fmt.Sprintf("%s = %.4g needs %s %s %.6g, but it is %.6g", whose, alpha, name, relation, needed+0, value)
}

// listRows names the first few of some rows.
func listRows(rows []int) string {
	const shown = 5
	if len(rows) == 1 {
		return fmt.Sprintf("row %d", rows[0])
	}
	return "rows " + phrase.Numbers(rows, shown)
}
