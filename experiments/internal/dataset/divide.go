package dataset

import (
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

// marksTraining reports whether a value of the split column is one that training rows have. R writes T and TRUE.
func marksTraining(text string) bool {
	return slices.Contains([]string{"1", "train", "training", "true", "t"}, strings.ToLower(text))
}

// divide returns the rows that column j marks for training, and the others.
func (s *frame) divide(j int) (train, test *frame, notes []fault.Note, err error) {
	c, err := s.coding(j)
	if err != nil {
		return nil, nil, nil, err
	}
	var in, out []int
	for row, id := range c.ids {
		if id != none && marksTraining(c.values[id].text) {
			in = append(in, row)
		} else {
			out = append(out, row)
		}
	}
	switch others := slices.DeleteFunc(textsOf(c.values), marksTraining); {
	case len(in) == 0:
		return nil, nil, nil, fault.Of(splitField, "no row has 1 or train in %s, which holds %s",
			s.Describe(j), table.List(others))
	case len(out) == 0:
		return nil, nil, nil, fault.Of(splitField, "every row has 1 or train in %s, which leaves no test row",
			s.Describe(j))
	case len(others) > 1:
		notes = append(notes, fault.Notef("The rows with any of %s in %s are all test rows.", table.List(others),
			s.Describe(j)))
	}
	return s.subset(in), s.subset(out), notes, nil
}

// groups numbers the values of column j in their sorted order, so that folds do not depend on the order of the rows.
func (s *frame) groups(j int) ([]int, error) {
	c, err := s.coding(j)
	if err != nil {
		return nil, err
	}
	if row := slices.Index(c.ids, none); row >= 0 {
		return nil, fault.In(s.File, s.lines[row], "%s has no value, and %s needs one in each row", s.Describe(j),
			groupsField)
	}
	names := textsOf(c.values)
	sortLabels(names)
	codes, _ := codesOf(c.values, names)
	groups := make([]int, len(c.ids))
	for row, id := range c.ids {
		groups[row] = int(codes[id])
	}
	return groups, nil
}
