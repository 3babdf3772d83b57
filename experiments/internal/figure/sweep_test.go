package figure_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/figure"
)

// grid has a trial for every C and γ, with the best at the end.
func grid(e figure.Experiment, bounds, gammas []float64) figure.Sweep {
	s := figure.Sweep{Names: []string{"C", "γ"}, Scores: []figure.Score{
		{Name: "cross-validation accuracy", Measure: "accuracy"}, {Name: "training accuracy", Measure: "accuracy"},
	}}
	for _, c := range bounds {
		for _, gamma := range gammas {
			spec := e.Fit.Spec
			spec.C.Value, spec.Kernel.Gamma, spec.GammaRule = c, gamma, ""
			s.Best = len(s.Trials)
			s.Trials = append(s.Trials, figure.Trial{
				Values: []string{fmt.Sprint(c), fmt.Sprint(gamma)}, Variant: &figure.Variant{Spec: spec},
				Scores: []float64{0.5 + float64(s.Best)/100, 1}, Spreads: []float64{0.03, math.NaN()},
			})
		}
	}
	return s
}

func drawSweep(t *testing.T, settings string, bounds, gammas []float64, change func(*figure.Sweep)) figure.Output {
	t.Helper()
	_, spec, e := prepare(t, "kernel: rbf\n"+settings, figure.Blobs(20, 2, 2), nil)
	s := grid(e, bounds, gammas)
	change(&s)
	out, err := figure.DrawSweep(t.Context(), spec, e, s)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func unchanged(*figure.Sweep) {}

func TestSweepCharts(t *testing.T) {
	out := drawSweep(t, "", []float64{0.1, 1, 10}, []float64{2}, unchanged)
	checkText(t, out.Files["sweep.svg"], "Best of 3 settings: C = 10, γ = 2", "cross-validation accuracy 0.52 ± 0.03",
		"|0.1|1|10|", "|cross-validation accuracy ± SD of folds|", "|training accuracy|")
	checkText(t, out.Files["sweep-panels.svg"], "C = 0.1, γ = 2|", "C = 10, γ = 2 (best)")

	out = drawSweep(t, "", []float64{0.125, 0.5, 2, 8, 32}, []float64{3, 1}, func(s *figure.Sweep) {
		s.Trials[0].Scores[0] = math.NaN()
	})
	checkText(t, out.Files["sweep.svg"], "|2−3|2−1|21|23|25|1|3|", "0.590", "no result")
	checkText(t, out.Files["sweep-panels.svg"], "8 of the settings", "C = 32, γ = 1 (best)")

	out = drawSweep(t, "", []float64{1, 2}, []float64{3, 1}, func(s *figure.Sweep) { s.Best = -1 })
	checkText(t, out.Files["sweep.svg"], "4 settings, not ranked", "!best")
	checkText(t, out.Files["sweep-panels.svg"], "!(best)")
}

func TestSweepChartsObeyTheFigure(t *testing.T) {
	const main = "figure: {title: Mine, xlabel: Across, ylabel: Up, size: [3.3, 2.6]"
	for _, gammas := range [][]float64{{1}, {1, 2}} {
		out := drawSweep(t, main+"}", []float64{1, 2}, gammas, unchanged)
		checkText(t, out.Files["sweep.svg"], "|Mine|", "|Across|", "|Up|")
		isSized := bytes.Contains(out.Files["sweep.svg"], []byte(`width="237.6pt" height="187.2pt"`))
		if !isSized || len(out.Warnings) != 1 {
			t.Errorf("the chart is not of the size asked for, or the warnings are %v", out.Warnings)
		}
		out = drawSweep(t, main+", sweep: {xlabel: Penalty}}", []float64{1, 2}, gammas, unchanged)
		checkText(t, out.Files["sweep.svg"], "|Mine|", "|Penalty|", "!Across", "!|Up|")
		checkText(t, out.Files["sweep-panels.svg"], "|Mine|", "|Across|")
		if out.Warnings != nil {
			t.Error(out.Warnings)
		}
	}
}
