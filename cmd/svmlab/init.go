package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newInitCommand() *cobra.Command {
	var settings []string
	cmd := &cobra.Command{
		Use:   "init DATAFILE",
		Short: "Print a commented, working config for a data file",
		Long: `Init reads a table, LIBSVM text, ARFF, .xlsx or .mat file and prints a config for it,
with a label column, model, scale and kernel that suit the data. It leaves out identifiers
and columns that give the label away.

Save it in the current folder or beside the data, and check its choices.`,
		Example: `  svmlab init table.csv > mine.yaml
  svmlab init table.csv --set data.label_column=diagnosis --set data.decimal=comma
  svmlab init normal.csv --set model=one-class --set data.label_column=none`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := experiments.Init(cmd.Context(), args[0], settings...)
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
	cmd.Flags().StringArrayVar(&settings, "set", nil,
		"say how to read the file, as `data.KEY=VALUE`, or give model=NAME; may be repeated")
	return cmd
}
