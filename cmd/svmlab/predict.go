package main

import (
	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newPredictCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "predict RESULTDIR DATAFILE",
		Short: "Apply a saved model, printing labels and decision values as CSV",
		Long: `Predict classifies the rows of DATAFILE with the model of an experiment, scaling included.
RESULTDIR may also be a model file, svmlab's or LIBSVM's.

DATAFILE has the columns of the training file, with or without the labels, or just its features.`,
		Example: `  svmlab predict results/current/iris flowers.csv > labels.csv
  svmlab predict heart_scale.model heart_scale`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			notes, err := experiments.Predict(cmd.Context(), cmd.OutOrStdout(), args[0], args[1])
			printNotes(cmd, notes)
			return err
		},
	}
}

func printNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		printf(cmd.ErrOrStderr(), "%s\n", note)
	}
}
