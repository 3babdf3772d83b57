package experiments

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSenselessSettingsSayWhyAndWhere(t *testing.T) {
	const uneven = "data: {points: [[0, a], [1, a], [2, a], [3, b], [4, a], [5, b]]}\n"
	const targets = "data: {points: [[0, 1], [1, 2], [2, 4]]}\n"
	for text, want := range map[string]string{
		uneven + "nu: 0.9\nmodel: nu-svc":                          "nu: .*0.66",
		uneven + "nu: 0.5":                                         "c-svc does not use",
		uneven + "C: 2\nmodel: one-class":                          "nu takes its place",
		uneven + "nu: 1.5\nmodel: nu-svc":                          "at most 1",
		uneven + "loss: squared-hinge\nmodel: nu-svc":              "loss: ",
		targets + "probability: true\nmodel: nu-svr":               "no classes",
		targets + "C: max_alpha\nmodel: epsilon-svr":               "C: ",
		uneven + "like: kernlab":                                   "give kernel.gamma",
		uneven + "kernel: {sigma: 2}\nlike: kernlab":               "write it as gamma",
		uneven + "cross_validation: 1000000000":                    "limit",
		uneven + "cross_validation: {nested: 2}":                   "needs a sweep",
		uneven + "cross_validation: {repeats: 2}\nlike: LinearSVC": "need a seed",
		uneven + "sweep: {C: [1, 2], rank_by: train_mse}":          "a model for regression",
		"data: iris.csv\nsweep: {C: [1, 2], rank_by: train_auc}":   "two classes",
		uneven + "sweep: {C: [1, 2], rank_by: cv_f1}":              "needs cross_validation",
	} {
		path := saveFile(t, t.TempDir(), "case.yaml", text)
		outcomes := must(Run(t.Context(), []string{path}, RunOptions{Out: t.TempDir()}))
		bad, ok := errors.AsType[*InputError](outcomes[0].Err)
		if !ok || bad.Line != 2 || !regexp.MustCompile(want).MatchString(bad.Message) {
			t.Errorf("%s\ngave %v, want %q on line 2", text, outcomes[0].Err, want)
		}
	}
}

// sweepColumn returns the cells of a column of sweep.csv.
func sweepColumn(t *testing.T, dir, heading string) []string {
	return csvColumn(t, dir, "sweep.csv", heading)
}

func csvColumn(t *testing.T, dir, name, heading string) (cells []string) {
	t.Helper()
	rows := must(csv.NewReader(bytes.NewReader(contentOf(t, dir, name))).ReadAll())
	column := slices.Index(rows[0], heading)
	if column < 0 {
		t.Fatalf("%s has the columns %v", name, rows[0])
	}
	for _, row := range rows[1:] {
		cells = append(cells, row[column])
	}
	return cells
}

// Each row of a sweep must be what a plain run of its setting gives, whichever key is swept.
func TestASweepOfAnyKeyIsItsRunsOneByOne(t *testing.T) {
	const base = "data: {file: iris.csv, scale: standard}\ncross_validation: 3\n"
	for _, test := range []struct{ start, key, first, second string }{
		{"", "loss", "hinge", "squared-hinge"},
		{"", "bias", "free", "none"},
		{"", "multiclass", "one-vs-one", "one-vs-rest"},
		{"C: 3", "model", "c-svc", "nu-svc"},
		{"model: nu-svc", "nu", "0.3", "0.6"},
		{"", "conventions.deviation", "population", "sample"},
		{"", "data.features", "[1, 2]", "[3, 4]"},
	} {
		path := saveFile(t, t.TempDir(), "case.yaml", base+test.start)
		_, dir := runOne(t, path, fmt.Sprintf("sweep={%s: [%s, %s]}", test.key, test.first, test.second))
		var want []float64
		for _, value := range []string{test.first, test.second} {
			r, _ := runOne(t, path, test.key+"="+value)
			want = append(want, r.Objective, *r.CVAccuracy)
		}
		objectives := parseNumbers(sweepColumn(t, dir, "objective"))
		scores := parseNumbers(sweepColumn(t, dir, "cv_accuracy"))
		got := []float64{objectives[0], scores[0], objectives[1], scores[1]}
		if !within(got, want, 1e-6) || want[0] == want[2] || !slices.Contains(sweepColumn(t, dir, "rank"), "1") {
			t.Errorf("%s: objectives and accuracies %v, want %v", test.key, got, want)
		}
	}
}

