package dataset

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

// tableReader stores the rows of a table.
type tableReader struct {
	*input
	form     *table
	choice   choice
	notation notation
	needed   int   // cells that every row must have
	empty    []int // columns that must have no value
	sheet    *sheet
	values   []float64 // row after row
}

func (in *input) readTable(ctx context.Context) (*sheet, error) {
	t, err := in.survey()
	if err != nil {
		return nil, err
	}
	r, err := in.newTableReader(t)
	if err != nil {
		return nil, err
	}
	if r.notation, err = in.notationOf(t.rows, r.choice.features); err != nil {
		return nil, err
	}
	in.text, in.line = t.rows[0].from.text, t.rows[0].from.nextLine
	parts := in.cut(true)
	err = eachPart(ctx, parts, func(p *part) error {
		p.breaks = strings.Count(p.text, "\n")
		// A cell takes a byte at least, so empty lines cannot make a wide table ask for much memory.
		p.rows.room = min(p.breaks, len(p.text)/r.needed)
		if !strings.HasSuffix(p.text, "\n") {
			p.rows.room++
		}
		return nil
	})
	if err == nil {
		err = r.allocate(parts)
	}
	if err == nil {
		err = eachPart(ctx, parts, r.parse)
	}
	if err != nil {
		return nil, err
	}
	return r.sheet, r.finish(parts)
}

// readPoints reads the rows that are written in a config.
func (in *input) readPoints() (*sheet, error) {
	points := in.settings.Points
	r, err := in.newTableReader(&table{kinds: make([]kind, len(points[0].Cells)), rows: []record{{line: points[0].Line}}})
	if err != nil {
		return nil, err
	}
	parts := []*part{{rows: stretch{room: len(points)}}}
	if err := r.allocate(parts); err != nil {
		return nil, err
	}
	for _, point := range points {
		if len(point.Cells) != r.needed {
			return nil, in.errorf(point.Line, "this point has %d values, but the first has %d", len(point.Cells), r.needed)
		}
		if err := r.store(parts[0], point.Line, point.Cells); err != nil {
			return nil, err
		}
	}
	return r.sheet, r.finish(parts)
}

func (in *input) newTableReader(t *table) (r *tableReader, err error) {
	r = &tableReader{input: in, form: t, notation: notation{mark: '.'}, needed: 1}
	if in.like == nil {
		r.choice, err = t.choose(in.settings)
	} else {
		r.choice, err = t.follow(in.like, in.labelled)
	}
	if _, inConfig := errors.AsType[*settingError](err); inConfig {
		return nil, err
	} else if err != nil {
		return nil, in.errorf(t.rows[0].line, "%v", err)
	}
	for j, k := range t.kinds {
		if k == nothing && j != r.choice.label && !slices.Contains(r.choice.features, j) {
			r.empty = append(r.empty, j)
		} else {
			r.needed = j + 1
		}
	}
	return r, nil
}

func (r *tableReader) allocate(parts []*part) error {
	rows, _, err := r.place(parts)
	if err == nil {
		err = r.checkCells(rows * len(r.choice.features))
	}
	if err == nil {
		r.sheet, r.values = newSheet(r.name, rows), make([]float64, rows*len(r.choice.features))
	}
	return err
}

func (r *tableReader) parse(p *part) error {
	rows := records{text: p.text, separator: r.form.char, nextLine: p.line}
	for rows.next() {
		if rows.unclosed {
			return r.errorf(rows.line, "a quote opens here and is never closed")
		}
		if err := r.checkWidth(rows.line, rows.cells); err != nil {
			return err
		}
		if err := r.store(p, rows.line, rows.cells); err != nil {
			return err
		}
	}
	return nil
}

func (r *tableReader) checkWidth(line int, cells []string) error {
	if len(cells) < r.needed || slices.ContainsFunc(cells[r.needed:], func(cell string) bool { return cell != "" }) {
		return r.errorf(line, "expected %d cells with the separator %s, found %d; a note needs # before it, and a title data.skip_lines", r.needed, r.form.name, len(cells))
	}
	for _, j := range r.empty {
		if j < len(cells) && cells[j] != "" {
			return r.errorf(line, "column %d has a value here, but no name and no values in the first rows; give it a name in the header", j+1)
		}
	}
	return nil
}

func (r *tableReader) store(p *part, line int, cells []string) error {
	features := r.choice.features
	row := r.values[(p.rows.start+p.rows.used)*len(features):][:len(features)]
	for k, j := range features {
		value, ok := r.notation.parse(cells[j])
		if !ok && isMissing(cells[j]) {
			return r.missing(p, line, r.form.describe(j), cells[j])
		} else if !ok {
			return r.errorf(line, "%s: %s is not a finite number%s", r.form.describe(j), config.Quote(cells[j]), r.advice(line, j, cells[j]))
		}
		row[k] = value
	}
	label := ""
	if r.labelled {
		if label = cells[r.choice.label]; p.glance(label) < 0 && isMissingLabel(label) {
			return r.missing(p, line, r.form.describe(r.choice.label), label)
		}
	}
	return r.addRow(r.sheet, p, line, label)
}

// advice names the setting that is the likeliest cure for a cell that is not a number.
func (r *tableReader) advice(line, j int, cell string) string {
	switch {
	case r.settings.Points != nil:
		return ""
	case isNumeric(cell):
		return " in the notation of the other rows; set data.decimal to point or comma"
	case r.form.kinds[j] == words:
		return "; if the column holds the labels, name it in data.label_column, and if not, list it in data.ignore"
	case line == r.form.rows[0].line && r.form.names == nil:
		return "; if this row names the columns, set data.header: true"
	}
	return ""
}

func (r *tableReader) finish(parts []*part) error {
	s, cols := r.sheet, len(r.choice.features)
	s.warnings = r.form.warnings
	if err := r.gather(s, parts, r.notation); err != nil {
		return err
	}
	s.x = mat.NewDense(len(s.lines), cols, closeGaps(r.values, parts, rowsOf, cols))
	if r.like == nil {
		s.layout = r.form.layoutOf(r.choice)
	}
	return nil
}
