package worked

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// Limits that keep exact arithmetic to a fraction of a second. Larger problems seldom have short fractions.
const (
	mostExactProducts = 200_000 // rows × support vectors × features
	mostExactUnknowns = 30
	mostExactDegree   = 10
	mostExactDigits   = 12 // of a number that counts as written in decimals
	mostExactExponent = 20
)

// exact is a solution in rational numbers that meets the optimality conditions with no error at all.
type exact struct {
	coef, g, slack []*big.Rat // by row
	w              []*big.Rat // nil unless the kernel is linear
	b              *big.Rat
	wSquared       *big.Rat
	objective      *big.Rat
}

// rationalProblem is a machine whose numbers are all rational. Its slices go by row.
type rationalProblem struct {
	*kkt.Machine
	x            [][]*big.Rat
	y, cost      []*big.Rat // cost is nil for the hard margin
	gamma, coef0 *big.Rat
	epsilon, sum *big.Rat // sum is that of the coefficients, with a free bias
	irrational   bool     // one of the numbers was not rational after all
}

// prove returns the machine's solution in fractions, or nil if it cannot be had. The solver's answer only says
// which α are at a bound. The others follow from linear equations, and then every condition is checked.
func prove(m *kkt.Machine) *exact {
	rationalKernels := []kernel.Type{kernel.Linear, kernel.Polynomial, kernel.Precomputed}
	if !m.Solution.Status.Converged() || m.Formulation == solver.NuSVC || m.Formulation == solver.NuSVR ||
		!slices.Contains(rationalKernels, m.Kernel.Type) || m.Kernel.Degree > mostExactDegree ||
		len(m.Rows)*max(m.Solution.SupportVectors, 1)*m.Features() > mostExactProducts {
		return nil
	}
	p := newRationalProblem(m)
	if p.irrational {
		return nil
	}
	// Where many α are optimal the solver's need not be a short fraction, but one near it is.
	for _, share := range []float64{1e-10, 0.1, 1e-3} {
		coef, b := p.solve(share)
		if coef == nil {
			continue
		}
		if e := p.check(coef, b); e != nil {
			return e
		}
	}
	return nil
}

func newRationalProblem(m *kkt.Machine) *rationalProblem {
	p := &rationalProblem{Machine: m, sum: whole(0)}
	for i := range m.Rows {
		var row []*big.Rat
		for _, value := range m.Row(i) {
			row = append(row, p.given(value))
		}
		p.x = append(p.x, row)
		if m.Y != nil {
			p.y = append(p.y, p.given(m.Y[i]))
		}
		if !math.IsInf(m.C, 1) {
			p.cost = append(p.cost, mul(p.given(m.C), p.given(m.Weight(i))))
		}
	}
	p.epsilon = p.given(m.Epsilon)
	if m.Kernel.Type == kernel.Polynomial {
		p.gamma, p.coef0 = p.given(m.Kernel.Gamma), p.given(m.Kernel.Coef0)
	}
	if m.Formulation == solver.OneClass {
		p.sum = mul(p.given(m.Nu), whole(len(m.Rows)))
	}
	return p
}

// given returns the number that a float64 stands for: a short decimal, or a short fraction that rounds to it.
func (p *rationalProblem) given(value float64) *big.Rat {
	text := strconv.FormatFloat(value, 'g', mostExactDigits, 64)
	again, _ := strconv.ParseFloat(text, 64)
	if again == value && (value == 0 || math.Abs(math.Log10(math.Abs(value))) <= mostExactExponent) {
		decimal, _ := new(big.Rat).SetString(text)
		return decimal
	}
	fraction := nearFraction(value, 0)
	if fraction == nil {
		p.irrational = true
		return whole(1)
	}
	return fraction
}

func (p *rationalProblem) k(i, j int) *big.Rat {
	if p.Kernel.Type == kernel.Precomputed {
		return p.x[i][int(p.X.At(j, 0))]
	}
	product := dot(p.x[i], p.x[j])
	if p.Kernel.Type == kernel.Linear {
		return product
	}
	base, power := add(mul(p.gamma, product), p.coef0), whole(1)
	for range p.Kernel.Degree {
		power = mul(power, base)
	}
	return power
}

// side is kkt.Machine.Side at the solver's answer.
func (p *rationalProblem) side(i int) *big.Rat {
	return whole(int(p.Side(i, p.Solution.Coef[i], p.Solution.Decision[i])))
}

// edge returns the value of g that puts row i exactly on its margin.
func (p *rationalProblem) edge(i int) *big.Rat {
	if p.y == nil {
		return whole(0)
	}
	return sub(p.y[i], mul(p.side(i), p.epsilon))
}

