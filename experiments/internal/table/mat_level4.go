package table

import (
	"encoding/binary"
	"math"
)

// level4Header is what comes before the name of each variable in a level 4 file.
type level4Header struct{ Type, Rows, Cols, Imaginary, NameBytes int32 }

// level4Order returns the byte order of a level 4 file, which has no mark but a plausible first header, or nil.
func level4Order(content []byte) binary.ByteOrder {
	for machine, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		var h level4Header
		if _, err := binary.Decode(content, order, &h); err == nil && h.isPlausible(machine) {
			return order
		}
	}
	return nil
}

// isPlausible checks the four decimal digits of the type: the machine, 0, the precision, and full, text or sparse.
func (h level4Header) isPlausible(machine int) bool {
	digits := int(h.Type) - 1000*machine
	return digits >= 0 && digits/10 <= 5 && digits%10 <= 2 && h.Rows >= 0 && h.Cols >= 0 &&
		(h.Imaginary == 0 || h.Imaginary == 1) && h.NameBytes > 1 && h.NameBytes <= 64
}

func readLevel4(content []byte, order binary.ByteOrder) ([]*array, error) {
	kinds := [...]uint32{miDouble, miSingle, miInt32, miInt16, miUint16, miUint8}
	const text, sparse = 1, 2
	var arrays []*array
	for r := (matReader{rest: content, order: order}); len(r.rest) > 0; {
		var h level4Header
		if level4Order(r.rest) != order {
			return nil, errDamagedMAT
		}
		_, _ = binary.Decode(r.take(binary.Size(h)), order, &h) // level4Order has just decoded it
		a := &array{name: trim(string(r.take(int(h.NameBytes)))), rows: int(h.Rows), cols: int(h.Cols)}
		a.values = element{kind: kinds[h.Type%100/10], order: order}
		a.values.data = r.take(min(a.rows*a.cols, len(content)) * a.values.width())
		switch {
		case r.damaged:
		case h.Imaginary == 1:
			r.take(len(a.values.data))
			a.unusable = "complex"
		case h.Type%10 == text:
			r.damaged = !a.setCharacters(a.values)
		case h.Type%10 == sparse:
			r.damaged = !a.setTriplets()
		}
		if r.damaged {
			return nil, errDamagedMAT
		}
		arrays = append(arrays, a)
	}
	return arrays, nil
}

// setTriplets turns level 4's rows of (row, column, value), and a last one with the size, into a sparse matrix.
func (a *array) setTriplets() bool {
	if a.cols != 3 || a.rows == 0 {
		a.unusable = "complex"
		return a.cols == 4
	}
	list, length := a.values, a.rows
	a.rows, a.cols = list.index(length-1, math.MaxInt32), list.index(2*length-1, math.MaxInt32)
	a.values.data, a.sparse = list.data[2*length*list.width():], &coordinates{}
	seen := map[[2]int]bool{}
	for k := range length - 1 {
		i, j := list.index(k, a.rows), list.index(length+k, a.cols)
		if i < 1 || j < 1 || seen[[2]int{i, j}] {
			return false
		}
		seen[[2]int{i, j}] = true
		a.sparse.add(i-1, j-1)
	}
	return a.rows >= 0 && a.cols >= 0
}
