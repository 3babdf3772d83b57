package experiments

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/folder"
	"github.com/svmlab/svmlab/internal/testenv"
)

func saveFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// runOne runs a config file or a built-in experiment with no figure, and returns its result and its folder.
func runOne(t *testing.T, name string, set ...string) (*Result, string) {
	t.Helper()
	out := t.TempDir()
	outcomes, err := Run(t.Context(), []string{name}, RunOptions{Out: out, Set: append(set, "figure=none")})
	switch {
	case err != nil:
		t.Fatal(err)
	case outcomes[0].Skipped:
		t.Skip(outcomes[0].Err)
	case outcomes[0].Err != nil:
		t.Fatal(outcomes[0].Err)
	}
	return outcomes[0].Result, filepath.Join(out, outcomes[0].Name)
}

// runText is runOne for the text of a config.
func runText(t *testing.T, text string) (*Result, string) {
	t.Helper()
	return runOne(t, saveFile(t, t.TempDir(), "case.yaml", text))
}

// numbersOf reads a number or a list of them.
func numbersOf(t *testing.T, raw json.RawMessage) (numbers []float64) {
	t.Helper()
	if err := json.Unmarshal([]byte("["+strings.Trim(string(raw), "[]")+"]"), &numbers); err != nil {
		t.Fatal(err)
	}
	return numbers
}

// The guide prints 2677, 3846 and 3875 of 4,000. svm-train -e 1e-9 gives the counts here: at its default
// tolerance it stops short of the second optimum, and gets one row more.
func TestSvmguide1Accuracies(t *testing.T) {
	for name, right := range map[string]int{"unscaled": 2677, "scaled": 3845, "tuned": 3875} {
		t.Run(name, func(t *testing.T) {
			r, _ := runOne(t, "svmguide1-"+name)
			if got := r.TestRows - *r.TestErrors; got != right || r.Published.Failed() {
				t.Errorf("%d test rows are right, want %d; %+v", got, right, r.Published)
			}
		})
	}
}

// The widest strip between (1000, 7) and (3000, 7) is the same line however the features are scaled.
func TestHyperplaneIsInTheFilesUnits(t *testing.T) {
	for _, scale := range []string{"none", "standard", "minmax"} {
		r, _ := runText(t, "{C: inf, data: {points: [[1000, 7, -1], [3000, 7, 1], [9000, 7, 1]], scale: "+scale+"}}")
		got := []float64{1000 * r.W[0], r.W[1], *r.B, *r.Margin}
		if !floats.EqualApprox(got, []float64{1, 0, -2, 2000}, 1e-9) || r.Slope != nil {
			t.Errorf("%s: 1000·w₁, w₂, b, margin = %v; slope %v", scale, got, r.Slope)
		}
	}
}

// With one point of each class at ±1, Σαy = 0 holds both α to the smaller bound, and the lighter point has the slack.
func TestClassWeights(t *testing.T) {
	r, _ := runText(t, "{data: {points: [[-1, a], [1, b]]}, C: 0.1, class_weights: {a: 2, b: 3}}")
	got := []float64{r.Alpha[0], r.Alpha[1], r.W[0], *r.B, r.TotalSlack}
	if !floats.EqualApprox(got, []float64{0.2, 0.2, 0.4, 0.6, 1.2}, 1e-9) || r.AtBound != 1 {
		t.Errorf("α, w, b, slack = %v with %d at the bound", got, r.AtBound)
	}
}

// Leaving out one row at a time, the hard margin is the midpoint of the nearest two that remain.
// Only the row at 4 is missed.
func TestCrossValidationByHand(t *testing.T) {
	r, _ := runText(t, "{data: {points: [[0, a], [1, a], [4, a], [5, b], [5.5, b], [5.6, b]], "+
		"scale: standard}, C: inf, cross_validation: 6}")
	if *r.CVErrors != 1 || r.CVConfusion[0][1] != 1 || *r.CVAccuracy != 5.0/6 {
		t.Errorf("accuracy %v, confusion %v", *r.CVAccuracy, r.CVConfusion)
	}
}

func TestBytesDoNotDependOnThreadsOrMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files [][]byte
	for threads, cache := range map[int]int64{1: 0, 4: 1 << 10} {
		runtime.GOMAXPROCS(threads)
		options := RunOptions{
			Options: Options{CacheBytes: cache}, Out: t.TempDir(),
			Set: []string{"figure=none", "cross_validation=5", "sweep={C: [1, 10]}"},
		}
		if _, err := Run(t.Context(), []string{"iris"}, options); err != nil {
			t.Fatal(err)
		}
		dir := filepath.Join(options.Out, "iris")
		files = append(files, slices.Concat(contentOf(t, dir, "result.json"),
			contentOf(t, dir, "sweep.csv"), contentOf(t, dir, "model.svmlab")))
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the result, the table or the model differs between 1 and 4 threads")
	}
}

func TestInterruptedSweepResumes(t *testing.T) {
	set := []string{"figure=none", "cross_validation=3", "sweep={C: {log2: [-6, 8]}, kernel.gamma: [0.1, 1]}"}
	_, plain := runOne(t, "iris", set...)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	options := RunOptions{Out: t.TempDir(), Set: set}
	options.Progress = func(p Progress) {
		if p.PartsDone == 3 {
			interrupt()
		}
	}
	if _, err := Run(ctx, []string{"iris"}, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run returned %v", err)
	}
	dir := filepath.Join(options.Out, "iris")
	parts, _ := filepath.Glob(filepath.Join(dir, "sweep-parts", "*"))
	if _, err := os.Stat(filepath.Join(dir, "result.json")); err == nil || len(parts) < 3 {
		t.Fatalf("the interrupted run left %d parts, or a result", len(parts))
	}
	saveFile(t, "", parts[0], `{"format": 1, "measurements": [`) // as after a power cut
	leftover := saveFile(t, dir, ".svmlab-tmp-killed", "half")

	outcomes, err := Run(t.Context(), []string{"iris"}, options)
	if err != nil || !strings.Contains(outcomes[0].Note, fmt.Sprint(" ", len(parts)-1, " reused")) {
		t.Fatalf("the resumed run gave %+v, %v", outcomes, err)
	}
	if !bytes.Equal(contentOf(t, dir, "sweep.csv"), contentOf(t, plain, "sweep.csv")) {
		t.Error("the resumed table differs from that of a plain run")
	}
	if _, err := os.Stat(leftover); err == nil {
		t.Error("the temporary file of a killed run is still there")
	}
}

// The caption of ESL's figure 12.3 says C = 1, but the curve is that of C = 2.
func TestSweepFindsTheSettingOfAPicture(t *testing.T) {
	r, _ := runText(t, fmt.Sprintf(`
data: %q
kernel: {type: rbf, gamma: 1}
published:
  image: {file: %q, axes: [-2.7885, 4.4384, -2.1941, 3.0500], color: black}
sweep: {C: [0.5, 1, 2, 5, 10]}`, testenv.File(t, "esl-mixture.csv"), testenv.File(t, "esl-12.3-rbf.jpeg")))
	if r.Sweep.RankedBy != "picture_distance" || r.Sweep.Best["C"] != 2.0 || *r.C != 2 || r.Published.Failed() {
		t.Errorf("sweep %+v, published %+v", r.Sweep, r.Published)
	}
}

func TestTwoRunsCannotShareAFolder(t *testing.T) {
	options := RunOptions{Out: t.TempDir(), Set: []string{"figure=none"}}
	held, err := folder.Open(options.Out, "xor", true)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	outcomes, err := Run(t.Context(), []string{"xor", "iris"}, options)
	if err != nil || !strings.Contains(fmt.Sprint(outcomes[0].Err), "another svmlab run") || outcomes[1].Failed() {
		t.Errorf("got %+v, %v", outcomes, err)
	}
}
