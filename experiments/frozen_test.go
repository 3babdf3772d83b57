package experiments

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The files in testdata/format1 were written by the first release, from the configs beside them, and
// must never be regenerated. The configs' comments give the decision functions.
func TestFormat1StillOpens(t *testing.T) {
	for _, c := range []struct {
		name, data, firstLabel string
		decisions              []float64
	}{
		{"linear", "linear.csv", "narrow", []float64{-1, 1, 3}},
		{"dense", "dense.txt", "-1", []float64{-1, 1, 1, -1}},
		{"sparse", "sparse.svm", "3", []float64{1, 1, 0, -1, 0, 1, 0, -1, -1}},
	} {
		dir := filepath.Join("testdata", "format1", c.name)
		rows := predicted(t, dir, filepath.Join("testdata", "format1", c.data))
		var got []float64
		for _, row := range rows {
			for _, cell := range row[1:] {
				value, _ := strconv.ParseFloat(cell, 64)
				got = append(got, value)
			}
		}
		if !floats.EqualApprox(got, c.decisions, 1e-8) || rows[0][0] != c.firstLabel {
			t.Errorf("%s: predicted %v, want the decisions %v", c.name, rows, c.decisions)
		}

		var result Result
		decoder := json.NewDecoder(bytes.NewReader(contentOf(t, dir, "result.json")))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&result); err != nil || result.Format != 1 || result.Rows != len(rows) {
			t.Errorf("%s: result %+v, %v", c.name, result, err)
		}
	}
}
