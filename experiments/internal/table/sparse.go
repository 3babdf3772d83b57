package table

import (
	"math"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// sparseRows stores, one after another, rows that come as their non-zero cells.
type sparseRows struct {
	table   *Table
	request Request
	place   []int // of each column of the table in the matrix, or Blank
	whole   part

	row     []pair // the cells of the row in hand
	missing int    // the first of its columns that has no value, or -1

	starts []int
	index  []int32
	values []float64
	texts  [][]string
	lines  []int
}

// newSparseRows prepares for about the given number of rows.
func newSparseRows(t *Table, request Request, rows int) (*sparseRows, error) {
	if err := t.CheckSize(rows, rows*len(request.Texts)); err != nil {
		return nil, err
	}
	return &sparseRows{
		table: t, request: request, place: placesOf(t, request), missing: -1,
		starts: []int{0}, texts: make([][]string, len(request.Texts)),
	}, nil
}

// placesOf returns the place in the matrix of each column of the table, or Blank.
func placesOf(t *Table, request Request) []int {
	place := make([]int, len(t.Columns))
	for j := range place {
		place[j] = Blank
	}
	for k, j := range request.Numbers {
		if j != Blank {
			place[j] = k
		}
	}
	return place
}

// add puts a value, which is NaN if it is missing, in column j of the row in hand.
func (s *sparseRows) add(j int, value float64) {
	if s.place[j] == Blank || value == 0 {
		return
	}
	s.row = append(s.row, pair{s.place[j], value})
	if math.IsNaN(value) && s.missing < 0 {
		s.missing = j
	}
}

func (s *sparseRows) addText(line, j int, cell string) {
	switch value, ok := Number(cell); {
	case s.place[j] == Blank:
	case ok:
		s.add(j, value)
	case isMissing(cell):
		s.add(j, math.NaN())
	default:
		s.whole.addMisfit(s.table, line, j, cell)
	}
}

// endRow stores the row in hand, whose cell in column j has the text textOf(j).
func (s *sparseRows) endRow(line int, textOf func(j int) string) error {
	row, missing := s.row, s.missing
	s.row, s.missing = row[:0], -1
	switch {
	case missing >= 0 && s.request.Missing == Refuse:
		return s.table.NoValue(line, s.table.Describe(missing), "")
	case missing >= 0 && s.request.Missing == Drop:
		s.whole.dropped = append(s.whole.dropped, line)
		return nil
	}
	sortPairs(row)
	for _, cell := range row {
		s.index = append(s.index, int32(cell.index))
		s.values = append(s.values, cell.value)
	}
	for k, j := range s.request.Texts {
		s.texts[k] = append(s.texts[k], textOf(j))
	}
	s.starts = append(s.starts, len(s.values))
	s.lines = append(s.lines, line)
	s.whole.rows.used++
	return s.table.CheckSize(len(s.lines), len(s.values))
}

func (s *sparseRows) rows(notes []fault.Note) (*Rows, error) {
	rows := gather([]*part{&s.whole}, s.lines, s.texts)
	rows.Notes = notes
	var err error
	rows.X, err = compressed(len(s.request.Numbers), s.starts, s.index, s.values)
	return rows, err
}
