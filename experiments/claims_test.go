package experiments

import (
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/result"
)

func claimOf(t *testing.T, settings, values string) result.ValueClaim {
	t.Helper()
	r, _ := runText(t, settings+"\npublished: {values: {"+values+"}}")
	return r.Published.Values[0]
}

// On the corners of a square w = (1, 0), and α = (t, ½ − t, t, ½ − t) is optimal for each t from 0 to ½.
func TestAnotherOptimalAlphaMatches(t *testing.T) {
	const square = "data: {points: [[1, 1, 1], [1, -1, 1], [-1, 1, -1], [-1, -1, -1]]}\nC: "
	for _, c := range []string{"10", "inf", "max_alpha"} {
		for alpha, want := range map[string]result.Verdict{
			"[1/8, 3/8, 1/8, 3/8]":     result.Match,
			"[0.17, 0.33, 0.17, 0.33]": result.Match,
			"[1/8, 3/8, 3/8, 1/8]":     result.Mismatch,
			"[0.17, 0.35, 0.17, 0.35]": result.Mismatch,
			"[0.6, -0.1, 0.6, -0.1]":   result.Mismatch,
			"[0, 0, 0, 0]":             result.Mismatch,
		} {
			got := claimOf(t, square+c, "alpha: "+alpha)
			if got.Verdict != want || want == result.Match && !strings.Contains(got.Note, "not unique") {
				t.Errorf("C = %s, α = %s: %s, %q", c, alpha, got.Verdict, got.Note)
			}
		}
	}
	// Twin rows may share their coefficient: the flattest line within ½ of (0, 0) and (1, 2) has w = 1.
	twins := "{model: epsilon-svr, epsilon: 0.5, C: 10, data: {points: [[0, 0], [1, 2], [1, 2]]}, " +
		"published: {values: {dual_coef: [-1, 0.3, 0.7]}}}"
	if r, _ := runText(t, twins); r.Published.Verdict != result.Match {
		t.Errorf("%+v", r.Published.Values)
	}
}

func TestWholeNumbersAreNoLoophole(t *testing.T) {
	const three = "data: {points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]}\nC: inf"
	for claim, want := range map[string]result.Verdict{
		"alpha: [0, 0, 0]": result.Mismatch, "w: [1, 0]": result.Mismatch, "w.2: 0": result.Mismatch,
		"b: -2": result.Match, "alpha: [0.25, 0, 0.25]": result.Match,
	} {
		if got := claimOf(t, three, claim); got.Verdict != want {
			t.Errorf("%s: %s", claim, got.Verdict)
		}
	}
}

// Each value is worked out for two points, under the confusion that the note must name.
func TestAMissNamesTheUsualConfusion(t *testing.T) {
	const two = "data: {points: [[-1, a], [1, b]], scale: %s}\n"
	scaled, plain := strings.Replace(two, "%s", "standard", 1), strings.Replace(two, "%s", "none", 1)
	for _, test := range []struct{ settings, claim, note string }{
		// α = 1/(1 − exp(−4γ)), here for γ = 1/8 and γ = 2.
		{plain + "C: inf\nkernel: {type: rbf, sigma: 2}", "alpha.1: 2.5415",
			"exp(−‖x − z‖²/2σ²), which is kernel.gamma: 0.125"},
		{plain + "C: inf\nkernel: {type: rbf, sigma: 2}", "alpha.1: 1.00034", "kernlab calls sigma"},
		// Over n − 1 the points lie at ±1/√2, and α = 1/2x².
		{scaled + "C: inf", "alpha.1: 1.000", "n − 1"},
		// ½w² + 2(1 − w)² is least at w = 4/5.
		{plain, "w: [0.800]", "like: LinearSVC"},
		{plain + "like: LinearSVC", "w: [1.000]", "SVC in place of LinearSVC"},
		{plain, "w: [0.123]", "entry 1 differs"},
	} {
		if got := claimOf(t, test.settings, test.claim); got.Verdict != result.Mismatch ||
			!strings.Contains(got.Note, test.note) {
			t.Errorf("%s with %s: %s, %q", test.settings, test.claim, got.Verdict, got.Note)
		}
	}
}

