// Command svmlab reproduces support vector machine experiments from YAML configs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

// The exit codes, beside 0 for all well.
const (
	exitFailed      = 1   // an experiment failed or a check did not match
	exitBadInput    = 2   // bad usage, config or data
	exitInterrupted = 130 // what shells report for Ctrl-C
)

// interruptGrace is how long a command has to stop by itself after Ctrl-C. Leaving sooner is safe
// too, as files are only ever replaced by renaming.
const interruptGrace = 600 * time.Millisecond

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		time.Sleep(interruptGrace)
		os.Exit(interrupted(os.Stderr))
	}()
	os.Exit(execute(ctx, newRootCommand()))
}

// execute runs the command line, prints any error and returns the exit code.
func execute(ctx context.Context, root *cobra.Command) int {
	understood := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		understood = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	stderr := root.ErrOrStderr()
	switch exit, _ := errors.AsType[*exitError](err); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return interrupted(stderr)
	case !understood:
		printf(stderr, "svmlab: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitBadInput
	case exit == nil || exit.err != nil:
		printf(stderr, "svmlab: %v\n", err)
	}
	return exitCode(err)
}

func interrupted(stderr io.Writer) int {
	printf(stderr, "svmlab: interrupted\n")
	return exitInterrupted
}

// exitError ends a command with a given code. A nil err means that the cause is already printed.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string { return fmt.Sprint(e.err) }

// exitCode tells a fault in the user's input from a failure.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	if _, ok := errors.AsType[*experiments.InputError](err); ok {
		return exitBadInput
	}
	return exitFailed
}

// printf writes a message for which, if the stream is broken, there is nowhere else to go.
func printf(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, format, args...)
}
