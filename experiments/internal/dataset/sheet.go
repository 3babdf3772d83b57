package dataset

import (
	"context"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver/learn"
)

// sheet is the chosen columns of a file, before labels and categories are given their numbers.
type sheet struct {
	*file
	choice
	rows    *table.Rows      // as they were read
	x       mat.Matrix       // the columns of categories are still 0
	lines   []int            // of each row
	texts   map[int][]string // by column
	coded   map[int]*coding  // built by coding
	dropped []int            // lines with a missing value
}

// reading is how to read the chosen columns.
type reading struct {
	task    Task
	missing table.Missing
	serial  bool // the matrix has a column for serial numbers before the features
	indices *table.Indices
}

func (f *file) read(ctx context.Context, c choice, how reading) (*sheet, error) {
	request := table.Request{Missing: how.missing, Indices: how.indices}
	if how.serial {
		request.Numbers, request.Missing = []int{table.Blank}, table.Refuse
	}
	for _, j := range c.features {
		if c.categorical[j] {
			request.Numbers, request.Texts = append(request.Numbers, table.Blank), append(request.Texts, j)
		} else {
			request.Numbers = append(request.Numbers, j)
		}
	}
	for _, j := range append([]int{c.label}, c.others...) {
		if j != none {
			request.Texts = append(request.Texts, j)
		}
	}
	if how.task == Regression && c.label != none {
		request.Later = []int{c.label}
	}
	rows, err := f.Read(ctx, request)
	if err != nil {
		return nil, err
	}
	s := &sheet{file: f, choice: c, rows: rows, x: rows.X, lines: rows.Lines, dropped: rows.Dropped}
	s.texts, s.coded = map[int][]string{}, map[int]*coding{}
	for k, j := range request.Texts {
		s.texts[j] = rows.Texts[k]
	}
	return s, nil
}

// subset returns a copy of the given rows, of which there must be one or more.
func (s *sheet) subset(rows []int) *sheet {
	out := *s
	out.x, out.lines = learn.SelectRows(s.x, rows), Pick(s.lines, rows)
	out.texts, out.coded = map[int][]string{}, map[int]*coding{}
	for j, cells := range s.texts {
		out.texts[j] = Pick(cells, rows)
	}
	return &out
}

// coding numbers the different values of a column.
type coding struct {
	ids    []int   // of each row, as an index into values, or none if its value is missing
	values []value // in the order of their first rows
}

// value is the one spelling of a label or a category, with the first line that has it and how many rows do.
type value struct {
	text       string
	line, rows int
	isNumber   bool // in the file's notation
}

// coding returns that of column j, which must have been read as text.
func (s *sheet) coding(j int) (*coding, error) {
	if s.coded[j] != nil {
		return s.coded[j], nil
	}
	c := &coding{ids: make([]int, len(s.lines))}
	byCell, byText := cellIDs{rest: map[string]int{}}, map[string]int{}
	for row, cell := range s.texts[j] {
		id, known := byCell.find(cell)
		if !known {
			text, err := s.spelling(s.lines[row], j, cell)
			if err != nil {
				return nil, err
			}
			_, isNumber := s.rows.Number(cell)
			id = c.idOf(byText, value{text: text, line: s.lines[row], isNumber: isNumber})
			byCell.add(cell, id)
		}
		c.ids[row] = id
		if id != none {
			c.values[id].rows++
		}
	}
	s.coded[j] = c
	return c, nil
}

// cellIDs is a map that compares its first few keys before it hashes. Most columns of labels have no others.
type cellIDs struct {
	cells []string
	ids   []int
	rest  map[string]int
}

func (m *cellIDs) find(cell string) (id int, known bool) {
	if at := slices.Index(m.cells, cell); at >= 0 {
		return m.ids[at], true
	}
	id, known = m.rest[cell]
	return id, known
}

func (m *cellIDs) add(cell string, id int) {
	const few = 4
	if len(m.cells) < few {
		m.cells, m.ids = append(m.cells, cell), append(m.ids, id)
	} else {
		m.rest[cell] = id
	}
}

func (c *coding) idOf(byText map[string]int, v value) int {
	if v.text == "" {
		return none
	}
	if _, known := byText[v.text]; !known {
		byText[v.text] = len(c.values)
		c.values = append(c.values, v)
	}
	return byText[v.text]
}

func textsOf(values []value) []string {
	texts := make([]string, len(values))
	for id, v := range values {
		texts[id] = v.text
	}
	return texts
}

