package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// sheetOf is a sheet's name and rows.
type sheetOf struct {
	name string
	rows [][]any
}

// workbook returns an .xlsx file whose column A shows no decimals.
func workbook(t testing.TB, sheets ...sheetOf) string {
	book := excelize.NewFile()
	rounded, err := book.NewStyle(&excelize.Style{NumFmt: 3})
	for _, sheet := range sheets {
		_, sheetErr := book.NewSheet(sheet.name)
		err = errors.Join(err, sheetErr, book.SetColStyle(sheet.name, "A", rounded))
		for i, row := range sheet.rows {
			err = errors.Join(err, book.SetSheetRow(sheet.name, "A"+strconv.Itoa(i+1), &row))
		}
	}
	var out bytes.Buffer
	if err := errors.Join(err, book.Write(&out), book.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWorkbook(t *testing.T) {
	day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	content := workbook(t, sheetOf{"About", [][]any{{"Version", 2}}}, sheetOf{"Trial", [][]any{
		{"A title"},
		{},
		{"x", "on", "day", "# kind"},
		{1234.56789012345, true, day, "a\t\"b\""},
		{},
		{nil, false, day, "two\nlines"},
		{"2.5", true, day, "#1"},
	}}, sheetOf{"2024", [][]any{{1.5, 0}, {2.25, 1}}})
	trial := contents{
		Names:   []string{"x", "on", "day", "# kind"},
		Numbers: [][]float64{{1234.56789012345, 1}, {math.NaN(), 0}, {2.5, 1}},
		Texts:   [][]string{{"01-31-24", "01-31-24", "01-31-24"}, {`a "b"`, "two lines", "#1"}},
		Lines:   []int{4, 6, 7},
	}
	wantContents(t, content, Options{}, trial)
	wantContents(t, content, Options{Part: Part{Sheet: "trial"}}, trial)
	for _, options := range []Options{
		{Part: Part{Sheet: "2024"}},
		{Part: Part{Sheet: "4"}},
		{Part: Part{Sheet: "4"}, Dialect: Dialect{Decimal: "comma"}},
	} {
		wantContents(t, content, options, contents{Numbers: [][]float64{{1.5, 0}, {2.25, 1}}})
	}
	wantFault(t, content, Options{}, "d:6:", "no value")
	wantFault(t, content, Options{Part: Part{Sheet: "Tril"}}, "Data.Sheet", `"Trial"`)
	wantFault(t, content, Options{Part: Part{Variables: []string{"X"}}}, "Data.Variables", ".mat")
	wantFault(t, content[:len(content)/2], Options{}, "cannot read")
	wantFault(t, "1,2\n", Options{Part: Part{Sheet: "1"}}, "Data.Sheet", ".xlsx")
	wantFault(t, oleMagic+"\xa1\xb1", Options{}, "old .xls")
}

// archive returns a zip file of one entry, which claims to unpack to the given size.
func archive(t *testing.T, name string, size uint64) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	_, err := w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size})
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestArchivesAreRefusedAtOnce(t *testing.T) {
	wantFault(t, archive(t, "iris.csv", 0), Options{}, "unpack it")
	wantFault(t, archive(t, "xl/workbook.xml", 2<<30), Options{}, "limit")
}
