package main

import (
	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newMatchCommand() *cobra.Command {
	var (
		limits  resources
		options experiments.MatchOptions
	)
	cmd := &cobra.Command{
		Use:   "match DATAFILE PICTURE",
		Short: "Find the settings behind a picture of a boundary",
		Long: `Match finds the data's points in a picture, and searches for the kernel, C, gamma, scaling and
formulation whose boundary is the drawn one. It writes the simplest that fit to DIR/match.yaml, and the
run of that config to DIR/match/. If none fits, it writes the nearest and exits with code 1.`,
		Example: `  svmlab match table.csv screenshot.png
  svmlab match table.csv figure.jpg --panel 2 --set kernel=rbf --set data.label_column=species`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("panel") && options.Panel == 0 {
				options.Panel = -1 // which Match refuses, whereas 0 would stand for no panel
			}
			var stop func()
			options.Options, stop = limits.start(cmd)
			matched, err := experiments.Match(cmd.Context(), args[0], args[1], options)
			stop()
			if err != nil {
				return err
			}
			printMatch(cmd, matched)
			if !matched.Reproduces {
				return &exitError{code: exitFailed}
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&options.Panel, "panel", 0, "use plot `N` of the picture, counted from 1 in reading order")
	cmd.Flags().StringArrayVar(&options.Set, "set", nil,
		"fix a config key that is known, as `KEY=VALUE`; may be repeated")
	cmd.Flags().StringVar(&options.Out, "out", experiments.DefaultOut, "write to the folder `DIR`")
	limits.addFlags(cmd)
	return cmd
}

func printMatch(cmd *cobra.Command, matched *experiments.Matched) {
	for _, warning := range matched.Outcome.Result.Warnings {
		printf(cmd.ErrOrStderr(), "warning: %s\n", warning)
	}
	out := cmd.OutOrStdout()
	printf(out, "%s\n", matched.Summary[0])
	for _, line := range matched.Summary[1:] {
		printf(out, "  %s\n", line)
	}
	printf(out, "Config:  %s\n", matched.Config)
	if matched.Overlay != "" {
		printf(out, "Overlay: %s\n", matched.Overlay)
	}
}
