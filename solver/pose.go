package solver

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/dual"
)

// Sums of weights that differ by less than this share are equal but for rounding.
const sumRounding = 1e-12

// posed is a Problem as package dual takes it, in variables β = sign·α with 0 ≤ α ≤ C·weight:
//
//	            variables         target   fixed sums, with W = Σ weight
//	C-SVC       αy                y        0
//	ν-SVC       α, then −α        0        νW/2 and −νW/2, one for each class
//	ε-SVR       α, then −α*       y ∓ ε    0
//	ν-SVR       α, then −α*       y        CνW/2 and −CνW/2
//	one-class   α                 0        νW
//
// The squared hinge has the ridge 1/(2C·weight) in place of the bound. Where the bias is not free, one more
// variable, without a row or bounds, takes up the sum. It is −b and has a ridge of 1 if b is penalised.
// If there is no b it costs nothing, which leaves the others with no equality.
type posed struct {
	dual.Problem
	from  Problem
	signs []float64 // by variable; 0 for the one without a row
	shift float64   // taken from every target, and so from b
	c     float64
}

func pose(p Problem) *posed {
	n, _ := p.X.Dims()
	d := &posed{from: p}
	rows, split := indices.Sequence(n), 0
	switch p.Formulation {
	case CSVC:
		d.signs = slices.Clone(p.Y)
	case NuSVC:
		slices.SortStableFunc(rows, func(i, j int) int { return int(p.Y[j] - p.Y[i]) })
		for _, i := range rows {
			d.signs = append(d.signs, p.Y[i])
		}
		split = slices.Index(d.signs, -1)
	case EpsilonSVR, NuSVR:
		rows = append(rows, rows...)
		d.signs = append(slices.Repeat([]float64{1}, n), slices.Repeat([]float64{-1}, n)...)
		if p.Formulation == NuSVR {
			split = n
		}
	case OneClass:
		d.signs = slices.Repeat([]float64{1}, n)
	}
	if p.Bias != FreeBias {
		rows = append(rows, dual.NoRow)
		d.signs = append(d.signs, 0)
	}
	d.Problem = dual.NewProblem(rows)
	d.Split = split
	return d
}

// setTargets takes shift from each. With a free bias that moves only b.
func (d *posed) setTargets(shift float64) {
	d.shift = shift
	p := &d.from
	if p.Formulation == NuSVC || p.Formulation == OneClass {
		return
	}
	for v, row := range d.Rows {
		if row == dual.NoRow {
			continue
		}
		d.Target[v] = p.Y[row] - shift
		if p.Formulation == EpsilonSVR {
			d.Target[v] -= d.signs[v] * p.Epsilon
		}
	}
}

// setCost sets all that depends on C.
func (d *posed) setCost(c float64) {
	d.c = c
	p := &d.from
	for v, row := range d.Rows {
		switch {
		case row == dual.NoRow && p.Bias == PenalisedBias:
			d.Ridge[v] = 1
			d.setBox(v, math.Inf(1))
		case row == dual.NoRow:
			d.setBox(v, math.Inf(1))
		case p.Loss == SquaredHinge:
			d.Ridge[v] = 1 / (2 * c * p.weight(row))
			d.setBox(v, math.Inf(1))
		default:
			d.setBox(v, c*p.weight(row))
		}
	}
	switch p.Formulation {
	case CSVC, EpsilonSVR:
		d.Sums[0] = 0
	case NuSVC, NuSVR:
		d.Sums[0] = c * p.Nu * p.totalWeight() / 2
		d.Sums[1] = -d.Sums[0]
	case OneClass:
		d.Sums[0] = p.Nu * p.totalWeight()
	}
}

func (d *posed) setBox(v int, bound float64) {
	d.Lower[v], d.Upper[v] = -bound, bound
	if d.signs[v] > 0 {
		d.Lower[v] = 0
	} else if d.signs[v] < 0 {
		d.Upper[v] = 0
	}
}

// bound returns the greatest α of variable v.
func (d *posed) bound(v int) float64 { return max(d.Upper[v], -d.Lower[v]) }

// start sets beta to a feasible point. Each group's sum goes to as few rows as can hold it, chosen at
// random because files are often sorted. ν-SVR takes the same rows twice, so that it starts from w = 0.
func (d *posed) start(beta []float64) {
	clear(beta)
	for g, group := range d.Groups() {
		total := math.Abs(d.Sums[g])
		if total == 0 {
			continue
		}
		rest := total
		for _, k := range rand.New(rand.NewPCG(1, 1)).Perm(group.To - group.From) {
			v := group.From + k
			if rest <= sumRounding*total {
				break
			}
			alpha := d.bound(v)
			if rest < alpha-sumRounding*total {
				alpha = rest
			}
			beta[v] = d.signs[v] * alpha
			rest -= alpha
		}
	}
}

// coefficients sums beta by row.
func (d *posed) coefficients(beta []float64) []float64 {
	n, _ := d.from.X.Dims()
	coef := make([]float64, n)
	for v, row := range d.Rows {
		if row != dual.NoRow {
			coef[row] += beta[v]
		}
	}
	return coef
}

// sumsToZero reports whether the rows' coefficients must sum to zero. Only then is a constant in K without effect.
func (p *Problem) sumsToZero() bool { return p.Bias == FreeBias && p.Formulation != OneClass }
