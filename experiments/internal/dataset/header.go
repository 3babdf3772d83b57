package dataset

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// table is the form of a table: what separates its cells, what its columns are called and where its rows start.
type table struct {
	separator
	names    []string // of each column; nil if there is no header
	kinds    []kind   // of each column
	rows     []record // the sample's rows of data; at least one
	warnings []string
	byName   map[string][]int // built by named
}

// kind is what a column holds.
type kind int

const (
	numbers  kind = iota
	words         // may be the labels
	rowNames      // the first column, when the header leaves it unnamed
	nothing       // no name and no values, as after a separator that ends each line
)

// survey finds the form of a table. Above the rows there may be titles, a header and a row of units.
func (in *input) survey() (*table, error) {
	if line, rest, _ := strings.Cut(in.text, "\n"); strings.HasPrefix(line, "sep=") { // Excel's hint
		in.text, in.line = rest, in.line+1
	}
	s := in.bestSample()
	numeric := s.numericColumns()
	first := slices.IndexFunc(s.records, func(r record) bool { return isData(r.cells, numeric) })
	header := in.settings.Header
	switch {
	case len(s.records) == 0:
		return nil, in.errorf(0, "there are no rows of data")
	case s.score == 0:
		last := s.records[len(s.records)-1]
		return nil, in.errorf(last.line, "found no rows of numbers; expected a table or LIBSVM text")
	case header != nil && !*header, first < 0:
		first = 0
	}
	t := &table{separator: s.separator, rows: s.records[first:]}
	if err := in.findHeader(t, s.records[:first], s.width); err != nil {
		return nil, err
	}
	if len(t.rows) == 0 {
		return nil, in.errorf(0, "there are no rows of data below the header")
	}
	for j := range s.width {
		t.kinds = append(t.kinds, t.kindOf(j, numeric[j]))
	}
	return t, nil
}

// isData tells a row of data, even a damaged one, from a title or a header.
func isData(cells []string, numeric []bool) bool {
	var filled, numbers, misplaced int
	for j, cell := range cells {
		if cell != "" {
			filled++
		}
		if isNumeric(cell) {
			numbers++
		} else if j < len(numeric) && numeric[j] && !isMissing(cell) {
			misplaced++
		}
	}
	if len(cells) != len(numeric) { // mostly numbers, or all its numbers in place and then a label of several words
		return 2*numbers > filled || len(cells) > len(numeric) && numbers > 0 && misplaced == 0
	}
	if numbers == 0 { // either all its features are missing, or it is text
		return misplaced == 0 && (filled > 1 || cells[0] == "") && !slices.Contains(cells, "-")
	}
	return numbers >= misplaced
}

func (in *input) findHeader(t *table, above []record, width int) error {
	var header record
	for _, r := range above {
		if len(r.cells) == width-1 && hasRowNames(t.rows) { // R's write.table gives that column no cell in the header
			r.cells = append([]string{""}, r.cells...)
		}
		for len(r.cells) > width && r.cells[len(r.cells)-1] == "" {
			r.cells = r.cells[:len(r.cells)-1]
		}
		if len(r.cells) < width && len(r.cells) >= filledWidth(t.rows) {
			r.cells = append(r.cells, make([]string, width-len(r.cells))...)
		}
		if len(r.cells) == width && countNames(r.cells) >= max(countNames(header.cells), min(filledWidth(t.rows)-1, 2), 1) {
			header = r
		}
	}
	if header.cells == nil {
		var err error
		if header, err = in.headerAmongRows(t, above, width); err != nil {
			return err
		}
	} else if in.settings.Header == nil && endsInLabel(header.cells, t.rows) && strings.ContainsAny(header.cells[0], "0123456789") {
		return in.errorf(header.line, "this row ends like the rows of data, but its other cells are not numbers; correct them, or set data.header: true")
	}
	for _, name := range header.cells {
		if !isText(name) {
			return in.notText(header.line, name)
		}
		t.names = append(t.names, strings.Clone(norm.NFC.String(strings.Join(strings.Fields(name), " "))))
	}
	return nil
}

// headerAmongRows handles a table with no plain header: its first row may be one, of numbers, or it may have none.
func (in *input) headerAmongRows(t *table, above []record, width int) (record, error) {
	first := t.rows[0]
	switch counted := countsColumns(first.cells); {
	case in.settings.Header != nil && !*in.settings.Header:
		return record{}, nil
	case len(above) > 0 && above[len(above)-1].line == first.line-1 && countNames(above[len(above)-1].cells) > 1:
		last := above[len(above)-1]
		if t.char != blanks || in.settings.Header != nil {
			return record{}, in.errorf(last.line, "this header has %d cells, but the rows have %d; numbers with commas need quotes or another separator, and a title needs data.skip_lines", len(last.cells), width)
		}
		t.warnings = append(t.warnings, fmt.Sprintf("Line %d of %s was taken for a title, as its %d words cannot name %d columns.", last.line, filepath.Base(in.name), len(last.cells), width))
	case len(first.cells) != width:
	case in.settings.Header != nil, counted && first.cells[0] == "":
		t.rows = t.rows[1:]
		return first, nil
	case counted && len(t.rows) > fewRecords && !endsInLabel(first.cells, t.rows[1:]):
		return record{}, in.errorf(first.line, "this row may be data or may number the columns; set data.header to true or false")
	}
	return record{}, nil
}

// endsInLabel reports whether the last cell is also the last of one of the rows.
func endsInLabel(cells []string, rows []record) bool {
	last := cells[len(cells)-1]
	return last != "" && slices.ContainsFunc(rows, func(r record) bool { return r.cells[len(r.cells)-1] == last })
}

// countsColumns reports whether cells are 0, 1, 2, … or 1, 2, 3, …, as in the header of unnamed columns,
// perhaps after an empty cell and before the name of the labels.
func countsColumns(cells []string) bool {
	if cells[0] == "" {
		cells = cells[1:]
	}
	if len(cells) < 3 || cells[0] != "0" && cells[0] != "1" {
		return false
	}
	for j, cell := range cells[:len(cells)-1] {
		if cell != strconv.Itoa(j+int(cells[0][0]-'0')) {
			return false
		}
	}
	return true
}

// countNames returns the number of different cells that could be names, and are not units in brackets.
func countNames(cells []string) int {
	names := map[string]bool{}
	for _, cell := range cells {
		if cell != "" && cell != "-" && cell[0] != '(' && cell[0] != '[' {
			names[cell] = true
		}
	}
	return len(names)
}

// filledWidth returns the number of columns up to the last that has a value.
func filledWidth(rows []record) (width int) {
	for _, r := range rows {
		for j := len(r.cells); j > width; j-- {
			if r.cells[j-1] != "" {
				width = j
			}
		}
	}
	return width
}

// hasRowNames reports whether the first column is as R writes row names: all different, and text, quoted or counting from 1.
func hasRowNames(rows []record) bool {
	seen := map[string]bool{}
	for i, r := range rows {
		name := r.cells[0]
		if seen[name] || isNumeric(name) && name != strconv.Itoa(i+1) && !strings.HasPrefix(r.from.text, `"`) {
			return false
		}
		seen[name] = true
	}
	return true
}

func (t *table) kindOf(j int, numeric bool) kind {
	unnamed := t.names == nil || t.names[j] == ""
	switch {
	case unnamed && !slices.ContainsFunc(t.rows, func(r record) bool { return j < len(r.cells) && r.cells[j] != "" }):
		return nothing
	case j == 0 && t.names != nil && (unnamed || t.names[0] == "Unnamed: 0"):
		return rowNames
	case numeric:
		return numbers
	}
	return words
}
