package main

import (
	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newExportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export RESULTDIR MODELFILE",
		Short: "Write a saved model in LIBSVM's format",
		Long: `Export writes the model of an experiment as svm-train would, for svm-predict and other tools.
The scaling of a linear model is folded in. That of any other goes to MODELFILE.range, for svm-scale -r.`,
		Example: "  svmlab export results/current/iris iris.model",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			notes, err := experiments.Export(args[0], args[1])
			printNotes(cmd, notes)
			return err
		},
	}
}
