// Command svmlab reproduces support vector machine experiments from YAML configs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/svmlab/svmlab/experiments"
)

// The exit codes, beside 0 for all well.
const (
	exitFailed      = 1   // an experiment failed or a check did not match
	exitBadInput    = 2   // bad usage, config or data, or a picture that cannot be judged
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
	root := newRootCommand()
	if terminal, ok := asTerminal(os.Stdout); ok {
		root.SetOut(escapingWriter{terminal})
	}
	os.Exit(execute(ctx, root))
}

// execute runs the command line, prints any error and returns the exit code.
func execute(ctx context.Context, root *cobra.Command) int {
	understood := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups(), refuseEmpty(cmd, args))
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

// refuseEmpty reports an empty flag or argument, which comes from an unset shell variable and means no default.
func refuseEmpty(cmd *cobra.Command, args []string) (err error) {
	if at := slices.Index(args, ""); at >= 0 && cmd.Name() != cobra.ShellCompRequestCmd {
		return fmt.Errorf("argument %d is empty", at+1)
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = fmt.Errorf("--%s is empty; give a value, or leave the flag out", flag.Name)
		}
	})
	return err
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