func (p *rationalProblem) ridge(i int) *big.Rat {
	if p.Ridge(i) == 0 {
		return whole(0)
	}
	return new(big.Rat).Inv(mul(whole(2), p.cost[i]))
}

// solve returns the point that has the solver's α at their bounds and all other support vectors on their margins.
// Where that leaves a choice it takes a short fraction within a share of the solver's value.
func (p *rationalProblem) solve(share float64) (coef []*big.Rat, b *big.Rat) {
	var free, bounded []int
	var guesses []float64
	for i, alpha := range p.Solution.Alpha {
		coef = append(coef, whole(0))
		if alpha >= p.Upper(i) {
			coef[i] = mul(p.side(i), p.cost[i])
			bounded = append(bounded, i)
		} else if alpha > 0 {
			free = append(free, i)
			guesses = append(guesses, p.Solution.Coef[i])
		}
	}
	if len(free) > mostExactUnknowns {
		return nil, nil
	}
	// An equation has a factor for each free coefficient, then that of b, then its right side.
	var equations [][]*big.Rat
	for _, i := range free {
		var equation []*big.Rat
		for _, j := range free {
			equation = append(equation, p.k(i, j))
		}
		equation[len(equations)] = add(equation[len(equations)], p.ridge(i))
		right := p.edge(i)
		for _, j := range bounded {
			right = sub(right, mul(coef[j], p.k(i, j)))
		}
		equations = append(equations, append(equation, whole(1), right))
	}
	ofSum, ofB := p.biasEquation()
	last := append(slices.Repeat([]*big.Rat{ofSum}, len(free)), ofB, mul(ofSum, sub(p.sum, total(coef))))
	values := solveLinear(append(equations, last), append(guesses, p.Solution.Model.B), share)
	if values == nil {
		return nil, nil
	}
	for k, i := range free {
		coef[i] = values[k]
	}
	return coef, values[len(free)]
}

// biasEquation returns the factors of the condition that comes with b: ofSum·(Σ coef − sum) + ofB·b = 0.
func (p *rationalProblem) biasEquation() (ofSum, ofB *big.Rat) {
	switch p.Bias {
	case solver.PenalisedBias:
		return whole(1), whole(-1)
	case solver.NoBias:
		return whole(0), whole(1)
	case solver.FreeBias:
	}
	return whole(1), whole(0)
}

// check returns all that follows from a point, or nil unless it meets every optimality condition.
func (p *rationalProblem) check(coef []*big.Rat, b *big.Rat) *exact {
	if ofSum, ofB := p.biasEquation(); add(mul(ofSum, sub(total(coef), p.sum)), mul(ofB, b)).Sign() != 0 {
		return nil
	}
	e := &exact{coef: coef, b: b, wSquared: whole(0), objective: whole(0)}
	for i, c := range coef {
		g := b
		for j, other := range coef {
			if other.Sign() != 0 {
				g = add(g, mul(other, p.k(i, j)))
			}
		}
		slack, holds := p.checkRow(i, c, g)
		if !holds {
			return nil
		}
		e.g = append(e.g, g)
		e.slack = append(e.slack, slack)
		e.wSquared = add(e.wSquared, mul(c, sub(g, b)))
		e.objective = add(e.objective, mul(c, sub(half(mul(c, p.ridge(i))), p.edge(i))))
	}
	e.objective = add(e.objective, half(e.wSquared))
	if p.Bias == solver.PenalisedBias {
		e.objective = add(e.objective, half(mul(b, b)))
	}
	for j := range p.W {
		entry := whole(0)
		for i, c := range coef {
			entry = add(entry, mul(c, p.x[i][j]))
		}
		e.w = append(e.w, entry)
	}
	return e
}

func (p *rationalProblem) checkRow(i int, coef, g *big.Rat) (slack *big.Rat, holds bool) {
	alpha, clearance := mul(p.side(i), coef), mul(p.side(i), sub(g, p.edge(i)))
	if p.Regresses() && alpha.Sign() == 0 { // the row must clear both edges of the tube
		clearance = sub(p.epsilon, new(big.Rat).Abs(sub(p.y[i], g)))
	}
	room := 1 // the sign of the bound less α
	if !math.IsInf(p.Upper(i), 1) {
		room = p.cost[i].Cmp(alpha)
	}
	slope := add(clearance, mul(p.ridge(i), alpha)).Sign()
	holds = alpha.Sign() >= 0 && room >= 0 && (slope <= 0 || alpha.Sign() == 0) && (slope >= 0 || room == 0)
	if clearance.Sign() >= 0 {
		return whole(0), holds
	}
	return new(big.Rat).Neg(clearance), holds
}
