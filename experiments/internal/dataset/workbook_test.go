package dataset_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestTestRowsOnAnotherSheet(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("held")
	var content strings.Builder
	err = errors.Join(err,
		book.SetSheetRow("Sheet1", "A1", &[]any{1.5, "a"}), book.SetSheetRow("Sheet1", "A2", &[]any{2.5, "b"}),
		book.SetSheetRow("held", "A1", &[]any{3.5, "b"}), book.Write(&content))
	if err != nil {
		t.Fatal(err)
	}
	d := mustLoad(t, content.String(), "test: {sheet: held}")
	wantEqual(t, []any{[][]float64{{1.5}, {2.5}}, [][]float64{{3.5}}}, []any{rowsIn(d.Train.X), rowsIn(d.Test.X)})
	_, err = loadText(t, content.String(), "test: {sheet: 1}")
	wantFault(t, err, "data.test", "the training rows")
}
