package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Probabilities returns a row for each row of x, with the probability of each of Classes.
// The likeliest class need not be the one that Classify gives.
func (m *Model) Probabilities(ctx context.Context, x mat.Matrix) (*mat.Dense, error) {
	values, err := m.DecideAll(ctx, x)
	if err != nil {
		return nil, err
	}
	if !m.HasProbabilities() {
		return nil, errors.New("the model was fitted without probabilities")
	}
	rows, _ := values.Dims()
	out := mat.NewDense(rows, len(m.Classes), nil)
	for row := range rows {
		for rank, probability := range m.rankedProbabilities(values.RawRowView(row)) {
			out.Set(row, m.Order[rank], probability)
		}
	}
	return out, nil
}

// HasProbabilities reports whether the machines have their sigmoids.
func (m *Model) HasProbabilities() bool {
	return len(m.Machines) > 0 && !slices.ContainsFunc(m.Machines, func(p Machine) bool { return p.Sigmoid == nil })
}

// rankedProbabilities turns the decision values of one row into a probability for each of Order.
func (m *Model) rankedProbabilities(values []float64) []float64 {
	const leastProbability = 1e-7 // LIBSVM's, which keeps the coupling well posed
	positive := make([]float64, len(values))
	for p, g := range values {
		positive[p] = min(max(m.Machines[p].Sigmoid.At(g), leastProbability), 1-leastProbability)
	}
	switch {
	case len(m.Order) == 2:
		return []float64{positive[0], 1 - positive[0]}
	case m.Machines[0].Negative == NoClass:
		floats.Scale(1/floats.Sum(positive), positive)
		return positive
	}
	return m.couple(positive)
}

// couple finds the p with Σp = 1 that minimises Σ (rⱼᵢpᵢ − rᵢⱼpⱼ)² = pᵀQp, where rᵢⱼ is the probability of i given
// i or j: the second method of Wu, Lin and Weng (2004). It stops where LIBSVM does, so that the two agree.
func (m *Model) couple(positive []float64) []float64 {
	k := len(m.Order)
	q := mat.NewDense(k, k, nil)
	for i := range k {
		for j := i + 1; j < k; j++ {
			r := positive[m.pair(i, j)]
			q.Set(i, i, q.At(i, i)+(1-r)*(1-r))
			q.Set(j, j, q.At(j, j)+r*r)
			q.Set(i, j, -r*(1-r))
			q.Set(j, i, -r*(1-r))
		}
	}
	p, qp := slices.Repeat([]float64{1 / float64(k)}, k), make([]float64, k)
	for range max(100, k) {
		for i := range qp {
			qp[i] = floats.Dot(q.RawRowView(i), p)
		}
		// At the minimum every entry of Qp equals pᵀQp.
		level := floats.Dot(p, qp)
		if math.Max(slices.Max(qp)-level, level-slices.Min(qp)) < 0.005/float64(k) {
			break
		}
		for i := range p {
			step := (floats.Dot(p, qp) - qp[i]) / q.At(i, i)
			p[i] += step
			floats.AddScaled(qp, step, q.RawRowView(i))
			floats.Scale(1/(1+step), p)
			floats.Scale(1/(1+step), qp)
		}
	}
	return p
}
