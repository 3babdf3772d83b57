package table

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// delimited is a table of text whose cells are divided by a separator.
type delimited struct {
	*input
	separator
	table *Table
	names []string // of each column; nil if there is no header
	rows  []record // the sample's rows of data; at least one
}

// openDelimited finds the form of a table from its first rows. Above them there may be titles, a header and units.
func openDelimited(_ context.Context, in *input) (*Table, error) {
	if line, rest, _ := strings.Cut(in.text, "\n"); strings.HasPrefix(line, "sep=") { // Excel's hint
		in.text = rest
		in.line++
	}
	s := in.bestSample()
	if len(s.records) == 0 {
		return nil, in.errorf(0, "there are no rows of data")
	}
	d := &delimited{input: in, separator: s.separator, table: &Table{File: in.name, Label: -1}}
	findRows := d.findRowsOfNumbers
	if s.isWordy() {
		s.width = s.usualWidth
		findRows = d.findRowsOfWords
	}
	if err := findRows(s); err != nil {
		return nil, err
	}
	if len(d.rows) == 0 {
		return nil, in.errorf(0, "there are no rows of data below the header")
	}
	t := d.table
	t.Named = d.names != nil
	t.Line = d.rows[0].line
	t.read = d.read
	t.Columns = make([]Column, s.width)
	for j := range t.Columns {
		t.Columns[j].Kind = d.kindOf(j)
		if t.Named {
			t.Columns[j].Name = d.names[j]
		}
	}
	return t, nil
}

func (d *delimited) kindOf(j int) Kind {
	var filled, numbers, bits, truths, words int
	for _, r := range d.rows {
		if j >= len(r.cells) || r.cells[j] == "" {
			continue
		}
		filled++
		switch cell := r.cells[j]; {
		case cell == "0" || cell == "1":
			bits++
		case IsNumeric(cell):
			numbers++
		case isTruth(cell):
			truths++
		case !isMissing(cell):
			words++
		}
	}
	unnamed := d.names == nil || d.names[j] == ""
	switch {
	case unnamed && filled == 0:
		return Nothing
	case j == 0 && d.names != nil && (unnamed || d.names[0] == "Unnamed: 0"):
		return RowNames
	case truths > 0 && numbers+words == 0:
		return Truths
	case words+truths > numbers+bits:
		return Words
	}
	return Numbers
}

func (d *delimited) read(ctx context.Context, request Request) (*Rows, error) {
	numbers, err := d.notationOf(d.rows, slices.Concat(request.Numbers, request.Later))
	if err != nil {
		return nil, err
	}
	shape := d.shapeFor(request)
	first := d.rows[0].from
	parts := cut(first.text, d.partSize, true)
	for _, p := range parts {
		p.countRows(shape.needed)
	}
	rows, _ := place(parts, first.nextLine)
	g, err := newGrid(d.table, request, numbers, rows)
	if err != nil {
		return nil, err
	}
	err = eachPart(ctx, parts, func(p *part) error {
		rows := records{text: p.text, separator: d.char, nextLine: p.line}
		for rows.next() {
			if err := d.check(&rows, shape); err != nil {
				return err
			}
			if err := g.store(p, rows.line, rows.cells); err != nil {
				return err
			}
			p.lastLine, p.lastCell = rows.line, cmp.Or(rows.cells...)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	stored := g.rows(parts)
	stored.Notes = d.summaryNotes(parts, stored.Lines)
	return stored, nil
}

// summaryNotes warns if the last of the lines that were read starts like a spreadsheet's row of totals.
func (d *delimited) summaryNotes(parts []*part, lines []int) []fault.Note {
	words := []string{"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt", "合计", "总计"}
	for _, p := range parts {
		isLast := len(lines) > 0 && p.lastLine == lines[len(lines)-1]
		startsAlike := func(r record) bool { return r.line != p.lastLine && cmp.Or(r.cells...) == p.lastCell }
		if isLast && slices.Contains(words, strings.ToLower(strings.TrimSuffix(p.lastCell, ":"))) &&
			!slices.ContainsFunc(d.rows, startsAlike) {
			return []fault.Note{fault.Notef("Line %d of %s starts with %s and was read as data; remove it if it "+
				"sums up the rows.",
				p.lastLine, filepath.Base(d.table.File), fault.Quote(p.lastCell))}
		}
	}
	return nil
}

// rowShape is what every row must be like.
type rowShape struct {
	needed int   // cells
	empty  []int // columns that must have no value
}

func (d *delimited) shapeFor(request Request) rowShape {
	wanted := make([]bool, len(d.table.Columns))
	for _, j := range slices.Concat(request.Numbers, request.Texts) {
		if j != Blank {
			wanted[j] = true
		}
	}
	shape := rowShape{needed: 1}
	for j, column := range d.table.Columns {
		if column.Kind == Nothing && !wanted[j] {
			shape.empty = append(shape.empty, j)
		} else {
			shape.needed = j + 1
		}
	}
	return shape
}

func (d *delimited) check(row *records, shape rowShape) error {
	cells := row.cells
	switch {
	case row.unclosed:
		return d.errorf(row.line, "a quote opens here and is never closed")
	case len(cells) < shape.needed || countFilled(cells[shape.needed:]) > 0:
		return d.errorf(row.line, "expected %d cells with the separator %s, found %d; a note needs # before it, "+
			"and a title %s", shape.needed, d.separator.name, len(cells), skipLinesField)
	case d.repeatsHeader(cells):
		return d.errorf(row.line, "the header comes again here, with %s; remove this line", fault.Quote(cells[0]))
	}
	for _, j := range shape.empty {
		if j < len(cells) && cells[j] != "" {
			return d.errorf(row.line, "column %d has a value here, but no name and no values in the first rows; "+
				"give it a name in the header", j+1)
		}
	}
	return nil
}

// repeatsHeader finds the seam of two files that were joined. Names that are numbers may be data as well.
func (d *delimited) repeatsHeader(cells []string) bool {
	return len(d.names) > 1 && slices.Equal(cells, d.names) && !slices.ContainsFunc(cells, IsNumeric)
}

func countFilled(cells []string) (filled int) {
	for _, cell := range cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}