func TestAScoreWithoutASeedIsPlacedAmongSeeds(t *testing.T) {
	const iris = "like: scikit-learn\ndata: {file: iris.csv, split: {test_fraction: 0.2%s}}"
	unseeded := strings.Replace(iris, "%s", "", 1)
	likely := claimOf(t, unseeded, "test_accuracy: 0.9667")
	if s := likely.Spread; s == nil || s.Seeds != 200 || s.Max != 1 || s.Percentile < 20 || s.Percentile > 80 {
		t.Fatalf("%+v", s)
	}
	// scikit-learn's SVC gets 29 of 30 with random_state=1, and all 30 with 0.
	if !strings.Contains(likely.Note, "the first being 1") {
		t.Error(likely.Note)
	}
	if low := claimOf(t, unseeded, "test_accuracy: 0.31"); !strings.Contains(low.Note, "below them all") {
		t.Error(low.Note)
	}
	if seeded := claimOf(t, strings.Replace(iris, "%s", ", seed: 0", 1), "test_accuracy: 0.31"); seeded.Spread != nil {
		t.Errorf("a seeded split has the spread %+v", seeded.Spread)
	}
}

func TestACountThatTheProblemDoesNotSettleIsExplained(t *testing.T) {
	// All six rows are on the margin, and w = (0, 1) needs only two of them.
	const rails = "data: {points: [[0, 0, a], [1, 0, a], [2, 0, a], [0, 2, b], [1, 2, b], [2, 2, b], [1, 5, b]]}\nC: 10"
	const three = "data: {points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]}\nC: 10"
	// By symmetry both rows have α = ½, and so lie on the edge.
	const pair = "data: {points: [[0, a], [1, a]]}\nmodel: one-class\nkernel: rbf"
	for _, test := range []struct {
		settings, claim, note string
		explained             bool
	}{
		{rails, "support_vectors: 5", "not unique", true},
		{rails, "support_vectors: 7", "not unique", false},
		{three, "support_vectors: 3", "not unique", false},
		{three, "support_vectors: 1", "not unique", false},
		{pair, "train_outliers: 1", "2 more rows lie exactly on the edge", true},
		{pair, "train_outlier_rate: 50%", "on the edge", true},
		{pair, "train_outlier_rate: 30%", "on the edge", false},
	} {
		got := claimOf(t, test.settings, test.claim)
		if got.Verdict != result.Mismatch || strings.Contains(got.Note, test.note) != test.explained {
			t.Errorf("%s with %s: %s, %q", test.settings, test.claim, got.Verdict, got.Note)
		}
	}
}

func TestACountIsClaimedExactly(t *testing.T) {
	for _, claim := range []string{"rows: 150", "support_vectors: 27", "support_vectors_per_class: [3, 12, 12]"} {
		if got := claimOf(t, "data: iris.csv", claim); got.Verdict != result.Match || *got.Tolerance != 0 {
			t.Errorf("%s: %s within %g", claim, got.Verdict, *got.Tolerance)
		}
	}
}

// Scaled, the points lie at ±1, where w = 1 and b = 0. In the file's units w = ½ and b = −3/2.
func TestWeightsOfScaledFeaturesAreRecognised(t *testing.T) {
	const scaled = "data: {points: [[1, a], [5, b]], scale: standard}\nC: 10"
	for claim, want := range map[string]bool{
		"w: [1.00]": true, "w.1: -1.00": true, "b: 0.00": true, "w_norm: 1.00": true, "margin: 2.00": true,
		"w: [0.70]": false, "b: 0.30": false,
	} {
		got := claimOf(t, scaled, claim)
		if got.Verdict != result.Mismatch || strings.Contains(got.Note, "for the scaled data") != want {
			t.Errorf("%s: %s, %q", claim, got.Verdict, got.Note)
		}
	}
}
