package main

import (
	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newPredictCommand() *cobra.Command {
	var options experiments.PredictOptions
	cmd := &cobra.Command{
		Use:   "predict RESULTDIR DATAFILE",
		Short: "Apply a saved model, printing its predictions as CSV",
		Long: `Predict applies the model of an experiment, scaling included, to the rows of DATAFILE.
It prints the label, the decision values and any probabilities, or the value of a regression.
RESULTDIR may also be a model file, svmlab's or LIBSVM's.

DATAFILE has the columns of the training file, with or without the labels, or just its features.`,
		Example: `  svmlab predict results/current/iris flowers.csv > labels.csv
  svmlab predict results/current/titanic test.csv --keep PassengerId
  svmlab predict heart_scale.model heart_scale`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			notes, err := experiments.PredictWith(cmd.Context(), cmd.OutOrStdout(), args[0], args[1], options)
			printNotes(cmd, notes)
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Keep, "keep", nil,
		"copy these `COLUMNS`, such as an ID, to the output; by name or number")
	flags.StringVar(&options.Sheet, "sheet", "", "the `SHEET` of a workbook, by name or number")
	flags.StringSliceVar(&options.Variables, "variables", nil, "the `ARRAYS` of a .mat file: X, or X,y")
	return cmd
}
