package experiments

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/sweep"
)

// The optima below follow from w = Σαyx and Σαy = 0.
const (
	// (3, 3) twice: any split of α = ¼ between the two is optimal.
	duplicateRows = "data: {points: [[3, 3, 1], [3, 3, 1], [4, 3, 1], [1, 1, -1]]}\n"
	// All four corners of a square lie on the margin: α = (t, ½ − t, t, ½ − t) is optimal for t from 0 to ½.
	squareRows = "data: {points: [[1, 1, 1], [1, -1, 1], [-1, 1, -1], [-1, -1, -1]]}\n"
	// With no bias, w = 1 comes from the first two rows in any shares.
	// As one class far apart, each place gets half of Σα = 1.5.
	twiceRows = "data: {points: [[1, 1], [1, 1], [-2, -1]]}\n"
	// The flattest line within 0.1 of y = x at 0 and 1 has w = 0.8, which is the coefficient of the row at 1.
	lineRows = "data: {points: [[0, 0], [0, 0], [1, 1]]}\nmodel: epsilon-svr\n"
	// With K = exp(−ln 2·‖x − z‖²) the two points have α = 1/(1 − ½) = 2.
	kernelRows = "data: {points: [[0, 1], [0, 1], [1, -1]]}\nC: 10\nkernel: {type: rbf, gamma: 0.6931471805599453}\n"
)

func TestVerifyJudgesAlphaByItsMathematics(t *testing.T) {
	for _, test := range []struct{ name, config, changes, want string }{
		{"duplicates", duplicateRows,
			`{"alpha": [0.1, 0.15, 0, 0.25], "support_vectors": 3, "support_vectors_per_class": [1, 2]}`, ""},
		{"duplicates, with our counts", duplicateRows, `{"alpha": [0.1, 0.15, 0, 0.25]}`, ""},
		{"square, half of an optimum", squareRows, `{"alpha": [0.1, 0.15, 0.1, 0.15]}`, "alpha"},
		{"square, another optimum", squareRows, `{"alpha": [0.1, 0.4, 0.1, 0.4], "support_vectors": 4}`, ""},
		{"C follows from α", squareRows + "C: max_alpha\n",
			`{"alpha": [0.1, 0.4, 0.1, 0.4], "C": 0.4, "at_bound": 2}`, ""},
		{"a hair below the bound", squareRows + "C: 0.3\n",
			`{"alpha": [0.2000000001, 0.2999999999, 0.2000000001, 0.2999999999], "at_bound": 0}`, ""},
		{"kernel", kernelRows, `{"alpha": [0.5, 1.5, 2]}`, ""},
		{"kernel, too small", kernelRows, `{"alpha": [0.5, 1, 1.5]}`, "alpha"},
		{"weight on a row beyond the margin", duplicateRows, `{"alpha": [0.1, 0.1, 0.05, 0.25]}`, "alpha"},
		{"negative", duplicateRows, `{"alpha": [0.3, -0.05, 0, 0.25]}`, "alpha"},
		{"above the bound", squareRows + "C: 0.3\n", `{"alpha": [0.1, 0.4, 0.1, 0.4]}`, "alpha"},
		{"unbalanced", duplicateRows, `{"alpha": [0.1, 0.1, 0, 0.25]}`, "alpha"},
		{"count of neither α", duplicateRows,
			`{"alpha": [0.1, 0.15, 0, 0.25], "support_vectors": 4}`, "support_vectors"},
		{"count alone", duplicateRows, `{"support_vectors": 4}`, "support_vectors"},
		{"ν-SVC", duplicateRows + "model: nu-svc\nnu: 0.1\n",
			`{"alpha": [0.1, 0.15, 0, 0.25], "support_vectors": 3}`, ""},
		{"no bias", twiceRows + "bias: none\nC: 9\n", `{"alpha": [0.25, 0.75, 0], "support_vectors": 2}`, ""},
		{"no bias, too large", twiceRows + "bias: none\nC: 9\n", `{"alpha": [0.5, 0.75, 0]}`, "alpha"},
		{"regression", lineRows,
			`{"alpha": [0.3, 0.5, 0.8], "dual_coef": [-0.3, -0.5, 0.8], "support_vectors": 3}`, ""},
		{"regression, too flat", lineRows, `{"alpha": [0.3, 0.4, 0.7], "dual_coef": [-0.3, -0.4, 0.7]}`, "dual_coef"},
		{"one class", twiceRows + "model: one-class\nkernel: {type: rbf, gamma: 99}\n",
			`{"alpha": [0.25, 0.5, 0.75], "support_vectors": 3}`, ""},
		{"b beside a good α", duplicateRows, `{"alpha": [0.1, 0.15, 0, 0.25], "b": -2.1}`,
			"[result.json: b: expected -2.1, got -2,"},
	} {
		t.Run(test.name, func(t *testing.T) {
			path := saveFile(t, t.TempDir(), "case.yaml", test.config+"figure: none")
			options := VerifyOptions{Expected: t.TempDir(), Out: t.TempDir(), Update: true}
			verifyOne(t, path, options)
			changeResult(t, filepath.Join(options.Expected, "case"), test.changes)
			options.Update = false
			check := verifyOne(t, path, options)
			if got := fmt.Sprint(check.Differences); check.Failed() != (test.want != "") ||
				!strings.Contains(got, test.want) {
				t.Errorf("%s with differences %s, want %q", check.Verdict, got, test.want)
			}
		})
	}
}

