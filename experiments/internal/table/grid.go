package table

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/memory"
)

// grid stores rows that come as cells of text. Its parts may be filled in parallel.
type grid struct {
	table    *Table
	request  Request
	notation notation
	values   []float64 // row after row
	texts    [][]string
	lines    []int
}

// newGrid makes room for the rows of the parts, which have been placed.
func newGrid(t *Table, request Request, numbers notation, rows int) (*grid, error) {
	if err := t.CheckSize(rows, rows*max(len(request.Numbers), len(request.Texts))); err != nil {
		return nil, err
	}
	g := &grid{table: t, request: request, notation: numbers}
	g.values, g.lines = memory.Make[float64](rows*len(request.Numbers)), make([]int, rows)
	for range request.Texts {
		g.texts = append(g.texts, make([]string, rows))
	}
	return g, nil
}

// store adds to a part the row with these cells, which include all that are asked for.
func (g *grid) store(p *part, line int, cells []string) error {
	t, columns := g.table, g.request.Numbers
	row := p.rows.start + p.rows.used
	values := g.values[row*len(columns):][:len(columns)]
	var misfits []int // they count only if the row is kept
	for k, j := range columns {
		if j == Blank {
			continue
		}
		value, ok := g.notation.parse(cells[j])
		if !ok && t.Columns[j].Kind == Truths {
			value, ok = Truth(cells[j])
		}
		switch {
		case ok:
		case !isMissing(cells[j]):
			value = math.NaN()
			misfits = append(misfits, j)
		case g.request.Missing == Keep:
			value = math.NaN()
		case g.request.Missing == Drop:
			p.dropped = append(p.dropped, line)
			return nil
		default:
			return t.NoValue(line, t.Describe(j), cells[j])
		}
		values[k] = value
	}
	for _, j := range misfits {
		p.addMisfit(t, line, j, cells[j])
	}
	for k, j := range g.request.Texts {
		g.texts[k][row] = cells[j]
	}
	g.lines[row] = line
	p.rows.used++
	return nil
}

func (p *part) addMisfit(t *Table, line, j int, cell string) {
	if p.misfitAt == nil {
		p.misfitAt = map[int]int{}
	}
	if _, known := p.misfitAt[j]; !known {
		p.misfitAt[j] = len(p.misfits)
		p.misfits = append(p.misfits, Misfit{Column: j, Err: t.NotNumber(line, j, cell)})
	}
	p.misfits[p.misfitAt[j]].Count++
}

// rows joins the parts. It uses up the grid.
func (g *grid) rows(parts []*part) *Rows {
	cols := len(g.request.Numbers)
	rows := gather(parts, g.lines, g.texts)
	rows.X, rows.notation = dense(cols, closeGaps(g.values, parts, rowsOf, cols)), g.notation
	return rows
}

// Record is a row of cells that comes from no file of its own.
type Record struct {
	Cells []string
	Line  int
}

// FromRecords returns the table of one or more points that are written in the named file.
func FromRecords(file string, points []Record) *Table {
	t := &Table{File: file, Columns: make([]Column, len(points[0].Cells)), Line: points[0].Line, Label: -1}
	for j := range t.Columns {
		isTruth := func(p Record) bool { return j < len(p.Cells) && isTruth(p.Cells[j]) }
		if slices.ContainsFunc(points, isTruth) {
			t.Columns[j].Kind = Truths
		}
	}
	in := input{name: file}
	t.read = func(_ context.Context, request Request) (*Rows, error) {
		g, err := newGrid(t, request, pointNotation, len(points))
		if err != nil {
			return nil, err
		}
		whole := &part{}
		for _, point := range points {
			if count := len(point.Cells); count != len(t.Columns) {
				return nil, in.errorf(point.Line, "this point has %d values, but the first has %d", count,
					len(t.Columns))
			}
			if err := g.store(whole, point.Line, point.Cells); err != nil {
				return nil, err
			}
		}
		return g.rows([]*part{whole}), nil
	}
	return t
}
