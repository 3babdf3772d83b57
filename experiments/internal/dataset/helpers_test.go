package dataset_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
)

// files maps names to contents.
type files map[string]string

// configIn saves the files in a new folder, beside a config whose data section has the given keys.
// Any other sections follow a | among them.
func configIn(t testing.TB, keys string, saved files) *config.Config {
	t.Helper()
	dir := t.TempDir()
	for name, content := range saved {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	keys, others, _ := strings.Cut(keys, "| ")
	cfg, err := config.Parse(filepath.Join(dir, "c.yaml"), []byte("data: {"+keys+"}\n"+others))
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// load gives faults in the words of the config.
func load(t testing.TB, cfg *config.Config) (*dataset.Data, error) {
	d, err := dataset.Load(t.Context(), cfg.DataSpec())
	return d, cfg.Explain(err)
}

func spelt(d *dataset.Data) (text string) {
	for _, note := range d.Warnings {
		text += config.Spell(note) + "\n"
	}
	return text
}

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// loadText loads content as the file d, with further keys of the data section.
func loadText(t testing.TB, content, keys string) (*dataset.Data, error) {
	t.Helper()
	return load(t, configIn(t, "file: d, "+keys, files{"d": content}))
}

func mustLoad(t testing.TB, content, keys string) *dataset.Data {
	t.Helper()
	d, err := loadText(t, content, keys)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func rowsIn(x mat.Matrix) [][]float64 {
	n, _ := x.Dims()
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = mat.Row(nil, i, x)
	}
	return rows
}

// wantFault checks that err is a located error whose text has all the fragments.
func wantFault(t *testing.T, err error, fragments ...string) {
	t.Helper()
	if _, ok := errors.AsType[*config.Error](err); !ok {
		t.Fatalf("got %v, want a *config.Error with %q", err, fragments)
	}
	for _, fragment := range fragments {
		if !strings.Contains(err.Error(), fragment) {
			t.Errorf("%q lacks %q", err, fragment)
		}
	}
}

func zipped(t testing.TB, text string) string {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write([]byte(text)); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	return out.String()
}