// The two optima ring different points.
func TestVerifyAcceptsTheFigureOfAnotherOptimum(t *testing.T) {
	path := saveFile(t, t.TempDir(), "case.yaml", squareRows)
	options := VerifyOptions{Expected: t.TempDir(), Out: t.TempDir(), Update: true}
	verifyOne(t, path, options)
	files, err := findConfigs([]string{path})
	if err != nil {
		t.Fatal(err)
	}
	j := newJob("case", Options{})
	e, err := load(t.Context(), must(files[0].Load()))
	if err != nil {
		t.Fatal(err)
	}
	d := must(j.perform(t.Context(), e, sweep.Store{}))
	alpha := `[0.5, 0, 0.5, 0]`
	if d.result.Alpha[1] == 0 {
		alpha = `[0, 0.5, 0, 0.5]`
	}
	other, err := j.withBaselineAlpha(t.Context(), d, map[string][]byte{
		"result.json": []byte(`{"alpha": ` + alpha + `}`),
	})
	if err != nil || other == nil || string(other.files["figure.svg"]) == string(d.files["figure.svg"]) {
		t.Fatalf("the other optimum gave no other figure (error: %v)", err)
	}
	for name, content := range must(other.baseline()) {
		saveFile(t, filepath.Join(options.Expected, "case"), name, string(content))
	}
	for _, options.Update = range []bool{false, true} {
		if check := verifyOne(t, path, options); check.Verdict != "ok" {
			t.Errorf("with Update %t: %s, %v", options.Update, check.Verdict, check.Differences)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func verifyOne(t *testing.T, path string, options VerifyOptions) Check {
	t.Helper()
	checks, err := Verify(t.Context(), []string{path}, options)
	if err != nil || checks[0].Err != nil {
		t.Fatal(err, checks)
	}
	return checks[0]
}

// changeResult sets keys of the result.json in dir.
func changeResult(t *testing.T, dir, changes string) {
	t.Helper()
	merged := map[string]json.RawMessage{}
	for _, text := range [][]byte{contentOf(t, dir, "result.json"), []byte(changes)} {
		var keys map[string]json.RawMessage
		if err := json.Unmarshal(text, &keys); err != nil {
			t.Fatal(err)
		}
		maps.Copy(merged, keys)
	}
	text, err := json.Marshal(merged)
	if err != nil {
		t.Fatal(err)
	}
	saveFile(t, dir, "result.json", string(text))
}

func TestVerifyJudgesTheCountsOfASweep(t *testing.T) {
	const threeRows = "data: {points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]}\n"
	for _, test := range []struct {
		rows, count string
		fails       bool
	}{
		{duplicateRows, "2", false}, {duplicateRows, "3", false}, {duplicateRows, "4", true},
		{threeRows, "1", true}, {threeRows, "3", true},
	} {
		path := saveFile(t, t.TempDir(), "case.yaml", test.rows+"figure: none\nsweep: {C: [1, 10]}")
		options := VerifyOptions{Expected: t.TempDir(), Out: t.TempDir(), Update: true}
		verifyOne(t, path, options)
		dir := filepath.Join(options.Expected, "case")
		saveFile(t, dir, "sweep.csv", fmt.Sprintf("C,support_vectors\n1,%s\n10,%[1]s\n", test.count))
		options.Update = false
		if check := verifyOne(t, path, options); check.Failed() != test.fails {
			t.Errorf("%s with a count of %s: %s, %v", test.rows, test.count, check.Verdict, check.Differences)
		}
	}
}

// Class 1 has its one point twice, so in each of its pairs α can move between the first two rows.
func TestVerifyJudgesAlphaOfSparsePairs(t *testing.T) {
	dir := t.TempDir()
	saveFile(t, dir, "rows.svm", "1 1:2\n1 1:2\n2 5000:2\n3 9000:2\n")
	path := saveFile(t, dir, "case.yaml", "data: rows.svm\nfigure: none")
	for share, fails := range map[float64]bool{0.15: false, 0.16: true} {
		options := VerifyOptions{Expected: t.TempDir(), Out: t.TempDir(), Update: true}
		verifyOne(t, path, options)
		var stored Result
		if err := json.Unmarshal(contentOf(t, options.Expected, "case", "result.json"), &stored); err != nil {
			t.Fatal(err)
		}
		stored.Pairs[1].Alpha = []float64{0.1, share, 0.25} // α = 2/‖x − z‖² = ¼ on each side
		changed, err := stored.JSON()
		if err != nil {
			t.Fatal(err)
		}
		saveFile(t, filepath.Join(options.Expected, "case"), "result.json", string(changed))
		options.Update = false
		if check := verifyOne(t, path, options); check.Failed() != fails {
			t.Errorf("with α = (0.1, %g, 0.25): %s, %v", share, check.Verdict, check.Differences)
		}
	}
}
