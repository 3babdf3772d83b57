// Package memory allocates large arrays of numbers, in huge pages where the system has them.
package memory

import "unsafe"

const (
	cacheLine = 64
	hugePage  = 2 << 20
)

// Number is an element that holds no pointer, and so may live in memory that was allocated as bytes.
type Number interface {
	float64 | float32 | int32 | uint8
}

// Resize returns n elements, in v's memory if that is large enough. The contents are not kept.
func Resize[T Number](v []T, n int) []T {
	if n <= cap(v) {
		return v[:n]
	}
	return Make[T](n)
}

// Make returns n zeros that start on a cache line.
func Make[T Number](n int) []T {
	if n == 0 {
		return nil
	}
	element := int(unsafe.Sizeof(T(0)))
	// A last page that is less than half used stays in small pages, which take memory only when touched.
	huge := (element*n + hugePage/2) / hugePage * hugePage
	size, boundary := max(huge, (element*n+cacheLine-1)/cacheLine*cacheLine), cacheLine
	if huge > 0 {
		boundary = hugePage
	}
	raw := make([]byte, size+boundary)
	raw = raw[-uintptr(unsafe.Pointer(&raw[0]))&uintptr(boundary-1):][:size]
	if huge > 0 {
		adviseHuge(raw[:huge])
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&raw[0])), size/element)[:n]
}

// Singles returns the memory of v as twice as many float32, so that one array can serve both precisions in turn.
func Singles(v []float64) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(v))), 2*len(v))
}
