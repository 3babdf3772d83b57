package table

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// findRowsOfNumbers sets the names and the rows of a table whose rows of data are those that have numbers.
func (d *delimited) findRowsOfNumbers(s sample) error {
	numeric := s.numericColumns()
	first := slices.IndexFunc(s.records, func(r record) bool {
		return isData(r.cells, numeric) || len(r.cells) == s.width && recursWhole(r.cells, s.records)
	})
	if first >= 0 && namesWords(s.records[first:]) {
		first++
	}
	if first < 0 || d.Header != nil && !*d.Header {
		first = 0
	}
	d.rows = s.records[first:]
	return d.findHeader(s.records[:first], s.width)
}

// isData tells a row of data, even a damaged one, from a title or a header.
func isData(cells []string, numeric []bool) bool {
	var numbers, misplaced int
	for j, cell := range cells {
		if IsNumeric(cell) {
			numbers++
		} else if j < len(numeric) && numeric[j] && !isMissing(cell) {
			misplaced++
		}
	}
	filled := countFilled(cells)
	if len(cells) != len(numeric) { // mostly numbers, or all its numbers in place and then a label of several words
		return 2*numbers > filled || len(cells) > len(numeric) && numbers > 0 && misplaced == 0
	}
	if numbers == 0 { // either all its features are missing, or it is text
		return misplaced == 0 && (filled > 1 || cells[0] == "") && !slices.Contains(cells, "-")
	}
	return numbers >= misplaced
}

// namesWords reports whether the first of the rows is a header that isData takes for a row with missing numbers.
// R and pandas write one above categories: the only numbers are the row names, which have no name.
func namesWords(rows []record) bool {
	cells := rows[0].cells
	if len(rows) < 2 || cells[0] != "" || countFilled(cells) < 2 || slices.ContainsFunc(cells, IsNumeric) {
		return false
	}
	recurring, repeating := recurrence(rows)
	return !slices.ContainsFunc(cells[1:], isMissingWord) && 4*recurring <= repeating && !endsInLabel(cells, rows[1:])
}

// recursWhole reports whether each cell is also in its column of a different row, as categories are and names are not.
func recursWhole(cells []string, rows []record) bool {
	for j, cell := range cells {
		hasCell := func(r record) bool {
			return len(r.cells) == len(cells) && r.cells[j] == cell && !slices.Equal(r.cells, cells)
		}
		if !slices.ContainsFunc(rows, hasCell) {
			return false
		}
	}
	return true
}

// findHeader sets the names from the best of the records above the rows, or from the first row.
func (d *delimited) findHeader(above []record, width int) error {
	var header record
	filled := filledWidth(d.rows)
	for _, r := range above {
		if len(r.cells) == width-1 && hasRowNames(d.rows) { // R's write.table gives that column no cell in the header
			r.cells = append([]string{""}, r.cells...)
		}
		for len(r.cells) > width && r.cells[len(r.cells)-1] == "" {
			r.cells = r.cells[:len(r.cells)-1]
		}
		if len(r.cells) < width && len(r.cells) >= filled {
			r.cells = append(r.cells, make([]string, width-len(r.cells))...)
		}
		if len(r.cells) == width && countNames(r.cells) >= max(countNames(header.cells), min(filled-1, 2), 1) {
			header = r
		}
	}
	if header.cells == nil {
		var err error
		header, err = d.headerAmongRows(above, width)
		if err != nil {
			return err
		}
	} else if d.Header == nil && endsInLabel(header.cells, d.rows) && hasDigit(header.cells[0]) {
		return d.errorf(header.line, "this row ends like the rows of data, but its other cells are not numbers; "+
			"correct them, or set %s: true", headerField)
	}
	return d.setNames(header)
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func (d *delimited) setNames(header record) error {
	for _, cell := range header.cells {
		name, err := d.table.Name(header.line, cell)
		if err != nil {
			return err
		}
		d.names = append(d.names, name)
	}
	return nil
}

// headerAmongRows handles a table with no plain header: its first row may be one, of numbers, or it may have none.
func (d *delimited) headerAmongRows(above []record, width int) (record, error) {
	first := d.rows[0]
	switch counted := countsColumns(first.cells); {
	case d.Header != nil && !*d.Header:
		return record{}, nil
	case len(above) > 0 && above[len(above)-1].line == first.line-1 && countNames(above[len(above)-1].cells) > 1:
		last := above[len(above)-1]
		if d.char != blanks || d.Header != nil {
			return record{}, d.errorf(last.line, "this header has %d cells, but the rows have %d; numbers with commas "+
				"need quotes or another separator, and a title needs %s", len(last.cells), width, skipLinesField)
		}
		d.table.Notes = append(d.table.Notes, fault.Notef(
			"Line %d of %s was taken for a title, as its %d words cannot name %d columns.",
			last.line, filepath.Base(d.table.File), len(last.cells), width))
	case len(first.cells) != width:
	case d.Header != nil, counted && first.cells[0] == "":
		d.rows = d.rows[1:]
		return first, nil
	case counted && len(d.rows) > fewRecords && !endsInLabel(first.cells, d.rows[1:]):
		return record{}, d.errorf(first.line, "this row may be data or may number the columns; set %s to true or false",
			headerField)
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

// hasRowNames reports whether the first column is as R writes row names: all different, and text, quoted or
// counting from 1.
func hasRowNames(rows []record) bool {
	seen := map[string]bool{}
	for i, r := range rows {
		name := r.cells[0]
		if seen[name] || IsNumeric(name) && name != strconv.Itoa(i+1) && !strings.HasPrefix(r.from.text, `"`) {
			return false
		}
		seen[name] = true
	}
	return true
}
