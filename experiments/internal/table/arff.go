package table

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// isARFF reports whether the first line that is not a comment declares a relation or an attribute.
func isARFF(in *input) bool {
	for line := range strings.Lines(in.text) {
		line = trim(line)
		if line != "" && !isComment(line) {
			keyword, _ := cutField(line)
			return strings.EqualFold(keyword, "@relation") || strings.EqualFold(keyword, "@attribute")
		}
	}
	return false
}

// arff is a file in Weka's format, or in KEEL's dialect of it. Its text starts below @data.
type arff struct {
	*input
	table    *Table
	declared []map[string]bool // the values of each nominal attribute
	omitted  []string          // the value of each attribute in a sparse row that leaves it out
}

func openARFF(_ context.Context, in *input) (*Table, error) {
	a := &arff{input: in, table: &Table{File: in.name, Named: true, Label: -1}}
	t := a.table
	for in.text != "" {
		text, rest, _ := strings.Cut(in.text, "\n")
		line := in.line
		in.text, in.line = rest, line+1
		keyword, arguments := cutField(trim(text))
		switch lower := strings.ToLower(keyword); {
		case keyword == "", isComment(keyword), lower == "@relation", lower == "@inputs", lower == "@input":
		case lower == "@outputs", lower == "@output":
			t.Label = slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == arguments })
		case lower == "@attribute":
			if err := a.declare(line, arguments); err != nil {
				return nil, err
			}
		case lower == "@data" && len(t.Columns) > 0 && (arguments == "" || isComment(arguments)):
			t.Line, t.read = in.line, a.read
			return t, nil
		default:
			return nil, in.errorf(line, "expected @attribute and then @data on a line of its own, found %s",
				fault.Quote(trim(text)))
		}
	}
	return nil, in.errorf(0, "this ARFF file has no @data line")
}

// declare adds the attribute whose name and type are in text.
func (a *arff) declare(line int, text string) error {
	scanner := arffScanner{text: text}
	name, err := a.table.Name(line, scanner.value(" \t{").text)
	if err != nil {
		return err
	}
	column, omitted := Column{Name: name}, ""
	var declared map[string]bool
	switch kind := strings.ToLower(scanner.value(" \t{[").text); {
	case kind == "" && scanner.skip('{'):
		values := scanner.values(",}")
		if !scanner.skip('}') || len(values) == 0 {
			return a.errorf(line, "the values of %s need { and } around them, on one line", fault.Quote(name))
		}
		if len(values) == 1 && !values[0].quoted { // Weka also takes spaces for separators
			values = (&arffScanner{text: values[0].text}).values(" \t")
		}
		column.Kind, declared = Nominal, map[string]bool{}
		for i, value := range values {
			declared[value.text] = true
			if i == 0 {
				omitted = value.text
			}
		}
	case kind == "numeric", kind == "real", kind == "integer":
		omitted = "0"
	case kind == "string", kind == "date":
		column.Kind = Words
	default:
		return a.errorf(line, "attribute %s has the type %s; expected numeric, real, integer, string, date or "+
			"{values}, and a name with spaces needs quotes", fault.Quote(name), fault.Quote(kind))
	}
	a.table.Columns = append(a.table.Columns, column)
	a.declared = append(a.declared, declared)
	a.omitted = append(a.omitted, omitted)
	return nil
}

// arffCell is the value of one attribute in a row. A missing value is "".
type arffCell struct {
	column int
	text   string
}

