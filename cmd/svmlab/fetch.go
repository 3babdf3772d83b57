package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newFetchCommand() *cobra.Command {
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "fetch [CONFIG or DIR]...",
		Short: "Download the external files that configs name",
		Long: `Fetch downloads to data/external each file that a config names by url and sha256, unless a good copy
is already on the search path. A file is kept only if its hash is right. No other command uses the network.`,
		Example: `  svmlab fetch               # for the default experiments and the studies
  svmlab fetch mine.yaml --timeout 1h`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if timeout <= 0 {
				return &exitError{exitBadInput, errors.New("--timeout must be positive")}
			}
			return fetchFiles(cmd, args, timeout)
		},
	}
	cmd.Flags().DurationVar(&timeout, "timeout", experiments.DefaultFetchTimeout, "the time allowed for each file")
	return cmd
}

func fetchFiles(cmd *cobra.Command, configs []string, timeout time.Duration) error {
	line, reported := downloadLine{cmd: cmd}, 0
	err := experiments.Fetch(cmd.Context(), configs, experiments.FetchOptions{
		Timeout:  timeout,
		Progress: line.update,
		Report: func(f experiments.Fetched) {
			line.erase()
			reported++
			switch {
			case f.Err != nil:
				printf(cmd.ErrOrStderr(), "svmlab: %v\n", f.Err)
			case f.Downloaded:
				printf(cmd.OutOrStdout(), "downloaded  %s\n", f.Path)
			default:
				printf(cmd.OutOrStdout(), "present     %s\n", f.Path)
			}
		},
	})
	switch {
	case err != nil && reported > 0:
		return &exitError{code: exitCode(err)}
	case err == nil && reported == 0:
		printf(cmd.OutOrStdout(), "These configs name no external files.\n")
	}
	return err
}

// downloadLine shows the progress of a download, on a terminal only.
type downloadLine struct {
	cmd   *cobra.Command
	drawn time.Time
	width int
}

func (l *downloadLine) update(file string, done, total int64) {
	terminal, ok := asTerminal(l.cmd.ErrOrStderr())
	if !ok || time.Since(l.drawn) < progressInterval {
		return
	}
	text := fmt.Sprintf("%.40s: %.1f MB", file, float64(done)/1e6)
	if total > 0 {
		text += fmt.Sprintf(" of %.1f (%d%%)", float64(total)/1e6, 100*done/total)
	}
	l.drawn, l.width = time.Now(), max(l.width, len(text))
	overwriteLine(terminal, l.width, text)
}

func (l *downloadLine) erase() {
	if l.width > 0 {
		overwriteLine(l.cmd.ErrOrStderr(), l.width, "")
	}
	l.drawn, l.width = time.Time{}, 0
}
