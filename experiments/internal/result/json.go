package result

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
)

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

// JSON returns the content of result.json. A NaN or an infinity is an error.
func (r *Result) JSON() ([]byte, error) {
	var value any = r
	if !r.Solved() {
		value = struct {
			Header
			Notes
		}{r.Header, r.Notes}
	}
	compact, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("the result holds a number out of range; try data.scale or a smaller C: %w", err)
	}
	return indent(compact), nil
}

// indent lays out compact JSON like json.Indent, but leaves each list of numbers on one line.
func indent(in []byte) []byte {
	out := make([]byte, 0, len(in)+len(in)/8+1024)
	margin := []byte{'\n'}
	for len(in) > 0 {
		if n := verbatim(in); n > 0 {
			out, in = append(out, in[:n]...), in[n:]
			continue
		}
		switch c := in[0]; c {
		case '{', '[':
			margin = append(margin, "  "...)
			out = append(append(out, c), margin...)
		case '}', ']':
			margin = margin[:len(margin)-2]
			out = append(append(out, margin...), c)
		case ',':
			out = append(append(out, c), margin...)
		case ':':
			out = append(out, ": "...)
		default:
			out = append(out, c)
		}
		in = in[1:]
	}
	return append(out, '\n')
}

// verbatim returns the length of the string or flat list of numbers that starts in, or else 0.
func verbatim(in []byte) int {
	switch in[0] {
	case '"':
		i := 1
		for ; in[i] != '"'; i++ {
			if in[i] == '\\' {
				i++
			}
		}
		return i + 1
	case '[':
		if end := 1 + bytes.IndexAny(in[1:], `]["{`); in[end] == ']' {
			return end + 1
		}
	}
	return 0
}
