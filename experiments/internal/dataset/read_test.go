package dataset_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/svmlab/svmlab/solver/sparse"
)

func TestFormsOfOneTable(t *testing.T) {
	const clean = "x,y,label\n1.5,-2,1\n0,1234.25,0\n3,0,1\n"
	utf16, _ := unicode.UTF16(
		unicode.LittleEndian,
		unicode.UseBOM,
	).NewEncoder().String(
		strings.ReplaceAll(clean, ",", "\t"),
	)
	named := []string{"x", "y"}
	for name, test := range map[string]struct {
		text, keys string
		names      []string
	}{
		"clean":             {text: clean, names: named},
		"gzip":              {text: zipped(t, clean), names: named},
		"UTF-16":            {text: utf16, names: named},
		"CR":                {text: strings.ReplaceAll(clean, "\n", "\r"), names: named},
		"CR CR LF":          {text: strings.ReplaceAll(clean, "\n", "\r\r\n"), names: named},
		"no last line end":  {text: strings.TrimSpace(clean), names: named},
		"pipes":             {text: strings.ReplaceAll(clean, ",", " | "), names: named},
		"trailing commas":   {text: strings.ReplaceAll(clean, "\n", ",\n"), names: named},
		"leading commas":    {text: ",x,y,label\n,1.5,-2,1\n,0,1234.25,0\n,3,0,1\n", names: named},
		"code fence":        {text: "```csv\n" + clean + "```\n", names: named},
		"title with a year": {text: "Survey 2024\n" + clean, names: named},
		"group row":         {text: "Values,,Kind\n" + clean, names: named},
		"units row":         {text: strings.Replace(clean, "\n", "\n(cm),(kg),-\n", 1), names: named},
		"sep line":          {text: "sep=,\n" + clean, names: named},
		"skip_lines":        {text: "3,2,2\n" + clean, keys: "skip_lines: 1", names: named},
		"Excel": {
			text:  "\ufeffMy data;;\r\n;;\r\nx;y;label\r\n1,5;-2;1\r\n;;\r\n0;1.234,25;0\r\n3;0;1\r\n;;\r\n",
			names: named,
		},
		"quoted commas":    {text: "x,y,label\n\"1,5\",−2,1\n0,\"1\u00a0234,25\",0\n3,0,1\n", names: named},
		"thousands commas": {text: "x,y,label\n1.5,-2,1\n0,\"1,234.25\",0\n3,0,1\n", names: named},
		"R write.csv": {
			text: `"","x","y","label"` + "\n\"1\",1.5,-2,\"1\"\n\"2\",0,1234.25,\"0\"\n\"3\",3,0,\"1\"\n", names: named,
		},
		"R write.table": {
			text: `"x" "y" "label"` + "\n\"4\" 1.5 -2 1\n\"7\" 0 1234.25 0\n\"9\" 3 0 1\n", names: named,
		},
		"pandas":          {text: ",x,y,label\n0,1.5,-2.0,1\n1,0.0,1234.25,0\n2,3.0,0.0,1\n", names: named},
		"pandas, unnamed": {text: ",0,1,2\n0,1.5,-2.0,1\n1,0.0,1234.25,0\n2,3.0,0.0,1\n", names: []string{"0", "1"}},
		"numeric header": {
			text: "400,410,label\n1.5,-2,1\n0,1234.25,0\n3,0,1\n", keys: "header: true", names: []string{"400", "410"},
		},
		"windows-1252": {
			text: strings.Replace(clean, "x", "L\xe4nge", 1), keys: "encoding: windows-1252",
			names: []string{"Länge", "y"},
		},
		"label first": {
			text: "label,id,y,x\n1,a,-2,1.5\n0,b,1234.25,0\n1,c,0,3\n",
			keys: "label_column: Label, features: [x, 3]", names: named,
		},
		"notes": {
			text: "x,y,note,label\n1.5,-2,\"a,\n\"\"b\"\"\",1\n0,1234.25,,0\n3,0,5\" disk,1\n",
			keys: "ignore: [note]", names: named,
		},
		"MATLAB": {text: "% saved\n   1.5000000e+00  -2.0000000e+00   1.0000000e+00\n" +
			"   0.0000000e+00   1.2342500e+03   0.0000000e+00\n   3.0000000e+00   0.0000000e+00   1.0000000e+00\n"},
		"comma then spaces": {text: " 1.5,  -2, 1\n 0,  1234.25, 0\n 3,  0, 1\n"},
		"aligned by tabs":   {text: "1.5\t\t-2\t1\n0\t1234.25\t0\n3 \t\t\t0\t1 # checked\n"},
		"spaces and commas": {text: "1,5 -2 1\n0 1234,25 0\n3 0 1\n"},
		"LIBSVM":            {text: "# made by hand\n+1 1:1.5 2:-2 # first: one\n0 2:1234.25 \r\n1.0\t1:3\n\n"},
		"LIBSVM from 0":     {text: "1 0:1.5 1:-2\n0 1:1234.25\n1 0:3\n"},
		"LIBSVM unsorted":   {text: "1 qid:7 1:-2 0:1.5\n0 1:1234.25 0:0\n1 1:0 0:3\n"},
		"LIBSVM, chosen":    {text: "1 2:-2 3:7 9:1.5\n0 2:1234.25\n1 9:3\n", keys: "features: [9, 2]"},
		"missing dropped": {
			text: "NA,1,0\n1.5,-2,1\n?,1,1\n0,1234.25,0\n#N/A,1,1\n1,,0\n1,1,\n3,0,1\n", keys: "missing: drop",
		},
	} {
		t.Run(name, func(t *testing.T) {
			set := mustLoad(t, test.text, test.keys).Train
			got := []any{rowsIn(set.X), set.Class, set.Classes, set.Layout.Names}
			want := []any{[][]float64{{1.5, -2}, {0, 1234.25}, {3, 0}}, []int{1, 0, 1}, []string{"0", "1"}, test.names}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFaultsAreNamed(t *testing.T) {
	const rows = "1,2,0\n3,4,1\n5,6,0\n"
	for name, test := range map[string]struct {
		text, keys string
		want       []string
	}{
		"empty":       {"", "", []string{"no rows"}},
		"header only": {"x,y,label\n", "", []string{"no rows"}},
		"NA": {
			"x,y,c\n" + rows + "7,NA,1\n", "", []string{"d:5:", `column 2 ("y")`, "data.missing: drop"},
		},
		"? in the first row":  {"?,?,a\n1,2,a\n3,4,b\n", "", []string{"d:1:", "column 1", "data.missing"}},
		"NaN":                 {rows + "NaN,1,1\n", "", []string{"d:4:", "column 1", "data.missing"}},
		"empty cell":          {rows + "7,,1\n", "", []string{"d:4:", "column 2", "data.missing"}},
		"spreadsheet error":   {rows + "#DIV/0!,1,1\n", "", []string{"d:4:", "column 1"}},
		"no label":            {rows + "7,8,\n", "", []string{"d:4:", "column 3"}},
		"infinity":            {rows + "inf,1,1\n", "", []string{"d:4:", "not a finite number"}},
		"overflow":            {rows + "1e999,1,1\n", "", []string{"d:4:", "not a finite number"}},
		"damaged first row":   {"1x,2,0\n" + rows, "", []string{"d:1:", `"1x"`}},
		"units in first row":  {"1cm,2cm,0\n" + rows, "", []string{"d:1:", "not numbers"}},
		"short first row":     {"1,0\n" + rows, "", []string{"d:1:", "expected 3 cells"}},
		"label of two words":  {"1 2 big cat\n3 4 dog\n5 6 fox\n", "", []string{"d:1:", "expected 3 cells"}},
		"long row":            {rows + "1,2,3,1\n", "", []string{"d:4:", "expected 3 cells"}},
		"total row":           {rows + "Total,12,1\n", "", []string{"d:4:", `"Total"`}},
		"unclosed quote":      {rows + "1,2,\"a\n", "", []string{"d:4:", "quote"}},
		"unquoted commas":     {"x,y,c\n1,5,2,5,0\n3,5,4,5,1\n", "", []string{"d:1:", "header has 3 cells"}},
		"1,234":               {"1,234;2;0\n3;4;1\n", "", []string{"d:1:", "data.decimal"}},
		"two decimal marks":   {"1.5;2.5;0\n3,5;4;1\n", "", []string{"d:2:", "data.decimal"}},
		"1.234 among commas":  {"1,5;2,5;0\n1.234;4;1\n", "", []string{"d:2:", "data.decimal"}},
		"numbers or names":    {"0,1,2\n" + strings.Repeat(rows, 5), "", []string{"d:1:", "data.header"}},
		"one column":          {"1\n2\n", "", []string{"data.separator"}},
		"legacy encoding":     {"1,2,\xc3\xa8\n3,4,\xb9\xb7\n", "", []string{"d:2:", "data.encoding"}},
		"workbook":            {"PK\x03\x04\x14\x00", "", []string{"CSV"}},
		"cut gzip":            {zipped(t, rows)[:20], "", []string{"gzip"}},
		"one class":           {"x,c\n1,cat\n2,cat\n", "", []string{"d:2:", `"cat"`}},
		"label not in map":    {rows + "7,8,2\n", "labels: {0: -1, 1: 1}", []string{"d:4:", `"2"`, "data.labels"}},
		"misspelt column":     {"x,y,kind\n" + rows, "label_column: knd", []string{"c.yaml:1:", `did you mean "kind"`}},
		"column past the end": {rows, "features: [4]", []string{"c.yaml:1:", "no column 4"}},
		"label as feature":    {rows, "features: [1, 3]", []string{"c.yaml:1:", "labels"}},
		"wrong hash":          {rows, "sha256: " + strings.Repeat("ab", 32), []string{"SHA-256"}},
		"huge index":          {"1 1:1\n0 2000000000:1\n", "", []string{"d:2:", "limit"}},
		"index twice":         {"1 1:1\n0 2:1 1:1 2:3\n", "", []string{"d:2:", "twice"}},
		"LIBSVM NaN":          {"1 1:1\n0 1:2\n0 2:nan\n", "", []string{"d:3:", "feature 2", "data.missing"}},
		"LIBSVM word":         {"1 1:cat\n", "", []string{"d:1:", "must be a number"}},
		"LIBSVM cut short":    {"1 1:1\n0 1:1 2", "", []string{"d:2:", "index:value"}},
		"LIBSVM multi-label":  {"1 1:1\n0,2 1:1\n", "", []string{"d:2:", "list of labels"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := loadText(t, test.text, test.keys)
			wantFault(t, err, test.want...)
		})
	}
}

func TestDecimalSettingSettlesDoubt(t *testing.T) {
	for mark, want := range map[string]float64{"comma": 1.234, "point": 1234} {
		if got := mustLoad(t, "1,234;0\n3;1\n", "decimal: "+mark).Train.X.At(0, 0); got != want {
			t.Errorf("decimal: %s gave %g, want %g", mark, got, want)
		}
	}
}

func TestSparseTextStaysSparse(t *testing.T) {
	set := mustLoad(t, "1\n-1 1000000:2\n1 7:nan\n\n1 3:1 5:4\n", "missing: drop").Train
	x, ok := set.X.(*sparse.Matrix)
	if !ok {
		t.Fatalf("stored as %T", set.X)
	}
	_, cols := x.Dims()
	got := []any{cols, x.Stored(), x.At(1, 999999), x.At(2, 4), set.Lines}
	if diff := cmp.Diff([]any{1000000, 3, 2.0, 4.0, []int{1, 2, 5}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestClasses(t *testing.T) {
	for _, test := range []struct {
		labels, keys string
		classes      []string
		class        []int
	}{
		{"100 99", "", []string{"99", "100"}, []int{1, 0}},
		{"99 100", "", []string{"99", "100"}, []int{0, 1}},
		{"+1 -1 1.0", "", []string{"-1", "1"}, []int{1, 0, 1}},
		{"+ -", "", []string{"-", "+"}, []int{1, 0}},
		{"10 9 2", "", []string{"2", "9", "10"}, []int{2, 1, 0}},
		{"é b e\u0301 =1+1", "", []string{"=1+1", "b", "é"}, []int{2, 1, 2, 0}},
		{"0.0 1.0", "labels: {0: 1, '1': -1}", []string{"1", "0"}, []int{1, 0}},
		{"yes no", "labels: {yes: -1, no: +1}", []string{"yes", "no"}, []int{0, 1}},
		{"c a b", "labels: {a: 1, b: -1, c: -1}", []string{"b/c", "a"}, []int{0, 1, 0}},
		{"c a b", "labels: {a: drop, b: low, c: high, d: unused}", []string{"high", "low"}, []int{0, 1}},
	} {
		text := "1.5 " + strings.ReplaceAll(test.labels, " ", "\n1.5 ")
		set := mustLoad(t, text, test.keys).Train
		if diff := cmp.Diff([]any{test.classes, test.class}, []any{set.Classes, set.Class}); diff != "" {
			t.Errorf("%s with %s:\n%s", test.labels, test.keys, diff)
		}
	}
}

func TestDoubtfulRowsAreReported(t *testing.T) {
	rows := strings.Repeat("1,yes\n2,no\n", 15)
	for text, want := range map[string]string{
		rows + "3,Yes\n":               `"Yes" and "yes"`,
		rows + "45,Total\n":            "Only line 31",
		"400,410,kind\n1,2,0\n3,4,1\n": "Only line 1",
		rows + "NA,no\n":               "1 of 31, the first on line 31",
	} {
		if got := spelt(mustLoad(t, text, "missing: drop")); !strings.Contains(got, want) {
			t.Errorf("warnings %q lack %q", got, want)
		}
	}
}
