package audit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func read(t *testing.T, text string) (*Solution, error) {
	path := filepath.Join(t.TempDir(), "alpha")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path, 3)
}

func TestAlphaAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"column":          "0.25\n0\n2\n",
		"row":             "0.25,0,2",
		"fractions":       "(1/4, 0, 2)",
		"Excel":           "\ufeffalpha\r\n0.25\r\n0\r\n2\r\n\r\n",
		"UTF-16":          "\xff\xfe.\x002\x005\x00 \x000\x00 \x002\x00",
		"save -ascii":     "   2.5000000e-01\n   0.0000000e+00\n   2.0000000e+00\n",
		"MATLAB factor":   "alpha =\n\n 1.0e+02 *\n\n Columns 1 through 2\n\n 0.0025   0\n\n Column 3\n\n 0.0200\n",
		"MATLAB source":   "alpha = [0.25; 0; 2]'; % by hand",
		"Octave":          "# Created by Octave\n# name: a\n# rows: 3\n 0.25\n 0\n 2\n",
		"NumPy print":     "[[0.25]\n [0.  ]\n [2.  ]]",
		"NumPy repr":      "array([0.25, 0.  ,\n       2.  ], dtype=float32)",
		"NumPy list":      "[np.float64(0.25), np.float64(0.0), np.float64(2.0)]",
		"pandas":          ",0\n0,0.25\n1,0.0\n2,2.0\n",
		"pandas no index": "0\n0.25\n0.0\n2.0\n",
		"R print":         "[1] 0.25 0.00\n[3] 2.00\n",
		"R matrix":        "     [,1]\n[1,] 0.25\n[2,] 0.00\n[3,] 2.00\n",
		"R write.csv":     "\"\",\"x\"\n\"1\",0.25\n\"2\",0\n\"3\",2\n",
		"table":           ",where,Alpha\n7,on it,0.25\n8,,0\n9,off,2\n",
		"tabs":            "y\talpha\n1\t0.25\n1\t0\n-1\t2\n",
		"JSON column":     `{"Alpha": [[0.25], [0], [2]], "b": null}`,
	} {
		s, err := read(t, text)
		if err != nil || !floats.EqualApprox(s.alpha, []float64{0.25, 0, 2}, 1e-12) {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
}

func TestBadSolutionsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no numbers",
		"1\nNaN\n2":                  ":2: NaN is no usable number",
		"1\n1/0\n2":                  ":2: +Inf",
		"1\n2\nthree":                `:3: expected a number, found "three"`,
		"[1. ... 2.]":                "left out at the dots",
		"0,25\n0\n2,5\n":             "with a point",
		"\x93NUMPY\x01\x00":          "not text",
		"{\n\"alpha\": [1, NaN]}":    ":2: this is not valid JSON",
		`{"alpha": [1, null, 2]}`:    "alpha: expected numbers, found null",
		`{"w": [1], "b": [1, 2]}`:    "one number for b",
		`{"weights": [1]}`:           `expected "alpha"`,
		"solver_type L2R_L2LOSS_SVC": "LIBLINEAR",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
