package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/internal/qpjson"
	"github.com/svmlab/svmlab/solver/qp"
)

func newQuadprogCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "quadprog FILE",
		Short: "Solve a quadratic program, as MATLAB's quadprog does",
		Long: `Minimises ½ x'Hx + f'x subject to A·x ≤ b, Aeq·x = beq and lb ≤ x ≤ ub.

FILE (- for standard input) is a JSON object with H and f, and optionally A, b, Aeq, beq, lb, ub,
x0 and options, such as jsonencode writes. Matrices are lists of rows; a null bound is infinite.
It may hold up to 10,000 variables and 512 MiB.

The answer is JSON with x, fval, exitflag, output and lambda. The exit flag is 1 optimal,
0 iterations or digits ran out, -2 infeasible, -3 unbounded or -6 non-convex.

Exit codes: 0 for exit flag 1; 1 for any other flag; 2 for bad input.`,
		Example: `  echo '{"H": [[1,-1],[-1,2]], "f": [-2,-6], "Aeq": [1,1], "beq": 0}' | svmlab quadprog -
  svmlab quadprog problem.json > answer.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" {
				return quadprog(cmd, "standard input", cmd.InOrStdin())
			}
			file, err := os.Open(args[0])
			if err != nil {
				return &exitError{exitBadInput, err}
			}
			defer func() { _ = file.Close() }()
			return quadprog(cmd, args[0], file)
		},
	}
}

func quadprog(cmd *cobra.Command, name string, input io.Reader) error {
	var result *qp.Result
	problem, settings, err := qpjson.Decode(input)
	if err == nil {
		result, err = qp.Solve(cmd.Context(), problem, settings)
	}
	if err != nil {
		return &exitError{exitBadInput, fmt.Errorf("%s: %w", name, err)}
	}
	for _, warning := range result.Warnings {
		printf(cmd.ErrOrStderr(), "svmlab: warning: %s\n", warning)
	}
	if err := qpjson.Encode(cmd.OutOrStdout(), result); err != nil {
		return err
	}
	if result.ExitFlag != qp.Optimal {
		return fmt.Errorf("exit flag %d: %s", result.ExitFlag, result.Message)
	}
	return nil
}
