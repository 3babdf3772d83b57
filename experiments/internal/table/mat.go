package table

import (
	"bytes"
	"context"
	"math"
	"path/filepath"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

func isMAT(in *input) bool {
	return matOrder(in.content) != nil || level4Order(in.content) != nil ||
		bytes.HasPrefix(in.content, []byte("MATLAB 5.0 MAT-file")) || bytes.HasPrefix(in.content, []byte(hdf5Magic))
}

// hdf5Magic starts what Octave's save -hdf5 writes.
const hdf5Magic = "\x89HDF"

// openMAT makes a table of a matrix with a row for each example and, as its last column, any array of labels.
func openMAT(ctx context.Context, in *input) (*Table, error) {
	if err := in.checkPart(false, true); err != nil {
		return nil, err
	}
	arrays, err := in.readVariables(ctx)
	if err != nil {
		return nil, err
	}
	chosen, test, err := in.chooseVariables(arrays)
	if err != nil {
		return nil, err
	}
	t, err := in.tableOf(ctx, chosen)
	if err != nil {
		return nil, err
	}
	t.Part.Variables, t.Test.Variables = chosen.names(), test.names()
	if in.Variables == nil && countMatrices(arrays) > len(t.Part.Variables)+len(t.Test.Variables) {
		t.Notes = append(t.Notes, fault.Notef("Of the variables in %s, %s were read; %s chooses.",
			filepath.Base(in.name), List(t.Part.Variables), in.Section.Sub("Variables")))
	}
	if x, y := chosen.x, chosen.y; y != nil && x.rows == x.cols && y.rows == 1 && !x.isSymmetric() {
		t.Notes = append(t.Notes, fault.Notef("%s is square, and its rows were taken for the examples.", x))
	}
	return t, nil
}

func (in *input) readVariables(ctx context.Context) (arrays []*array, err error) {
	const hdf5Version = 0x0200
	switch order, older := matOrder(in.content), level4Order(in.content); {
	case bytes.HasPrefix(in.content, []byte(hdf5Magic)), order != nil && order.Uint16(in.content[124:]) == hdf5Version:
		name := filepath.Base(in.name)
		return nil, in.errorf(0, "this is a v7.3 (HDF5) file, and only those up to v7 are read; in MATLAB, run: "+
			"s = load('%s'); save('v7-%s', '-struct', 's', '-v7')", name, name)
	case order != nil:
		arrays, err = readLevel5(ctx, in.content, order)
	case older != nil:
		arrays, err = readLevel4(in.content, older)
	default:
		err = errDamagedMAT
	}
	if err != nil && ctx.Err() == nil {
		return nil, in.errorf(0, "%v", err)
	}
	return arrays, err
}

// isSymmetric looks at the first row and column of a square array. It is true of a matrix of kernel values.
func (a *array) isSymmetric() bool { return slices.Equal(a.column(0), a.transpose().column(0)) }

// matTable is a matrix of numbers and the labels of its rows, which may be nil.
type matTable struct {
	table  *Table
	x      *array
	labels []string
}

func (in *input) tableOf(ctx context.Context, v variables) (*Table, error) {
	x := v.x
	t := &Table{File: in.name, Line: 1, Label: -1}
	if x.cols > MaxColumns {
		return nil, in.errorf(0, "%d columns are more than the limit of %d", x.cols, MaxColumns)
	}
	if err := t.CheckSize(x.rows, 0); err != nil {
		return nil, err
	}
	// Empty rows take no room in the file, so only their number could stop a tiny file from asking for gigabytes.
	const manyRows, rowsForValue = 1 << 22, 100
	if x.sparse != nil && x.rows > max(manyRows, rowsForValue*len(x.sparse.rows)) {
		return nil, in.errorf(0, "%s is past the limit of %d rows for each value that is not 0", x, rowsForValue)
	}
	if x.texts != nil { // a cell array, such as xlsread's raw output
		return in.openCells(ctx, v.cells())
	}
	t.Columns = make([]Column, x.cols, x.cols+1)
	m := &matTable{table: t, x: x}
	if v.y != nil {
		m.labels, t.Label = v.labels(), x.cols
		t.Columns = append(t.Columns, Column{Kind: Numbers})
		if v.y.texts != nil {
			t.Columns[t.Label].Kind = Words
		}
	}
	t.read = m.readFull
	if x.sparse != nil {
		t.read = m.readSparse
	}
	return t, nil
}

// texts returns the columns that are wanted as text.
func (m *matTable) texts(request Request) ([][]string, error) {
	if err := m.table.CheckSize(m.x.rows, m.x.rows*len(request.Texts)); err != nil {
		return nil, err
	}
	texts := make([][]string, len(request.Texts))
	for k, j := range request.Texts {
		if j == m.x.cols {
			texts[k] = slices.Clone(m.labels)
		} else {
			texts[k] = m.x.column(j)
		}
	}
	return texts, nil
}

// number checks the value in a row of column j, which may be that of the labels.
func (m *matTable) number(i, j int, value float64) (float64, error) {
	if j == m.x.cols {
		var ok bool
		value, ok = Number(m.labels[i])
		if !ok && !isMissing(m.labels[i]) {
			return 0, m.table.NotNumber(i+1, j, m.labels[i])
		}
		if !ok {
			value = math.NaN()
		}
	}
	if math.IsInf(value, 0) {
		return 0, fault.In(m.table.File, i+1, "%s: %v is not a finite number", m.table.Describe(j), value)
	}
	return value, nil
}

func (m *matTable) readFull(ctx context.Context, request Request) (*Rows, error) {
	x, t, cols := m.x, m.table, len(request.Numbers)
	if err := t.CheckSize(x.rows, x.rows*cols); err != nil {
		return nil, err
	}
	texts, err := m.texts(request)
	if err != nil {
		return nil, err
	}
	values, lines, whole := make([]float64, x.rows*cols), make([]int, x.rows), &part{}
	for i := 0; i < x.rows && ctx.Err() == nil; i++ {
		row := whole.rows.used
		missing, err := m.fill(values[row*cols:][:cols], i, request.Numbers)
		switch {
		case err != nil:
			return nil, err
		case missing >= 0 && request.Missing == Refuse:
			return nil, t.NoValue(i+1, t.Describe(missing), "NaN")
		case missing >= 0 && request.Missing == Drop:
			whole.dropped = append(whole.dropped, i+1)
			continue
		}
		for _, column := range texts {
			column[row] = column[i]
		}
		lines[row] = i + 1
		whole.rows.used++
	}
	rows := gather([]*part{whole}, lines, texts)
	rows.X = dense(cols, values[:len(rows.Lines)*cols])
	return rows, ctx.Err()
}

// fill copies the given columns of row i, and returns the first of them that has no value, or -1.
func (m *matTable) fill(row []float64, i int, columns []int) (missing int, err error) {
	missing = -1
	for k, j := range columns {
		if j == Blank {
			continue
		}
		row[k] = math.NaN()
		if j < m.x.cols {
			row[k] = m.x.values.at(m.x.offset(i, j))
		}
		if isFinite(row[k]) {
			continue
		}
		row[k], err = m.number(i, j, row[k])
		if err != nil {
			return 0, err
		}
		if math.IsNaN(row[k]) && missing < 0 {
			missing = j
		}
	}
	return missing, nil
}

func (m *matTable) readSparse(ctx context.Context, request Request) (*Rows, error) {
	x := m.x
	out, err := newSparseRows(m.table, request, x.rows)
	if err != nil {
		return nil, err
	}
	texts, err := m.texts(request)
	if err != nil {
		return nil, err
	}
	textsOf := map[int][]string{}
	for k, j := range request.Texts {
		textsOf[j] = texts[k]
	}
	starts, order := x.sparse.byRow(x.rows)
	for i := 0; i < x.rows && ctx.Err() == nil; i++ {
		for _, k := range order[starts[i]:starts[i+1]] {
			j := int(x.sparse.cols[k])
			value, err := m.number(i, j, x.values.at(int(k)))
			if err != nil {
				return nil, err
			}
			out.add(j, value)
		}
		if m.labels != nil {
			out.addText(i+1, x.cols, m.labels[i])
		}
		if err := out.endRow(i+1, func(j int) string { return textsOf[j][i] }); err != nil {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return out.rows(nil)
}

// byRow sorts the stored values by counting: those of row i are order[starts[i]:starts[i+1]].
func (c *coordinates) byRow(rows int) (starts, order []int32) {
	starts, order = make([]int32, rows+2), make([]int32, len(c.rows))
	for _, i := range c.rows {
		starts[i+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for k, i := range c.rows {
		order[starts[i+1]] = int32(k)
		starts[i+1]++
	}
	return starts, order
}
