package dataset

import (
	"maps"
	"math"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

// complete returns the frame without the rows that cannot be used for lack of a text: a label, which is never filled
// in, or a category if such rows are to be dropped. It is an error if they are to be refused.
func (s *frame) complete(how reading) (*frame, error) {
	var needed []int
	if how.missing != table.Keep {
		needed = slices.Sorted(maps.Keys(s.categorical))
	}
	if how.task != OneClass && s.label != none {
		needed = append(needed, s.label)
	}
	var kept []int
	dropped := slices.Clone(s.dropped)
	lacks, err := s.firstMissing(needed, how.task)
	if err != nil {
		return nil, err
	}
	if len(lacks) == 0 && len(s.lines) > 0 {
		return s, nil
	}
	for row, line := range s.lines {
		switch j, lacking := lacks[row]; {
		case lacking && how.missing == table.Refuse:
			return nil, s.NoValue(line, s.Describe(j), s.texts[j][row])
		case lacking:
			dropped = append(dropped, line)
		default:
			kept = append(kept, row)
		}
	}
	if len(kept) == 0 {
		return nil, fault.In(s.File, 0, "every row has a missing value; leave out the empty column with %s",
			ignoreField)
	}
	out := s.subset(kept)
	out.dropped = dropped
	return out, nil
}

// firstMissing returns, for each row that lacks a text in any of the columns, the first such column.
func (s *frame) firstMissing(columns []int, task Task) (map[int]int, error) {
	lacks := map[int]int{}
	for _, j := range slices.Backward(columns) {
		if j == s.label && task == Regression { // too many different values to code
			for row, cell := range s.texts[j] {
				if _, ok := s.rows.Number(cell); !ok && s.IsMissing(j, cell) {
					lacks[row] = j
				}
			}
			continue
		}
		c, err := s.coding(j)
		if err != nil {
			return nil, err
		}
		for row, id := range c.ids {
			if id == none {
				lacks[row] = j
			}
		}
	}
	return lacks, nil
}

// notes returns what reading found worth a warning.
func (s *frame) notes() []fault.Note {
	notes := slices.Concat(s.Notes, s.rows.Notes)
	if len(s.dropped) == 0 {
		return notes
	}
	return append(notes, fault.Notef("Rows with missing values were left out of %s: %d of %d, the first on line %d.",
		filepath.Base(s.File), len(s.dropped), len(s.dropped)+len(s.lines), slices.Min(s.dropped)))
}

// countMissing returns the number of missing values in each column of x that has any, and the first row with one.
func countMissing(x mat.Matrix) (counts map[int]int, first int) {
	counts = map[int]int{}
	rows, _ := x.Dims()
	for i := rows - 1; i >= 0; i-- {
		eachStored(x, i, func(j int, value float64) {
			if math.IsNaN(value) {
				counts[j]++
				first = i
			}
		})
	}
	return counts, first
}

func (s *frame) missingNotes(counts map[int]int, first int) []fault.Note {
	total := 0
	for _, count := range counts {
		total += count
	}
	if total == 0 {
		return nil
	}
	return []fault.Note{fault.Notef(
		"Missing values of %s are filled in from the training rows: %d of them, the first on line %d.",
		filepath.Base(s.File), total, s.lines[first])}
}
