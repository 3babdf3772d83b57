// Package dd is double-double arithmetic, after Dekker: a number is the sum of two float64, which
// gives about 32 digits. The error of a sum is relative to its terms, as in float64.
package dd

import "math"

// Number is hi + lo, where hi is the nearest float64. Equal numbers are equal under ==.
type Number struct{ hi, lo float64 }

// Of returns v. It may be infinite, but then serves only for comparison.
func Of(v float64) Number { return Number{hi: v} }

// Float returns the nearest float64.
func (a Number) Float() float64 { return a.hi }

// Size returns |a| as a float64.
func (a Number) Size() float64 { return math.Abs(a.hi) }

// IsZero reports whether a is 0.
func (a Number) IsZero() bool { return a.hi == 0 }

// Less reports whether a < b.
func (a Number) Less(b Number) bool { return a.hi < b.hi || a.hi == b.hi && a.lo < b.lo }

// Neg returns −a.
func (a Number) Neg() Number { return Number{-a.hi, -a.lo} }

// Add returns a + b.
func (a Number) Add(b Number) Number {
	sum := a.hi + b.hi
	part := sum - a.hi
	return join(sum, (a.hi-(sum-part))+(b.hi-part)+(a.lo+b.lo))
}

// Sub returns a − b.
func (a Number) Sub(b Number) Number { return a.Add(b.Neg()) }

// Mul returns a·b.
func (a Number) Mul(b Number) Number { return Number{}.AddMul(a, b) }

// AddMul returns a + b·c.
func (a Number) AddMul(b, c Number) Number {
	product := float64(b.hi * c.hi) // the conversion forbids fusing it with the next sum
	rest := math.FMA(b.hi, c.hi, -product) + (b.hi*c.lo + b.lo*c.hi)
	sum := a.hi + product
	part := sum - a.hi
	return join(sum, (a.hi-(sum-part))+(product-part)+(a.lo+rest))
}

// Div returns a/b.
func (a Number) Div(b Number) Number {
	quotient := a.hi / b.hi
	return join(quotient, a.AddMul(b, Of(-quotient)).hi/b.hi)
}

func join(large, small float64) Number {
	sum := large + small
	return Number{sum, small - (sum - large)}
}

// Vector returns the numbers of v.
func Vector(v []float64) []Number {
	numbers := make([]Number, len(v))
	for i, entry := range v {
		numbers[i] = Of(entry)
	}
	return numbers
}

// Floats rounds each number of v.
func Floats(v []Number) []float64 {
	rounded := make([]float64, len(v))
	for i, entry := range v {
		rounded[i] = entry.hi
	}
	return rounded
}

// Dot returns x·y over the length of x.
func Dot(x, y []Number) (sum Number) {
	for i, v := range x {
		if v.hi != 0 && y[i].hi != 0 {
			sum = sum.AddMul(v, y[i])
		}
	}
	return sum
}

// Residue is the share of its terms below which a sum is taken for the error of this arithmetic.
// It leaves room for the error that long calculations gather.
const Residue = 1e-26

// Axpy adds a·x to y. An entry that cancels down to its Residue becomes 0, so zeros stay exact.
func Axpy(a Number, x, y []Number) {
	if a.hi == 0 {
		return
	}
	for i, v := range x {
		if v.hi == 0 {
			continue
		}
		sum := y[i].AddMul(a, v)
		if math.Abs(sum.hi) < Residue*math.Abs(y[i].hi) {
			sum = Number{}
		}
		y[i] = sum
	}
}

// AxpyFloats adds a·x to y.
func AxpyFloats(a Number, x []float64, y []Number) {
	if a.hi == 0 {
		return
	}
	for i, v := range x {
		if v != 0 {
			y[i] = y[i].AddMul(a, Of(v))
		}
	}
}
