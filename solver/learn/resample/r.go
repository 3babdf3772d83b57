package resample

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/learn/internal/random"
)

// sampled is train <- sample(n, size), with the test rows in the data's order.
func sampled(n, size int, r *random.R) Fold {
	train := r.Sample(n, size)
	test := Fold{Test: train, Order: indices.Sequence(n)}.Train()
	return Fold{Test: test, Order: slices.Concat(train, test)}
}

// truncatedShare is the size that R makes of 0.7 * n. The share is first rounded to the decimals that were
// typed, as 1 − 0.3 is not 0.7 in float64.
func truncatedShare(share float64, n int) int {
	const decimals = 1e12
	return int(math.Round(share*decimals) / decimals * float64(n))
}

// tuneFolds is e1071's tune(): sample(n) is cut where cut(1:n, count) cuts, into intervals closed on the right.
func tuneFolds(n, count int, r *random.R) []Fold {
	folds, width, k := make([]Fold, count), float64(n-1)/float64(count), 0
	for i, row := range r.Sample(n, n) {
		for k+1 < count && float64(i+1) > 1+float64(float64(k+1)*width) {
			k++
		}
		folds[k].Test = append(folds[k].Test, row)
	}
	return inTurn(folds)
}

// kernlabFolds is ksvm(cross = count), which deals sample(n) to the folds in turn.
func kernlabFolds(n, count int, r *random.R) []Fold {
	folds := make([]Fold, count)
	for i, row := range r.Sample(n, n) {
		folds[i%count].Test = append(folds[i%count].Test, row)
	}
	return inTurn(folds)
}
