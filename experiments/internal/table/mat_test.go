package table

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/svmlab/svmlab/internal/testenv"
)

// matWriter writes level 5 as its specification and MATLAB do, for the forms that SciPy does not write.
type matWriter struct{ order binary.ByteOrder }

func (w matWriter) element(kind uint32, values any) []byte {
	data, _ := binary.Append(nil, w.order, values) // the tests' values all have a fixed size
	tag, _ := binary.Append(nil, w.order, []uint32{kind, uint32(len(data))})
	if len(data) > 0 && len(data) <= 4 {
		tag, _ = binary.Append(nil, w.order, uint32(len(data))<<16|kind)
	}
	return slices.Concat(tag, data, make([]byte, -(len(tag)+len(data))&7))
}

func (w matWriter) array(name string, class uint32, rows, cols int32, parts ...[]byte) []byte {
	head := [][]byte{
		w.element(miUint32, []uint32{class, 0}),
		w.element(miInt32, []int32{rows, cols}),
		w.element(miInt8, []byte(name)),
	}
	return w.element(miMatrix, slices.Concat(append(head, parts...)...))
}

func (w matWriter) text(text string) []byte {
	units := utf16.Encode([]rune(text))
	return w.array("", mxChar, 1, int32(len(units)), w.element(miUint16, units))
}

func (w matWriter) compress(variable []byte) []byte {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(variable) // a buffer does not fail
	_ = z.Close()
	tag, _ := binary.Append(nil, w.order, []uint32{miCompressed, uint32(packed.Len())})
	return append(tag, packed.Bytes()...)
}

func (w matWriter) file(version uint16, variables ...[]byte) string {
	end, _ := binary.Append(nil, w.order, []uint16{version, 'M'<<8 | 'I'})
	return "MATLAB 5.0 MAT-file" + strings.Repeat(" ", 105) + string(end) + string(slices.Concat(variables...))
}

// examples returns files that all hold the rows (1, 0), (0, −2) and (3, 0) with the labels a, 猫😀 and a.
func (w matWriter) examples() map[string]string {
	y := w.array("y", mxCell, 3, 1, w.text("a"), w.text("猫😀"), w.text("a"))
	full := w.array("X", mxDouble, 3, 2, w.element(miDouble, []float64{1, 0, 3, 0, -2, 0}))
	narrow := w.array("X", mxDouble, 3, 2, w.element(miInt8, []int8{1, 0, 3, 0, -2, 0}))
	turned := w.array("X", mxDouble, 2, 3, w.element(miSingle, []float32{1, 0, 0, -2, 3, 0}))
	sparse := w.array(
		"X",
		mxSparse,
		3,
		2,
		w.element(miInt32, []int32{0, 2, 1, 0}),
		w.element(miInt32, []int32{0, 2, 3}),
		w.element(miDouble, []float64{1, 3, -2, 0}),
	)
	object := w.element(
		miMatrix,
		slices.Concat(w.element(miUint32, []uint32{mxOpaque, 0}), w.element(miInt8, []byte("T")),
			w.element(miInt8, []byte("MCOS")), w.element(miInt8, []byte("table"))),
	)
	return map[string]string{
		"full":                  w.file(0x0100, full, y),
		"stored as small types": w.file(0x0100, narrow, y),
		"transposed":            w.file(0x0100, y, turned),
		"sparse, compressed":    w.file(0x0100, w.compress(sparse), w.compress(y)),
		"beside an object":      w.file(0x0100, object, full, y, w.array("", 9, 1, 1, w.element(miUint8, []byte{0}))),
	}
}

func TestMATAsSpecified(t *testing.T) {
	want := contents{
		Numbers: [][]float64{{1, 0}, {0, -2}, {3, 0}},
		Texts:   [][]string{{"a", "猫😀", "a"}},
		Lines:   []int{1, 2, 3},
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		for name, content := range (matWriter{order}).examples() {
			t.Run(order.String()+" "+name, func(t *testing.T) { wantContents(t, content, Options{}, want) })
		}
	}
}

