package result

import "strconv"

// Numbers is a list that may be a million long and mostly zeros and repeats, and is quick to encode.
type Numbers []float64

// MarshalJSON writes each number with the fewest digits that read back exactly.
func (n Numbers) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, 4*len(n)+2), '[')
	var last float64
	var lastText []byte
	for i, v := range n {
		if i > 0 {
			out = append(out, ',')
		}
		if v == 0 {
			out = append(out, '0')
			continue
		}
		if v != last {
			last, lastText = v, strconv.AppendFloat(lastText[:0], v, 'g', -1, 64)
		}
		out = append(out, lastText...)
	}
	return append(out, ']'), nil
}
