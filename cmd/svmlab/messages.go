package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
	"github.com/svmlab/svmlab/internal/digest"
)

// printMessages gives each error, skip and warning one line.
func printMessages(w io.Writer, outcomes []experiments.Outcome) {
	for _, o := range outcomes {
		switch {
		case o.Skipped:
			printf(w, "%s: skipped: %v\n", o.Name, o.Err)
		case exitCode(o.Err) == exitBadInput: // it begins with its file and line
			printf(w, "%v\n", o.Err)
		case o.Err != nil:
			printf(w, "%s: error: %v\n", o.Name, o.Err)
		}
		if o.Note != "" {
			printf(w, "%s: %s\n", o.Name, o.Note)
		}
		if o.Result == nil {
			continue
		}
		for _, warning := range o.Result.Warnings {
			printf(w, "%s: warning: %s\n", o.Name, warning)
		}
		for _, mismatch := range mismatches(o.Result) {
			printf(w, "%s: %s\n", o.Name, mismatch)
		}
	}
}

// mismatches describes the published claims that do not reproduce or cannot be judged, each in a line.
func mismatches(r *experiments.Result) (lines []string) {
	const longestNote = 400
	for _, claim := range digestOf(r).Claims() {
		if claim.Verdict == "match" {
			continue
		}
		line := claim.Verdict + ": " + claim.Statement(claim.Key)
		if claim.Note != "" {
			line += "; " + digest.Cut(claim.Note, longestNote)
		}
		if claim.Diagnosis != "" {
			line += "; " + digest.Cut(strings.TrimSuffix(claim.Diagnosis, "."), longestNote)
		}
		if claim.Known != "" {
			line = "known " + line + ". " + strings.Join(strings.Fields(claim.Known), " ")
		}
		lines = append(lines, line)
	}
	return lines
}

func printNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		printf(cmd.ErrOrStderr(), "%s\n", note)
	}
}
