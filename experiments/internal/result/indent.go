package result

import (
	"bytes"
	"io"
)

// indenter lays out compact JSON like json.Indent, but piece by piece, and with each list of numbers on one line.
// It keeps its first error.
type indenter struct {
	w      io.Writer
	margin []byte // a new line and the present indentation
	err    error
}

// write takes the next piece, which must not end inside a string or a list of numbers.
func (d *indenter) write(in []byte) {
	if d.err != nil {
		return
	}
	out := make([]byte, 0, len(in)+len(in)/8+1024)
	for len(in) > 0 {
		if n := verbatim(in); n > 0 {
			out = append(out, in[:n]...)
			in = in[n:]
			continue
		}
		switch c := in[0]; c {
		case '{', '[':
			d.margin = append(d.margin, "  "...)
			out = append(append(out, c), d.margin...)
		case '}', ']':
			d.margin = d.margin[:len(d.margin)-2]
			out = append(append(out, d.margin...), c)
		case ',':
			out = append(append(out, c), d.margin...)
		case ':':
			out = append(out, ": "...)
		default:
			out = append(out, c)
		}
		in = in[1:]
	}
	_, d.err = d.w.Write(out)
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
		if end := 1 + bytes.IndexAny(in[1:], `]["{`); end > 0 && in[end] == ']' {
			return end + 1
		}
	}
	return 0
}
