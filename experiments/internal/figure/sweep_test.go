package figure

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// grid has a trial for every C and gamma, with the best at the end.
func grid(t *testing.T, e Experiment, bounds, gammas []float64) Sweep {
	t.Helper()
	s := Sweep{Keys: []string{"C", "kernel.gamma"}, Scores: []string{"cv_accuracy", "train_accuracy"}}
	for _, c := range bounds {
		for _, gamma := range gammas {
			cfg, err := e.Config.With("C", fmt.Sprint(c))
			if err == nil {
				cfg, err = cfg.With("kernel.gamma", fmt.Sprint(gamma))
			}
			if err != nil {
				t.Fatal(err)
			}
			s.Best = len(s.Trials)
			s.Trials = append(s.Trials, Trial{[]string{fmt.Sprint(c), fmt.Sprint(gamma)}, []float64{0.5 + float64(s.Best)/100, 1}, cfg})
		}
	}
	return s
}

func TestSweepCharts(t *testing.T) {
	e := experiment(t, "kernel: rbf\nfigure: {formats: [svg]}", blobs(20, 2, 2))

	out, err := DrawSweep(t.Context(), e, grid(t, e, []float64{0.1, 1, 10}, []float64{2}))
	if err != nil {
		t.Fatal(err)
	}
	checkText(t, out.Files["sweep.svg"], "Best of 3 settings: C = 10, γ = 2", "cross-validation accuracy 0.52", "|0.1|1|10|", "training accuracy")
	checkText(t, out.Files["sweep-panels.svg"], "C = 0.1, γ = 2|", "C = 10, γ = 2 (best)")

	s := grid(t, e, []float64{0.125, 0.5, 2, 8, 32}, []float64{3, 1})
	s.Trials[0].Scores[0] = math.NaN()
	if out, err = DrawSweep(t.Context(), e, s); err != nil {
		t.Fatal(err)
	}
	checkText(t, out.Files["sweep.svg"], "log₂ C", "|−3|−1|1|3|5|1|3|", "0.590", "no result")
	checkText(t, out.Files["sweep-panels.svg"], "8 of the settings", "C = 32, γ = 1 (best)")
}

func TestSpreadKeepsTheBest(t *testing.T) {
	for n := 1; n < 30; n++ {
		for wanted := range n {
			got := spread(n, 4, wanted)
			if !slices.Contains(got, wanted) || !slices.IsSorted(got) || len(slices.Compact(got)) != min(n, 4) {
				t.Fatalf("spread(%d, 4, %d) = %v", n, wanted, got)
			}
		}
	}
}
