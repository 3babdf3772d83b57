package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// The first bytes of a zip archive, and of the container of old and of encrypted workbooks.
const (
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0"
)

func isWorkbook(in *input) bool {
	return bytes.HasPrefix(in.content, []byte(zipMagic)) || bytes.HasPrefix(in.content, []byte(oleMagic))
}

// openWorkbook writes one sheet as delimited text, a line for each row, and opens that.
// So titles, headers and empty rows are found as in the sheet's CSV, and a line's number is its row's.
func openWorkbook(ctx context.Context, in *input) (t *Table, err error) {
	if err := in.checkPart(true, false); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // excelize trusts the indices in a workbook
			t, err = nil, in.damagedWorkbook(errors.New("its parts do not fit together"))
		}
	}()
	book, err := in.unzipWorkbook()
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }() // it was only read
	sheet, notes, err := in.chooseSheet(ctx, book)
	if err != nil {
		return nil, err
	}
	rows, err := in.readSheet(ctx, book, sheet, MaxRows)
	if err != nil {
		return nil, err
	}
	t, err = in.openCells(ctx, rows)
	if err != nil {
		return nil, err
	}
	t.Part.Sheet = sheet
	t.Notes = append(notes, t.Notes...)
	return t, nil
}

func (in *input) damagedWorkbook(err error) error {
	return in.errorf(0, "cannot read this as an .xlsx workbook (%v); save it again as .xlsx or CSV", err)
}

func (in *input) unzipWorkbook() (*excelize.File, error) {
	if bytes.HasPrefix(in.content, []byte(oleMagic)) {
		return nil, in.errorf(0, "this is an old .xls workbook, or one with a password; save it as .xlsx or CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(in.content), int64(len(in.content)))
	if err != nil {
		return nil, in.damagedWorkbook(err)
	}
	isBook := func(f *zip.File) bool { return strings.HasSuffix(strings.ToLower(f.Name), "workbook.xml") }
	if !slices.ContainsFunc(archive.File, isBook) {
		return nil, in.errorf(0,
			"this zip archive is not an .xlsx workbook; unpack it, or save its table as .xlsx or CSV")
	}
	limit := UnpackedLimit(len(in.content))
	book, err := excelize.OpenReader(bytes.NewReader(in.content),
		excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit}) // equal limits: no temporary files
	if err != nil {
		return nil, in.damagedWorkbook(err)
	}
	return book, nil
}

// chooseSheet returns the sheet that the options name, or else the first visible one that is not far smaller than
// the others, as a cover or a key to the columns is.
func (in *input) chooseSheet(ctx context.Context, book *excelize.File) (string, []fault.Note, error) {
	names := book.GetSheetList()
	if in.Sheet != "" {
		at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(Tidy(name), Tidy(in.Sheet)) })
		if number, err := strconv.Atoi(in.Sheet); at < 0 && err == nil && number >= 1 && number <= len(names) {
			at = number - 1
		}
		if at < 0 {
			return "", nil, fault.Of(in.Section.Sub("Sheet"), "%s has no sheet %s, only %s",
				in.name, fault.Quote(in.Sheet), List(names))
		}
		return names[at], nil, nil
	}
	var filled []string
	var sizes []int
	for _, name := range names {
		if visible, err := book.GetSheetVisible(name); err == nil && !visible {
			continue
		}
		rows, err := in.readSheet(ctx, book, name, sampleRecords)
		if err != nil {
			return "", nil, err
		}
		if size := countFilled(slices.Concat(rows...)); size > 0 {
			filled = append(filled, name)
			sizes = append(sizes, size)
		}
	}
	switch len(filled) {
	case 0:
		return "", nil, in.errorf(0, "there are no rows of data in the visible sheets")
	case 1:
		return filled[0], nil, nil
	}
	largest := slices.Max(sizes)
	at := slices.IndexFunc(sizes, func(size int) bool { return 4*size >= largest })
	sheet := filled[at]
	note := fault.Notef("The sheet %s of %s was read, and not %s; %s chooses.",
		fault.Quote(sheet), filepath.Base(in.name), List(slices.Delete(filled, at, at+1)), in.Section.Sub("Sheet"))
	return sheet, []fault.Note{note}, nil
}

