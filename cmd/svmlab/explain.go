package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newExplainCommand() *cobra.Command {
	var (
		limits  resources
		options experiments.ExplainOptions
	)
	cmd := &cobra.Command{
		Use:   "explain CONFIG",
		Short: "Print the worked solution of an experiment",
		Long: `Explain prints the quadratic program as quadprog takes it, then α, w and b, as fractions where those
are exact, and the optimality condition that each row meets. Large problems are shortened, except
in CSV, which has a line for each row. CONFIG is a file or the name of a built-in experiment.`,
		Example: `  svmlab explain lihang-exercise-7.2
  svmlab explain mine.yaml --set C=1 --format latex --out figures > solution.tex`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeConfigs,
		RunE: func(cmd *cobra.Command, args []string) error {
			var stop func()
			var text bytes.Buffer // the progress line must be gone before it is printed
			options.Options, stop = limits.start(cmd)
			explanation, err := experiments.Explain(cmd.Context(), &text, args[0], options)
			stop()
			if err != nil {
				return err
			}
			if _, err := text.WriteTo(cmd.OutOrStdout()); err != nil {
				return err
			}
			printNotes(cmd, explanation.Warnings)
			for _, path := range explanation.Figures {
				printf(cmd.ErrOrStderr(), "Figure: %s\n", path)
			}
			if !explanation.Status.Converged() {
				return fmt.Errorf("there is no solution: the status is %s", explanation.Status)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&options.Format, "format", "markdown", "markdown, latex or csv")
	cmd.Flags().StringVar(&options.Out, "out", "", "draw the numbered rows and the convergence in the folder `DIR`")
	addSetFlag(cmd, &options.Set)
	limits.addFlags(cmd)
	return cmd
}
