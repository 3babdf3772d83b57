package table

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf16"
)

// This file decodes level 5 of MathWorks' MAT-File Format, which save writes with -v6 and -v7.

// The classes of an array. Those from mxDouble to mxUint64 hold numbers.
const (
	mxCell   = 1
	mxStruct = 2
	mxChar   = 4
	mxSparse = 5
	mxDouble = 6
	mxUint64 = 15
	mxOpaque = 17
)

const matHeaderBytes = 128

var errDamagedMAT = errors.New("this .mat file is damaged or cut short")

// matOrder returns the byte order of a level 5 or later file, or nil.
func matOrder(content []byte) binary.ByteOrder {
	switch {
	case len(content) < matHeaderBytes:
		return nil
	case string(content[126:128]) == "IM" && content[124] == 0:
		return binary.LittleEndian
	case string(content[126:128]) == "MI" && content[125] == 0:
		return binary.BigEndian
	}
	return nil
}

// readLevel5 returns the variables of a file. The fields of a structure are variables of their own.
func readLevel5(ctx context.Context, content []byte, order binary.ByteOrder) ([]*array, error) {
	var arrays []*array
	room := UnpackedLimit(len(content))
	for r := (matReader{rest: content[matHeaderBytes:], order: order}); len(r.rest) > 0; {
		e := r.next()
		if e.kind == miCompressed && !r.damaged {
			var err error
			e, err = inflate(e, room)
			if err != nil {
				return nil, err
			}
			room -= int64(len(e.data))
		}
		a, ok := readArray(e, 0)
		if r.damaged || !ok {
			return nil, errDamagedMAT
		}
		if a.name != "" { // the array with no name holds the insides of objects
			arrays = a.appendLeaves(arrays, a.name)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return arrays, nil
}

// inflate returns the element inside a compressed one, if it has at most limit bytes.
func inflate(packed element, limit int64) (element, error) {
	const bestRatio = 1032 // of deflate
	stream, err := zlib.NewReader(bytes.NewReader(packed.data))
	if err != nil {
		return element{}, errDamagedMAT
	}
	var tag [8]byte
	if _, err := io.ReadFull(stream, tag[:]); err != nil {
		return element{}, errDamagedMAT
	}
	size := int64(packed.order.Uint32(tag[4:]))
	switch {
	case size > bestRatio*int64(len(packed.data)):
		return element{}, errDamagedMAT
	case size > limit:
		return element{}, errors.New("its variables unpack to more than the limit; save only those that are needed")
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(stream, data); err != nil {
		return element{}, errDamagedMAT
	}
	// Reading to the end tests the checksum, which some versions of MATLAB leave out.
	if _, err := io.CopyN(io.Discard, stream, 8); !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return element{}, errDamagedMAT
	}
	return element{packed.order.Uint32(tag[:]), data, packed.order}, nil
}

// readArray decodes an array that lies depth levels inside cells and structures. ok is false if it is damaged.
func readArray(e element, depth int) (a *array, ok bool) {
	const maxDepth, complexFlag, logicalFlag = 8, 0x800, 0x200
	if e.kind != miMatrix {
		return nil, false
	}
	if len(e.data) == 0 {
		return &array{}, true
	}
	r := &matReader{rest: e.data, order: e.order}
	flags := r.next()
	if len(flags.data) < 4 {
		return nil, false
	}
	bits := e.order.Uint32(flags.data)
	class := bits & 0xff
	if class == mxOpaque {
		name, _, kind := r.next(), r.next(), r.next()
		return &array{name: string(name.data), unusable: fmt.Sprintf("a %.20s object", kind.data)}, !r.damaged
	}
	dims := r.next()
	a = &array{name: string(r.next().data)}
	if dims.count() < 2 {
		return nil, false
	}
	a.rows, a.cols = dims.index(0, math.MaxInt32), dims.index(1, math.MaxInt32)
	for k := 2; k < dims.count(); k++ {
		if dims.at(k) != 1 {
			a.unusable = fmt.Sprintf("an array of %d dimensions", dims.count())
		}
	}
	switch {
	case a.rows < 0 || a.cols < 0:
		return nil, false
	case a.unusable != "":
	case bits&complexFlag != 0:
		a.unusable = "complex"
	case depth > maxDepth:
		a.unusable = "nested too deeply"
	case class == mxCell:
		a.readCells(r, depth)
	case class == mxStruct:
		a.readFields(r, depth)
	case class == mxChar:
		r.damaged = !a.setCharacters(r.next()) || r.damaged
	case class == mxSparse:
		a.readSparse(r, bits&logicalFlag != 0)
	case class >= mxDouble && class <= mxUint64:
		a.values = r.next()
		r.damaged = r.damaged || a.values.count() != a.rows*a.cols
	default:
		a.unusable = "an object"
	}
	return a, !r.damaged
}

// readCells keeps the text of each cell, if they all hold one line of text, one number or nothing.
func (a *array) readCells(r *matReader, depth int) {
	for range a.rows * a.cols {
		cell, ok := readArray(r.next(), depth+1)
		switch {
		case !ok:
			r.damaged = true
			return
		case cell.unusable != "" || cell.fields != nil || cell.rows*cell.cols > 1:
			a.unusable, a.texts = "a cell array of arrays", nil
			return
		case cell.rows*cell.cols == 0:
			a.texts = append(a.texts, "")
		default:
			a.texts = append(a.texts, cell.text(0, 0))
		}
	}
}

func (a *array) readFields(r *matReader, depth int) {
	lengths, names := r.next(), r.next()
	if a.rows*a.cols != 1 || lengths.count() != 1 || len(names.data) == 0 {
		a.unusable = "an array of structures"
		return
	}
	length := lengths.index(0, len(names.data))
	r.damaged = r.damaged || length < 1
	for rest := names.data; !r.damaged && len(rest) >= length; rest = rest[length:] {
		field, ok := readArray(r.next(), depth+1)
		if !ok {
			r.damaged = true
			return
		}
		name, _, _ := bytes.Cut(rest[:length], []byte{0})
		field.name = string(name)
		a.fields = append(a.fields, field)
	}
}

// appendLeaves appends the array under the given name or, if it is a structure, its fields under name.field.
func (a *array) appendLeaves(arrays []*array, name string) []*array {
	if a.fields == nil {
		a.name = name
		return append(arrays, a)
	}
	for _, field := range a.fields {
		arrays = field.appendLeaves(arrays, name+"."+field.name)
	}
	return arrays
}

// setCharacters makes a column of texts from a matrix of characters, and reports whether they fill it.
func (a *array) setCharacters(e element) bool {
	var characters []rune
	if e.kind == miUTF8 || a.rows == 1 && e.width() == 1 { // Octave writes UTF-8 as bytes
		characters = bytes.Runes(e.data)
	} else {
		for i := range e.count() {
			characters = append(characters, rune(e.index(i, math.MaxInt32)))
		}
	}
	switch {
	case a.rows*a.cols == 0:
		a.rows, a.cols = 0, 0
		return true
	case a.rows > 1 && len(characters) != a.rows*a.cols:
		a.unusable = "a matrix of characters whose rows differ in length"
		return true
	}
	for i := range a.rows {
		var units []uint16
		for k := i; k < len(characters); k += a.rows {
			if utf16.IsSurrogate(characters[k]) {
				units = append(units, uint16(characters[k]))
			} else {
				units = utf16.AppendRune(units, characters[k])
			}
		}
		a.texts = append(a.texts, trim(string(utf16.Decode(units))))
	}
	a.cols = 1
	return len(characters) > 0 || a.rows == 1
}

// readSparse reads compressed columns: the row of each value, where each column starts, and the values.
func (a *array) readSparse(r *matReader, logical bool) {
	rows, starts := r.next(), r.next()
	a.values = r.next()
	if r.damaged || starts.count() != a.cols+1 {
		r.damaged = true
		return
	}
	stored := starts.index(a.cols, rows.count())
	if logical && a.values.count() < stored { // MATLAB calls these bytes doubles
		a.values.kind = miUint8
	}
	r.damaged = stored < 0 || a.values.count() < stored || starts.at(0) != 0
	a.sparse = &coordinates{}
	for j := 0; j < a.cols && !r.damaged; j++ {
		from, to, last := starts.index(j, stored), starts.index(j+1, stored), -1
		r.damaged = to < from
		for k := from; k < to && !r.damaged; k++ {
			i := rows.index(k, a.rows-1)
			r.damaged = i <= last
			last = i
			a.sparse.add(i, j)
		}
	}
}
