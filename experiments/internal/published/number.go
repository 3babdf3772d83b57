package published

import (
	"math"
	"strconv"
	"strings"
)

// number is a printed number, with how far the truth may be from it.
type number struct {
	value float64
	slack float64 // half a unit of the last digit; 0 for a fraction, which is exact
	whole bool    // printed with no point, exponent or per cent sign
}

// parseNumber reads a decimal such as 0.270 or 1.5e-3, a percentage, or a fraction.
func parseNumber(text string) (number, bool) {
	text = strings.ReplaceAll(text, "−", "-") // as pasted from a paper
	if above, below, ok := strings.Cut(text, "/"); ok {
		numerator, okAbove := parseDecimal(above)
		denominator, okBelow := parseDecimal(below)
		return number{value: numerator.value / denominator.value}, okAbove && okBelow && denominator.value != 0
	}
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		n, ok := parseDecimal(percent)
		return number{value: n.value / 100, slack: n.slack / 100}, ok
	}
	return parseDecimal(text)
}

func parseDecimal(text string) (number, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "+-.e0123456789") != "" {
		return number{}, false
	}
	mantissa, exponent, _ := strings.Cut(text, "e")
	_, decimals, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent) // 0 when there is none
	n := number{value: value, slack: math.Pow10(power-len(decimals)) / 2, whole: !strings.ContainsAny(text, ".e")}
	return n, !math.IsInf(n.slack, 0)
}

// Exact means as exact as the solver: its default tolerance leaves errors of about 1e-8.
const exactShare, exactFloor = 1e-6, 1e-9

// reach returns how far from n a number may be that is printed as n. A tie rounds either way.
func (n number) reach() float64 {
	if n.slack == 0 {
		return exactShare*math.Abs(n.value) + exactFloor
	}
	return n.slack*(1+1e-6) + 1e-15*math.Abs(n.value)
}

// admits reports whether x could have been printed as n.
func (n number) admits(x float64) bool { return math.Abs(x-n.value) <= n.reach() }
