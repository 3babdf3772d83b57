package published

import (
	"context"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
)

// explainCounts notices a printed count that the problem does not settle, so that two correct solvers may differ on it.
func (r review) explainCounts(ctx context.Context) error {
	for _, claim := range r.open() {
		switch {
		case claim.Key == "support_vectors" && r.model.SupportRange != nil:
			least, most, err := r.model.SupportRange(ctx)
			if err != nil {
				return err
			}
			if r.matchesACount(claim, least, most, 1) {
				r.explain(claim,
					"α is not unique here, nor is this count: %d rows are support vectors at every optimum, "+
						"and %d more on the margin may be", least, most-least)
			}
		case r.model.Fit.Formulation == solver.OneClass &&
			slices.Contains([]string{"train_outliers", "train_outlier_rate"}, claim.Key):
			r.explainOutliers(claim)
		}
	}
	return nil
}

func (r review) explainOutliers(claim *result.ValueClaim) {
	solution := r.model.Fit.Solutions[0]
	outside := 0
	for _, slack := range solution.Slack {
		if slack > 0 {
			outside++
		}
	}
	whole := 1
	if claim.Key == "train_outlier_rate" {
		whole = len(solution.Slack)
	}
	if r.matchesACount(claim, outside, solution.SupportVectors, whole) {
		r.explain(claim, "%d more rows lie exactly on the edge of the region: they count as inside here, "+
			"and other tools leave their side to rounding", solution.SupportVectors-outside)
	}
}

// matchesACount reports whether the claim would match some count from least to most, divided by whole.
func (r review) matchesACount(claim *result.ValueClaim, least, most, whole int) bool {
	for count := least; count <= most && least < most; count++ {
		if r.wouldMatch(claim, float64(count)/float64(whole)) {
			return true
		}
	}
	return false
}
