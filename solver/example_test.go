package solver_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
)

func ExampleTrain() {
	result, err := solver.Train(context.Background(), solver.Problem{
		X: mat.NewDense(3, 2, []float64{3, 3, 4, 3, 1, 1}),
		Y: []float64{1, 1, -1},
		C: 10,
	}, solver.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: α = %.4g, w = %.4g, b = %.4g\n", result.Status, result.Alpha, result.Model.W, result.Model.B)
	// Output: optimal: α = [0.25 0 0.25], w = [0.5 0.5], b = -2
}
