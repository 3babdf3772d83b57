package resample

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/learn/internal/random"
)

// HoldOut is one division into training and test rows. It takes no notice of groups.
//
//	ScikitLearn     is train_test_split; with no Seed it does not shuffle
//	E1071, Kernlab  are train <- sample(n, size), unless Stratified
//	otherwise       the rows are shuffled by our own generator, and stay in the data's order
type HoldOut struct {
	TestFraction float64 // 0 is a quarter
	TrainRows    int     // if not 0, in place of TestFraction
	Stratified   bool    // hold out the same share of each class
	Seed         *int64  // nil is 1, except as said above
	Tool         Tool
}

// Split returns one fold.
func (h HoldOut) Split(rows Rows) ([]Fold, error) {
	seed, err := h.Tool.seedOf(h.Seed)
	if err != nil {
		return nil, err
	}
	if err := rows.validate(); err != nil {
		return nil, err
	}
	h.TestFraction = cmp.Or(h.TestFraction, 0.25)
	n := rows.Count
	switch {
	case h.TrainRows < 0 || h.TrainRows >= n:
		return nil, fieldErrorf("TrainRows", "%d training rows leave no test row among these %d", h.TrainRows, n)
	case !(h.TestFraction > 0 && h.TestFraction < 1):
		return nil, fieldErrorf("TestFraction", "the share must lie between 0 and 1, not %g", h.TestFraction)
	case h.TrainRows > 0:
		h.TestFraction = float64(n-h.TrainRows) / float64(n)
	}
	if !h.Stratified {
		rows.Class = nil
	}
	var fold Fold
	switch {
	case h.Tool == ScikitLearn:
		train := cmp.Or(h.TrainRows, n-int(math.Ceil(h.TestFraction*float64(n))))
		fold = trainTestSplit(rows, train, numpyRandom(h.Seed))
	case (h.Tool == E1071 || h.Tool == Kernlab) && rows.Class == nil:
		fold = sampled(n, cmp.Or(h.TrainRows, truncatedShare(1-h.TestFraction, n)), random.NewR(int32(seed)))
	default:
		fold = ownSplit(rows, h.TestFraction, ownRandom(seed))
	}
	switch len(fold.Test) {
	case 0:
		return nil, fieldErrorf("TestFraction", "a share of %g of these %d rows leaves no test row", h.TestFraction, n)
	case n:
		return nil, fieldErrorf("TestFraction", "a share of %g of these %d rows leaves no training row",
			h.TestFraction, n)
	}
	return []Fold{fold}, nil
}

// ownSplit holds out a share of each class, and leaves each class a training row.
func ownSplit(rows Rows, fraction float64, r *rand.Rand) Fold {
	var test []int
	seen := 0
	for _, stratum := range rows.strata(r.Perm(rows.Count)) {
		// Rounding the running total keeps the whole test set within a row of its share.
		seen += len(stratum)
		count := min(int(math.Round(fraction*float64(seen)))-len(test), len(stratum)-1)
		test = append(test, stratum[:max(count, 0)]...)
	}
	slices.Sort(test)
	return Fold{Test: test, Order: indices.Sequence(rows.Count)}
}
