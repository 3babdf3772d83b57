package digitise

import (
	"encoding/csv"
	"encoding/json"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gopkg.in/yaml.v3"
)

// figure is a folder with a picture, its data and its true calibration.
type figure struct {
	Frame   [4]float64 // left, right, top, bottom
	Axes    [4]float64 // left, right, bottom, top
	Across  string
	Columns [2]int
	Foreign bool // the picture is of other data
	Tags    []string

	name, dir string
	panel     int
	data      Data
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// loadCases reads the folders that match a pattern.
func loadCases(t testing.TB, pattern string) (figures []*figure) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join(pattern, "case.json"))) {
		dir := filepath.Dir(path)
		f := &figure{name: filepath.Base(dir), dir: dir, Columns: [2]int{0, 1}}
		if err := json.Unmarshal(must(os.ReadFile(path)), f); err != nil {
			t.Fatal(err)
		}
		var config struct {
			Published struct{ Image struct{ Panel int } }
		}
		if err := yaml.Unmarshal(must(os.ReadFile(filepath.Join(dir, "stated.yaml"))), &config); err != nil {
			t.Fatal(err)
		}
		f.panel = config.Published.Image.Panel
		f.data = readData(filepath.Join(dir, "data.csv"))
		figures = append(figures, f)
	}
	return figures
}

// readData takes the columns before "label" as the rows, or the first two if there is no such column.
func readData(path string) Data {
	file := must(os.Open(path))
	defer file.Close()
	reader := csv.NewReader(file)
	reader.TrimLeadingSpace = true
	records := must(reader.ReadAll())
	all := mat.NewDense(len(records)-1, len(records[0]), nil)
	all.Apply(func(i, j int, _ float64) float64 { return must(strconv.ParseFloat(records[i+1][j], 64)) }, all)
	label := slices.Index(records[0], "label")
	if label < 0 {
		return Data{Rows: all.Slice(0, len(records)-1, 0, 2)}
	}
	return Data{Rows: all.Slice(0, len(records)-1, 0, label), Classes: mat.Col(nil, label, all)}
}

func (f *figure) picture(t testing.TB) image.Image {
	t.Helper()
	return loadPicture(t, must(filepath.Glob(filepath.Join(f.dir, "picture.*")))[0])
}

func loadPicture(t testing.TB, path string) image.Image {
	t.Helper()
	file := must(os.Open(path))
	defer file.Close()
	img, _, err := image.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func (f *figure) frame() r2.Box { return r2.NewBox(f.Frame[0], f.Frame[2], f.Frame[1], f.Frame[3]) }

// truth returns the map that the figure was drawn with.
func (f *figure) truth() Affine {
	across := (f.Frame[1] - f.Frame[0]) / (f.Axes[1] - f.Axes[0])
	up := (f.Frame[2] - f.Frame[3]) / (f.Axes[3] - f.Axes[2])
	m := Affine{
		Origin: r2.Vec{X: f.Frame[0] - across*f.Axes[0], Y: f.Frame[3] - up*f.Axes[2]},
		PerX:   r2.Vec{X: across},
		PerY:   r2.Vec{Y: up},
	}
	if f.Across == "x2" {
		m.PerX, m.PerY = m.PerY, m.PerX
	}
	return m
}
