package published_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
)

const threePoints = "data:\n  points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]\nC: max_alpha\n"

// load reads a published section, which starts on line 5.
func load(section string) (*published.Claims, error) {
	cfg, err := config.Parse("paper.yaml", []byte(threePoints+"published:\n"+section))
	if err != nil {
		return nil, err
	}
	claims, err := published.Load(cfg.Claims(), nil, nil, nil)
	return claims, cfg.Explain(err)
}

func sample() *result.Result {
	return &result.Result{
		Header: result.Header{
			Status: solver.Optimal, Classes: []string{"no", "yes"}, Kernel: result.Kernel{Type: "rbf", Gamma: 0.5},
		},
		Solution: result.Solution{
			Objective: -1229796.44, TotalSlack: 123.4, W: []float64{0.8306902, -1.0287059}, B: new(-2.25),
			SupportVectors: 12, Alpha: []float64{0.125, 0},
		},
		Scores: result.Scores{
			TrainErrorRate: 0.2725, TestAccuracy: new(0.96875), TrainConfusion: [][]int{{5, 1}, {0, 4}},
		},
		Metrics: map[string]float64{
			"train_error_rate": 0.2725, "test_accuracy": 0.96875, "cv_f1": 0.8, "cv_f1_mean": 0.75,
		},
		Pairs: []result.Pair{{}, {Solution: result.Solution{B: new(0.00153)}}},
		Sweep: &result.Sweep{Best: map[string]any{"kernel.gamma": 2.0}},
	}
}

func judge(t *testing.T, section string, res *result.Result) *result.Published {
	t.Helper()
	claims, err := load(section)
	if err != nil {
		t.Fatalf("%s: %v", section, err)
	}
	outcome, err := claims.Check(t.Context(), res, published.Model{})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Detail
}

func TestValues(t *testing.T) {
	for _, test := range []struct {
		claim string
		match bool
		note  string
	}{
		{"train_error_rate: 0.27", true, ""},
		{"train_error_rate: .27", true, ""},
		{"train_error_rate: 0.270", false, ""},
		{"train_error_rate: 0.272", true, ""}, // a tie rounds either way
		{"train_error_rate: 0.273", true, ""},
		{"train_error_rate: 0", false, ""},
		{"train_error_rate: 27%", true, ""},
		{"test_accuracy: 96.875%", true, ""},
		{"test_accuracy: 96.870 %", false, "stopping early"},
		{"test_accuracy: 96.875", false, "add %"},
		{"test_accuracy: 3875/4000", true, ""},
		{"test_accuracy: 1", false, ""},
		{"objective: -1.23e6", true, ""},
		{"objective: -1.2300E+6", false, "stopping early"},
		{"b: -2", false, ""},
		{"total_slack: 123", true, "rounded whole number"},
		{"objective: -1229797", false, "stopping early"},
		{"objective: 1229796.4", false, "maximum of the dual"},
		{"alpha: [0, 0]", false, "entry 1"},
		{"w: [1, -1]", false, "2 of the 2 entries"},
		{"w: [-0.83, 1.03]", false, "the other way round"},
		{"w: [0.83, 1.03]", false, "entry 2 differs, 1.03 against -1.02871"},
		{"b: 2.25\n    w: [0.83, -1.03]", false, "only the sign of b"},
		{"cv_f1: 80%", true, ""},
		{"cv_f1: 0.75", false, "reproduces as cv_f1_mean"},
		{"test_f1: 0", false, "no such result"},
		{"test_accuracy: {at_least: 0.96875}", true, ""},
		{"test_accuracy: {at_least: 0.97}", false, ""},
		{"test_accuracy: at least 96%", true, ""},
		{"test_accuracy: {at_most: 97}", false, "add %"},
		{"support_vectors: <= 11", false, ""},
		{"w: {at_most: [1, 0]}", true, ""},
		{"b: -2.0", false, ""},
		{"b: -2/1", false, ""},
		{"b: −2.25", true, ""},
		{"b: 2.25", false, "sign"},
		{"b: {value: -2, tolerance: 0}", false, ""},
		{"b: {value: -2.000, tolerance: 0.25}", true, ""},
		{"support_vectors: 12", true, ""},
		{"support_vectors: 13", false, ""},
		{"w: [0.83, -1.029]", true, ""},
		{"w: [0.83, -1.028]", false, "entry 2"},
		{"w: [0.83]", false, "the result has 2"},
		{"w.2: -1.03", true, ""},
		{"w.3: 0", false, "no such result"},
		{"alpha: [1/8, 0]", true, ""},
		{"alpha: [1/9, 0]", false, "entry 1"},
		{"train_confusion: [[5, 1], [0, 4]]", true, ""},
		{"train_confusion.1.2: 0", false, ""},
		{"pairs.2.b: 1.5e-3", true, ""},
		{"kernel.gamma: 1/2", true, ""},
		{"sweep.best.kernel.gamma: 2", true, ""},
		{"status: optimal", true, ""},
		{"classes: [no, yes]", true, ""},
		{"C: inf", true, ""},
		{"cv_accuracy: 0", false, "no such result"},
	} {
		got := judge(t, "  values:\n    "+test.claim, sample())
		note := got.Values[0].Note
		if (got.Verdict == result.Match) != test.match || got.Failed() == test.match ||
			!strings.Contains(note, test.note) || test.note == "" && note != "" {
			t.Errorf("%s: %s, %q", test.claim, got.Verdict, note)
		}
	}
}

