package table

import (
	"encoding/binary"
	"fmt"
	"math"
)

// The types of a level 5 data element.
const (
	miInt8       = 1
	miUint8      = 2
	miInt16      = 3
	miUint16     = 4
	miInt32      = 5
	miUint32     = 6
	miSingle     = 7
	miDouble     = 9
	miInt64      = 12
	miUint64     = 13
	miMatrix     = 14
	miCompressed = 15
	miUTF8       = 16
	miUTF16      = 17
	miUTF32      = 18
)

// element is a list of values of one type, as the file has them. MATLAB stores doubles in a smaller type if it can.
type element struct {
	kind  uint32
	data  []byte
	order binary.ByteOrder
}

// width returns the bytes in one value, or 0 if the values are not numbers.
func (e element) width() int {
	switch e.kind {
	case miInt8, miUint8:
		return 1
	case miInt16, miUint16, miUTF16:
		return 2
	case miInt32, miUint32, miSingle, miUTF32:
		return 4
	case miInt64, miUint64, miDouble:
		return 8
	}
	return 0
}

func (e element) count() int {
	if e.width() == 0 {
		return 0
	}
	return len(e.data) / e.width()
}

// at returns value i, which must be below count.
func (e element) at(i int) float64 {
	switch e.kind {
	case miDouble:
		return math.Float64frombits(e.order.Uint64(e.data[8*i:]))
	case miSingle:
		return float64(math.Float32frombits(e.order.Uint32(e.data[4*i:])))
	case miInt8:
		return float64(int8(e.data[i]))
	case miUint8:
		return float64(e.data[i])
	case miInt16:
		return float64(int16(e.order.Uint16(e.data[2*i:])))
	case miUint16, miUTF16:
		return float64(e.order.Uint16(e.data[2*i:]))
	case miInt32:
		return float64(int32(e.order.Uint32(e.data[4*i:])))
	case miUint32, miUTF32:
		return float64(e.order.Uint32(e.data[4*i:]))
	case miInt64:
		return float64(int64(e.order.Uint64(e.data[8*i:])))
	case miUint64:
		return float64(e.order.Uint64(e.data[8*i:]))
	}
	panic(fmt.Sprintf("table: an element of type %d has no values", e.kind))
}

// index returns value i if it is a whole number from 0 to limit, and otherwise -1.
func (e element) index(i, limit int) int {
	if value := e.at(i); value >= 0 && value <= float64(limit) && value == math.Trunc(value) {
		return int(value)
	}
	return -1
}

// matReader takes elements from the start of rest. Once it is damaged, they are empty.
type matReader struct {
	rest    []byte
	order   binary.ByteOrder
	damaged bool
}

func (r *matReader) take(count int) []byte {
	if r.damaged || count < 0 || count > len(r.rest) {
		r.damaged, r.rest = true, nil
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *matReader) next() element {
	tag := r.take(8)
	if tag == nil {
		return element{}
	}
	kind, size := r.order.Uint32(tag), int(r.order.Uint32(tag[4:]))
	if small := int(kind >> 16); small != 0 { // up to four bytes share the tag
		r.damaged = small > 4
		return element{kind & 0xffff, tag[4 : 4+min(small, 4)], r.order}
	}
	e := element{kind, r.take(size), r.order}
	if kind != miCompressed {
		r.take(min(-size&7, len(r.rest)))
	}
	return e
}
