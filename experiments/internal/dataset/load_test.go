package dataset

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/solver/sparse"
)

func TestPoints(t *testing.T) {
	d, err := Load(t.Context(), configIn(t, "points: [[3, 3, 1],\n[1, 1e-1, -1]]", nil))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]any{[][]float64{{3, 3}, {1, 0.1}}, []int{1, 0}, []int{1, 2}}, []any{rowsIn(d.Train.X), d.Train.Class, d.Train.Lines}); diff != "" {
		t.Error(diff)
	}
	_, err = Load(t.Context(), configIn(t, "points: [[3, 3, 1],\n[1, -1]]", nil))
	wantFault(t, err, "c.yaml:2:", "2 values")
}

func TestTestFileFollowsTrainingFile(t *testing.T) {
	const table, libsvm = "x,y,c\n1,2,a\n3,4,b\n", "a 1:1 2:2\nb 1:3 2:4\n"
	for name, test := range map[string]struct {
		train, test string
		want        []float64
	}{
		"by name":         {table, "C;note;Y;X\nb;n;6;5\n", []float64{5, 6}},
		"by position":     {table, "5 6 b\n", []float64{5, 6}},
		"row names":       {table, ",x,y,c\n9,5,6,b\n", []float64{5, 6}},
		"lower index":     {libsvm, "b 1:5\n", []float64{5, 0}},
		"higher index":    {libsvm, "b 3:5\n", []float64{0, 0, 5}},
		"no 0 in test":    {"a 0:1\nb 1:1\n", "b 1:6\n", []float64{0, 6}},
		"LIBSVM to table": {libsvm, "5,6,b\n", []float64{5, 6}},
	} {
		d, err := Load(t.Context(), configIn(t, "file: d, test: t", files{"d": test.train, "t": test.test}))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff([]any{[][]float64{test.want}, []int{1}}, []any{rowsIn(d.Test.X), d.Test.Class}); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	for text, want := range map[string]string{"5,6,z\n": `"z"`, "x,z,c\n5,6,a\n": `named "y"`, "5,a\n": "2 columns"} {
		_, err := Load(t.Context(), configIn(t, "file: d, test: t", files{"d": table, "t": text}))
		wantFault(t, err, string(filepath.Separator)+"t:", want)
	}
}

func TestRowsToPredictNeedNoLabels(t *testing.T) {
	layout := mustLoad(t, "c,id,x,y\na,7,1,2\nb,8,3,4\n", "label_column: c, features: [y, x]").Train.Layout
	for _, text := range []string{"x,y\n5,6\n", "?,9,5,6\n", "9,5,6\n", "6,5\n", "1:6 2:5\n", "0 1:6 2:5\n"} {
		path := filepath.Join(configIn(t, "file: p", files{"p": text}).Dir, "p")
		rows, err := ReadRows(t.Context(), path, layout, false)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if diff := cmp.Diff([][]float64{{6, 5}}, rowsIn(rows.X)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestSearchOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	cfg, shared := configIn(t, "file: iris.csv", nil), t.TempDir()
	t.Setenv("SVMLAB_DATA", t.TempDir()+string(os.PathListSeparator)+shared)
	if at, err := Locate(cfg, "data", cfg.Data.Source); err != nil || !at.Embedded {
		t.Fatalf("got %v, %v; want the embedded file", at, err)
	}
	for _, folder := range []string{ExternalDir, "data", shared, cfg.Dir} { // each hides those before it
		path := filepath.Join(folder, "iris.csv")
		if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
		if at, err := Locate(cfg, "data", cfg.Data.Source); err != nil || at.Path != path {
			t.Errorf("got %v, %v; want %s", at, err, path)
		}
	}
}

func TestExternalFiles(t *testing.T) {
	const text = "1 0\n2 1\n"
	keys := "file: ext, url: 'https://example.invalid/ext', sha256: " + hashOf([]byte(text))
	_, err := Load(t.Context(), configIn(t, keys, nil))
	if _, absent := errors.AsType[*AbsentError](err); !absent || !strings.Contains(err.Error(), "svmlab fetch") {
		t.Errorf("absent file: %v", err)
	}
	if d, err := Load(t.Context(), configIn(t, keys, files{"ext.gz": zipped(t, text)})); err != nil || d.Hash != hashOf([]byte(text)) {
		t.Errorf("packed copy: %v", err)
	}
	_, err = Load(t.Context(), configIn(t, keys, files{"ext": "<html>"}))
	wantFault(t, err, "SHA-256")
	_, err = Load(t.Context(), configIn(t, "file: absent", nil))
	wantFault(t, err, "c.yaml:1:", "cannot find")
}

func TestScalers(t *testing.T) {
	x := mat.NewDense(3, 3, []float64{1, 0.1, -1e308, 2, 0.1, 0, 6, 0.1, 1e308})
	sd, unit := math.Sqrt(14.0/3), math.Sqrt(1.5)
	for scale, want := range map[string][][]float64{
		"minmax":   {{-1, 0, -1}, {-0.6, 0, 0}, {1, 0, 1}},
		"standard": {{-2 / sd, 0, -unit}, {-1 / sd, 0, 0}, {3 / sd, 0, unit}},
	} {
		scaler, err := FitScaler(configIn(t, "file: d, scale: "+scale, nil), x)
		if err != nil {
			t.Fatal(err)
		}
		scaled := rowsIn(scaler.Apply(x))
		if diff := cmp.Diff(want, scaled, cmpopts.EquateApprox(0, 1e-14)); diff != "" {
			t.Errorf("%s: %s", scale, diff)
		}
		w := []float64{2, 5, -3}
		inFileUnits, b := scaler.Unscale(w, 7)
		for i, row := range rowsIn(x) {
			if got, want := floats.Dot(inFileUnits, row)+b, floats.Dot(w, scaled[i])+7; math.Abs(got-want) > 1e-13 {
				t.Errorf("%s: row %d: decision %g in the file's units, %g scaled", scale, i, got, want)
			}
		}
	}
}

func TestHugeSparseDataIsNotFilledIn(t *testing.T) {
	x, _ := sparse.New(1e7, make([]int, 101), nil, nil)
	_, err := FitScaler(configIn(t, "file: d, scale: minmax", nil), x)
	wantFault(t, err, "data.scale", "sparse")
}

func TestFoldsAndSplitsAreStratified(t *testing.T) {
	text := strings.Repeat("1 a\n", 33) + strings.Repeat("2 b\n", 7)
	split := mustLoad(t, text, "split: 0.25")
	if got := split.Test.Counts(); !slices.Equal(got, []int{8, 2}) {
		t.Errorf("test rows by class: %v", got)
	}
	if again, other := mustLoad(t, text, "split: 0.25"), mustLoad(t, text, "split: {seed: 2}"); !slices.Equal(again.Test.Lines, split.Test.Lines) || slices.Equal(other.Test.Lines, split.Test.Lines) {
		t.Error("the split must follow its seed")
	}
	set, cfg := mustLoad(t, text, "").Train, &config.Config{CrossValidation: &config.CrossValidation{Folds: 5}}
	var held []int
	for fold := range 5 {
		train, test, err := set.Fold(cfg, fold)
		if err != nil {
			t.Fatal(err)
		}
		all := slices.Sorted(slices.Values(slices.Concat(train.Lines, test.Lines)))
		if rare := test.Counts()[1]; len(test.Lines) != 8 || rare < 1 || rare > 2 || !slices.Equal(all, set.Lines) {
			t.Errorf("fold %d holds out lines %v", fold, test.Lines)
		}
		held = append(held, test.Lines...)
	}
	if slices.Sort(held); !slices.Equal(held, set.Lines) {
		t.Errorf("the folds do not hold out each row once: %v", held)
	}
}
