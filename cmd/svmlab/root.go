package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set in releases, with -ldflags "-X main.version=v1.2.3".
var version string

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "svmlab",
		Short: "Reproduce support vector machine experiments exactly",
		Long: `svmlab turns a YAML config into an exactly solved support vector machine, a result.json,
figures and a report, and checks them against what was published.

Exit codes: 0 all well; 1 an experiment failed or a check did not match; 2 bad usage, config or data.`,
		Example: `  svmlab run                          # the built-in experiments; open results/current/index.html
  svmlab match table.csv figure.png   # the settings behind a published figure
  svmlab init table.csv > mine.yaml   # a config for your own data
  svmlab run mine.yaml`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newMatchCommand(),
		newRunCommand(),
		newVerifyCommand(),
		newExamplesCommand(),
		newInitCommand(),
		newFetchCommand(),
		newSchemaCommand(),
		newPredictCommand(),
		newExportCommand(),
		newTableCommand(),
		newExplainCommand(),
		newAuditCommand(),
		newQuadprogCommand(),
	)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(svmlab completion bash)"
		// Only a command that can run checks its arguments, and an unknown shell should be an error.
		completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
