package dataset

import (
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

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
func (s *frame) coding(j int) (*coding, error) {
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
		m.cells = append(m.cells, cell)
		m.ids = append(m.ids, id)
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
func (s *frame) spelling(line, j int, cell string) (string, error) {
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
