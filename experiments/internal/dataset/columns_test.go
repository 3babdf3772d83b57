package dataset_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver/learn"
)

var nan = math.NaN()

func wantEqual(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateNaNs()); diff != "" {
		t.Error(diff)
	}
}

func wantWarning(t *testing.T, d *dataset.Data, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if !strings.Contains(spelt(d), fragment) {
			t.Errorf("the warnings %q lack %q", spelt(d), fragment)
		}
	}
}

func mustLoadBoth(t *testing.T, train, test, keys string) *dataset.Data {
	t.Helper()
	d, err := load(t, configIn(t, "file: d, test: t, "+keys, files{"d": train, "t": test}))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

const pets = "coat,legs,tame,kind\nshort,4,True,cat\nnone,10,False,crab\n,4,True,cat\nlong,,True,cat\nshort,2,False,\n"

func TestCategoriesAndMissingValues(t *testing.T) {
	d := mustLoadBoth(
		t,
		pets,
		"kind,tame,legs,coat\ncat,FALSE,4.0,curly\ncrab,1,6,none\n",
		"missing: median, categorical: [legs]",
	)
	wantEqual(t, []learn.Feature{
		{Name: "coat", Categories: []string{"long", "none", "short"}},
		{Name: "legs", Categories: []string{"4", "10"}},
		{Name: "tame"},
	}, d.Train.Features)
	wantEqual(t, [][]float64{{2, 0, 1}, {1, 1, 0}, {nan, 0, 1}, {0, nan, 1}}, rowsIn(d.Train.X))
	wantEqual(t, [][]float64{{-1, 0, 0}, {1, -1, 1}}, rowsIn(d.Test.X))
	wantWarning(t, d, "1 of 5, the first on line 6", "2 of them, the first on line 4", `("curly")`, `("6")`)

	dropped := mustLoad(t, pets, "missing: drop").Train
	wantEqual(t, []any{[][]float64{{1, 4, 1}, {0, 10, 0}}, []int{2, 3}}, []any{rowsIn(dropped.X), dropped.Lines})
	_, err := loadText(t, pets, "ignore: [legs]")
	wantFault(t, err, "d:4:", `"coat"`, "data.missing")
	_, err = loadText(t, "x,y,c\n1,,a\n2,,b\n", "missing: mean")
	wantFault(t, err, `"y"`, "no value in any")
	wantEqual(
		t,
		[][]float64{{1, nan}, {2, 3}},
		rowsIn(mustLoad(t, "a 1:1 2:nan\nb 1:2 2:3\n", "missing: mean").Train.X),
	)
}

// column returns a table of 40 rows whose first feature has the cells in turn, each formatted with its row's number.
func column(cells ...string) string {
	text := "v;x;c\n"
	for i := range 40 {
		cell := strings.ReplaceAll(cells[i%len(cells)], "#", fmt.Sprint(i+10))
		text += fmt.Sprintf("%s;%d.5;%d\n", cell, i, i%2)
	}
	return text
}

func TestOddNumbersDoNotPassForCategories(t *testing.T) {
	for _, cells := range [][]string{
		{"# kg"}, {"#%"}, {"$#.50"}, {"EUR #"}, {"#,5 €"}, {"(#)", "#"}, {"#-", "#"}, {"<0.5", "<0.5", "#"},
		{"#.0D+00"},
		{"20#-01-31"}, {"31/01/20#"}, {"Jan 5, 20#"}, {"10:#"}, {"#", "#", "#", "unknown"}, {"１#"}, {"#.5", "#.5",
			"#,5"},
	} {
		_, err := loadText(t, column(cells...), "")
		wantFault(t, err, `column 1 ("v")`)
		if d := mustLoad(t, column(cells...), "categorical: [v]"); d.Train.Features[0].Categories == nil {
			t.Errorf("%q are not categories even when listed", cells)
		}
	}
	_, err := loadText(t, strings.ReplaceAll(column("1.0#", "1.0#,5"), ".5;", ",5;"), "")
	wantFault(t, err, "d:2:", "data.decimal")
	_, err = loadText(t, column("1", "2")+"l;1.5;0\n", "")
	wantFault(t, err, "d:42:", `"l"`)
}

func TestCategoriesThatLookLikeNumbers(t *testing.T) {
	for _, test := range []struct {
		cells   []string
		warning string
	}{
		{[]string{"1st", "2nd", "3rd"}, ""},
		{[]string{"10-19", "20-29", "30-39"}, ""},
		{[]string{"A11", "A12", "A13"}, ""},
		{[]string{"2", "4", "more"}, "among its numbers"},
		{[]string{"Male", "female", "male"}, "different categories"},
		{append(slices.Repeat([]string{"red", "blue"}, 19), "red", "<b>red</b>"), "different categories"},
		{[]string{"patient #"}, "names the rows"},
	} {
		d := mustLoad(t, column(test.cells...), "")
		if got := spelt(
			d,
		); d.Train.Features[0].Categories == nil || !strings.Contains(got, test.warning) ||
			test.warning == "" && got != "" {
			t.Errorf("%q: features %v, warnings %q", test.cells, d.Train.Features[0], got)
		}
	}
}

func TestTextInADroppedRowChangesNoColumn(t *testing.T) {
	set := mustLoad(t, "x,y,c\n1,2,a\n3,4,b\n5,6,a\nlost,NA,a\nlost,NA,b\n", "missing: drop").Train
	wantEqual(t, [][]float64{{1, 2}, {3, 4}, {5, 6}}, rowsIn(set.X))
}

func TestTextThatStartsBelowTheSample(t *testing.T) {
	d := mustLoad(t, "v,x,c\n"+strings.Repeat(",1,a\n,2,b\n", 150)+"red,1,a\n", "missing: median")
	wantEqual(t, []string{"red"}, d.Train.Features[0].Categories)
}

func TestSplitAndGroupColumns(t *testing.T) {
	const text = "x,coat,c,patient,set\n1,long,a,10,train\n2,short,b,9,Train\n3,curly,a,9,test\n4,long,b,10,1\n"
	d := mustLoad(t, text, "split: {column: set}| cross_validation: {folds: 2, groups: patient}")
	wantEqual(t, []any{[][]float64{{1, 0}, {2, 1}, {4, 0}}, []int{0, 1, 1}, []int{1, 0, 1}},
		[]any{rowsIn(d.Train.X), d.Train.Class, d.Train.Groups})
	wantEqual(t, []any{[][]float64{{3, -1}}, []int{4}}, []any{rowsIn(d.Test.X), d.Test.Lines})
	for keys, want := range map[string]string{
		"split: {column: coat}":                          "no row has 1 or train",
		"split: {column: c}, label_column: c":            "holds the labels",
		"split: {column: set}, features: [x, set]":       "cannot be a feature",
		"| cross_validation: {groups: patients}":         `did you mean "patient"`,
		"label_column: c, categorical: [c]":              "not a feature",
		"label_column: c, labels: {a: drop, b: 1}":       "one class",
		"label_column: x, labels: {1: 2}| model: nu-svr": "regression has none",
	} {
		_, err := loadText(t, text, keys)
		wantFault(t, err, want)
	}
}

func TestRegressionAndOneClass(t *testing.T) {
	const svr, oneClass = "| model: epsilon-svr", "| model: one-class"
	for _, text := range []string{"x;y\n1;2,5\n2;NA\n3;-1e3\n", "2.5 1:1\nnan 1:2\n-1e3 1:3\n"} {
		set := mustLoad(t, text, "missing: mean"+svr).Train
		wantEqual(
			t,
			learn.Data{Target: []float64{2.5, -1000}},
			learn.Data{Target: set.Target, Class: set.Class, Classes: set.Classes},
		)
		wantEqual(t, [][]float64{{1}, {3}}, rowsIn(set.X))
	}
	wantWarning(t, mustLoad(t, "shop,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "ignore: [shop]"+svr), "Line 4", `"Total"`)
	_, err := loadText(t, "1,2\n3,cat\n", svr)
	wantFault(t, err, "d:2:", "regression")

	for _, test := range []struct{ text, keys string }{
		{"1,2,a\n3,4,\n", ""},
		{"1,2\n3,4\n", "label_column: none"},
		{"1 1:1 2:2\n1 1:3 2:4\n", "label_column: none"},
		{"1,2,a\n5,6,b\n3,4,a\n", "labels: {a: 1, b: drop}"},
	} {
		d := mustLoadBoth(t, test.text, test.text, test.keys+oneClass)
		want := [][]float64{{1, 2}, {3, 4}}
		wantEqual(t, []any{want, want, []int(nil)}, []any{rowsIn(d.Train.X), rowsIn(d.Test.X), d.Train.Class})
	}
	wantWarning(t, mustLoad(t, "1,2.5\n3,4.5\n", oneClass), "data.label_column: none")
	wantEqual(t, []string{"a", "b"}, mustLoad(t, "none,x\na,1\nb,2\n", "label_column: none").Train.Classes)
}

func TestPrecomputedKernels(t *testing.T) {
	const keys = "| kernel: precomputed"
	want := [][]float64{{1, 4, 0}, {2, 0, 9}}
	for _, train := range []string{"a 0:1 1:4\nb 0:2 2:9\n", "a 1:4\nb 2:9\n", "4,0,a\n0,9,b\n", "1,4,0,a\n2,0,9,b\n"} {
		for _, test := range []string{"b 0:7 1:5\n", "b 0:? 1:5\n", "b 1:5\n"} {
			d := mustLoadBoth(t, train, test, keys)
			wantEqual(t, []any{want, [][]float64{{1, 5, 0}}}, []any{rowsIn(d.Train.X), rowsIn(d.Test.X)})
		}
	}
	for _, train := range []string{"a 0:1 1:4\nb 0:2 2:9\n", "4,0,a\n0,9,b\n"} {
		wantEqual(t, [][]float64{{1, 5, 6}}, rowsIn(mustLoadBoth(t, train, "5,6,b\n", keys).Test.X))
	}
	dropped := mustLoad(t, "1,0,0,a\n0,2,0,b\n0,0,3,c\n", "labels: {a: drop, b: 1, c: -1}"+keys)
	wantEqual(t, [][]float64{{2, 0, 2, 0}, {3, 0, 0, 3}}, rowsIn(dropped.Train.X))
	for text, want := range map[string]string{
		"a 0:1 1:4\nb 0:3 2:9\n": "d:2:",
		"a 0:1 1:4\nb 0:1 2:9\n": "of its own",
		"1,a\n2,b\n3,a\n":        "3 rows have 1 values",
	} {
		_, err := loadText(t, text, keys)
		wantFault(t, err, want)
	}
}

func readRows(t *testing.T, text string, like dataset.Layout, keep ...dataset.Column) (*dataset.Rows, error) {
	path := filepath.Join(configIn(t, "file: p", files{"p": text}).Dir, "p")
	return dataset.ReadRows(t.Context(), dataset.RowSpec{Path: path, Like: like, Missing: table.Keep, Keep: keep})
}

func TestShortFilesOfWordsToPredict(t *testing.T) {
	layout := mustLoad(t, "sky,wind,play\nsun,low,yes\nrain,high,no\nsun,high,no\nrain,low,yes\n", "").Train.Layout
	for _, text := range []string{"sun,high\n", "wind,sky\nhigh,sun\n", "sun,high,no\n", "sky;wind;play\nsun;high;\n"} {
		rows, err := readRows(t, text, layout)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		wantEqual(t, [][]float64{{1, 0}}, rowsIn(rows.X))
	}
	rows, err := readRows(t, "sun,high\n", layout.Knowing([][]int{{0}, {0, 1}}))
	if err != nil || rows.X.At(0, 0) != -1 || !strings.Contains(config.Spell(rows.Warnings[0]), `"sun"`) {
		t.Errorf("a category of held-out rows only: %v, %v", rows, err)
	}
}

func TestKeptColumns(t *testing.T) {
	layout := mustLoad(t, "x,y,z,c\n1,2,3,a\n3,4,5,b\n", "").Train.Layout
	rows, err := readRows(t, "id,x,y,z\n007,5,,6\n", layout, dataset.Column{Name: "ID"})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(
		t,
		[]any{[][]float64{{5, nan, 6}}, []dataset.Kept{{Name: "id", Cells: []string{"007"}}}},
		[]any{rowsIn(rows.X), rows.Kept},
	)
	rows, err = readRows(t, "007,5,6,7,a\n", layout, dataset.Column{Number: 1})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, [][]float64{{5, 6, 7}}, rowsIn(rows.X))
	if _, err := readRows(t, "007,5,6,7\n", layout, dataset.Column{Number: 1}); err == nil {
		t.Error("an identifier was read as the first feature")
	}
}

func TestQuotedLabelsInEarlierConfigs(t *testing.T) {
	set := mustLoad(t, "'x','c'\n1,'a'\n2,'b'\n", `label_column: "'c'", labels: {"'a'": 1, "'b'": -1}`).Train
	wantEqual(t, []int{1, 0}, set.Class)
}

func TestBuiltInExperimentsUseTheirOwnData(t *testing.T) {
	t.Setenv("SVMLAB_DATA", configIn(t, "file: d", files{"iris.csv": "1,a\n2,b\n"}).Dir)
	if at, err := dataset.Locate(dataset.Source{File: "iris.csv"}); err != nil || !at.Embedded {
		t.Errorf("got %v, %v; want the embedded file", at, err)
	}
}
