package worked

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/solver"
)

const shownDigits = 6

// number is a value of the solution, with its fraction if that has been proved.
type number struct {
	value float64
	exact *big.Rat
}

func proved(exact *big.Rat) number {
	value, _ := exact.Float64()
	return number{value, exact}
}

func (n number) times(sign float64) number {
	if n.exact != nil {
		return proved(mul(n.exact, whole(int(sign))))
	}
	return number{value: sign * n.value}
}

// formula shows a short fraction as it is. Any other proved number keeps its point, so as not to pass for a whole one.
func (n number) formula() formula {
	if n.exact == nil {
		return decimal(n.value)
	}
	if n.exact.Denom().Cmp(big.NewInt(longestDenominator)) <= 0 && math.Abs(n.value) < 1e9 {
		return formula(strings.Replace(n.exact.RatString(), "-", "−", 1))
	}
	if rounded := decimal(n.value); strings.ContainsAny(string(rounded), ".e") {
		return rounded
	}
	return formula(digits.Fixed(n.value, 1))
}

func decimal(value float64) formula { return formula(digits.Significant(value, shownDigits)) }

func count(n int) formula { return formula(strconv.Itoa(n)) }

// tuple shows a vector in brackets, and only the start of a long one.
func tuple(numbers []number) formula {
	var entries []string
	for _, n := range numbers[:min(len(numbers), mostEntries)] {
		entries = append(entries, string(n.formula()))
	}
	if len(numbers) > mostEntries {
		entries = append(entries, "…")
	}
	return formula("(" + strings.Join(entries, ", ") + ")")
}

func unproved(values []float64) []number {
	numbers := make([]number, len(values))
	for i, value := range values {
		numbers[i].value = value
	}
	return numbers
}

// answer is a machine's solution as it is shown.
type answer struct {
	*kkt.Machine
	isExact                bool
	coef, g, slack, w      []number
	b, wSquared, objective number
}

// answerOf returns an answer with no numbers if there is no solution.
func answerOf(m *kkt.Machine) *answer {
	s := m.Solution
	if s.Status == solver.NotSeparable {
		return &answer{Machine: m}
	}
	if e := prove(m); e != nil {
		all := func(values []*big.Rat) (numbers []number) {
			for _, value := range values {
				numbers = append(numbers, proved(value))
			}
			return numbers
		}
		return &answer{
			m, true, all(e.coef), all(e.g), all(e.slack), all(e.w),
			proved(e.b), proved(e.wSquared), proved(e.objective),
		}
	}
	a := &answer{
		Machine: m, coef: unproved(s.Coef), g: unproved(s.Decision), slack: unproved(s.Slack), w: unproved(m.W),
	}
	a.b.value, a.objective.value = s.Model.B, s.Objective
	if m.W != nil {
		a.wSquared.value = floats.Dot(m.W, m.W)
	} else if s.Margin > 0 {
		a.wSquared.value = 4 / (s.Margin * s.Margin)
	}
	return a
}

// alpha returns the multiplier of row i or, for a regression, α − α*.
func (a *answer) alpha(i int) number { return a.signed(i, a.coef[i]) }

// signed returns n times the class of row i, if rows have classes.
func (a *answer) signed(i int, n number) number {
	if a.Classifies() {
		return n.times(a.Y[i])
	}
	return n
}

// residual returns y − g(x) for row i of a regression.
func (a *answer) residual(i int) number {
	if a.isExact {
		return proved(sub(new(rationalProblem).given(a.Y[i]), a.g[i].exact))
	}
	return number{value: a.Y[i] - a.g[i].value}
}
