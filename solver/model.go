package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// Model is a decision function: g(x) = W·x + B if W is not nil, and otherwise
// Σ Coef[k]·K(row k of Vectors, x) + B. The class is +1 where g(x) > 0, and −1 elsewhere.
// For OneClass, +1 is the inside of the region. For regression, g(x) is the predicted value.
type Model struct {
	Kernel  kernel.Kernel
	W       []float64 // set for the linear kernel
	B       float64
	Vectors mat.Matrix // the training rows with α > 0, in order; nil for the linear kernel
	Coef    []float64  // Result.Coef of those rows; zeros if they cancel, so that w = 0
}

// Predict returns the class, +1 or −1, of each row of x. It is the sign of [Model.Decide].
func (m *Model) Predict(ctx context.Context, x mat.Matrix) ([]float64, error) {
	values, err := m.Decide(ctx, x)
	for i, g := range values {
		if g > 0 {
			values[i] = 1
		} else {
			values[i] = -1
		}
	}
	return values, err
}

// Decide returns g for each row of x, which needs a column for each feature. Only a *sparse.Matrix may be
// narrower or wider than the model: absent features are 0.
// It uses all cores, and is much faster on many rows at once than on one at a time.
func (m *Model) Decide(ctx context.Context, x mat.Matrix) ([]float64, error) {
	return m.DecideWith(ctx, x, Settings{})
}

// DecideWith is [Model.Decide] on at most s.Threads threads.
func (m *Model) DecideWith(ctx context.Context, x mat.Matrix, s Settings) ([]float64, error) {
	s, err := s.withDefaults(0)
	switch {
	case err != nil:
		return nil, err
	case m == nil:
		return nil, errors.New("there is no model: see Result.Status")
	case matrices.IsNil(x):
		return nil, errors.New("there are no rows to decide on: x is nil")
	}
	if err := m.Kernel.Validate(); err != nil {
		return nil, err
	}
	rows := table.New(x)
	if features := m.features(); !rows.Sparse() && features > 0 && rows.Cols != features {
		return nil, fmt.Errorf("x is %d × %d, but each row needs the model's %d features",
			rows.Rows, rows.Cols, features)
	}
	values := make([]float64, rows.Rows)
	switch {
	case m.W != nil:
		w := make([]float64, rows.Cols)
		copy(w, m.W)
		for i := range values {
			values[i] = rows.Dot(i, w)
		}
	case len(m.Coef) > 0 && len(values) > 0:
		if err := m.expand(ctx, values, rows, s.Threads); err != nil {
			return nil, err
		}
	}
	floats.AddConst(m.B, values)
	if slices.ContainsFunc(values, func(v float64) bool { return !finite(v) }) {
		return nil, overflowError(m.Kernel, rows)
	}
	return values, nil
}

// features is 0 for a model that is only a constant.
func (m *Model) features() int {
	if m.W != nil || matrices.IsNil(m.Vectors) {
		return len(m.W)
	}
	_, features := m.Vectors.Dims()
	return features
}

// expand sets values to the kernel expansion over the support vectors.
func (m *Model) expand(ctx context.Context, values []float64, rows *table.Table, threads int) error {
	if matrices.IsNil(m.Vectors) {
		return errors.New("the model has neither W nor Vectors")
	}
	vectors := table.New(m.Vectors)
	if vectors.Rows != len(m.Coef) {
		return fmt.Errorf("the model has %d Vectors and %d elements in Coef", vectors.Rows, len(m.Coef))
	}
	matrix := gram.Between(m.Kernel, rows, vectors, threads)
	if err := matrixError(matrix, math.MaxFloat64, m.Kernel, rows); err != nil {
		return err
	}
	matrix.Multiply(ctx, values, matrix.All(), indices.Sequence(len(m.Coef)), m.Coef)
	return ctx.Err()
}
