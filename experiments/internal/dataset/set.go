package dataset

import (
	"github.com/svmlab/svmlab/solver/learn"

	"github.com/svmlab/svmlab/internal/indices"
)

// Set is rows to learn from, and where they came from. Sets share their parts, so none may be changed.
// Its classes and categories are in an order that does not depend on that of the rows.
type Set struct {
	learn.Data
	Lines  []int  // the line of each row in its file
	Layout Layout // how to read another file like this one
}

// Subset returns a copy of the given rows, in the given order. There must be at least one.
func (s *Set) Subset(rows []int) *Set {
	return &Set{Data: *s.Data.Subset(rows), Lines: indices.Pick(s.Lines, rows), Layout: s.Layout}
}