func TestKnownMismatchIsShownAndDoesNotFail(t *testing.T) {
	known := "  values:\n    b: {value: 3.0, known_mismatch: a misprint}\n"
	if got := judge(t, known, sample()); got.Verdict != result.Mismatch ||
		got.Failed() || got.Values[0].KnownMismatch != "a misprint" {
		t.Errorf("%+v", got)
	}
	if got := judge(t, known+"    support_vectors: 11", sample()); !got.Failed() {
		t.Error("a known mismatch excuses another claim")
	}
}

func TestNoModelMatchesNoNumber(t *testing.T) {
	res := &result.Result{Header: result.Header{Status: solver.NotSeparable}}
	got := judge(t, "  values: {status: not_separable, train_errors: 0}", res)
	if got.Values[0].Verdict != result.Match || got.Values[1].Verdict != result.Mismatch {
		t.Errorf("%+v", got.Values)
	}
}

func TestBadClaims(t *testing.T) {
	for claim, want := range map[string]string{
		"train_eror_rate: 0.27":       `did you mean "train_error_rate"`,
		"pairs.1.margn: 1":            `did you mean "margin"`,
		"published.verdict: match":    "unknown result key",
		"w.0: 1":                      "numbered from 1",
		"b.1: 1":                      "single value",
		"w: 0.5":                      "is a list",
		"b: [1]":                      "not a list",
		"kernel: rbf":                 "kernel.gamma",
		"b: 0,27":                     "expected a number",
		"b: 1/0":                      "expected a number",
		"b: .nan":                     "expected a number",
		"b: 0x10":                     "expected a number",
		"b: {value: 1, at_most: 2}":   "one threshold",
		"status: at least optimal":    "is a word",
		"test_fl: 1":                  `did you mean "test_f1"`,
		"b: {tolerance: 1}":           "needs a value",
		"b: {value: 1, tolerence: 1}": `did you mean "tolerance"`,
	} {
		_, err := load("  values:\n    " + claim)
		if fault, ok := errors.AsType[*config.Error](err); !ok ||
			fault.Line != 6 || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: error %v, want %q on line 6", claim, err, want)
		}
	}
}

func TestPairsWithDifferentBoundsAreNoHardMargin(t *testing.T) {
	res := sample()
	res.Pairs[0].C, res.Pairs[1].C = new(0.5), new(2.0)
	if got := judge(t, "  values:\n    C: inf\n", res); got.Verdict != result.Mismatch {
		t.Errorf("the verdict is %s", got.Verdict)
	}
}
