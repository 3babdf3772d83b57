package tuning_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/svmlab/svmlab/internal/tuning"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

func bounded(c float64) learn.Spec { return learn.Spec{C: learn.Bound{Value: c}} }

func TestRankKnowsDirectionAndTies(t *testing.T) {
	specs := []learn.Spec{bounded(10), bounded(1), bounded(1), bounded(5), bounded(2)}
	scores := []float64{0.2, 0.2, 0.2, 0.1, math.NaN()}
	if got := tuning.Rank(specs, scores, metric.Accuracy()); !slices.Equal(got, []int{1, 2, 0, 3}) {
		t.Errorf("by accuracy: %v", got)
	}
	if got := tuning.Rank(specs, scores, metric.MSE()); !slices.Equal(got, []int{3, 1, 2, 0}) {
		t.Errorf("by MSE: %v", got)
	}
}

func TestPathsJoinOnlyWhatDiffersInC(t *testing.T) {
	other := bounded(3)
	other.Scale.Sample = true
	var got [][]int
	specs := []learn.Spec{bounded(9), other, bounded(2), bounded(4)}
	for _, path := range tuning.Paths(specs, []string{"", "", "", "x"}) {
		got = append(got, path.Members)
	}
	if want := [][]int{{2, 0}, {1}, {3}}; !reflect.DeepEqual(got, want) {
		t.Errorf("paths %v, want %v", got, want)
	}
}

func TestRoundingDoesNotRankARegression(t *testing.T) {
	specs := []learn.Spec{bounded(1), bounded(1), bounded(1)}
	scores := []float64{156.94387440001, 156.94387439999, 156.94387}
	if got := tuning.Rank(specs, scores, metric.MSE()); !slices.Equal(got, []int{2, 0, 1}) {
		t.Errorf("by MSE: %v", got)
	}
}
