package dataset

import "github.com/svmlab/svmlab/solver/learn"

// Set is rows to learn from, and where they came from. Sets share their parts, so none may be changed.
// Its classes and categories are in an order that does not depend on that of the rows.
type Set struct {
	learn.Data
	Lines  []int  // the line of each row in its file
	Layout Layout // how to read another file like this one
}

// Subset returns a copy of the given rows, in the given order. There must be at least one.
func (s *Set) Subset(rows []int) *Set {
	return &Set{Data: *s.Data.Subset(rows), Lines: Pick(s.Lines, rows), Layout: s.Layout}
}

// Pick returns the elements at the given indices, or nil if there is no list.
func Pick[T any](all []T, indices []int) []T {
	if all == nil {
		return nil
	}
	out := make([]T, len(indices))
	for k, i := range indices {
		out[k] = all[i]
	}
	return out
}

// count returns 0, 1, …, n−1.
func count(n int) []int {
	numbers := make([]int, max(n, 0))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
