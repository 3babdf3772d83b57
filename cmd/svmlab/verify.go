package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

// shownDifferences is how many differences are printed for one experiment. JUnit XML gets them all.
const shownDifferences = 60

func newVerifyCommand() *cobra.Command {
	var (
		limits     resources
		options    experiments.VerifyOptions
		failOnSkip bool
	)
	cmd := &cobra.Command{
		Use:   "verify [CONFIG or DIR or NAME]...",
		Short: "Run experiments again and compare them with their baselines",
		Long: `Verify runs each experiment in memory and compares its result, sweep table and figures with the
baseline, within tolerances that the config's verify section can change. A missing baseline fails.
Only --update writes baselines.`,
		Example: `  svmlab verify mine.yaml --update   # write the baseline
  svmlab verify mine.yaml
  svmlab verify --junit results/verify/junit.xml`,
		ValidArgsFunction: completeConfigs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			var stop func()
			options.Options, stop = limits.start(cmd)
			checks, err := experiments.Verify(cmd.Context(), paths, options)
			stop()
			if checks == nil {
				return err
			}
			code := printChecks(cmd.OutOrStdout(), cmd.ErrOrStderr(), checks)
			code = max(code, judgeSkips(cmd.ErrOrStderr(), checks, failOnSkip))
			if code != 0 && err == nil {
				return &exitError{code: code}
			}
			return err
		},
	}
	cmd.Flags().StringVar(&options.Expected, "expected", experiments.DefaultExpected, "the folder `DIR` of baselines")
	cmd.Flags().BoolVar(&options.Update, "update", false, "rewrite the baselines that differ, and list the changes")
	cmd.Flags().StringVar(&options.Out, "out", experiments.DefaultVerifyOut, "write difference pictures to `DIR`")
	cmd.Flags().StringVar(&options.JUnit, "junit", "", "also write JUnit XML to `FILE`")
	cmd.Flags().BoolVar(&failOnSkip, "fail-on-skip", false, "fail if a file is absent or a baseline has no config")
	limits.addFlags(cmd)
	return cmd
}

// printChecks returns the highest exit code that any check calls for.
func printChecks(stdout, stderr io.Writer, checks experiments.Checks) (code int) {
	for _, check := range checks {
		printf(stdout, "%-8s %s\n", check.Verdict, oneLine(check.Name))
		for _, difference := range check.Differences[:min(len(check.Differences), shownDifferences)] {
			printf(stdout, "  %s\n", difference)
		}
		if more := len(check.Differences) - shownDifferences; more > 0 {
			printf(stdout, "  and %d more\n", more)
		}
		for _, note := range check.Notes {
			printf(stdout, "  note: %s\n", note)
		}
		if check.Err != nil {
			printf(stderr, "  %v\n", check.Err)
		}
		if check.Failed() {
			code = max(code, exitCode(check.Err))
		}
	}
	printf(stdout, "%s\n", checks.Summary())
	return code
}

// judgeSkips returns the exit code that skipped checks call for, and speaks up if nothing else was checked.
func judgeSkips(stderr io.Writer, checks experiments.Checks, failOnSkip bool) int {
	skipped := 0
	for _, check := range checks {
		if check.Verdict == "skipped" {
			skipped++
		}
	}
	switch {
	case skipped > 0 && failOnSkip:
		printf(stderr, "svmlab: %d skipped, and --fail-on-skip allows none\n", skipped)
		return exitFailed
	case skipped == len(checks):
		printf(stderr, "svmlab: nothing was checked; --fail-on-skip makes a skip a failure\n")
	}
	return 0
}
