package dataset_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
)

func TestPoints(t *testing.T) {
	d, err := load(t, configIn(t, "points: [[3, 3, 1],\n[1, 1e-1, -1]]", nil))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(
		[]any{[][]float64{{3, 3}, {1, 0.1}}, []int{1, 0}, []int{1, 2}},
		[]any{rowsIn(d.Train.X), d.Train.Class, d.Train.Lines},
	); diff != "" {
		t.Error(diff)
	}
	_, err = load(t, configIn(t, "points: [[3, 3, 1],\n[1, -1]]", nil))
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
		d, err := load(t, configIn(t, "file: d, test: t", files{"d": test.train, "t": test.test}))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(
			[]any{[][]float64{test.want}, []int{1}},
			[]any{rowsIn(d.Test.X), d.Test.Class},
		); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	for text, want := range map[string]string{"5,6,z\n": `"z"`, "x,z,c\n5,6,a\n": `named "y"`, "5,a\n": "2 columns"} {
		_, err := load(t, configIn(t, "file: d, test: t", files{"d": table, "t": text}))
		wantFault(t, err, string(filepath.Separator)+"t:", want)
	}
}

func TestRowsToPredictNeedNoLabels(t *testing.T) {
	layout := mustLoad(t, "c,id,x,y\na,7,1,2\nb,8,3,4\n", "label_column: c, features: [y, x]").Train.Layout
	for _, text := range []string{"x,y\n5,6\n", "?,9,5,6\n", "9,5,6\n", "6,5\n", "1:6 2:5\n", "0 1:6 2:5\n"} {
		path := filepath.Join(configIn(t, "file: p", files{"p": text}).Dir, "p")
		rows, err := dataset.ReadRows(t.Context(), dataset.RowSpec{Path: path, Like: layout})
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
	if at, err := dataset.Locate(cfg.DataSpec().Source); err != nil || !at.Embedded {
		t.Fatalf("got %v, %v; want the embedded file", at, err)
	}
	for _, folder := range []string{dataset.ExternalDir, "data", shared, cfg.Dir} { // each hides those before it
		path := filepath.Join(folder, "iris.csv")
		if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
		if at, err := dataset.Locate(cfg.DataSpec().Source); err != nil || at.Path != path {
			t.Errorf("got %v, %v; want %s", at, err, path)
		}
	}
}

func TestExternalFiles(t *testing.T) {
	const text = "1 0\n2 1\n"
	keys := "file: ext, url: 'https://example.invalid/ext', sha256: " + hashOf(text)
	_, err := load(t, configIn(t, keys, nil))
	if _, absent := errors.AsType[*dataset.AbsentError](
		err,
	); !absent ||
		!strings.Contains(err.Error(), "svmlab fetch") {
		t.Errorf("absent file: %v", err)
	}
	if d, err := load(t, configIn(t, keys, files{"ext.gz": zipped(t, text)})); err != nil || d.Hash != hashOf(text) {
		t.Errorf("packed copy: %v", err)
	}
	_, err = load(t, configIn(t, keys, files{"ext": "<html>"}))
	wantFault(t, err, "SHA-256")
	_, err = load(t, configIn(t, "file: absent", nil))
	wantFault(t, err, "c.yaml:1:", "cannot find")
}
