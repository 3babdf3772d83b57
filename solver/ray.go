package solver

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/kernel"
)

// A sum counts as zero below this share of its terms. The kernel matrix holds squares of distances,
// so float64 cannot tell a finer gap from none.
const cancellation = 1e-8

// The same share for a sum of given kernel values, which have no rows behind them to tell more.
const matrixCancellation = 1e-13

// isRay reports whether the variables can move along beta without changing w, or a penalised b.
func (t *Trainer) isRay(ctx context.Context, beta []float64) bool {
	coef := t.posed.coefficients(beta)
	if t.problem.Bias == PenalisedBias && math.Abs(floats.Sum(coef)) > cancellation*floats.Norm(coef, 1) {
		return false
	}
	return t.cancels(ctx, coef)
}

// cancels reports whether Σ coefᵢφ(xᵢ) = 0. It looks at the rows themselves where it can:
// kernel values have lost the digits of any feature that is small beside the others.
func (t *Trainer) cancels(ctx context.Context, coef []float64) bool {
	rows := nonZero(coef)
	switch k := t.problem.Kernel; {
	case len(rows) == 0:
		return true
	case k.IsLinear():
		return t.momentsCancel(rows, coef, 1, t.problem.sumsToZero())
	case k.Type == kernel.Polynomial:
		return t.momentsCancel(rows, coef, k.Degree, k.Coef0 != 0)
	case k.Type == kernel.Precomputed:
		product := make([]float64, len(coef))
		t.matrix.Multiply(ctx, product, t.matrix.All(), rows, indices.Pick(coef, rows))
		limit := matrixCancellation * t.matrix.Largest() * floats.Norm(coef, 1)
		return ctx.Err() == nil && floats.Norm(product, math.Inf(1)) <= limit
	}
	// The images of distinct rows are independent, so only equal rows can cancel.
	sums := make([]float64, len(rows))
	for k, first := range t.rows.FirstEqual(rows) {
		sums[first] += coef[rows[k]]
	}
	return floats.Norm(sums, math.Inf(1)) <= cancellation*floats.Norm(coef, math.Inf(1))
}

// momentsCancel tests whether Σ coefᵢ m(xᵢ) = 0 for every monomial m of the degree and, if lower is set, below it.
// That holds just when Σ coefᵢ (u·xᵢ + c)^degree is the zero polynomial in u and c, which a few fixed random
// points reveal. They are drawn so that each feature counts alike, whatever its units and origin.
func (t *Trainer) momentsCancel(rows []int, coef []float64, degree int, lower bool) bool {
	least, most := t.rows.Ranges(rows)
	rng, u := rand.New(rand.NewPCG(1, 1)), make([]float64, t.rows.Cols)
	for range 4 {
		var c float64
		for f := range u {
			width := most[f] - least[f]
			if !lower {
				width = max(most[f], -least[f])
			}
			if width > 0 {
				u[f] = rng.NormFloat64() / width
			}
		}
		if lower {
			c = rng.NormFloat64() - t.rows.Dot(rows[0], u)
		}
		var sum, size float64
		for _, i := range rows {
			term := coef[i] * math.Pow(t.rows.Dot(i, u)+c, float64(degree))
			sum += term
			size += math.Abs(term)
		}
		if !(math.Abs(sum) <= cancellation*size) {
			return false
		}
	}
	return true
}

func nonZero(v []float64) (index []int) {
	for i, x := range v {
		if x != 0 {
			index = append(index, i)
		}
	}
	return index
}
