package report

import (
	"slices"

	"github.com/svmlab/svmlab/solver"
)

var (
	failed        = cell{"failed", bad}
	mismatch      = cell{"mismatch", bad}
	notSeparable  = cell{"not separable", bad}
	unfinished    = cell{"not converged", bad}
	undecided     = cell{"undecided", caution}
	knownMismatch = cell{"known mismatch", caution}
	skipped       = cell{"skipped", quiet}
	match         = cell{"match", good}
	stationary    = cell{"stationary", caution}
	solved        = cell{"solved", ""}
)

// A group is the experiments that share a verdict.
type group struct {
	Verdict cell
	Meaning string
	Brief   bool // a name and a few words say all there is to say of each
	Entries []*Entry
}

// emptyGroups defines the verdicts, in the order in which they need a reader's attention.
func emptyGroups() []group {
	return []group{
		{Verdict: failed, Meaning: "The experiment could not run."},
		{Verdict: mismatch, Meaning: "Something that the source prints or draws is not what we get."},
		{Verdict: notSeparable, Meaning: "The classes overlap too much for the margin that was asked for."},
		{Verdict: unfinished, Meaning: "The solver stopped before it proved the optimum."},
		{Verdict: undecided, Meaning: "The picture could not be read well enough to tell."},
		{Verdict: knownMismatch, Meaning: "It differs from its source, for a reason that the config records."},
		{Verdict: skipped, Meaning: "A file is absent, so nothing was checked."},
		{Verdict: match, Meaning: "All that was compared with the source agrees, within its tolerance."},
		{Verdict: stationary, Meaning: "Solved, but with this kernel it may not be the minimum.", Brief: true},
		{Verdict: solved, Meaning: "The optimum is proved. There was nothing to compare it with.", Brief: true},
	}
}

// verdictOf takes the claims of the run, and returns the first verdict in that order that applies.
func verdictOf(run Run, claims []claim) cell {
	has := func(verdict cell) bool {
		return slices.ContainsFunc(claims, func(c claim) bool { return c.Verdict == verdict })
	}
	switch r := run.Result; {
	case run.Skipped:
		return skipped
	case r == nil:
		return failed
	case r.Status == solver.NotSeparable:
		return notSeparable
	case !r.Status.Converged():
		return unfinished
	case has(mismatch):
		return mismatch
	case has(undecided):
		return undecided
	case run.Err != nil:
		return failed
	case has(knownMismatch):
		return knownMismatch
	case has(match):
		return match
	case r.Status == solver.Stationary:
		return stationary
	}
	return solved
}
