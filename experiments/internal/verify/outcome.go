// Package verify compares the files of a fresh run with a baseline, within tolerances
// that another processor's rounding cannot exceed.
package verify

import (
	"fmt"
	"strings"
)

// Verdict is how the check of one experiment ended.
type Verdict string

// The verdicts. Only Passed says that a run agrees with its baseline.
const (
	Passed  Verdict = "ok"
	Failed  Verdict = "FAIL"    // the run differs from its baseline
	Updated Verdict = "updated" // it differed, and the baseline was rewritten
	Skipped Verdict = "skipped" // an external file or the config is absent
	Broken  Verdict = "ERROR"   // the experiment or the comparison could not be completed
)

// Outcome is the check of one experiment.
type Outcome struct {
	Name        string
	Verdict     Verdict
	Err         error        // why it is Skipped or Broken
	Differences []Difference // why it is Failed or Updated
	Notes       []string     // what was let pass or left unchecked, and why
}

// Failed reports whether the run differs from its baseline, or the comparison broke. A skip is no failure.
func (o Outcome) Failed() bool { return o.Verdict == Failed || o.Verdict == Broken }

// Difference is one way in which a file differs from its baseline.
type Difference struct {
	File string
	Key  string // empty when the difference is the whole file's
	Text string
}

func (d Difference) String() string {
	if d.Key == "" {
		return d.File + ": " + d.Text
	}
	return d.File + ": " + d.Key + ": " + d.Text
}

// Outcomes are the checks of several experiments.
type Outcomes []Outcome

// Summary counts the outcomes of each verdict. Failures and skips are named even when there are none.
func (outcomes Outcomes) Summary() string {
	count := countVerdicts(outcomes)
	failed := count[Failed] + count[Broken]
	parts := []string{fmt.Sprintf("%d passed, %d failed, %d skipped", count[Passed], failed, count[Skipped])}
	if count[Updated] > 0 {
		parts = append(parts, fmt.Sprintf("%d updated", count[Updated]))
	}
	return strings.Join(parts, ", ")
}

func countVerdicts(outcomes []Outcome) map[Verdict]int {
	count := map[Verdict]int{}
	for _, outcome := range outcomes {
		count[outcome.Verdict]++
	}
	return count
}
