package table

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

var powersOfTen = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// scanNumber reads the decimal number that starts at text[from], with the given decimal mark, and returns its end.
// end is from if there is no finite number there. The value is the one that strconv.ParseFloat gives.
func scanNumber(text string, from int, mark byte) (value float64, end int) {
	i, negative := from, false
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		negative = text[i] == '-'
		i++
	}
	start, exponent := i, 0
	digits, i := scanDigits(text, i, 0)
	count := i - start
	if i < len(text) && text[i] == mark {
		point := i + 1
		digits, i = scanDigits(text, point, digits)
		count += i - point
		exponent = point - i
	}
	if count == 0 {
		return 0, from
	}
	if i < len(text) && text[i]|0x20 == 'e' {
		var power int
		power, i = scanExponent(text, i)
		exponent += power
	}
	switch {
	case count > 19 || exponent < -22 || exponent > 22 || exponent > 0 && digits > 1<<53:
		return parseSlowly(text, from, i, mark)
	case digits > 1<<53:
		value = divideExactly(digits, -exponent)
	case exponent < 0: // both operands are exact, so the one rounding is the right one
		value = float64(int64(digits)) / powersOfTen[-exponent]
	default:
		value = float64(int64(digits)) * powersOfTen[exponent]
	}
	if negative {
		value = -value
	}
	return value, i
}

// scanDigits appends the digits at text[i] to number, which wraps around after 19 of them.
func scanDigits(text string, i int, number uint64) (uint64, int) {
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		number = number*10 + uint64(text[i]-'0')
	}
	return number, i
}

// scanExponent reads the exponent whose letter is at text[at]. end is at if no digits follow.
func scanExponent(text string, at int) (power, end int) {
	start, sign := at+1, 1
	if start < len(text) && (text[start] == '-' || text[start] == '+') {
		if text[start] == '-' {
			sign = -1
		}
		start++
	}
	digits, end := scanDigits(text, start, 0)
	switch {
	case end == start:
		return 0, at
	case end-start > 4:
		return math.MaxInt16, end // leaves it to strconv
	}
	return sign * int(digits), end
}

// divideExactly returns digits / 10^k, rounded once, for the 17 to 19 digits that full-precision output has. It finds
// 62 bits of digits / 5^k in integers, sets the lowest if there is a remainder, and lets the conversion round.
func divideExactly(digits uint64, k int) float64 {
	fives := math.Float64bits(powersOfTen[k])&(1<<52-1) | 1<<52 // 5^k, shifted: the mantissa of 10^k
	fivesExponent := int(math.Float64bits(powersOfTen[k])>>52) - 1075
	shift := bits.LeadingZeros64(digits)
	digits <<= shift
	quotient, remainder := bits.Div64(digits>>2, digits<<62, fives<<11)
	if remainder != 0 {
		quotient |= 1
	}
	twos := -62 + 11 - shift - fivesExponent
	return float64(int64(quotient)) * math.Float64frombits(uint64(1023+twos)<<52)
}

func parseSlowly(text string, from, end int, mark byte) (float64, int) {
	number := text[from:end]
	if mark != '.' {
		number = strings.Replace(number, string(mark), ".", 1)
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, from
	}
	return value, end
}