// spelling returns the one spelling of a cell in column j, or "" if it has no value.
func (s *sheet) spelling(line, j int, cell string) (string, error) {
	switch number, ok := s.rows.Number(cell); {
	case s.IsMissing(j, cell):
		return "", nil
	case s.Indexed && strings.Contains(cell, ","):
		return "", fault.In(s.File, line, "%s is a list of labels; a row must have one", fault.Quote(cell))
	case ok && isExact(number):
		return numberKey(number), nil
	}
	return s.Name(line, cell)
}

// complete returns the sheet without the rows that cannot be used for lack of a text: a label, which is never filled
// in, or a category if such rows are to be dropped. It is an error if they are to be refused.
func (s *sheet) complete(how reading) (*sheet, error) {
	var needed []int
	if how.missing != table.Keep {
		needed = slices.Sorted(maps.Keys(s.categorical))
	}
	if how.task != OneClass && s.label != none {
		needed = append(needed, s.label)
	}
	var kept []int
	dropped := slices.Clone(s.dropped)
	lacks, err := s.firstMissing(needed, how.task)
	if err != nil {
		return nil, err
	}
	if len(lacks) == 0 && len(s.lines) > 0 {
		return s, nil
	}
	for row, line := range s.lines {
		switch j, lacking := lacks[row]; {
		case lacking && how.missing == table.Refuse:
			return nil, s.NoValue(line, s.Describe(j), s.texts[j][row])
		case lacking:
			dropped = append(dropped, line)
		default:
			kept = append(kept, row)
		}
	}
	if len(kept) == 0 {
		return nil, fault.In(s.File, 0, "every row has a missing value; leave out the empty column with %s", ignoreField)
	}
	out := s.subset(kept)
	out.dropped = dropped
	return out, nil
}

// firstMissing returns, for each row that lacks a text in any of the columns, the first such column.
func (s *sheet) firstMissing(columns []int, task Task) (map[int]int, error) {
	lacks := map[int]int{}
	for _, j := range slices.Backward(columns) {
		if j == s.label && task == Regression { // too many different values to code
			for row, cell := range s.texts[j] {
				if _, ok := s.rows.Number(cell); !ok && s.IsMissing(j, cell) {
					lacks[row] = j
				}
			}
			continue
		}
		c, err := s.coding(j)
		if err != nil {
			return nil, err
		}
		for row, id := range c.ids {
			if id == none {
				lacks[row] = j
			}
		}
	}
	return lacks, nil
}

// notes returns what reading found worth a warning.
func (s *sheet) notes() []fault.Note {
	notes := slices.Concat(s.Notes, s.rows.Notes)
	if len(s.dropped) == 0 {
		return notes
	}
	return append(notes, fault.Notef("Rows with missing values were left out of %s: %d of %d, the first on line %d.",
		filepath.Base(s.File), len(s.dropped), len(s.dropped)+len(s.lines), slices.Min(s.dropped)))
}

// target returns the labels as numbers.
func (s *sheet) target() ([]float64, error) {
	target := make([]float64, len(s.lines))
	for row, cell := range s.texts[s.label] {
		var ok bool
		target[row], ok = s.rows.Number(cell)
		switch {
		case ok:
		case table.IsNumeric(cell):
			return nil, s.NotNumber(s.lines[row], s.label, cell)
		default:
			return nil, fault.In(s.File, s.lines[row], "%s: %s is not a finite number, as the target of a regression "+
				"must be; check %s and %s", s.Describe(s.label), fault.Quote(cell), labelField, modelField)
		}
	}
	return target, nil
}

// gaps returns the number of missing values in each column of x that has any, and the first row with one.
func gaps(x mat.Matrix) (counts map[int]int, first int) {
	counts = map[int]int{}
	rows, _ := x.Dims()
	for i := rows - 1; i >= 0; i-- {
		eachStored(x, i, func(j int, value float64) {
			if math.IsNaN(value) {
				counts[j]++
				first = i
			}
		})
	}
	return counts, first
}

func (s *sheet) gapNotes(counts map[int]int, first int) []fault.Note {
	total := 0
	for _, count := range counts {
		total += count
	}
	if total == 0 {
		return nil
	}
	return []fault.Note{fault.Notef(
		"Missing values of %s are filled in from the training rows: %d of them, the first on line %d.",
		filepath.Base(s.File), total, s.lines[first])}
}
