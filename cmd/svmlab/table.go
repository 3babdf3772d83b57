package main

import (
	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newTableCommand() *cobra.Command {
	var options experiments.TableOptions
	cmd := &cobra.Command{
		Use:   "table RESULTDIR...",
		Short: "Print results, or a sweep, as the table of a paper",
		Long: `Table prints the scores of finished experiments, as mean ± deviation with the best in bold.
RESULTDIR is the folder of an experiment, or a folder of those. Several data sets, each tried with
several kernels, become rows and columns. One sweep by itself is laid out by its settings.`,
		Example: `  svmlab table results/current/iris results/current/iris-petals --keys train_f1,support_vectors
  svmlab table results/study --format latex > table.tex`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return experiments.Table(cmd.OutOrStdout(), args, options)
		},
	}
	cmd.Flags().StringSliceVar(&options.Keys, "keys", nil, "show these `KEYS` of result.json (default the usual score)")
	cmd.Flags().StringVar(&options.Format, "format", "markdown", "markdown, latex or csv")
	return cmd
}
