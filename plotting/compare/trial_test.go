package compare_test

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/testenv"
	"github.com/svmlab/svmlab/plotting/compare"
)

// TestTrial has matplotlib, R and gnuplot draw random scenes, and judges right and wrong models against
// each from the picture alone. Some pictures are of other data, or have no boundary.
//
// By default it draws a few. SVMLAB_TRIAL_COUNT and SVMLAB_TRIAL_SEED choose others. SVMLAB_TRIAL names a folder
// that keeps them for the next run, with an overlay of each failure.
func TestTrial(t *testing.T) {
	numbers := make([]int, must(strconv.Atoi(cmp.Or(os.Getenv("SVMLAB_TRIAL_COUNT"), "12"))))
	for i := range numbers {
		numbers[i] = i
	}
	right, wrong := runTrial(t, cmp.Or(os.Getenv("SVMLAB_TRIAL_SEED"), "1"), numbers...)
	t.Logf("right models: %v; wrong models, other data and no boundary: %v", right, wrong)
	missed := right[compare.Mismatch] + right[compare.Undecided]
	if all := missed + right[compare.Match]; missed > max(all/20, 1) {
		t.Errorf("%d of %d right models do not match, want at most one in twenty", missed, all)
	}
}

// Each of these scenes invites a false verdict.
func TestMisleadingScenes(t *testing.T) {
	// A fine staircase whose blur suggests a coarse one, a dense cloud that a wrong map fits in part,
	// cropped panels with no frames, and a staircase of two treads.
	right, _ := runTrial(t, "2027", 44, 51, 149, 171)
	if right[compare.Match] < 3 {
		t.Errorf("right models: %v, want a match for all but the two treads", right)
	}
	// A staircase that leaves the strip, margins of sparse dashes, and a diagonal staircase with no long treads.
	right, _ = runTrial(t, "3001", 7, 38, 169, 173)
	if right[compare.Match] < 3 {
		t.Errorf("right models: %v, want a match for all but the diagonal", right)
	}
	// Staircases that show no cell, a faint panel with no frame, and a line that forks beyond a dense cloud.
	if _, wrong := runTrial(t, "4001", 45, 46, 110, 134); wrong[compare.Mismatch] == 0 {
		t.Errorf("wrong models: %v, want some mismatches", wrong)
	}
	// A coarse stepped line, of which a part is beyond the wrong model's strip.
	right, _ = runTrial(t, "5001", 156)
	if right[compare.Match] != 1 {
		t.Errorf("right models: %v, want a match", right)
	}
}

// runTrial draws the numbered scenes of a seed, and counts the verdicts on their right and wrong models.
func runTrial(t *testing.T, seed string, numbers ...int) (right, wrong tally) {
	python := testenv.Python(t, "matplotlib", "sklearn")
	testenv.Program(t, "Rscript")
	testenv.Program(t, "gnuplot")
	dir := cmp.Or(os.Getenv("SVMLAB_TRIAL"), t.TempDir())
	script := exec.Command(python, "-B", filepath.Join("testdata", "trial", "draw.py"), dir, seed)
	for _, number := range numbers {
		script.Args = append(script.Args, strconv.Itoa(number))
	}
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	right, wrong = tally{}, tally{}
	for _, number := range numbers {
		name := fmt.Sprintf("%s-%03d", seed, number)
		t.Run(name, func(t *testing.T) { readScene(filepath.Join(dir, name)).judge(t, right, wrong) })
	}
	return right, wrong
}

type tally map[compare.Verdict]int

// scene is a case.json that testdata/trial/draw.py writes.
type scene struct {
	Tags       []string
	Task       string
	Reproduces bool
	Panel      int
	Columns    []int
	Right      expansion
	Wrong      map[string]expansion

	dir string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readScene(dir string) *scene {
	s := &scene{dir: dir}
	return must(s, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "case.json"))), s))
}

