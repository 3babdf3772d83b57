package table

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// contents is all that a table holds: its columns of numbers, and its others as text.
type contents struct {
	Names   []string
	Numbers [][]float64
	Texts   [][]string
	Lines   []int
}

// readAll opens content as the file d and reads every column that has values.
func readAll(t testing.TB, content string, options Options, missing Missing, partSize int) (contents, error) {
	options.Section = "Data"
	in := &input{Options: options, name: "d", content: []byte(content), partSize: partSize}
	table, err := in.open(t.Context())
	if err != nil {
		return contents{}, err
	}
	var all contents
	request := Request{Missing: missing}
	for j, column := range table.Columns {
		switch {
		case j == table.Label, column.Kind == Words, column.Kind == Nominal:
			request.Texts = append(request.Texts, j)
		case column.Kind == Numbers, column.Kind == Truths:
			request.Numbers = append(request.Numbers, j)
		}
		if table.Named {
			all.Names = append(all.Names, column.Name)
		}
	}
	rows, err := table.Read(t.Context(), request)
	if err != nil {
		return all, err
	}
	if len(rows.Misfits) > 0 {
		return all, rows.Misfits[0].Err
	}
	all.Texts, all.Lines = rows.Texts, rows.Lines
	const mostCells = 1 << 20
	if rows.X != nil {
		count, cols := rows.X.Dims()
		if count != len(rows.Lines) {
			t.Fatalf("%d rows have %d lines", count, len(rows.Lines))
		}
		for i := 0; i < count && count*cols < mostCells; i++ {
			all.Numbers = append(all.Numbers, mat.Row(nil, i, rows.X))
		}
	}
	return all, nil
}

// wantContents compares a file with what it should hold. Lines count only if some are wanted.
func wantContents(t *testing.T, content string, options Options, want contents) {
	t.Helper()
	got, err := readAll(t, content, options, Keep, defaultPartSize)
	if err != nil {
		t.Fatal(err)
	}
	if want.Lines == nil {
		got.Lines = nil
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateNaNs(), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func wantFault(t *testing.T, content string, options Options, fragments ...string) {
	t.Helper()
	_, err := readAll(t, content, options, Refuse, defaultPartSize)
	if _, ok := errors.AsType[*fault.Error](err); !ok {
		t.Fatalf("got %v, want a fault with %q", err, fragments)
	}
	for _, fragment := range fragments {
		if !strings.Contains(err.Error(), fragment) {
			t.Errorf("%q lacks %q", err, fragment)
		}
	}
}

// checkAnyContent holds any input to what every format promises: a fault, or rows in order with finite numbers.
func checkAnyContent(t *testing.T, content string, options Options, missing Missing) (contents, bool) {
	all, err := readAll(t, content, options, missing, defaultPartSize)
	if _, located := errors.AsType[*fault.Error](err); err != nil && !located {
		t.Fatalf("%v is not a fault", err)
	}
	if err != nil {
		return all, false
	}
	if !slices.IsSorted(all.Lines) {
		t.Fatalf("the lines are %v", all.Lines)
	}
	for _, column := range all.Texts {
		if len(column) != len(all.Lines) {
			t.Fatalf("%d texts in %d rows", len(column), len(all.Lines))
		}
	}
	for _, value := range slices.Concat(all.Numbers...) {
		if math.IsInf(value, 0) || math.IsNaN(value) && missing != Keep {
			t.Fatalf("read %v", all.Numbers)
		}
	}
	return all, true
}

func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
