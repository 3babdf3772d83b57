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

	"github.com/svmlab/svmlab/internal/testenv"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// figure is a folder with a picture, its data and its true calibration.
type figure struct {
	Frame  [4]float64 // left, right, top, bottom
	Axes   [4]float64 // left, right, bottom, top
	Across string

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
		f := &figure{name: filepath.Base(dir), dir: dir}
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
func (f *figure) truth() geometry.Affine {
	m := onto(f.frame(), f.Axes[0], f.Axes[1], f.Axes[2], f.Axes[3])
	if f.Across == "x2" {
		return swapped(m)
	}
	return m
}

func publishedFigures(t testing.TB) []*figure {
	t.Helper()
	return loadCases(t, filepath.Join(filepath.Dir(testenv.File(t, "rasbt-xor")), "*"))
}

// The true frames and axes were read from the ticks, and are themselves up to a pixel off.
func TestPublishedFigures(t *testing.T) {
	for _, f := range publishedFigures(t) {
		t.Run(f.name, func(t *testing.T) {
			plot := locateOne(t, f.picture(t), f.data, Options{Panel: f.panel}, f.truth(), 2)
			if boxError(plot.Frame, f.frame()) > 2 || plot.Panel != max(f.panel, 1) {
				t.Errorf("panel %d at %v, want %v", plot.Panel, plot.Frame, f.frame())
			}
		})
	}
}

// These have no ticks. R draws the data's range and 4% more on each side.
func TestElementsOfStatisticalLearning(t *testing.T) {
	data := readData(testenv.File(t, "esl-mixture.csv"))
	for _, name := range []string{"esl-12.2-linear.jpeg", "esl-12.3-rbf.jpeg"} {
		picture := loadPicture(t, testenv.File(t, name))
		want := onto(Prepare(picture).Frames()[0], -2.7885, 4.4384, -2.1941, 3.05)
		locateOne(t, picture, data, Options{}, want, 1)
	}
}

func BenchmarkPublishedFigures(b *testing.B) {
	for _, f := range publishedFigures(b) {
		picture := f.picture(b)
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				must(Prepare(picture).Locate(f.data, Options{Panel: f.panel}))
			}
		})
	}
}
