package learn

import "math"

// Sigmoid turns a decision value g into the probability 1/(1 + exp(A·g + B)) of the positive class.
type Sigmoid struct{ A, B float64 }

// At returns the probability for g.
func (s Sigmoid) At(g float64) float64 { return 1 / (1 + math.Exp(s.A*g+s.B)) }

// These settings of Newton's method are for fitSigmoid.
const (
	maxSigmoidSteps = 100
	sigmoidRidge    = 1e-12 // keeps the Hessian definite when all decision values are equal
	flatGradient    = 1e-7
	shortestStep    = 1e-10
	sufficientGain  = 1e-4 // the share of what its slope promises that a step must gain (Armijo)
)

// fitSigmoid maximises the likelihood of Platt's smoothed labels, by Newton's method with backtracking
// (Lin, Lin and Weng, 2007).
func fitSigmoid(values []float64, classes []int) *Sigmoid {
	var counts [2]float64
	for _, class := range classes {
		counts[class]++
	}
	labels := [2]float64{1 / (counts[0] + 2), (counts[1] + 1) / (counts[1] + 2)}
	loss := func(s Sigmoid) (sum float64) {
		for i, g := range values {
			z := s.A*g + s.B
			sum += labels[classes[i]]*z + max(-z, 0) + math.Log1p(math.Exp(-math.Abs(z)))
		}
		return sum
	}
	s := Sigmoid{B: math.Log((counts[0] + 1) / (counts[1] + 1))}
	for range maxSigmoidSteps {
		var gradientA, gradientB, hessianAB float64
		hessianAA, hessianBB := sigmoidRidge, sigmoidRidge
		for i, g := range values {
			p := s.At(g)
			gradientA += g * (labels[classes[i]] - p)
			gradientB += labels[classes[i]] - p
			hessianAA += g * g * p * (1 - p)
			hessianAB += g * p * (1 - p)
			hessianBB += p * (1 - p)
		}
		if max(math.Abs(gradientA), math.Abs(gradientB)) < flatGradient {
			break
		}
		determinant := hessianAA*hessianBB - hessianAB*hessianAB
		stepA := (hessianAB*gradientB - hessianBB*gradientA) / determinant
		stepB := (hessianAB*gradientA - hessianAA*gradientB) / determinant
		along := func(t float64) Sigmoid { return Sigmoid{s.A + t*stepA, s.B + t*stepB} }
		now := loss(s)
		descent := gradientA*stepA + gradientB*stepB
		t := 1.0
		for t >= shortestStep && !(loss(along(t)) < now+sufficientGain*t*descent) {
			t /= 2
		}
		if t < shortestStep {
			break
		}
		s = along(t)
	}
	return &s
}
