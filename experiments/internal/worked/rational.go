package worked

import (
	"math"
	"math/big"
	"slices"
)

// longestDenominator is that of the longest fraction which is easier to read than its decimals.
const longestDenominator = 9999

// These leave their arguments as they are.

func whole(n int) *big.Rat       { return big.NewRat(int64(n), 1) }
func add(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func half(a *big.Rat) *big.Rat   { return mul(a, big.NewRat(1, 2)) }

func total(terms []*big.Rat) *big.Rat {
	sum := whole(0)
	for _, term := range terms {
		sum = add(sum, term)
	}
	return sum
}

func dot(a, b []*big.Rat) *big.Rat {
	sum := whole(0)
	for j := range a {
		sum = add(sum, mul(a[j], b[j]))
	}
	return sum
}

// nearFraction returns the short fraction of least denominator within a distance of value, or nil.
func nearFraction(value, distance float64) *big.Rat {
	for denominator := 1.0; denominator <= longestDenominator && math.Abs(value) < 1e9; denominator++ {
		numerator := math.Round(value * denominator)
		if math.Abs(numerator/denominator-value) <= distance {
			return big.NewRat(int64(numerator), int64(denominator))
		}
	}
	return nil
}

// solveLinear solves a square system, whose rows end with their right sides, by Gauss–Jordan elimination.
// An unknown that the equations leave open is a short fraction within a share of its guess,
// and without one the result is nil.
// The equations are overwritten, and contradictory ones go unnoticed.
func solveLinear(equations [][]*big.Rat, guesses []float64, share float64) []*big.Rat {
	const rounding = 1e-12
	n := len(guesses)
	values := make([]*big.Rat, n)
	var pivots, open []int
	for j := range n {
		rest := equations[len(pivots):]
		at := slices.IndexFunc(rest, func(equation []*big.Rat) bool { return equation[j].Sign() != 0 })
		if at < 0 {
			values[j] = nearFraction(guesses[j], share*math.Abs(guesses[j])+rounding)
			if values[j] == nil {
				return nil
			}
			open = append(open, j)
			continue
		}
		rest[0], rest[at] = rest[at], rest[0]
		eliminate(equations, len(pivots), j)
		pivots = append(pivots, j)
	}
	for i, j := range pivots {
		right := equations[i][n]
		for _, k := range open {
			right = sub(right, mul(equations[i][k], values[k]))
		}
		values[j] = new(big.Rat).Quo(right, equations[i][j])
	}
	return values
}

// eliminate removes unknown j from every equation but the pivot.
func eliminate(equations [][]*big.Rat, pivot, j int) {
	for i, equation := range equations {
		if i == pivot {
			continue
		}
		factor := new(big.Rat).Quo(equation[j], equations[pivot][j])
		for k := range equation {
			equation[k] = sub(equation[k], mul(factor, equations[pivot][k]))
		}
	}
}
