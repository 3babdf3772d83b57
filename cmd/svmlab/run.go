package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newRunCommand() *cobra.Command {
	var (
		limits  resources
		options experiments.RunOptions
	)
	cmd := &cobra.Command{
		Use:   "run [CONFIG or DIR or NAME]...",
		Short: "Run experiments and write their results, figures and report",
		Long: `Run solves each experiment and writes result.json, the figures and the model to DIR/<name>/,
and a report of them all to DIR/index.html. NAME is one of those that 'svmlab examples' lists.
With no arguments it runs the folder configs/ if there is one, or else the built-in experiments.`,
		Example: `  svmlab run
  svmlab run article-separable --set C=0.2 --set published=null
  svmlab run mine.yaml --out results/mine --threads 4 --memory 2GB
  svmlab run grid.yaml --shard 2/8`,
		ValidArgsFunction: completeConfigs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			var stop func()
			options.Options, stop = limits.start(cmd)
			outcomes, err := experiments.Run(cmd.Context(), paths, options)
			stop()
			if outcomes != nil {
				printRun(cmd, outcomes, options)
			}
			if err != nil {
				return err
			}
			if options.Shard == (experiments.Shard{}) {
				printf(cmd.OutOrStdout(), "Report: %s\n", filepath.Join(options.Out, experiments.ReportName))
			}
			return worstExit(outcomes)
		},
	}
	cmd.Flags().StringVar(&options.Out, "out", experiments.DefaultOut, "write to the folder `DIR`")
	addSetFlag(cmd, &options.Set)
	setShard := func(text string) (err error) {
		options.Shard, err = parseShard(text)
		return err
	}
	cmd.Flags().Func("shard", "solve only share `K/N` of each sweep; a plain run then gathers the shares", setShard)
	limits.addFlags(cmd)
	return cmd
}

// addSetFlag gives a command the flag that overrides keys of its configs.
func addSetFlag(cmd *cobra.Command, set *[]string) {
	cmd.Flags().StringArrayVar(set, "set", nil, "override a config key, as `KEY=VALUE`; may be repeated")
}

func parseShard(text string) (experiments.Shard, error) {
	kText, nText, _ := strings.Cut(text, "/")
	k, kErr := strconv.Atoi(kText)
	n, nErr := strconv.Atoi(nText)
	if kErr != nil || nErr != nil || n < 1 {
		return experiments.Shard{}, errors.New("expected two whole numbers, such as 2/8")
	}
	return experiments.Shard{K: k, N: n}, nil
}

func printRun(cmd *cobra.Command, outcomes []experiments.Outcome, options experiments.RunOptions) {
	printMessages(cmd.ErrOrStderr(), outcomes)
	mismatched := func(o experiments.Outcome) bool {
		return o.Result != nil && o.Result.Sweep == nil && o.Result.Published.Failed()
	}
	if len(options.Set) > 0 && slices.ContainsFunc(outcomes, mismatched) {
		printf(cmd.ErrOrStderr(),
			"The published claims still apply after --set; add --set published=null to drop them.\n")
	}
	printSummary(cmd.OutOrStdout(), outcomes)
}

// worstExit returns an error with the highest exit code that any outcome calls for.
func worstExit(outcomes []experiments.Outcome) error {
	code := 0
	for _, o := range outcomes {
		if o.Failed() {
			code = max(code, exitCode(o.Err))
		}
		if o.Undecided() {
			code = max(code, exitBadInput)
		}
	}
	if code == 0 {
		return nil
	}
	return &exitError{code: code}
}

// completeConfigs offers the built-in names that fit. When none does, the shell offers files.
func completeConfigs(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	examples, _ := experiments.Examples()
	var names []cobra.Completion
	for _, example := range examples {
		if typed != "" && strings.HasPrefix(example.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(example.Name, example.Title))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
