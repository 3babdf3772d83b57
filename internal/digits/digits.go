// Package digits rounds numbers, and prints them for figures and tables.
package digits

import (
	"math"
	"strconv"
	"strings"
)

// Round returns x rounded to n significant decimal digits.
func Round(x float64, n int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', n-1, 64), 64) // it reads all that it writes
	return rounded
}

// Significant prints x to n significant digits, with a true minus sign and a short exponent.
func Significant(x float64, n int) string {
	if size := math.Abs(x); size >= math.Pow10(n) && size < 1e7 {
		return Fixed(x, 0) // zeros in place of its last digits would be no shorter
	}
	x = Round(x, n)
	if size := math.Abs(x); size == 0 || size >= 1e-3 && size < 1e7 {
		return Fixed(x, -1)
	}
	shorten := strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−")
	return shorten.Replace(strconv.FormatFloat(x, 'e', -1, 64))
}

// Fixed prints x with the given number of decimals and a true minus sign. Adding 0 turns −0 into 0.
func Fixed(x float64, decimals int) string {
	return strings.Replace(strconv.FormatFloat(x+0, 'f', decimals, 64), "-", "−", 1)
}
