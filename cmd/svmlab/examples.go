package main

import (
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newExamplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "examples [DIR]",
		Short: "List the built-in experiments, or copy their configs into a folder",
		Long: `Examples lists the built-in experiments, which 'svmlab run NAME' runs. With DIR it writes their
configs there for you to edit. It never overwrites a file.`,
		Example: `  svmlab examples
  svmlab examples configs && svmlab run configs/xor.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			examples, err := experiments.Examples()
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, example := range examples {
				name, remark := example.Name, example.Title
				if example.Study {
					remark += " (runs only when named)"
				}
				if len(args) == 1 {
					var written bool
					name, written, err = example.Save(args[0])
					if err != nil {
						return err
					}
					if !written {
						remark = "is already there, and was kept"
					}
				}
				printf(table, "%s\t%s\n", name, remark)
			}
			return table.Flush()
		},
	}
}
