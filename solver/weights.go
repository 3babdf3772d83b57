package solver

import (
	"math"
)

func (p *Problem) weight(row int) float64 {
	if p.Weights == nil {
		return 1
	}
	return p.Weights[row]
}

func (p *Problem) totalWeight() (total float64) {
	n, _ := p.X.Dims()
	for row := range n {
		total += p.weight(row)
	}
	return total
}

func (p *Problem) classWeights() (negative, positive float64) {
	for row, y := range p.Y {
		if y > 0 {
			positive += p.weight(row)
		} else {
			negative += p.weight(row)
		}
	}
	return negative, positive
}

// weightNorm returns the Euclidean norm of the weights. With two classes it is the lighter's,
// which holds the other back.
func (p *Problem) weightNorm() float64 {
	n, _ := p.X.Dims()
	var negative, positive float64
	for row := range n {
		if w := p.weight(row); p.Formulation.classifies() && p.Y[row] < 0 {
			negative += w * w
		} else {
			positive += w * w
		}
	}
	if negative == 0 {
		return math.Sqrt(positive)
	}
	return math.Sqrt(min(negative, positive))
}
