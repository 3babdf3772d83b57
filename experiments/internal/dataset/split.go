package dataset

import (
	"math"
	"math/rand/v2"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

// Fold returns the training and held-out rows of one fold, counted from 0, of cfg's cross-validation.
// Folds differ in size by at most one row, in all and within each class.
func (s *Set) Fold(cfg *config.Config, fold int) (train, heldOut *Set, err error) {
	folds := cfg.CrossValidation.Folds
	if folds > len(s.Class) {
		return nil, nil, cfg.Errorf("cross_validation.folds", "%d folds are more than the %d training rows", folds, len(s.Class))
	}
	held, dealt := make([]bool, len(s.Class)), 0
	for class, rows := range s.shuffled(cfg.CrossValidation.Seed) {
		if len(rows) == 1 {
			return nil, nil, cfg.Errorf("cross_validation", "class %s has one training row, so one fold would lack it; each class needs two", config.Quote(s.Classes[class]))
		}
		for _, row := range rows {
			held[row] = dealt%folds == fold
			dealt++
		}
	}
	train, heldOut = s.divide(held)
	return train, heldOut, nil
}

// split holds out the share of each class that cfg asks for, leaving each class a training row.
func (s *Set) split(cfg *config.Config) (train, test *Set, err error) {
	fraction := cfg.Data.Split.TestFraction
	held, seen, taken := make([]bool, len(s.Class)), 0, 0
	for _, rows := range s.shuffled(cfg.Data.Split.Seed) {
		// Rounding the running total keeps the whole test set within a row of its share.
		seen += len(rows)
		count := min(int(math.Round(fraction*float64(seen)))-taken, len(rows)-1)
		for _, row := range rows[:count] {
			held[row] = true
		}
		taken += count
	}
	if taken == 0 {
		return nil, nil, cfg.Errorf("data.split", "a share of %g of these %d rows leaves no test row", fraction, len(s.Class))
	}
	train, test = s.divide(held)
	return train, test, nil
}

// shuffled returns the rows of each class in a random order that the seed fixes.
func (s *Set) shuffled(seed int64) [][]int {
	byClass := make([][]int, len(s.Classes))
	for _, row := range rand.New(rand.NewPCG(uint64(seed), 0)).Perm(len(s.Class)) {
		byClass[s.Class[row]] = append(byClass[s.Class[row]], row)
	}
	return byClass
}

// divide keeps the rows of both parts in the file's order.
func (s *Set) divide(held []bool) (kept, heldOut *Set) {
	var in, out []int
	for row, isHeld := range held {
		if isHeld {
			out = append(out, row)
		} else {
			in = append(in, row)
		}
	}
	return s.Subset(in), s.Subset(out)
}
