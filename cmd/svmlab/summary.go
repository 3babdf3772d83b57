package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/svmlab/svmlab/experiments"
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

// mismatches describes the published claims that do not reproduce.
func mismatches(r *experiments.Result) (lines []string) {
	if r.Published == nil {
		return nil
	}
	add := func(known, note, format string, args ...any) {
		line := "mismatch: " + fmt.Sprintf(format, args...)
		if note != "" {
			line += "; " + note
		}
		if known != "" {
			line = "known " + line + ". " + strings.Join(strings.Fields(known), " ")
		}
		lines = append(lines, line)
	}
	for _, claim := range r.Published.Values {
		if claim.Verdict != "match" {
			add(claim.KnownMismatch, claim.Note, "%s is published as %s, and is %.200s here", claim.Key, claim.Printed, claimed(claim.Got, claim.Printed))
		}
	}
	if claim := r.Published.Image; claim != nil && claim.Verdict != "match" {
		if claim.DistancePixels == nil {
			add(claim.KnownMismatch, claim.Note, "there is no boundary to compare with %s", claim.File)
		} else {
			add(claim.KnownMismatch, claim.Note, "the boundary is %.1f px from that of %s, and %.1f px is allowed", *claim.DistancePixels, claim.File, claim.TolerancePixels)
		}
	}
	return lines
}

// claimed shows a result in the manner of the printed claim.
func claimed(got any, printed string) string {
	switch got := got.(type) {
	case nil:
		return "absent"
	case float64:
		if strings.HasSuffix(printed, "%") {
			return fmt.Sprintf("%.6g%%", 100*got)
		}
		return fmt.Sprintf("%.10g", got)
	}
	return fmt.Sprint(got)
}

// A column of the summary. It is left out when no experiment has anything for it.
type column struct {
	heading string
	cell    func(*experiments.Result) string
}

func summaryColumns() []column {
	return []column{
		{"C", boundCell},
		{"OBJECTIVE", func(r *experiments.Result) string { return fmt.Sprintf("%.8g", r.Objective) }},
		{"SV", func(r *experiments.Result) string { return strconv.Itoa(r.SupportVectors) }},
		{"ERRORS", func(r *experiments.Result) string { return fmt.Sprintf("%d/%d", r.TrainErrors, r.Rows) }},
		{"TEST", func(r *experiments.Result) string { return percentCell(r.TestAccuracy) }},
		{"CV", func(r *experiments.Result) string { return percentCell(r.CVAccuracy) }},
		{"PUBLISHED", verdictCell},
		{"ANSWER", answerCell},
	}
}

// printSummary prints an aligned row for each experiment, then the counts.
func printSummary(w io.Writer, outcomes []experiments.Outcome) {
	rows := [][]string{{"EXPERIMENT", "STATUS"}}
	for _, o := range outcomes {
		rows = append(rows, []string{oneLine(o.Name), o.Status()})
	}
	for _, c := range summaryColumns() {
		cells := make([]string, len(outcomes))
		for i, o := range outcomes {
			if o.Result != nil && o.Result.Solved() {
				cells[i] = oneLine(c.cell(o.Result))
			}
		}
		if slices.Max(cells) != "" {
			for i, cell := range append([]string{c.heading}, cells...) {
				rows[i] = append(rows[i], cell)
			}
		}
	}
	var table strings.Builder
	aligner := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		printf(aligner, "%s\n", strings.Join(row, "\t"))
	}
	_ = aligner.Flush() // a strings.Builder never fails
	for line := range strings.Lines(table.String()) {
		printf(w, "%s\n", strings.TrimRight(line, " \n"))
	}
	printCounts(w, outcomes)
}

func printCounts(w io.Writer, outcomes []experiments.Outcome) {
	var ran, failed, skipped int
	for _, o := range outcomes {
		switch {
		case o.Skipped:
			skipped++
		case o.Failed():
			failed++
		default:
			ran++
		}
	}
	printf(w, "%d ok, %d failed, %d skipped\n", ran, failed, skipped)
}

func boundCell(r *experiments.Result) string {
	switch {
	case r.C != nil:
		return fmt.Sprintf("%.6g", *r.C)
	case len(r.Pairs) > 0 && r.Pairs[0].C != nil:
		return "by pair"
	}
	return "inf"
}

func percentCell(fraction *float64) string {
	if fraction == nil {
		return ""
	}
	return fmt.Sprintf("%.5g%%", 100**fraction)
}

func verdictCell(r *experiments.Result) string {
	switch {
	case r.Published == nil:
		return ""
	case r.Published.Verdict != "match" && !r.Published.Failed():
		return "known mismatch"
	}
	return string(r.Published.Verdict)
}

// answerCell gives the best setting of a sweep, or a hyperplane that is short enough to read.
func answerCell(r *experiments.Result) string {
	if r.Sweep != nil {
		var parts []string
		for _, key := range slices.Sorted(maps.Keys(r.Sweep.Best)) {
			parts = append(parts, fmt.Sprintf("%s = %v", key, r.Sweep.Best[key]))
		}
		return fmt.Sprintf("best of %d: %s", r.Sweep.Settings, strings.Join(parts, ", "))
	}
	if len(r.W) == 0 || len(r.W) > 3 {
		return ""
	}
	w := make([]string, len(r.W))
	for j, v := range r.W {
		w[j] = decimal(v)
	}
	return fmt.Sprintf("w = (%s), b = %s", strings.Join(w, ", "), decimal(*r.B))
}

// decimal gives seven digits below 1 and eight from there on, so that numbers near 1 end at the same place.
func decimal(v float64) string {
	if math.Abs(v) < 1 {
		return strconv.FormatFloat(v, 'g', 7, 64)
	}
	return strconv.FormatFloat(v, 'g', 8, 64)
}
