// Package table reads the columns of a data file, whatever its format. It knows nothing of labels or features.
//
// Open finds the columns and what each holds. Read then parses the ones that are asked for, numbers straight into a
// matrix. A format is one file, whose open function fills in a Table, and one line of formats.
//
// Every fault in a file is a *fault.Error.
package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// Limits on a file, well above real use.
const (
	MaxBytes   = 8 << 30 // after unpacking
	MaxRows    = 100_000_000
	MaxColumns = 20_000_000 // also the highest LIBSVM index
	MaxCells   = 1 << 30    // numbers stored
)

// UnpackedLimit returns the most bytes that a compressed file of the given size may hold.
// Real data seldom packs better than 30 to 1, and a file that is made to exhaust memory packs 1,000 to 1.
func UnpackedLimit(packed int) int64 { return min(MaxBytes, max(1<<30, 200*int64(packed))) }

// The settings that messages blame or advise.
const (
	separatorField   fault.Field = "Data.Separator"
	decimalField     fault.Field = "Data.Decimal"
	headerField      fault.Field = "Data.Header"
	skipLinesField   fault.Field = "Data.SkipLines"
	encodingField    fault.Field = "Data.Encoding"
	missingField     fault.Field = "Data.Missing"
	formatField      fault.Field = "Data.Format"
	categoricalField fault.Field = "Data.Categorical"
)

// Dialect settles how a file is written, where its contents leave doubt. Zero values are inferred from the file.
// It is stored with a model.
type Dialect struct {
	Format    string `json:"format,omitempty"`
	Separator string `json:"separator,omitempty"`
	Decimal   string `json:"decimal,omitempty"`
	Header    *bool  `json:"header,omitempty"`
	SkipLines int    `json:"skip_lines,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
}

// Part names the part of a file that holds the table. The zero value leaves it to be inferred.
type Part struct {
	Sheet     string   // of a workbook: its name, or its number from 1
	Variables []string // of a MATLAB file: the matrix and, if it has none of its own, the labels
}

// Options says how to open a file.
type Options struct {
	Dialect
	Part
	// Section is the group of settings that gave Part, for messages.
	Section fault.Field
	// Like is nil for a training file.
	Like *Like
}

// Like is what the training file tells about a file of further rows, which may be too short to tell it itself.
type Like struct {
	Features int             // how many there are
	Names    map[string]bool // of the columns
	Values   map[string]bool // of the categories
}

// Kind is what a column holds. Where the format does not declare it, it is judged from the first rows.
type Kind int

// The kinds of column.
const (
	Numbers  Kind = iota
	Truths        // True and False, which read as the numbers 1 and 0
	Words         // text of any sort
	Nominal       // values that the file declares to be categories
	RowNames      // the first column, when the header leaves it unnamed
	Nothing       // no name and no values, as after a separator that ends each line
)

// Column describes a column.
type Column struct {
	Name string
	Kind Kind
}

// Table is an open file.
type Table struct {
	File    string
	Columns []Column
	Named   bool // the columns have names
	Line    int  // of the first row
	// Label is the column that the file itself marks as the labels, or -1.
	Label int
	// Indexed is set for LIBSVM text. Its one column is the label, and Read finds how many features there are.
	Indexed bool
	// Part is what was read of a file that holds several tables, and Test is what evidently holds its test rows.
	Part, Test Part
	Notes      []fault.Note

	read func(context.Context, Request) (*Rows, error)
}

// format is one way to write a table in a file.
type format struct {
	name      string
	recognise func(*input) bool
	open      func(context.Context, *input) (*Table, error)
}

// The formats are tried in order. Those of bytes come first, and the rest see the file as text.
var (
	binaryFormats = [...]format{
		{"xlsx", isWorkbook, openWorkbook},
		{"mat", isMAT, openMAT},
	}
	textFormats = [...]format{
		{"arff", isARFF, openARFF},
		{"libsvm", isLIBSVM, openLIBSVM},
		{"table", func(*input) bool { return true }, openDelimited},
	}
)

// Formats returns the values of Dialect.Format: those of text, the most general first, and then those of bytes.
func Formats() (names []string) {
	for _, f := range slices.Backward(textFormats[:]) {
		names = append(names, f.name)
	}
	for _, f := range binaryFormats {
		names = append(names, f.name)
	}
	return names
}

// input is the content of one file and the options to read it with.
type input struct {
	Options
	name     string
	content  []byte
	text     string // the content as UTF-8, for a text format
	line     int    // of the start of text
	partSize int    // the bytes that one goroutine parses at a time
}

// Open finds the format and the columns of the file with this name and content, which must not change afterwards.
func Open(ctx context.Context, name string, content []byte, options Options) (*Table, error) {
	in := &input{Options: options, name: name, content: content, partSize: defaultPartSize}
	return in.open(ctx)
}

func (in *input) open(ctx context.Context) (*Table, error) {
	for _, f := range binaryFormats {
		if in.is(f) {
			return f.open(ctx, in)
		}
	}
	if err := in.checkPart(false, false); err != nil {
		return nil, err
	}
	if err := in.decode(); err != nil {
		return nil, err
	}
	for _, f := range textFormats {
		if in.is(f) {
			return f.open(ctx, in)
		}
	}
	return nil, fault.Of(formatField, "unknown format %s", fault.Quote(in.Format))
}

func (in *input) is(f format) bool { return in.Format == f.name || in.Format == "" && f.recognise(in) }

// checkPart refuses a sheet or variables for a format that has none.
func (in *input) checkPart(sheets, variables bool) error {
	switch {
	case in.Sheet != "" && !sheets:
		return fault.Of(in.Section.Sub("Sheet"), "applies to an .xlsx workbook, which %s is not", in.name)
	case in.Variables != nil && !variables:
		return fault.Of(in.Section.Sub("Variables"), "applies to a .mat file, which %s is not", in.name)
	}
	return nil
}

func (in *input) errorf(line int, format string, args ...any) error {
	return fault.In(in.name, line, format, args...)
}

// Describe names column j for a message.
func (t *Table) Describe(j int) string {
	switch name := t.Columns[j].Name; {
	case t.Indexed:
		return "the label"
	case name != "":
		return fmt.Sprintf("column %d (%s)", j+1, fault.Quote(name))
	}
	return fmt.Sprintf("column %d", j+1)
}

// IsMissing reports whether the text of a cell in column j says that it has no value.
func (t *Table) IsMissing(j int, text string) bool {
	if t.Columns[j].Kind == Nominal {
		return text == ""
	}
	return isMissingWord(text)
}
