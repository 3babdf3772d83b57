package worked

import (
	"math"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver"
)

// program is a machine's dual as quadprog takes it. Its entries are computed as they are asked for.
// A regression has two variables for each row: all the α, and then all the α*.
type program struct{ *kkt.Machine }

func (p program) variables() int {
	if p.Regresses() {
		return 2 * len(p.Rows)
	}
	return len(p.Rows)
}

// variable returns the row of variable v, and the sign with which it enters that row's coefficient.
func (p program) variable(v int) (row int, sign float64) {
	switch n := len(p.Rows); {
	case p.Classifies():
		return v, p.Y[v]
	case v >= n:
		return v - n, -1
	}
	return v, 1
}

func (p program) h(u, v int) float64 {
	i, signI := p.variable(u)
	j, signJ := p.variable(v)
	k := p.Kernel.Eval(p.Row(i), p.Row(j))
	if p.Bias == solver.PenalisedBias {
		k++
	}
	if u == v {
		k += p.Ridge(i)
	}
	return signI * signJ * k
}

func (p program) f(v int) float64 {
	switch row, sign := p.variable(v); p.Formulation {
	case solver.CSVC:
		return -1
	case solver.EpsilonSVR:
		return p.Epsilon - sign*p.Y[row]
	case solver.NuSVR:
		return -sign * p.Y[row]
	case solver.NuSVC, solver.OneClass: // they have no linear term
	}
	return 0
}

// aeq is the sum of the coefficients in its first row, and that of the variables in any second.
func (p program) aeq(equality, v int) float64 {
	if equality == 1 {
		return 1
	}
	_, sign := p.variable(v)
	return sign
}

func (p program) beq() []float64 {
	share := 0.0
	for i := range p.Rows {
		share += p.Nu * p.Weight(i)
	}
	switch {
	case p.Bias != solver.FreeBias:
		return nil
	case p.Formulation == solver.OneClass:
		return []float64{share}
	case p.Formulation == solver.NuSVC:
		return []float64{0, share}
	case p.Formulation == solver.NuSVR:
		return []float64{0, p.C * share}
	}
	return []float64{0}
}

func (p program) ub(v int) float64 {
	row, _ := p.variable(v)
	if p.Formulation == solver.NuSVC { // its C is a result
		return p.Weight(row)
	}
	return p.Upper(row)
}

func (p program) bounded() bool { return !math.IsInf(p.ub(0), 1) }

// arguments returns quadprog's arguments in its order, without those that are empty.
func (p program) arguments() []matrix {
	n, beq := p.variables(), p.beq()
	column := func(name string, size int, at func(int) float64) matrix {
		return matrix{name: name, rows: 1, cols: size, transposed: true, at: func(_, v int) float64 { return at(v) }}
	}
	arguments := []matrix{{name: "H", rows: n, cols: n, at: p.h}, column("f", n, p.f)}
	if beq != nil {
		arguments = append(arguments,
			matrix{name: "Aeq", rows: len(beq), cols: n, at: p.aeq},
			column("beq", len(beq), func(k int) float64 { return beq[k] }))
	}
	arguments = append(arguments, column("lb", n, func(int) float64 { return 0 }))
	if p.bounded() {
		arguments = append(arguments, column("ub", n, p.ub))
	}
	return arguments
}

// call returns the call of quadprog with those arguments.
func (p program) call() string {
	equalities, upper := "[], []", "[]"
	if p.beq() != nil {
		equalities = "Aeq, beq"
	}
	if p.bounded() {
		upper = "ub"
	}
	return "alpha = quadprog(H, f, [], [], " + equalities + ", lb, " + upper + ");"
}
