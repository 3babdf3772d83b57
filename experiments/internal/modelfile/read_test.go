package modelfile

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func frozenModels(t testing.TB) (files [][]byte) {
	t.Helper()
	paths, _ := filepath.Glob("../../testdata/format1/*/" + FileName)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	if len(files) != 3 {
		t.Fatalf("found %d models", len(files))
	}
	return files
}

func TestWriteInvertsParse(t *testing.T) {
	for _, data := range frozenModels(t) {
		m, err := parse("model", data)
		if err != nil {
			t.Fatal(err)
		}
		var again bytes.Buffer
		if err := m.Write(&again); err != nil || !bytes.Equal(again.Bytes(), data) {
			t.Errorf("wrote %q, %v; want %q", again.Bytes(), err, data)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, data := range frozenModels(t) {
		m, _ := parse("model", data)
		exported, _ := m.LIBSVM()
		for _, whole := range [][]byte{data, exported} {
			for n := range len(whole) {
				if _, err := parse("model", whole[:n]); err == nil {
					t.Fatalf("accepted %q", whole[:n])
				}
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	const header = "svm_type c_svc\nkernel_type linear\nrho 0\nlabel 1 2\nnr_sv 1 0\nSV\n"
	for text, want := range map[string]string{
		`{"svmlab_model":3,"pairs":"new"}`:             "needs a newer svmlab",
		"svm_type svdd\n":                              `model:1: unknown svm_type "svdd"`,
		strings.Replace(header, "linear", "spline", 1): `unknown kernel "spline"`,
		header + "nan 1:1\n":                           "model:7: expected a finite number",
		header + "1 2000000000:1\n":                    "model:7: expected index:value",
	} {
		if _, err := parse("model", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

// Whatever is accepted must be usable.
func FuzzParse(f *testing.F) {
	for _, data := range frozenModels(f) {
		m, _ := parse("model", data)
		f.Add(data)
		exported, _ := m.LIBSVM()
		f.Add(exported)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parse("model", data)
		if err != nil || m.Inputs > 1<<17 {
			return
		}
		_, _ = m.LIBSVM()
		m.LIBSVMNotes()
		classes, err := m.Classify(t.Context(), mat.NewDense(1, 2, []float64{1, 2}))
		if err == nil && classes[0] >= max(len(m.Classes), 2) {
			t.Errorf("class %d of %d", classes[0], len(m.Classes))
		}
	})
}
