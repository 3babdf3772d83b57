package resample

import (
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/learn/internal/random"
)

// libsvmFolds is svm-train -v: each class is shuffled, and cut into a run for each fold.
func libsvmFolds(rows Rows, count int, r *random.Glibc) []Fold {
	if count == rows.Count {
		rows.Class = nil // one row a fold cannot be stratified
	}
	strata := byFirstRow(rows.strata(indices.Sequence(rows.Count)))
	if len(strata) == 2 && slices.Equal(rows.Classes, []string{"-1", "1"}) && rows.Class[0] == 0 {
		slices.Reverse(strata) // LIBSVM puts +1 before −1, whichever comes first
	}
	folds := make([]Fold, count)
	for _, stratum := range strata {
		r.Shuffle(stratum)
		for k := range folds {
			folds[k].Test = append(folds[k].Test, stratum[k*len(stratum)/count:(k+1)*len(stratum)/count]...)
		}
	}
	return inTurn(folds)
}

// inTurn orders the training rows of each fold as the other folds hold them out.
func inTurn(folds []Fold) []Fold {
	var order []int
	for _, fold := range folds {
		order = append(order, fold.Test...)
	}
	for k := range folds {
		folds[k].Order = order
	}
	return folds
}
