package search_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
	"github.com/svmlab/svmlab/solver/learn/search"
)

// rings has one class on a circle around the other, so that no line separates them.
func rings() *learn.Data {
	x, classes := mat.NewDense(40, 2, nil), make([]int, 40)
	for i := range classes {
		classes[i] = i % 2
		sin, cos := math.Sincos(float64(i))
		radius := 1 + 2*float64(classes[i])
		x.SetRow(i, []float64{radius * cos, radius * sin})
	}
	return &learn.Data{X: x, Class: classes, Classes: []string{"inner", "outer"}}
}

var rbf = kernel.Kernel{Type: kernel.RBF, Gamma: 0.5}

// Nested cross-validation is the cross-validation of a search.
func ExampleGrid() {
	grid := search.Grid{
		Specs:    []learn.Spec{{}, {Kernel: rbf}},
		Splitter: resample.KFold{Folds: 3},
		Metric:   metric.Accuracy(),
	}
	folds, err := learn.CrossValidate(context.Background(), grid, rings(), resample.KFold{Folds: 2}, solver.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	for _, fold := range folds {
		fmt.Println(fold.Spec.Kernel.Type, fold.Errors())
	}
	// Output:
	// rbf 0
	// rbf 0
}

func TestGridPassesOverWhatCannotBeFitted(t *testing.T) {
	overflowing := kernel.Kernel{Type: kernel.Polynomial, Gamma: 1e10, Degree: 50}
	hard := learn.Bound{Value: math.Inf(1)}
	grid := search.Grid{
		Specs:    []learn.Spec{{Kernel: overflowing}, {C: hard}, {Kernel: rbf}},
		Splitter: resample.KFold{Folds: 4}, Metric: metric.ErrorRate(),
	}
	scores, err := grid.Scores(t.Context(), rings(), solver.Settings{})
	if err != nil || !math.IsNaN(scores[0]) || !math.IsNaN(scores[1]) || scores[2] != 0 {
		t.Errorf("scores %v, %v", scores, err)
	}
}
