package qpjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"
)

// entry is one element of an array. jsonencode writes true and false for logical arrays, and
// null for Inf and NaN alike. An entry holds null as NaN until its argument gives it a meaning.
type entry float64

func (e *entry) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case "null":
		*e = entry(math.NaN())
	case "true":
		*e = 1
	case "0", "false":
		*e = 0
	default:
		// A number that is out of range is rounded to infinity.
		value, err := strconv.ParseFloat(string(text), 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return fmt.Errorf("has %.20s where a number belongs", bytes.Join(bytes.Fields(text), nil))
		}
		*e = entry(value)
	}
	return nil
}

// array is a scalar, a flat list or a list of rows.
type array struct {
	entries       []entry // row by row
	rows, columns int
	flat          bool // jsonencode writes a row and a column in the same way
}

func parseArray(text json.RawMessage) (array, error) {
	if text[0] != '[' {
		text = fmt.Appendf(nil, "[%s]", text)
	}
	if bytes.TrimSpace(text[1:])[0] != '[' {
		var entries []entry
		err := json.Unmarshal(text, &entries)
		return array{entries: entries, rows: 1, columns: len(entries), flat: true}, err
	}
	var rows [][]entry
	if err := json.Unmarshal(text, &rows); err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = errors.New("mixes rows with single values")
		}
		return array{}, err
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return array{}, fmt.Errorf("is ragged: row %d has length %d, but row 1 has length %d",
				i+1, len(row), len(rows[0]))
		}
	}
	return array{entries: slices.Concat(rows...), rows: len(rows), columns: len(rows[0])}, nil
}

// flattened returns a matrix's columns one after another, as MATLAB's a(:) does.
func (a array) flattened() array {
	if a.rows <= 1 || a.columns <= 1 {
		return a
	}
	entries := make([]entry, len(a.entries))
	for i, e := range a.entries {
		row, column := i/a.columns, i%a.columns
		entries[column*a.rows+row] = e
	}
	return array{entries: entries, rows: len(entries), columns: 1}
}

// values returns the entries, reading null as the given number.
func (a array) values(null float64) []float64 {
	values := make([]float64, len(a.entries))
	for i, e := range a.entries {
		values[i] = float64(e)
		if math.IsNaN(values[i]) {
			values[i] = null
		}
	}
	return values
}

// matrix returns nil for an empty array. A flat list is a row, unless the
// problem has one variable.
func (a array) matrix(oneVariable bool) mat.Matrix {
	if len(a.entries) == 0 {
		return nil
	}
	if a.flat && oneVariable {
		return mat.NewDense(len(a.entries), 1, a.values(math.NaN()))
	}
	return mat.NewDense(a.rows, a.columns, a.values(math.NaN()))
}