func TestMATFaults(t *testing.T) {
	w := matWriter{binary.LittleEndian}
	examples := w.examples()
	variables := func(names ...string) Options { return Options{Part: Part{Variables: names}} }
	matrix := func(name string, rows, cols int32, values ...float64) []byte {
		return w.array(name, mxDouble, rows, cols, w.element(miDouble, values))
	}
	labels := matrix("y", 2, 1, 0, 1)
	wantFault(t, w.file(0x0200), Options{}, "v7.3", "'-v7'")
	wantFault(t, examples["beside an object"], variables("T"), "a table object", "table2array")
	wantFault(t, examples["full"], variables("x", "y"), `no variable "x"`, "X (3 × 2)")
	wantFault(t, w.file(0x0100, matrix("X", 1, 3, 1, 2, 3), labels), variables("X", "y"), "one label for each")
	wantFault(
		t,
		w.file(0x0100, matrix("A", 2, 2, 1, 2, 3, 4), matrix("B", 2, 2, 5, 6, 7, 8), labels),
		Options{},
		"cannot tell",
	)
	wantFault(t, w.file(0x0100, matrix("X", 2, 1, 1, math.NaN()), labels), Options{}, "d:2:", "no value")
	wantFault(t, w.file(0x0100, matrix("X", 2, 1, 1, math.Inf(1)), labels), Options{}, "d:2:", "finite")
	wantFault(t, w.file(0x0100, matrix("X", 1<<30, 1<<30, 1)), Options{}, "damaged")

	huge := w.array(
		"X",
		mxSparse,
		math.MaxInt32,
		2,
		w.element(miInt32, []int32{}),
		w.element(miInt32, []int32{0, 0, 0}),
		w.element(miDouble, []float64{}),
	)
	wantFault(t, w.file(0x0100, huge), Options{}, "limit")
	claim, _ := binary.Append(nil, w.order, []uint32{miMatrix, 3 << 30})
	if _, err := inflate(
		element{miCompressed, append(w.compress(claim)[8:], make([]byte, 4<<20)...), w.order},
		1<<30,
	); err == nil ||
		!strings.Contains(err.Error(), "limit") {
		t.Errorf("a variable of 3 GiB: %v", err)
	}

	packed := examples["sparse, compressed"]
	flipped := []byte(packed)
	flipped[len(flipped)-1] ^= 1 // in the checksum
	wantFault(t, string(flipped), Options{}, "damaged")
	for end := matHeaderBytes + 1; end < len(packed); end += 7 {
		wantFault(t, packed[:end], variables("X", "y"))
	}
}

func TestMATFromSciPy(t *testing.T) {
	dir := t.TempDir()
	script := exec.Command(testenv.Python(t, "scipy"), filepath.Join("testdata", "write_mat.py"), dir)
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.mat")) // the pattern is sound
	if len(paths) == 0 {
		t.Fatal("no files were written")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			wantContents(t, readText(t, path), Options{}, contents{
				Numbers: [][]float64{{1, 0, 0}, {0, 2.5, 0}, {0, 0, -3}, {4, 0, 0}},
				Texts:   [][]string{{"1", "2", "2", "1"}},
			})
		})
	}
}

func TestRolesOfVariables(t *testing.T) {
	for name, want := range map[string]role{
		"Xtrain": training, "train_labels": training, "trainData": training, "x_tr": training, "data.train.X": training,
		"X": unmarked, "target": unmarked, "values": unmarked, "t": unmarked, "truth": unmarked, "Xtreat": unmarked,
		"Xtest": heldOut, "y_test": heldOut, "Xt": heldOut, "test.y": heldOut, "yval": validation,
	} {
		if got, _ := parseName(name); got != want {
			t.Errorf("%s has role %d, want %d", name, got, want)
		}
	}
}

func FuzzMAT(f *testing.F) {
	for _, content := range (matWriter{binary.LittleEndian}).examples() {
		f.Add([]byte(content), uint8(0))
	}
	for _, form := range []int32{0, 1, 2} { // of level 4: full, text and sparse
		head, _ := binary.Append(nil, binary.LittleEndian, level4Header{form, 2, 3, 0, 2})
		content, _ := binary.Append(append(head, 'X', 0), binary.LittleEndian, []float64{1, 2, 1, 2, 65, 0})
		f.Add(content, uint8(2))
	}
	f.Fuzz(func(t *testing.T, content []byte, missing uint8) {
		checkAnyContent(t, string(content), Options{Dialect: Dialect{Format: "mat"}}, Missing(missing%3))
	})
}
