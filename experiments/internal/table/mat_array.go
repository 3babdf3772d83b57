package table

import (
	"fmt"
	"math"
	"strconv"
)

// array is a variable of a MATLAB file. It holds numbers, texts or fields, unless it is unusable.
type array struct {
	name       string
	rows, cols int
	unusable   string // what the array is, if it cannot be part of a table
	transposed bool   // the file has it the other way round

	values element      // column after column; or those of the coordinates
	sparse *coordinates // nil for a full array
	texts  []string     // column after column
	fields []*array
}

// coordinates is where the stored values of a sparse array are.
type coordinates struct{ rows, cols []int32 }

func (c *coordinates) add(i, j int) {
	c.rows = append(c.rows, int32(i))
	c.cols = append(c.cols, int32(j))
}

func (a *array) transpose() *array {
	out := *a
	out.rows = a.cols
	out.cols = a.rows
	out.transposed = !a.transposed
	if a.sparse != nil {
		out.sparse = &coordinates{a.sparse.cols, a.sparse.rows}
	}
	return &out
}

// isUsable is false of arrays of other things than numbers and texts, and of empty ones.
func (a *array) isUsable() bool { return a.unusable == "" && a.rows*a.cols > 0 }

func (a *array) isVector() bool { return a.rows == 1 || a.cols == 1 }

// offset returns the place of a cell of a full array among its values or texts.
func (a *array) offset(i, j int) int {
	if a.transposed {
		return i*a.cols + j
	}
	return j*a.rows + i
}

// text returns a cell as text. It takes constant time only if the array is full.
func (a *array) text(i, j int) string {
	switch {
	case a.texts != nil:
		return a.texts[a.offset(i, j)]
	case a.sparse == nil:
		return numberText(a.values.at(a.offset(i, j)))
	}
	return a.column(j)[i]
}

// column returns the cells of column j as text.
func (a *array) column(j int) []string {
	texts := make([]string, a.rows)
	for i := range texts {
		texts[i] = "0"
		if a.sparse == nil {
			texts[i] = a.text(i, j)
		}
	}
	if a.sparse != nil {
		for k, col := range a.sparse.cols {
			if int(col) == j {
				texts[a.sparse.rows[k]] = numberText(a.values.at(k))
			}
		}
	}
	return texts
}

// numberText returns the shortest text that reads back as the value, or "" for NaN.
func numberText(value float64) string {
	switch {
	case math.IsNaN(value):
		return ""
	case value == math.Trunc(value) && math.Abs(value) < 1e15:
		return strconv.FormatInt(int64(value), 10)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// hotColumns returns, for each row of a full matrix, the number from 1 of the one column that is 1 where the others
// are 0 or −1. It returns nil if the matrix is not such a coding of classes.
func (a *array) hotColumns() []string {
	if a.texts != nil || a.sparse != nil || a.isVector() {
		return nil
	}
	var labels []string
	for i := range a.rows {
		for j := range a.cols {
			switch value := a.values.at(a.offset(i, j)); {
			case value == 1 && len(labels) == i:
				labels = append(labels, strconv.Itoa(j+1))
			case value != 0 && value != -1:
				return nil
			}
		}
		if len(labels) == i {
			return nil
		}
	}
	return labels
}

// String gives the name and the shape, for a message.
func (a *array) String() string {
	name := strconv.Quote(fmt.Sprintf("%.63s", a.name))
	name = name[1 : len(name)-1]
	if a.unusable != "" {
		return fmt.Sprintf("%s (%s)", name, a.unusable)
	}
	return fmt.Sprintf("%s (%d × %d)", name, a.rows, a.cols)
}
