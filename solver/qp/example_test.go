package qp_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/qp"
)

// This is MATLAB's [x, fval, exitflag, ~, lambda] = quadprog(H, f, A, b).
func ExampleSolve() {
	result, err := qp.Solve(context.Background(), qp.Problem{
		H: mat.NewDense(2, 2, []float64{1, -1, -1, 2}),
		F: []float64{-2, -6},
		A: mat.NewDense(3, 2, []float64{1, 1, -1, 2, 2, 1}),
		B: []float64{2, 2, 3},
	}, qp.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v: x = %.4f, fval = %.4f\n", result.ExitFlag, result.X, result.Objective)
	fmt.Printf("ineqlin = %.4f\n", result.Lambda.Inequality)
	// Output:
	// optimal: x = [0.6667 1.3333], fval = -8.2222
	// ineqlin = [3.1111 0.4444 0.0000]
}

// The dual of a hard-margin SVM on (3, 3) and (4, 3) against (1, 1).
// The equality's multiplier is the offset b.
func ExampleSolve_svmDual() {
	y := []float64{1, 1, -1}
	yx := mat.NewDense(3, 2, []float64{3, 3, 4, 3, -1, -1}) // each point times its label
	var h mat.SymDense
	h.SymOuterK(1, yx)

	result, err := qp.Solve(context.Background(), qp.Problem{
		H: &h, F: []float64{-1, -1, -1},
		Aeq: mat.NewDense(1, 3, y), Beq: []float64{0},
		Lower: []float64{0, 0, 0},
	}, qp.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	var w mat.VecDense
	w.MulVec(yx.T(), mat.NewVecDense(3, result.X))
	fmt.Printf("α = %.2f, w = %.2f, b = %.2f\n", result.X, w.RawVector().Data, result.Lambda.Equality[0])
	// Output:
	// α = [0.25 0.00 0.25], w = [0.50 0.50], b = -2.00
}

// A problem without a minimum is not an error. Its result holds the proof.
func ExampleSolve_unbounded() {
	result, err := qp.Solve(context.Background(), qp.Problem{
		H:     mat.NewDense(2, 2, []float64{1, -1, -1, 1}),
		F:     []float64{-1, -1},
		Lower: []float64{0, 0},
	}, qp.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("exit flag %d: %[1]v along %.2f\n", result.ExitFlag, result.Ray)
	// Output:
	// exit flag -3: unbounded along [1.00 1.00]
}