func (s *scene) judge(t *testing.T, right, wrong tally) {
	img := must(compare.Decode(must(os.ReadFile(must(filepath.Glob(filepath.Join(s.dir, "picture.*")))[0]))))
	plot, err := compare.Read(img, s.data(), compare.Options{Panel: s.Panel})
	if err != nil && !errors.Is(err, compare.ErrNoPoints) && !errors.Is(err, compare.ErrPanel) {
		t.Fatal(err)
	}
	if err == nil && s.Task != "regression" && !slices.Equal(plot.Features(), s.Columns) {
		t.Errorf("%v: columns %v, want %v", s.Tags, plot.Features(), s.Columns)
	}
	models := maps.Clone(s.Wrong)
	models["right"] = s.Right
	for _, name := range slices.Sorted(maps.Keys(models)) {
		j := &compare.Judgement{Verdict: compare.Undecided}
		if err == nil {
			j = must(plot.Judge(models[name].model(s.Task)))
		} else {
			j.Note = err.Error()
		}
		isRight, report := name == "right" && s.Reproduces, t.Errorf
		if isRight {
			right[j.Verdict]++
		} else {
			wrong[j.Verdict]++
		}
		if isRight && j.Verdict == compare.Undecided {
			report = t.Logf // a miss, which is not a false verdict
		}
		if isRight == (j.Verdict == compare.Match) {
			continue
		}
		report("%s %v, model %q: %s by %.1f pixels. %s",
			filepath.Base(s.dir), s.Tags, name, j.Verdict, j.Pixels, j.Note)
		if err == nil {
			file := must(os.Create(filepath.Join(s.dir, "overlay-"+name+".png")))
			must(file, errors.Join(png.Encode(file, j.Overlay()), file.Close()))
		}
	}
}

func (s *scene) data() (data compare.Data) {
	file := must(os.Open(filepath.Join(s.dir, "data.csv")))
	defer file.Close()
	records := must(csv.NewReader(file).ReadAll())
	label, train := max(slices.Index(records[0], "label"), 1), slices.Index(records[0], "train")
	data.X = mat.NewDense(len(records)-1, label, nil)
	for i, record := range records[1:] {
		for j := range label {
			data.X.Set(i, j, must(strconv.ParseFloat(record[j], 64)))
		}
		if s.Task == "regression" {
			data.Target = append(data.Target, must(strconv.ParseFloat(record[label], 64)))
		} else if s.Task != "one class" {
			data.Class = append(data.Class, must(strconv.Atoi(record[label])))
		}
		data.Optional = append(data.Optional, train >= 0 && record[train] == "0")
	}
	return data
}

// expansion is a model that scikit-learn fitted, moved by Shift in the plot and lowered by Level.
type expansion struct {
	Kernel        string
	Gamma, Degree float64
	Mean, SD      []float64
	Vectors       [][]float64
	Machines      []struct {
		Classes [2]int
		Coefs   []float64
		B       float64
	}
	Shift [2]float64
	Level float64
}

// decide returns the value of each machine at a point.
func (e expansion) decide(point []float64) []float64 {
	x := make([]float64, len(point))
	for j := range x {
		x[j] = (point[j] - e.Shift[j] - e.Mean[j]) / e.SD[j]
	}
	kernels := make([]float64, len(e.Vectors))
	for i, v := range e.Vectors {
		switch product := floats.Dot(x, v); e.Kernel {
		case "linear":
			kernels[i] = product
		case "poly":
			kernels[i] = math.Pow(e.Gamma*product+1, e.Degree)
		case "rbf":
			kernels[i] = math.Exp(e.Gamma * (2*product - floats.Dot(x, x) - floats.Dot(v, v)))
		default:
			panic("unknown kernel " + e.Kernel)
		}
	}
	values := make([]float64, len(e.Machines))
	for k, machine := range e.Machines {
		values[k] = floats.Dot(machine.Coefs, kernels) + machine.B
	}
	return values
}

func (e expansion) model(task string) compare.Model {
	switch task {
	case "regression":
		return compare.Regression(byRow(func(x []float64) float64 { return e.decide(x)[0] + e.Shift[1] }))
	case "three classes":
		return compare.Classifier(byRow(func(x []float64) int {
			votes := make([]float64, 3)
			for k, value := range e.decide(x) {
				if value > 0 {
					votes[e.Machines[k].Classes[0]]++
				} else {
					votes[e.Machines[k].Classes[1]]++
				}
			}
			return floats.MaxIdx(votes)
		}))
	default:
		return compare.Decision(byRow(func(x []float64) float64 { return e.decide(x)[0] - e.Level }))
	}
}

func byRow[T any](f func([]float64) T) func(*mat.Dense) ([]T, error) {
	return func(points *mat.Dense) ([]T, error) {
		rows, _ := points.Dims()
		values := make([]T, rows)
		for i := range values {
			values[i] = f(points.RawRowView(i))
		}
		return values, nil
	}
}
