package result

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/svmlab/svmlab/solver"
)

func TestJSONReadsBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOf(rapid.StringOf(rapid.SampledFrom([]rune(`"\[]{},:<α 1`))))
		numbers := rapid.SliceOf(rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 0.1, 1e21})))
		r := &Result{Header: Header{Format: Format, Status: solver.Optimal, Classes: text.Draw(t, "classes")}}
		r.Alpha, r.Warnings = numbers.Draw(t, "alpha"), text.Draw(t, "warnings")
		r.TrainConfusion = [][]int{{1, 2}, {3, 4}}
		r.Pairs = []Pair{{Solution: Solution{W: numbers.Draw(t, "w")}}}
		data, err := r.JSON()
		var back Result
		if err != nil || json.Unmarshal(data, &back) != nil {
			t.Fatalf("%v in\n%s", err, data)
		}
		if len(r.Classes) > 0 { // Metrics is read back with every score, those that have a field too
			r.Metrics = map[string]float64{"train_accuracy": 0, "train_error_rate": 0}
		}
		if diff := cmp.Diff(r, &back, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
		if !strings.Contains(string(data), "\n    [1,2],\n") {
			t.Fatalf("a list of numbers is not on one line:\n%s", data)
		}
	})
}

func TestJSONRefusesWhatIsNotFinite(t *testing.T) {
	for _, s := range []Solution{{Objective: math.NaN()}, {Alpha: Numbers{math.Inf(1)}}, {W: Numbers{math.NaN()}}} {
		if data, err := (&Result{Solution: s}).JSON(); err == nil {
			t.Errorf("wrote %s", data)
		}
	}
}
