// Package memory allocates the solver's large arrays.
package memory

import "unsafe"

const (
	cacheLine = 64
	hugePage  = 2 << 20
)

// Resize returns n elements that start on a cache line, in v's memory if that is large enough.
// The contents are not kept.
func Resize(v []float64, n int) []float64 {
	if n <= cap(v) {
		return v[:n]
	}
	boundary := cacheLine
	if 8*n >= hugePage/2 {
		boundary = hugePage
	}
	size := (8*n + boundary - 1) / boundary * boundary
	raw := make([]byte, size+boundary)
	raw = raw[-uintptr(unsafe.Pointer(&raw[0]))&uintptr(boundary-1):][:size]
	if boundary == hugePage {
		adviseHuge(raw)
	}
	return unsafe.Slice((*float64)(unsafe.Pointer(&raw[0])), size/8)[:n]
}
