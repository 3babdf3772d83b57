package resample

import (
	"math/rand/v2"
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
)

// renumber numbers the groups from 0 without gaps, in their own order, and counts them.
func renumber(groups []int) (groupOf []int, count int) {
	distinct := slices.Compact(slices.Sorted(slices.Values(groups)))
	groupOf = make([]int, len(groups))
	for row, group := range groups {
		groupOf[row], _ = slices.BinarySearch(distinct, group)
	}
	return groupOf, len(distinct)
}

// groupDealer is scikit-learn's GroupKFold for that tool. For the others it balances the folds
// in the same way, with groups of equal size in a random order.
func (k KFold) groupDealer(rows Rows, own *rand.Rand) (func() []Fold, error) {
	groupOf, groups := renumber(rows.Groups)
	if k.Folds > groups {
		return nil, fieldErrorf("Folds", "%d folds are more than the %d groups", k.Folds, groups)
	}
	sizes := make([]int, groups)
	for _, group := range groupOf {
		sizes[group]++
	}
	numpy := numpyRandom(k.Seed)
	return func() []Fold {
		var foldOfGroup []int
		switch {
		case k.Tool != ScikitLearn:
			foldOfGroup = balance(own.Perm(groups), sizes, k.Folds)
		case k.Seed == nil:
			foldOfGroup = balance(indices.Sequence(groups), sizes, k.Folds)
		default:
			foldOfGroup = cutEvenly(numpy.Permutation(groups), k.Folds)
		}
		foldOf := make([]int, rows.Count)
		for row, group := range groupOf {
			foldOf[row] = foldOfGroup[group]
		}
		return assigned(foldOf, k.Folds)
	}, nil
}

// balance gives each group, from the largest down, to the fold that has the fewest rows so far.
// Of groups of one size, the later in order goes first.
func balance(order, sizes []int, folds int) (foldOf []int) {
	slices.SortStableFunc(order, func(a, b int) int { return sizes[a] - sizes[b] })
	foldOf, filled := make([]int, len(order)), make([]int, folds)
	for _, group := range slices.Backward(order) {
		emptiest := slices.Index(filled, slices.Min(filled))
		foldOf[group] = emptiest
		filled[emptiest] += sizes[group]
	}
	return foldOf
}
