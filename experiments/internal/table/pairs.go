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
		pairs, i = scanPlainPairs(pairs, text, i)
		i = skipBlanks(text, i)
		index, colon := scanDigits(text, i, 0)
		if colon == i || colon-i >= 10 || index > MaxColumns || colon == len(text) || text[colon] != ':' {
			return pairs, text[i:]
		}
		value, end := scanNumber(text, colon+1, '.')
		if end == colon+1 || end < len(text) && !isBlank(text[end]) {
			return pairs, text[i:]
		}
		pairs = append(pairs, pair{int(index), value})
		i = skipBlanks(text, end)
	}
}

// scanPlainPairs appends pairs for as long as they are like "12:1 " or "3:-0.25 ": a short index, one digit,
// up to seven decimals and a space. Scaled data is nearly all such pairs, and this loop makes no call for them.
func scanPlainPairs(pairs []pair, text string, i int) (_ []pair, end int) {
	for {
		index, at := scanDigits(text, i, 0)
		if uint(at-i-1) >= 7 || at+3 >= len(text) || text[at] != ':' {
			return pairs, i
		}
		sign := 0
		if text[at+1] == '-' {
			sign = 1
		}
		at += 1 + sign
		digit, after := text[at]-'0', text[at+1]
		value := float64(digit)
		if after == '.' && at+10 <= len(text) {
			decimals, count := eightDecimals(binary.LittleEndian.Uint64([]byte(text[at+2 : at+10])))
			value = float64(int64(digit)*1e8+int64(decimals)) / 1e8 // exact operands, so the one rounding is right
			at += 1 + min(count, 7)                                 // an eighth digit is then not the space that must follow
			after = text[at+1]
		}
		if digit > 9 || after != ' ' {
			return pairs, i
		}
		pairs, i = append(pairs, pair{int(index), value * float64(1-2*sign)}), at+2
	}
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