func TestRepeatsAndSeparateProblemsAreNotRanked(t *testing.T) {
	for _, text := range []string{
		"{data: iris.csv, cross_validation: 3, sweep: {cross_validation.seed: [1, 2]}}",
		"{data: {file: iris.csv, split: 0.3}, sweep: {data.split.seed: [1, 2]}}",
		"{data: iris.csv, sweep: {data.file: [iris.csv, moons.txt]}}",
		"{data: iris.csv, sweep: {data.labels: [{setosa: 1, versicolor: -1, virginica: -1}, null]}}",
		"{data: iris.csv, model: one-class, kernel: rbf, sweep: {nu: [0.1, 0.2]}}",
	} {
		r, dir := runText(t, text)
		ranks := sweepColumn(t, dir, "rank")
		if r.Sweep.Best != nil || !slices.Equal(ranks, []string{"", ""}) ||
			!strings.Contains(fmt.Sprint(r.Warnings), "none is ranked") {
			t.Errorf("%s: best %v, ranks %q, warnings %q", text, r.Sweep.Best, ranks, r.Warnings)
		}
	}
}

func TestASweepRanksALossFromBelowAndSkipsAnInfeasibleNu(t *testing.T) {
	r, _ := runText(t,
		"{data: {points: [[0, 0], [1, 2], [2, 4]]}, model: epsilon-svr, C: 10, sweep: {epsilon: [1, 0, 0.5]}}")
	if r.Sweep.RankedBy != "train_mse" || r.Sweep.Best["epsilon"] != 0.0 {
		t.Errorf("%+v", r.Sweep)
	}
	_, dir := runText(t, "{data: {points: [[0, a], [1, a], [2, a], [5, b]]}, model: nu-svc, sweep: {nu: [0.9, 0.4]}}")
	if got := sweepColumn(t, dir, "status"); !slices.Equal(got, []string{"infeasible", "optimal"}) {
		t.Errorf("statuses %v", got)
	}
}

// Left out in turn, each of these points lies on the wrong side of the hard margin of the others, or on the right one.
func TestOutOfFoldPredictionsByHand(t *testing.T) {
	_, dir := runText(t, "{data: {points: [[0, a], [4, a], [5, b], [11, b]]}, C: inf, cross_validation: leave-one-out}")
	got := parseNumbers(csvColumn(t, dir, "cv_predictions.csv", "decision"))
	if want := []float64{-9, 0.6, -5. / 7, 13}; !within(got, want, 1e-7) {
		t.Errorf("decisions %v, want %v", got, want)
	}
}

// Rows of one group are twins, so that a fold which split a group would know its answer.
func TestGroupsStayInOneFold(t *testing.T) {
	text := "x,patient,y\n"
	for i := range 24 {
		text += fmt.Sprintf("%d,p%d,%d\n", i/2, i/2, i/2%2)
	}
	settings := fmt.Sprintf("data: {file: %q, features: [x]}\nkernel: {type: rbf, gamma: 1}\nC: 100\n",
		saveFile(t, t.TempDir(), "d.csv", text))
	apart, _ := runText(t, settings+"cross_validation: {folds: leave-one-out}")
	together, _ := runText(t, settings+"cross_validation: {folds: leave-one-out, groups: patient}")
	if *apart.CVAccuracy != 1 || *together.CVAccuracy != 0 || len(together.CVFoldAccuracies) != 12 {
		t.Errorf("accuracy %g by rows, and %g by groups", *apart.CVAccuracy, *together.CVAccuracy)
	}
}

// The squares of centred points separate these classes, but not once a fold has moved the centre.
func TestAFoldThatIsNotSeparableIsReportedSo(t *testing.T) {
	r, _ := runText(t,
		"{data: {points: [[-1.2, b], [-1, a], [0, a], [1, a], [1.2, b], [1.3, b], [-1.3, b]], scale: standard}, "+
			"kernel: {type: polynomial, degree: 2, coef0: 0}, C: inf, cross_validation: leave-one-out}")
	if r.Status != "not_separable" || !strings.Contains(fmt.Sprint(r.Warnings), "Fold 1 of the cross-validation") {
		t.Errorf("status %s, warnings %q", r.Status, r.Warnings)
	}
}

