package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

func newAuditCommand() *cobra.Command {
	var (
		limits  resources
		options experiments.AuditOptions
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "audit CONFIG SOLUTION",
		Short: "Judge another solver's answer to an experiment",
		Long: `Audit says whether SOLUTION is feasible and optimal, which rows break the optimality conditions and
which predictions differ, and draws its boundary with the optimum's. Any optimal α passes.

SOLUTION is a LIBSVM model, a column or row of α with one value for each training row,
or JSON with "alpha" (and perhaps "b") or with "w" and "b", where g(x) = w·x + b.

Exit codes: 0 optimal; 1 not shown to be optimal; 2 bad input.`,
		Example: `  svmlab audit lihang-exercise-7.2 alpha.txt
  svmlab audit heart.yaml heart_scale.model --tolerance 1e-5 --json`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeConfigs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Tolerance == 0 { // to the library, that is the default
				return &experiments.InputError{
					File: "--tolerance", Message: "must be above 0, as α has only so many digits",
				}
			}
			var stop func()
			options.Options, stop = limits.start(cmd)
			report, err := experiments.Audit(cmd.Context(), args[0], args[1], options)
			stop()
			if err != nil {
				return err
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				encoder.SetEscapeHTML(false)
				err = encoder.Encode(report)
			} else {
				printAudit(cmd.OutOrStdout(), report)
			}
			if err == nil && !report.Optimal {
				return &exitError{code: exitFailed}
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.Float64Var(&options.Tolerance, "tolerance", experiments.DefaultAuditTolerance,
		"the largest violation of the optimality conditions that passes, as for svm-train -e")
	flags.BoolVar(&asJSON, "json", false, "print the whole report as JSON")
	flags.StringVar(&options.Out, "out", "", "draw in the folder `DIR` (default "+experiments.DefaultAuditOut+"/NAME)")
	addSetFlag(cmd, &options.Set)
	limits.addFlags(cmd)
	return cmd
}

// auditListed is the length of each list in the report for people. The JSON has all.
const auditListed = 5

func printAudit(w io.Writer, r *experiments.AuditReport) {
	printf(w, "%s\n", map[string]string{
		"optimal":     fmt.Sprintf("Optimal, within the tolerance of %g.", r.Tolerance),
		"not_optimal": "Feasible, but not optimal.",
		"infeasible":  "Not feasible, and so not optimal.",
		"undecided":   "Cannot tell whether it is optimal.",
	}[r.Verdict])
	printShortList(w, r.Reasons)
	if r.Slips != nil {
		printf(w, "Likely cause:\n")
		printShortList(w, r.Slips)
	}
	printf(w, "\nObjective:   %.8g (%s)", r.Objective, r.ObjectiveOf)
	if r.BestObjective != nil {
		printf(w, "; the best is %.8g", *r.BestObjective)
	}
	printf(w, "\nViolation:   %.2g\n", r.Violation)
	if r.BestObjective != nil {
		printf(w, "Predictions: %s; g(x) is off by up to %.2g\n", differingRows(r), r.LargestDifference)
	}
	var breaches []string
	for _, b := range r.Breaches {
		row := fmt.Sprintf("row %d", b.Row)
		if b.Machine != "" {
			row += ", " + b.Machine
		}
		breaches = append(breaches, row+": "+b.Text)
	}
	if breaches != nil {
		printf(w, "Rows that break the conditions, the worst first:\n")
		printShortList(w, breaches)
	}
	for _, note := range r.Notes {
		printf(w, "Note: %s\n", note)
	}
	if r.Figures != nil {
		printf(w, "Figure: %s\n", strings.Join(r.Figures, ", "))
	}
}

func printShortList(w io.Writer, lines []string) {
	for _, line := range lines[:min(len(lines), auditListed)] {
		printf(w, "  %s\n", line)
	}
	if len(lines) > auditListed {
		printf(w, "  and %d more, which --json lists\n", len(lines)-auditListed)
	}
}

func differingRows(r *experiments.AuditReport) string {
	var parts []string
	add := func(kind string, rows []int) {
		var numbers []string
		for _, row := range rows[:min(len(rows), auditListed)] {
			numbers = append(numbers, strconv.Itoa(row))
		}
		if len(rows) > auditListed {
			numbers = append(numbers, "…")
		}
		if len(rows) > 0 {
			parts = append(parts, fmt.Sprintf("%d of the %s rows (%s)", len(rows), kind, strings.Join(numbers, ", ")))
		}
	}
	add("training", r.TrainDifferences)
	add("test", r.TestDifferences)
	if parts == nil {
		return "the same as the optimum's"
	}
	return "different for " + strings.Join(parts, " and ")
}
