package match

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/solver/learn"
)

// Parameter is a number that can be searched. All are positive, and are searched by their logarithms.
type Parameter int

// The parameters. C is last, as it is the one along which a solution can start from the one before.
const (
	Gamma Parameter = iota
	Coef0
	Epsilon
	Nu
	C
	parameters // their number
)

func (p Parameter) String() string { return [parameters]string{"γ", "coef0", "ε", "ν", "C"}[p] }

// of returns the place of the parameter in a spec.
func (p Parameter) of(s *learn.Spec) *float64 {
	return [parameters]*float64{&s.Kernel.Gamma, &s.Kernel.Coef0, &s.Epsilon, &s.Nu, &s.C.Value}[p]
}

// usual returns the value that most tools start from.
func (p Parameter) usual() float64 { return [parameters]float64{1, 1, 0.1, 0.5, 1}[p] }

// A series lists the leading digits of the values that it has in each decade.
type series []float64

var (
	decades     = series{1}
	halfDecades = series{1, 3}
	roundValues = series{1, 2, 3, 5}
	fineValues  = series{1, 1.5, 2, 3, 5, 7}
	oneDigit    = series{1, 2, 3, 4, 5, 6, 7, 8, 9}
)

// interval is the values from low to high, both included.
type interval struct{ low, high float64 }

func (i interval) width() float64 { return i.high - i.low }

func (i interval) clamp(value float64) float64 { return min(max(value, i.low), i.high) }

// around returns the part of i that is within a factor of a value.
func (i interval) around(value, factor float64) interval {
	return interval{max(i.low, value/factor), min(i.high, value*factor)}
}

func (i interval) contains(value float64) bool { return value >= i.low && value <= i.high }

// in returns the values of the series within an interval, ascending.
func (s series) in(i interval) (values []float64) {
	const farthest = 300 // powers of ten that a float64 holds
	first, last := max(math.Floor(math.Log10(i.low)), -farthest), min(math.Log10(i.high), farthest)
	for power := first; power <= last; power++ {
		for _, digits := range s {
			if value := rounded(digits*math.Pow(10, power), 2); i.contains(value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// rounded returns a value to so many significant digits.
func rounded(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64) // it is a number
	return value
}

// ascending returns the values of all the lists in order, each once.
func ascending(lists ...[]float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// The most complexity of a value that people commonly choose, and the least of one with two digits.
const (
	roundComplexity    = 3.8
	twoDigitComplexity = 6
)

// complexity says how unlikely a person is to choose a value, in about the bits that it takes to name it.
func (p Parameter) complexity(value float64) float64 {
	digits, _, _ := strings.Cut(strconv.FormatFloat(value, 'e', -1, 64), "e")
	fraction, _ := math.Frexp(value)
	remote := min(0.2*math.Abs(math.Log10(value/p.usual())), 1)
	switch {
	case value == p.usual():
		return 0
	case digits == "1":
		return 0.8 + remote
	case digits == "5":
		return 2 + remote
	case digits == "2", digits == "3":
		return 2.3 + remote
	case len(digits) == 1, fraction == 0.5:
		return 4 + remote
	}
	return 3*min(float64(len(digits)-1), 3) + remote
}