func TestWideSparseWeights(t *testing.T) {
	var text strings.Builder
	for row := range 40 {
		fmt.Fprintf(&text, "%d %d:1 2000000:%d\n", row%4, 1+row%4, row%2)
	}
	path := saveFile(t, t.TempDir(), "case.yaml",
		fmt.Sprintf("data: %q", saveFile(t, t.TempDir(), "wide", text.String())))
	listed, dir := runOne(t, path)
	var read Result
	if err := json.Unmarshal(contentOf(t, dir, "result.json"), &read); err != nil {
		t.Fatal(err)
	}
	if size := len(contentOf(t, dir, "model.svmlab")); size > 5000 ||
		!strings.Contains(fmt.Sprint(listed.Warnings), "output.w: sparse") {
		t.Errorf("the model takes %d bytes; warnings %q", size, listed.Warnings)
	}
	compact, dir := runOne(t, path, "output.w=sparse")
	if !slices.Equal(read.Pairs[0].W, compact.Pairs[0].SparseW.Dense()) ||
		len(contentOf(t, dir, "result.json")) > 10_000 {
		t.Errorf("w_sparse is %+v, unlike the list of %d", compact.Pairs[0].SparseW, len(read.Pairs[0].W))
	}
}

// Rows on the edge have g(x) = 0 but for rounding, which must not decide their label.
func TestRowsOnTheEdgeOfARegionAreInsideItEverywhere(t *testing.T) {
	table := toolTable(t)
	for _, settings := range []string{"kernel: rbf", "kernel: laplacian", "kernel: rbf, solver: {tolerance: 0.01}"} {
		r, dir := runText(t, fmt.Sprintf("{data: {file: %q, test: %[1]q, features: [a, b, c], label_column: two}, "+
			"model: one-class, nu: 0.2, %s}", table, settings))
		labels := ourLabels(t, dir, table)
		outside := float64(strings.Count(fmt.Sprint(labels), "-1")) / float64(len(labels))
		want := r.Metrics["train_outlier_rate"]
		if tested := r.Metrics["test_outlier_rate"]; outside != want || tested != want || want > 0.2 {
			t.Errorf("%s: outliers are %g in training, %g in the test and %g in predict",
				settings, want, tested, outside)
		}
	}
}

func TestASweepWithNoScoreHasNoBest(t *testing.T) {
	r, _ := runText(t, "{data: moons.txt, cross_validation: leave-one-out, sweep: {C: [1, 2], rank_by: cv_auc_mean}}")
	if r.Sweep.Best != nil || !strings.Contains(fmt.Sprint(r.Warnings), "No setting has a cv_auc_mean") {
		t.Errorf("best %v, warnings %q", r.Sweep.Best, r.Warnings)
	}
}

func TestWhatHasNoEffectOrASurprisingOneIsSaid(t *testing.T) {
	const targets = "model: epsilon-svr, data: {file: wave.csv"
	for text, want := range map[string]string{
		"like: scikit-learn, data: {file: iris.csv, split: 0.3}": "not shuffled.* last 45.*data.split.seed",

		"like: scikit-learn, data: {file: iris.csv, split: {seed: 1}}": `^\[\]$`,
		targets + ", split: {stratified: true}}":                       "data.split.stratified has no effect",
		targets + ", split: 0.3}":                                      `^\[\]$`,

		targets + "}, conventions: {scale_target: true}": "scale_target has no effect without data.scale",

		targets + "}, like: e1071": `^\[\]$`,

		"data: moons.txt, sweep: {model: [c-svc, epsilon-svr]}": `^\[The settings predict different things[^.]*\.\]$`,

		"model: one-class, kernel: rbf, data: {points: " + countingRows + "}":  "left out as the labels",
		"model: one-class, kernel: rbf, data: {file: iris.csv, scale: minmax}": `^\[\]$`,
	} {
		r, _ := runText(t, "{"+text+"}")
		said := slices.DeleteFunc(r.Warnings, func(w string) bool { return strings.Contains(w, "at a bound") })
		if !regexp.MustCompile(want).MatchString(fmt.Sprint(said)) {
			t.Errorf("%s: warnings %q, want %s", text, said, want)
		}
	}
}

// countingRows end in whole numbers that are too many to be classes.
const countingRows = "[[1, 50], [2, 53], [1, 54], [3, 57], [2, 59], [4, 60], [3, 62], [5, 65], [4, 66], [6, 70], " +
	"[5, 71], [7, 74], [6, 75]]"

func TestAKernelThatOnlyMemorisesIsWarnedOfOnce(t *testing.T) {
	r, _ := runText(t, "{data: iris.csv, kernel: {type: rbf, gamma: 1e5}, C: 5}")
	want := regexp.MustCompile(`^For every machine: .* only memorises .*data.scale`)
	if len(r.Warnings) != 1 || !want.MatchString(r.Warnings[0]) {
		t.Errorf("warnings %q", r.Warnings)
	}
}
