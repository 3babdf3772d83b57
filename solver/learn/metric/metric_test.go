package metric

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestScoresByHand(t *testing.T) {
	// Three true positives, one false negative, two false positives and two true negatives.
	binary := Predictions{
		Task: Classification, Classes: 2,
		Class: []int{1, 1, 1, 1, 0, 0, 0, 0}, Predicted: []int{1, 1, 1, 0, 1, 1, 0, 0},
		Decision: []float64{4, 3, 1, -1, 2, 1, -2, -3},
	}
	// Class 2 is predicted but has no rows, and class 3 has nothing to do with these rows.
	several := Predictions{Task: Classification, Classes: 4, Class: []int{0, 0, 1, 1}, Predicted: []int{0, 2, 1, 1}}
	regression := Predictions{Task: Regression, Target: []float64{1, 2, 3, 6}, Decision: []float64{2, 2, 3, 4}}
	none := math.NaN()
	for _, test := range []struct {
		p    Predictions
		want map[string]float64
	}{
		{binary, map[string]float64{
			"accuracy": 5. / 8, "error_rate": 3. / 8, "precision": 3. / 5, "recall": 3. / 4, "f1": 2. / 3,
			"balanced_accuracy": 5. / 8, "mcc": 4 / math.Sqrt(5*4*4*3), "auc": 12.5 / 16, "mse": none,
		}},
		{several, map[string]float64{
			"precision": 2. / 3, "recall": 1.5 / 3, "f1": (2./3 + 1) / 3, "balanced_accuracy": 0.75,
			"mcc": 6 / math.Sqrt(8*10), "auc": none,
		}},
		{regression, map[string]float64{
			"mse": 1.25, "rmse": math.Sqrt(1.25), "mae": 0.75, "r2": 1 - 5./14,
			"squared_correlation": 36 / (14 * 2.75), "accuracy": none,
		}},
		{Predictions{Task: Regression, Target: []float64{0.1, 0.1, 0.1}, Decision: []float64{1, 2, 3}},
			map[string]float64{"r2": none, "squared_correlation": none}},
		{Predictions{Task: Novelty, Predicted: []int{1, 0, 1, 1}}, map[string]float64{"outlier_rate": 0.25}},
	} {
		for name, want := range test.want {
			m, _ := Named(name)
			if got, ok := m.Score(test.p); ok == math.IsNaN(want) || ok && math.Abs(got-want) > 1e-14 {
				t.Errorf("%s of %v is %g, %t; want %g", name, test.p, got, ok, want)
			}
		}
	}
	wantROC := []Point{{0, 0}, {0, 0.25}, {0, 0.5}, {0.25, 0.5}, {0.5, 0.75}, {0.5, 1}, {0.75, 1}, {1, 1}}
	if got := binary.ROC(); !reflect.DeepEqual(got, wantROC) {
		t.Errorf("ROC %v", got)
	}
	if got := binary.PrecisionRecall(); got[3] != (Point{0.5, 2. / 3}) || got[len(got)-1] != (Point{1, 0.5}) {
		t.Errorf("precision against recall %v", got)
	}
}

func TestEveryMetricPrefersTheTruth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, m := range All() {
		right, noisy := Predictions{Task: m.Task, Classes: 2}, Predictions{Task: m.Task, Classes: 2}
		for range 50 {
			class, guess := r.IntN(2), r.IntN(2)
			if m.Task == Novelty {
				class = 1
			}
			truth := Predictions{Task: m.Task, Classes: 2, Class: []int{class}, Target: []float64{float64(class)}}
			truth.Predicted, truth.Decision = []int{class}, []float64{float64(class)}
			right = Join(right, truth)
			truth.Predicted, truth.Decision = []int{guess}, []float64{float64(guess)}
			noisy = Join(noisy, truth)
		}
		good, _ := m.Score(right)
		if bad, ok := m.Score(noisy); !ok || m.Compare(good, bad) >= 0 {
			t.Errorf("%s ranks the truth's %g no better than chance's %g", m.Name, good, bad)
		}
	}
}

func TestListsThatDoNotFitHaveNoScore(t *testing.T) {
	for _, p := range []Predictions{
		{Task: Classification, Classes: 2, Class: []int{0, 1, 1}, Predicted: []int{0, 1}, Decision: []float64{-1, 1}},
		{Task: Classification, Classes: 2, Class: []int{0, 2}, Predicted: []int{0, 1}},
		{Task: Classification, Class: []int{0, 1}, Predicted: []int{0, 1}},
		{Task: Regression, Target: []float64{1}, Decision: []float64{1, 2}},
		{Decision: []float64{1}},
	} {
		for _, m := range append(All(), Metric{}) {
			if score, ok := m.Score(p); ok {
				t.Errorf("%s of %+v is %g", m.Name, p, score)
			}
		}
	}
}
