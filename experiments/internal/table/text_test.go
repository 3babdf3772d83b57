package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// writeRows returns random rows and their labels, as CSV and as LIBSVM text with its indices shuffled.
func writeRows(random *rand.Rand) (rows [][]float64, labels []string, table, libsvm string) {
	var tableText, libsvmText bytes.Buffer
	w, cols, share := csv.NewWriter(&tableText), 1+random.IntN(8), random.Float64()
	for i := range 2 + random.IntN(40) {
		row, cells := make([]float64, cols), make([]string, cols)
		label := []string{"a", "b, \"c\"", "d\ne"}[random.IntN(3)]
		libsvmText.WriteString("1")
		for _, j := range random.Perm(cols) {
			if i == 0 || random.Float64() < share {
				row[j] = random.NormFloat64()
				fmt.Fprintf(&libsvmText, " %d:%v", j+1, row[j])
			}
			cells[j] = fmt.Sprint(row[j])
		}
		libsvmText.WriteString(strings.Repeat("\n", 1+random.IntN(2)))
		_ = w.Write(append(cells, label)) // a buffer does not fail
		rows = append(rows, row)
		labels = append(labels, label)
	}
	w.Flush()
	return rows, labels, tableText.String(), libsvmText.String()
}

func TestRoundTripWithAnyPartSize(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		rows, labels, table, libsvm := writeRows(random)
		for _, text := range []string{libsvm, table} {
			got, err := readAll(t, text, Options{}, Refuse, 1+random.IntN(300))
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			if diff := cmp.Diff(rows, got.Numbers); diff != "" {
				t.Fatalf("%s in\n%s", diff, text)
			}
			if diff := cmp.Diff([][]string{labels}, got.Texts); diff != "" && text == table {
				t.Fatalf("%s in\n%s", diff, text)
			}
		}
	}
}

func TestSingleQuotes(t *testing.T) {
	wantContents(t, "'x','kind'\n'1.5','a, b'\n2,'it''s'\n3, 'it\\'s' \n4,'90s\n5,O'Neil\n6,''\n", Options{}, contents{
		Names:   []string{"x", "kind"},
		Numbers: [][]float64{{1.5}, {2}, {3}, {4}, {5}, {6}},
		Texts:   [][]string{{"a, b", "it's", "it's", "'90s", "O'Neil", ""}},
	})
}

func TestTruthsAreNumbers(t *testing.T) {
	wantContents(t, "x,on\n1,True\n2,FALSE\n3,true\n4,0\n", Options{},
		contents{Names: []string{"x", "on"}, Numbers: [][]float64{{1, 1}, {2, 0}, {3, 1}, {4, 0}}})
	wantFault(t, "x,y\n1,2.5\n2,3.5\n3,TRUE\n", Options{}, "d:4:", "not a finite number")
}

func TestTablesOfWords(t *testing.T) {
	const rows = "sunny,grade 1 high,no\nrain,grade 2 low,yes\nsunny,grade 2 low,yes\nrain,grade 1 high,no\n"
	texts := [][]string{
		{"sunny", "rain", "sunny", "rain"},
		{"grade 1 high", "grade 2 low", "grade 2 low", "grade 1 high"},
		{"no", "yes", "yes", "no"},
	}
	names := []string{"sky", "grade", "play"}
	numbered := ",sky,grade,play\n"
	for i, line := range strings.Split(strings.TrimSpace(rows), "\n") {
		numbered += fmt.Sprintf("%d,%s\n", i, line)
	}
	for name, test := range map[string]struct {
		text  string
		names []string
	}{
		"no header":   {rows, nil},
		"header":      {"sky,grade,play\n" + rows, names},
		"semicolons":  {strings.ReplaceAll("sky,grade,play\n"+rows, ",", ";"), names},
		"title":       {"Weather,,\n\nsky,grade,play\n" + rows, names},
		"group row":   {"Weather,,Choice\nsky,grade,play\n" + rows, names},
		"row numbers": {numbered, append([]string{""}, names...)},
	} {
		t.Run(
			name,
			func(t *testing.T) { wantContents(t, test.text, Options{}, contents{Names: test.names, Texts: texts}) },
		)
	}
	wantFault(
		t,
		"sky,grade,play\n"+rows+"sky,grade,play\n"+rows,
		Options{Dialect: Dialect{Header: new(true)}},
		"d:6:",
		"again",
	)
	wantFault(t, "Dear reader, this is a letter.\nIt has no table in it at all.\n", Options{}, "no rows of numbers")
}

func TestFirstRowOfWordsAmongNumbersIsData(t *testing.T) {
	got, err := readAll(t, "more,a\n2,a\n4,b\nmore,b\n2,b\n", Options{}, Refuse, defaultPartSize)
	if got.Names != nil || err == nil || !strings.HasPrefix(err.Error(), "d:1:") {
		t.Errorf("names %q, error %v; want the word on line 1 as a value", got.Names, err)
	}
}

// FuzzText checks that any text gives rows or a fault, and the same rows however it is divided.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"x,y,c\n1,2,a\n3,NA,\"b\"\n", "T;;\n1,5;2;0\n", "1 2:1 1:3 # c\n-1 0:1e3 4:nan\n\n1\n", " 1 2 3\r\n%\r\n4 5 6",
		",0,1,2\n0,1,2,3,\n", "a,b\n'x',y\nx,'y'\n", ",a,b\n0,x,True\n1,x,False\n",
	} {
		f.Add(seed, uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, choices uint8) {
		missing := Missing(choices % 3)
		options := Options{Dialect: Dialect{Header: []*bool{nil, nil, new(true), new(false)}[choices>>2&3]}}
		whole, ok := checkAnyContent(t, text, options, missing)
		if !ok {
			return
		}
		divided, err := readAll(t, text, options, missing, 1+int(choices>>4))
		if err != nil && strings.Contains(text, `"`) {
			return // a stray quote beside a cell of several lines may be refused
		}
		if diff := cmp.Diff(whole, divided, cmpopts.EquateNaNs()); err != nil || diff != "" {
			t.Fatalf("parts change the result: %v\n%s", err, diff)
		}
	})
}
