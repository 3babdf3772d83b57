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
	"github.com/svmlab/svmlab/internal/digest"
	"github.com/svmlab/svmlab/solver"
)

// digestOf leaves out the lists that may have millions of entries.
func digestOf(r *experiments.Result) *digest.Digest {
	short := *r
	short.W, short.SparseW, short.Alpha, short.DualCoef, short.Pairs = nil, nil, nil, nil, nil
	text, _ := short.JSON() // the whole of it has been written
	d, err := digest.Read(text)
	if err != nil {
		return &digest.Digest{}
	}
	return d
}

// A column of the summary. It is left out when no experiment has anything for it.
type column struct {
	heading string
	cell    func(solution) string
}

// solution is a result that has a model.
type solution struct {
	*experiments.Result
	digest *digest.Digest
}

func summaryColumns() []column {
	return []column{
		{"MODEL", modelCell},
		{"C", boundCell},
		{"OBJECTIVE", func(s solution) string { return fmt.Sprintf("%.8g", s.Objective) }},
		{"SV", func(s solution) string { return strconv.Itoa(s.SupportVectors) }},
		{"ERRORS", errorsCell},
		{"TRAIN", trainingCell},
		{"TEST", func(s solution) string { return scoreCell(s, digest.Test) }},
		{"CV", func(s solution) string { return scoreCell(s, digest.CV) }},
		{"NESTED", func(s solution) string { return scoreCell(s, digest.Nested) }},
		{"PUBLISHED", verdictCell},
		{"ANSWER", answerCell},
	}
}

// printSummary prints an aligned row for each experiment, then the counts.
func printSummary(w io.Writer, outcomes []experiments.Outcome) {
	rows := [][]string{{"EXPERIMENT", "STATUS"}}
	solutions := map[int]solution{}
	for i, o := range outcomes {
		rows = append(rows, []string{oneLine(o.Name), o.Status()})
		if o.Result != nil && o.Result.Solved() {
			solutions[i] = solution{o.Result, digestOf(o.Result)}
		}
	}
	for _, c := range summaryColumns() {
		cells := make([]string, len(outcomes))
		for i, s := range solutions {
			cells[i] = oneLine(c.cell(s))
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

// modelCell names any model but the usual one.
func modelCell(s solution) string {
	if s.Model == solver.CSVC {
		return ""
	}
	return string(s.Model)
}

func boundCell(s solution) string {
	switch {
	case s.Model == solver.OneClass || s.Model == solver.NuSVC: // ν stands in its place
		return ""
	case s.C != nil:
		return fmt.Sprintf("%.6g", *s.C)
	case len(s.Pairs) > 0 && s.Pairs[0].C != nil:
		return "by pair"
	}
	return "inf"
}

func errorsCell(s solution) string {
	if len(s.Classes) == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.TrainErrors, s.Rows)
}

// trainingCell stands in for the count of errors where there is none, as in regression.
func trainingCell(s solution) string {
	if errorsCell(s) != "" {
		return ""
	}
	return scoreCell(s, digest.Train)
}

// scoreCell gives the main score on some rows, by name unless it is the accuracy.
func scoreCell(s solution, rows digest.Rows) string {
	measure := s.digest.MainMeasure(rows)
	text := s.digest.Score(rows, measure)
	if _, deviation, ok := strings.Cut(s.digest.OverFolds(rows, measure), " ± "); ok {
		text += " (sd " + deviation + ")"
	}
	if measure != "accuracy" {
		text = strings.TrimSpace(measure + " " + text)
	}
	return text
}

func verdictCell(s solution) string {
	switch {
	case s.Published == nil:
		return ""
	case s.Published.Verdict == "mismatch" && !s.Published.Failed():
		return "known mismatch"
	}
	return string(s.Published.Verdict)
}

// answerCell gives the best setting of a sweep, or a hyperplane that is short enough to read.
func answerCell(r solution) string {
	if r.Sweep != nil && len(r.Sweep.Best) == 0 {
		return fmt.Sprintf("%d settings, not ranked", r.Sweep.Settings)
	}
	if r.Sweep != nil {
		var parts []string
		for _, key := range slices.Sorted(maps.Keys(r.Sweep.Best)) {
			parts = append(parts, fmt.Sprintf("%s = %v", key, r.Sweep.Best[key]))
		}
		return fmt.Sprintf("best of %d: %s", r.Sweep.Settings, strings.Join(parts, ", "))
	}
	if len(r.W) == 0 || len(r.W) > 3 || r.B == nil {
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