// eachRow calls use with the cells of each row, in the order of their columns, and notes any weights.
func (a *arff) eachRow(ctx context.Context, use func(line int, cells []arffCell) error) ([]fault.Note, error) {
	var notes []fault.Note
	var cells []arffCell
	line := a.line - 1
	for text := range strings.Lines(a.text) {
		line++
		text = trim(text)
		if text == "" || text[0] == '%' {
			continue
		}
		scanner := arffScanner{text: text}
		var err error
		if scanner.skip('{') {
			cells, err = a.sparseRow(cells[:0], line, &scanner)
		} else {
			cells, err = a.denseRow(cells[:0], line, &scanner)
		}
		if err != nil {
			return nil, err
		}
		weight, ok := scanner.weight()
		if !ok {
			return nil, a.errorf(line, "expected the end of the row, found %s", fault.Quote(scanner.text))
		}
		if weight != 1 && notes == nil {
			notes = append(notes, fault.Notef("The rows of %s have weights, the first on line %d. They are not used.",
				filepath.Base(a.name), line))
		}
		if err := use(line, cells); err != nil {
			return nil, err
		}
		if line%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return notes, nil
}

func (a *arff) denseRow(cells []arffCell, line int, scanner *arffScanner) ([]arffCell, error) {
	whole, width := scanner.text, len(a.omitted)
	values := scanner.values(",{")
	if len(values) != width { // Weka takes any run of commas and spaces for one separator
		found := len(values)
		scanner.text = whole
		values = scanner.values(", \t{")
		values = slices.DeleteFunc(values, func(v arffValue) bool { return v.text == "" && !v.quoted })
		if len(values) != width && !scanner.unclosed {
			return nil, a.errorf(line, "expected %d values, one for each attribute, found %d", width, found)
		}
	}
	if scanner.unclosed {
		return nil, a.errorf(line, "a quote opens here and is never closed")
	}
	for j, value := range values {
		cell, err := a.cell(line, j, value)
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

func (a *arff) sparseRow(cells []arffCell, line int, scanner *arffScanner) ([]arffCell, error) {
	for !scanner.skip('}') {
		index := scanner.value(" \t,}").text
		j, err := strconv.Atoi(index)
		if err != nil || j < 0 || j >= len(a.omitted) {
			return nil, a.errorf(line, "expected } or an attribute's index from 0 to %d, found %s",
				len(a.omitted)-1, fault.Quote(index))
		}
		cell, err := a.cell(line, j, scanner.value(",}"))
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
		scanner.skip(',')
	}
	slices.SortStableFunc(cells, func(a, b arffCell) int { return a.column - b.column })
	for k := 1; k < len(cells); k++ {
		if cells[k].column == cells[k-1].column {
			return nil, a.errorf(line, "attribute %d is given twice", cells[k].column)
		}
	}
	return cells, nil
}

// cell checks a value against the declared type of attribute j.
func (a *arff) cell(line, j int, value arffValue) (arffCell, error) {
	t := a.table
	switch kind := t.Columns[j].Kind; {
	case kind == Nominal && a.declared[j][value.text] && (value.quoted || value.text != "?"):
	case !value.quoted && (value.text == "?" || value.text == "" || value.text == "<null>"):
		return arffCell{column: j}, nil
	case kind == Nominal:
		return arffCell{}, a.errorf(line, "%s: %s is not among the values that its @attribute line declares",
			t.Describe(j), fault.Quote(value.text))
	case kind == Numbers:
		if _, ok := Number(value.text); !ok && !isMissing(value.text) {
			return arffCell{}, a.errorf(line, "%s is declared numeric, but %s is not a finite number",
				t.Describe(j), fault.Quote(value.text))
		}
	}
	return arffCell{j, value.text}, nil
}

func (a *arff) read(ctx context.Context, request Request) (*Rows, error) {
	if a.isSparse() {
		return a.readSparse(ctx, request)
	}
	whole := &part{text: a.text}
	whole.countRows(len(a.omitted))
	room := whole.rows.room + strings.Count(a.text, "{") // a sparse row may be shorter
	g, err := newGrid(a.table, request, pointNotation, min(room, whole.breaks+1))
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(a.omitted))
	notes, err := a.eachRow(ctx, func(line int, cells []arffCell) error {
		copy(texts, a.omitted)
		for _, cell := range cells {
			texts[cell.column] = cell.text
		}
		return g.store(whole, line, texts)
	})
	if err != nil {
		return nil, err
	}
	rows := g.rows([]*part{whole})
	rows.Notes = notes
	return rows, nil
}

// isSparse reports whether the first row is.
func (a *arff) isSparse() bool {
	for line := range strings.Lines(a.text) {
		line = trim(line)
		if line != "" && line[0] != '%' {
			return line[0] == '{'
		}
	}
	return false
}

// readSparse takes time and memory only for the cells that are written, and for the columns wanted as text.
func (a *arff) readSparse(ctx context.Context, request Request) (*Rows, error) {
	t := a.table
	out, err := newSparseRows(t, request, strings.Count(a.text, "{"))
	if err != nil {
		return nil, err
	}
	var implied []int // the columns of the matrix in which a value that is left out is not 0
	for _, j := range request.Numbers {
		if j != Blank && a.omitted[j] != "0" {
			implied = append(implied, j)
		}
	}
	texts := slices.Clone(a.omitted)
	notes, err := a.eachRow(ctx, func(line int, cells []arffCell) error {
		for _, cell := range cells {
			texts[cell.column] = cell.text
			if a.omitted[cell.column] == "0" {
				out.addText(line, cell.column, cell.text)
			}
		}
		for _, j := range implied {
			out.addText(line, j, texts[j])
		}
		err := out.endRow(line, func(j int) string { return texts[j] })
		for _, cell := range cells {
			texts[cell.column] = a.omitted[cell.column]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return out.rows(notes)
}
