package learn_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// fruit has the weight in grams and the length in metres, which need scaling to count alike.
func fruit() *learn.Data {
	return &learn.Data{
		X: mat.NewDense(9, 2, []float64{
			150, 0.07, 170, 0.08, 160, 0.075,
			120, 0.18, 150, 0.2, 135, 0.19,
			8, 0.02, 10, 0.022, 9, 0.025,
		}),
		Class:   []int{0, 0, 0, 1, 1, 1, 2, 2, 2},
		Classes: []string{"apple", "banana", "cherry"},
	}
}

func ExampleSpec_Fit() {
	ctx := context.Background()
	spec := learn.Spec{
		Kernel: kernel.Kernel{Type: kernel.RBF}, GammaRule: learn.GammaScale,
		Scale: learn.Scaling{Method: learn.Standard},
	}
	model, err := spec.Fit(ctx, fruit(), solver.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	classes, err := model.Classify(ctx, mat.NewDense(1, 2, []float64{165, 0.19}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Status(), model.Classes[classes[0]])
	// Output: optimal banana
}

// The flattest line within 0.5 of the points of y = 2x, from x = 0 to 4, is y = 1.75x + 0.5.
func ExampleSpec_Fit_regression() {
	data := &learn.Data{X: mat.NewDense(5, 1, []float64{0, 1, 2, 3, 4}), Target: []float64{0, 2, 4, 6, 8}}
	spec := learn.Spec{
		Formulation: solver.EpsilonSVR, Epsilon: 0.5, C: learn.Bound{Value: 100},
		Scale: learn.Scaling{Method: learn.Standard},
	}
	model, err := spec.Fit(context.Background(), data, solver.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	w, b := model.Hyperplane(0)
	fmt.Printf("y = %.2fx + %.2f\n", w[0], b)
	// Output: y = 1.75x + 0.50
}

func ExampleCrossValidate() {
	spec := learn.Spec{C: learn.Bound{Value: 10}, Scale: learn.Scaling{Method: learn.Standard}}
	folds, err := learn.CrossValidate(context.Background(), spec, fruit(), resample.KFold{Folds: 3}, solver.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(folds.Scores(metric.F1()))
	// Output: [1 1 1]
}
