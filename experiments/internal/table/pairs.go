package table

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
		// A 0/1 feature has one digit. Without this case, BenchmarkLoad's sparse file takes a quarter longer.
		if colon+2 < len(text) && text[colon+2] == ' ' && text[colon+1]-'0' < 10 {
			pairs = append(pairs, pair{int(index), float64(text[colon+1] - '0')})
			i = colon + 3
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

// firstDisorder returns the first place where the indices fail to rise, or 0.
func firstDisorder(pairs []pair) int {
	for k := 1; k < len(pairs); k++ {
		if pairs[k].index <= pairs[k-1].index {
			return k
		}
	}
	return 0
}
