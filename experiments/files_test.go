package experiments

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/internal/testenv"
)

// realFile is a public data file with what pandas or SciPy finds in it.
type realFile struct {
	Data       map[string]any
	Rows       int
	ClassSizes []int `json:"class_sizes"`
	Classes    []string
	Features   int  // 0 where there are categories
	Init       bool // init needs no help
}

func TestRealFiles(t *testing.T) {
	var files []realFile
	text, err := os.ReadFile("testdata/files.json")
	if err == nil {
		err = json.Unmarshal(text, &files)
	}
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for _, file := range files {
		name, _ := file.Data["file"].(string)
		t.Run(name, func(t *testing.T) {
			path := testenv.File(t, name)
			told, _ := json.Marshal(map[string]any{"data": file.Data}) // it came from JSON
			file.check(t, string(told))
			if !file.Init {
				return
			}
			proposed, err := Init(t.Context(), path)
			if err != nil {
				t.Fatal(err)
			}
			file.check(t, proposed)
		})
	}
}

func (f realFile) check(t *testing.T, text string) {
	t.Helper()
	train := loadConfigText(t, "c.yaml", text).Train
	rows, features := train.X.Dims()
	sizes := slices.Sorted(slices.Values(train.Counts()))
	if rows != f.Rows || f.Features > 0 && features != f.Features ||
		!slices.Equal(train.Classes, f.Classes) || !slices.Equal(sizes, f.ClassSizes) {
		t.Errorf("%d rows, %d features, classes %q of %v from\n%s", rows, features, train.Classes, sizes, text)
	}
}

func loadConfigText(t *testing.T, path, text string) *dataset.Data {
	t.Helper()
	cfg, err := config.Parse(path, []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	data, err := dataset.Load(t.Context(), cfg.DataSpec())
	if err != nil {
		t.Fatalf("%v from\n%s", err, text)
	}
	return data
}