// readSheet returns the cells of a sheet, up to the given number of rows that are not empty.
// Numbers have all their digits, whatever the sheet shows. Dates and truth values, which are stored as numbers too,
// are as it shows them. That takes a second pass, which ends early if the first rows have none.
func (in *input) readSheet(ctx context.Context, book *excelize.File, sheet string, limit int) ([][]string, error) {
	stored, err := book.Rows(sheet)
	if err != nil {
		return nil, in.damagedWorkbook(err)
	}
	shown, err := book.Rows(sheet)
	if err != nil {
		return nil, in.damagedWorkbook(err)
	}
	var rows [][]string
	var filled, width int
	differs := false
	for filled < limit && stored.Next() && ctx.Err() == nil {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err == nil && (differs || filled < sampleRecords) && shown.Next() {
			var asShown []string
			asShown, err = shown.Columns()
			differs = restoreWords(cells, asShown) || differs
		}
		if err != nil {
			return nil, in.damagedWorkbook(err)
		}
		rows = append(rows, cells)
		if len(cells) > 0 {
			filled++
		}
		width = max(width, len(cells))
		if filled*width > maxSheetCells {
			return nil, in.errorf(len(rows), "the sheet has more than the limit of %d cells; save it as CSV",
				maxSheetCells)
		}
	}
	if err := cmp.Or(stored.Error(), checkSheetsEnd(book)); err != nil {
		return nil, in.damagedWorkbook(err)
	}
	return rows, ctx.Err()
}

// maxSheetCells is lower than MaxCells because a sheet's cells are all held as text.
const maxSheetCells = 1 << 27

// checkSheetsEnd finds a sheet that was cut short, which excelize reads as far as it goes and does not report.
func checkSheetsEnd(book *excelize.File) error {
	for name, content := range book.Pkg.Range {
		name, _ := name.(string)
		content, _ := content.([]byte)
		isSheet := strings.HasPrefix(name, "xl/worksheets/") && strings.HasSuffix(name, ".xml")
		if isSheet && bytes.LastIndex(content, []byte("worksheet>")) < len(content)/2 {
			return errors.New("a sheet is cut short")
		}
	}
	return nil
}

// restoreWords replaces the cells that are shown as a truth value, a date or a time, and reports whether there are any.
func restoreWords(cells, shown []string) (found bool) {
	for j, cell := range shown[:min(len(shown), len(cells))] {
		if cell != cells[j] && (isTruth(cell) || IsDate(cell)) {
			cells[j], found = cell, true
		}
	}
	return found
}

// openCells opens rows of cells as a delimited table. A number among them has a decimal point.
func (in *input) openCells(ctx context.Context, rows [][]string) (*Table, error) {
	width := 0
	for _, cells := range rows {
		width = max(width, len(cells))
	}
	var text strings.Builder
	for _, cells := range rows {
		for j, cell := range cells {
			if j > 0 {
				text.WriteByte('\t')
			}
			text.WriteString(in.delimit(cell))
		}
		if len(cells) > 0 {
			text.WriteString(strings.Repeat("\t", width-len(cells)))
		}
		text.WriteByte('\n')
	}
	asText := &input{Options: in.Options, name: in.name, partSize: in.partSize}
	asText.Separator = "tab"
	asText.setText(text.String())
	return openDelimited(ctx, asText)
}

// delimit returns a cell as delimited text has it.
func (in *input) delimit(cell string) string {
	if _, end := scanNumber(cell, 0, '.'); end < len(cell) {
		return `"` + strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), `"`, `""`) + `"`
	}
	if in.Decimal == "comma" {
		return strings.Replace(cell, ".", ",", 1)
	}
	return cell
}
