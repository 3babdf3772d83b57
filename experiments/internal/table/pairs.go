package table

import (
	"encoding/binary"
	"math/bits"
)

// pair is one index:value of LIBSVM text.
type pair struct {
	index int
	value float64
}

// scanPairs appends the pairs in text. It stops at the first field that is not a pair, and returns the text from there.
func scanPairs(pairs []pair, text string) (_ []pair, rest string) {
	for i := 0; ; {
		i = skipBlanks(text, i)
		index, colon := scanDigits(text, i, 0)
		if colon == i || colon-i >= 10 || index > MaxColumns || colon == len(text) || text[colon] != ':' {
			return pairs, text[i:]
		}
		if value, next, ok := scanShortValue(text, colon+1); ok {
			pairs = append(pairs, pair{int(index), value})
			i = next
			continue
		}
		value, end := scanNumber(text, colon+1, '.')
		if end == colon+1 || end < len(text) && !isBlank(text[end]) {
			return pairs, text[i:]
		}
		pairs = append(pairs, pair{int(index), value})
		i = end
	}
}

// scanShortValue reads a value like "1 " or "-0.25 ": one digit, up to seven decimals and a space.
// Scaled data is nearly all such values, and its pairs take a quarter longer through scanNumber.
func scanShortValue(text string, at int) (value float64, next int, ok bool) {
	const longest = len("-0.12345678")
	if at+longest > len(text) {
		return 0, 0, false
	}
	sign := 0
	if text[at] == '-' {
		sign = 1
	}
	at += sign
	digit := text[at] - '0'
	value = float64(digit)
	if text[at+1] == '.' {
		decimals, count := eightDecimals(binary.LittleEndian.Uint64([]byte(text[at+2 : at+10])))
		// The operands are exact, so the one rounding is right.
		value = float64(int64(digit)*1e8+int64(decimals)) / 1e8
		at += 1 + min(count, 7) // an eighth digit is then not the space that must follow
	}
	return value * float64(1-2*sign), at + 2, digit <= 9 && text[at+1] == ' '
}

// eightDecimals reads the digits at the start of eight bytes at once, and pads them with zeros to eight digits.
func eightDecimals(word uint64) (digits uint64, count int) {
	const ones = 0x0101010101010101
	word ^= '0' * ones
	others := ((word + 0x76*ones) | word) & (0x80 * ones) // the top bit of the first byte above 9, and maybe later ones
	word &= (others&-others)>>7 - 1
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32, bits.TrailingZeros64(others) / 8
}

// firstDisorder returns the first place where the indices fail to rise, or 0.
func firstDisorder(pairs []pair) int {
	for k := 1; k < len(pairs); k++ {
		if pairs[k].index <= pairs[k-1].index {
			return k
		}
	}
	return 0
}
