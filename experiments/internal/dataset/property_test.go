package dataset

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

func checkNumber(t *testing.T, text string) {
	t.Helper()
	want, err := strconv.ParseFloat(text, 64)
	plain := err == nil && strings.Trim(text, "0123456789+-.eE") == "" && !strings.ContainsAny(text, "_xX")
	got, end := scanNumber(text, 0, '.')
	if read := end == len(text) && end > 0; read != plain || read && math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%q: got %v (%d bytes read), strconv gives %v, %v", text, got, end, want, err)
	}
	if pairs, _ := scanPlainPairs(nil, "7:"+text+" and more text", 0); len(pairs) > 0 && !strings.Contains(text, " ") {
		if !plain || pairs[0].index != 7 || math.Float64bits(pairs[0].value) != math.Float64bits(want) {
			t.Fatalf("%q: got the pair %v, strconv gives %v, %v", text, pairs[0], want, err)
		}
	}
}

func TestNumbersAreThoseOfStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(50)-25))
		checkNumber(t, strconv.FormatFloat(x, "efg"[random.IntN(3)], random.IntN(22)-1, 64))
		checkNumber(t, strconv.FormatFloat(3*random.NormFloat64(), 'f', random.IntN(10), 64))
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(16), 10)
		point := random.IntN(len(digits))
		checkNumber(t, digits[:point]+"."+digits[point:])
		// Halfway between two floats, and one unit of the last digit to either side.
		whole := strconv.FormatUint(1<<52+random.Uint64N(1<<52), 10)
		checkNumber(t, whole+[]string{".5", ".499", ".501", ".500"}[random.IntN(4)])
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"-0", "1e23", ".5", "5.", "1e", "0x10", "1e-400", "9007199254740993", "1e00000000000000000001"} {
		f.Add(seed)
	}
	f.Fuzz(checkNumber)
}

func readInParts(t testing.TB, text string, settings config.Data, partSize int) (*sheet, error) {
	in := input{name: "d", settings: settings, labelled: true, partSize: partSize}
	return in.read(t.Context(), []byte(text))
}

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
		rows, labels = append(rows, row), append(labels, LabelKey(label))
	}
	w.Flush()
	return rows, labels, tableText.String(), libsvmText.String()
}

func TestRoundTripWithAnyPartSize(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		rows, labels, table, libsvm := writeRows(random)
		for _, text := range []string{libsvm, table} {
			s, err := readInParts(t, text, config.Data{}, 1+random.IntN(300))
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			if diff := cmp.Diff(rows, rowsIn(s.x)); diff != "" {
				t.Fatalf("%s in\n%s", diff, text)
			}
			for i, id := range s.label {
				if text == table && s.labels[id].text != labels[i] {
					t.Fatalf("row %d has label %q in\n%s", i, s.labels[id].text, text)
				}
			}
		}
	}
}

// FuzzRead checks that any text gives finite rows or a located error, and the same rows however it is divided.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"x,y,c\n1,2,a\n3,NA,\"b\"\n", "T;;\n1,5;2;0\n", "1 2:1 1:3 # c\n-1 0:1e3\n\n1\n", " 1 2 3\r\n%\r\n4 5 6", ",0,1,2\n0,1,2,3,\n"} {
		f.Add(seed, uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, options uint8) {
		settings := config.Data{Missing: []string{"", "drop"}[options&1]}
		settings.Header = []*bool{nil, nil, new(true), new(false)}[options>>1&3]
		whole, err := readInParts(t, text, settings, defaultPartSize)
		if err != nil {
			return
		}
		rows, cols := whole.x.Dims()
		if rows != len(whole.lines) || rows != len(whole.label) || !slices.IsSorted(whole.lines) {
			t.Fatalf("%d rows, %d labels, lines %v", rows, len(whole.label), whole.lines)
		}
		if cols > 1000 {
			return
		}
		cells := slices.Concat(rowsIn(whole.x)...)
		if floats.HasNaN(cells) || math.IsInf(floats.Norm(cells, math.Inf(1)), 0) {
			t.Fatalf("read %v", cells)
		}
		divided, err := readInParts(t, text, settings, 1+int(options>>3))
		if _, located := errors.AsType[*config.Error](err); located && strings.Contains(text, `"`) {
			return // a stray quote beside a cell of several lines may be refused
		}
		if err != nil || !slices.Equal(cells, slices.Concat(rowsIn(divided.x)...)) || !slices.Equal(whole.lines, divided.lines) {
			t.Fatalf("parts change the result: %v", err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, shape := range []struct {
		name, cell string
		rows, cols int
		share      float64
	}{
		{"libsvm-20000x16", " %d:%.6g", 20_000, 16, 1},
		{"libsvm-sparse-32000x123", " %d:%.0f", 32_000, 123, 0.11},
		{"libsvm-12000x784", " %d:%.6g", 12_000, 784, 0.6},
		{"libsvm-17-digits-100000x20", " %d:%v", 100_000, 20, 1},
		{"csv-100000x20", ",%.6[2]f", 100_000, 20, 1},
	} {
		b.Run(shape.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(3, 3))
			var text []byte
			for i := range shape.rows {
				text = append(text, "01"[i%2])
				for j := range shape.cols {
					if random.Float64() < shape.share {
						text = fmt.Appendf(text, shape.cell, j+1, random.Float64())
					}
				}
				text = append(text, '\n')
			}
			cfg := configIn(b, "file: d, label_column: 1", files{"d": string(text)})
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := Load(b.Context(), cfg); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
