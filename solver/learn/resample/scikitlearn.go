package resample

import (
	"cmp"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/learn/internal/random"
)

// numpyRandom returns nil, which shuffles nothing, for no seed.
func numpyRandom(seed *int64) *random.NumPy {
	if seed == nil {
		return nil
	}
	return random.NewNumPy(uint32(*seed))
}

// scikitLearnFolds is StratifiedKFold or, for rows without classes, KFold.
func scikitLearnFolds(rows Rows, folds int, r *random.NumPy) []Fold {
	if rows.Class == nil {
		return assigned(cutEvenly(r.Permutation(rows.Count), folds), folds)
	}
	// Dealing the classes in turn fixes how many of each a fold gets. Which rows they are is then drawn.
	foldOf, dealt := make([]int, rows.Count), 0
	for _, stratum := range byFirstRow(rows.strata(indices.Sequence(rows.Count))) {
		places := make([]int, len(stratum))
		for i := range places {
			places[i] = (dealt + i) % folds
		}
		dealt += len(stratum)
		slices.Sort(places)
		r.Shuffle(places)
		for i, row := range stratum {
			foldOf[row] = places[i]
		}
	}
	return assigned(foldOf, folds)
}

// cutEvenly cuts a permutation into runs, the longer ones first, and returns the run of each item.
func cutEvenly(order []int, runs int) (runOf []int) {
	runOf = make([]int, len(order))
	for run := range runs {
		size := (len(order) + runs - run - 1) / (runs - run)
		for _, item := range order[:size] {
			runOf[item] = run
		}
		order = order[size:]
	}
	return runOf
}

// trainTestSplit is train_test_split, stratified if the rows have classes.
func trainTestSplit(rows Rows, trainRows int, r *random.NumPy) Fold {
	if rows.Class == nil {
		order := r.Permutation(rows.Count)
		if r == nil {
			return Fold{Test: order[trainRows:], Order: order}
		}
		return Fold{Test: order[:rows.Count-trainRows], Order: order}
	}
	strata := rows.strata(indices.Sequence(rows.Count))
	var train, test []int
	for class, count := range apportion(strata, rows.Count, trainRows, r) {
		r.Shuffle(strata[class])
		train = append(train, strata[class][:count]...)
		test = append(test, strata[class][count:]...)
	}
	r.Shuffle(train)
	r.Shuffle(test)
	return Fold{Test: test, Order: slices.Concat(train, test)}
}

// apportion shares out draws among the strata by the largest remainders, and breaks ties at random.
func apportion(strata [][]int, rows, draws int, r *random.NumPy) []int {
	counts, remainders := make([]int, len(strata)), make([]float64, len(strata))
	left := draws
	for class, stratum := range strata {
		// The conversion rounds the product as NumPy does, so that the same remainders tie.
		whole, remainder := math.Modf(float64(float64(len(stratum)) / float64(rows) * float64(draws)))
		counts[class], remainders[class] = int(whole), remainder
		left -= counts[class]
	}
	waiting := indices.Sequence(len(strata))
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(remainders[b], remainders[a]) })
	for left > 0 {
		tied := 1
		for tied < len(waiting) && remainders[waiting[tied]] == remainders[waiting[0]] {
			tied++
		}
		r.Shuffle(waiting[:tied])
		for _, class := range waiting[:min(tied, left)] {
			counts[class]++
		}
		left -= tied
		waiting = waiting[tied:]
	}
	return counts
}
