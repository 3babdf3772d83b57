package resample

import (
	"math/rand/v2"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/learn/internal/random"
)

// MaxFolds limits the folds of one cross-validation, over all its repeats.
const MaxFolds = 100_000

// KFold holds out each row once in each repeat. Rows of one group stay in one fold. Without groups:
//
//	Svmlab       deals the shuffled rows of each class in turn
//	ScikitLearn  is StratifiedKFold, or KFold for rows without classes; with no Seed it does not shuffle
//	LIBSVM       is svm-train -v, on Linux
//	E1071        is tune(), which does not stratify
//	Kernlab      is ksvm(cross = k), which does not stratify
type KFold struct {
	Folds   int
	Repeats int    // 0 is once
	Seed    *int64 // nil is 1, except as said above
	Tool    Tool
}

// Split returns the folds of the first repeat, then those of the second, and so on.
func (k KFold) Split(rows Rows) ([]Fold, error) {
	if err := k.validate(rows); err != nil {
		return nil, err
	}
	deal, err := k.dealer(rows)
	if err != nil {
		return nil, err
	}
	var folds []Fold
	for range max(k.Repeats, 1) {
		folds = append(folds, deal()...)
	}
	for _, fold := range folds {
		if len(fold.Test) == 0 {
			return nil, fieldErrorf("Folds", "%s leaves one of %d folds of these rows empty; use fewer",
				k.Tool, k.Folds)
		}
	}
	return folds, nil
}

func (k KFold) validate(rows Rows) error {
	// Each repeat keeps its own list of the rows.
	const mostListed = 1 << 28
	switch {
	case k.Folds < 2:
		return fieldErrorf("Folds", "there must be at least 2 folds, not %d", k.Folds)
	case k.Folds > rows.Count:
		return fieldErrorf("Folds", "%d folds are more than the %d training rows", k.Folds, rows.Count)
	case k.Repeats < 0:
		return fieldErrorf("Repeats", "the repeats cannot be negative")
	case k.Folds > MaxFolds/max(k.Repeats, 1):
		return fieldErrorf("Folds", "the folds times the repeats are more than the limit of %d", MaxFolds)
	case k.Repeats > mostListed/rows.Count:
		return fieldErrorf("Repeats", "the rows times the repeats are more than the limit of %d", mostListed)
	case k.Repeats > 1 && k.Tool == ScikitLearn && k.Seed == nil:
		return fieldErrorf("Seed",
			"repeats need a seed: without one the rows are not shuffled, and all repeats are alike")
	}
	return rows.validate()
}

// dealer returns a function that draws the folds of the next repeat.
func (k KFold) dealer(rows Rows) (func() []Fold, error) {
	seed, err := k.Tool.seedOf(k.Seed)
	if err != nil {
		return nil, err
	}
	own := ownRandom(seed)
	switch {
	case rows.Groups != nil:
		return k.groupDealer(rows, own)
	case k.Tool == ScikitLearn:
		numpy := numpyRandom(k.Seed)
		return func() []Fold { return scikitLearnFolds(rows, k.Folds, numpy) }, nil
	case k.Tool == LIBSVM:
		glibc := random.NewGlibc(uint32(seed))
		return func() []Fold { return libsvmFolds(rows, k.Folds, glibc) }, nil
	case k.Tool == E1071:
		r := random.NewR(int32(seed))
		return func() []Fold { return tuneFolds(rows.Count, k.Folds, r) }, nil
	case k.Tool == Kernlab:
		r := random.NewR(int32(seed))
		return func() []Fold { return kernlabFolds(rows.Count, k.Folds, r) }, nil
	}
	for class, stratum := range rows.strata(indices.Sequence(rows.Count)) {
		if len(stratum) == 1 {
			return nil, fieldErrorf("Folds",
				"class %.60q has one training row, so one fold would lack it; each class needs two",
				rows.Classes[class])
		}
	}
	return func() []Fold { return ownFolds(rows, k.Folds, own) }, nil
}

func ownRandom(seed int64) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// ownFolds gives folds that differ in size by at most one row, in all and within each class.
func ownFolds(rows Rows, folds int, r *rand.Rand) []Fold {
	foldOf, dealt := make([]int, rows.Count), 0
	for _, stratum := range rows.strata(r.Perm(rows.Count)) {
		for _, row := range stratum {
			foldOf[row] = dealt % folds
			dealt++
		}
	}
	return assigned(foldOf, folds)
}

// assigned returns the folds that hold out each row in the given one, with all rows in the data's order.
func assigned(foldOf []int, count int) []Fold {
	order, folds := indices.Sequence(len(foldOf)), make([]Fold, count)
	for k := range folds {
		folds[k].Order = order
	}
	for row, k := range foldOf {
		folds[k].Test = append(folds[k].Test, row)
	}
	return folds
}

// LeaveOneOut holds out each row by itself or, if the rows have groups, each group.
type LeaveOneOut struct{}

// Split returns the folds in the order of the rows or groups.
func (LeaveOneOut) Split(rows Rows) ([]Fold, error) {
	if err := rows.validate(); err != nil {
		return nil, err
	}
	foldOf, count := indices.Sequence(rows.Count), rows.Count
	if rows.Groups != nil {
		foldOf, count = renumber(rows.Groups)
	}
	switch {
	case count < 2:
		return nil, fieldErrorf("Groups", "all rows are in one group, so none can be held out")
	case count > MaxFolds:
		return nil, fieldErrorf("Folds", "leaving one out makes %d folds, more than the limit of %d", count, MaxFolds)
	}
	return assigned(foldOf, count), nil
}
