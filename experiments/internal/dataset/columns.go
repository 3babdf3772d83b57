package dataset

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/suggest"
)

// none stands for a column that a file does not have.
const none = -1

// file is an open table whose columns can be found by name.
type file struct {
	*table.Table
	byName map[string][]int // built by named
}

// choice is the columns of one table that are used, counted from 0.
type choice struct {
	features    []int        // nil for LIBSVM text
	categorical map[int]bool // the columns among them that hold categories
	label       int
	others      []int // further columns that are wanted as text
}

// dataColumns returns the columns that are neither row names nor empty.
func (f *file) dataColumns() []int {
	var columns []int
	for j, column := range f.Columns {
		if column.Kind != table.RowNames && column.Kind != table.Nothing {
			columns = append(columns, j)
		}
	}
	return columns
}

func (f *file) names() []string {
	names := make([]string, len(f.Columns))
	for j, column := range f.Columns {
		names[j] = column.Name
	}
	return names
}

// find returns the column that a setting names.
func (f *file) find(field fault.Field, column Column) (int, error) {
	matches := f.named(column.Name)
	number := column.Number
	if number == 0 {
		number, _ = strconv.Atoi(column.Name) // a number in quotes that is no column's name
	}
	switch {
	case f.Indexed && number != 1:
		return 0, fault.Of(field, "applies to tables; LIBSVM text has only a label and numbered features")
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return 0, fault.Of(field, "columns %d and %d are both named %s; use a number", matches[0]+1, matches[1]+1,
			column)
	case number > len(f.Columns):
		return 0, fault.Of(field, "there is no column %d; the data has %d", number, len(f.Columns))
	case number > 0:
		return number - 1, nil
	case !f.Named:
		return 0, fault.Of(field, "the data has no header to find %s in; use a column's number, from 1", column)
	}
	return 0, fault.Of(field, "no column is named %s; %s", column, suggest.Advice(column.Name, f.names()))
}

// findOptional is like find, and returns none if the setting is not given.
func (f *file) findOptional(field fault.Field, column *Column) (int, error) {
	if column == nil {
		return none, nil
	}
	return f.find(field, *column)
}

// named returns the columns with exactly this name or, if there are none, with the name but for case and spacing.
func (f *file) named(name string) []int {
	if name == "" || !f.Named {
		return nil
	}
	const looseMark = "\n" // no name has one
	if f.byName == nil {
		f.byName = map[string][]int{}
		for j, name := range f.names() {
			for _, key := range []string{name, looseMark + looseName(name)} {
				f.byName[key] = append(f.byName[key], j)
			}
		}
	}
	if exact := f.byName[name]; exact != nil {
		return exact
	}
	return f.byName[looseMark+looseName(name)]
}

// looseName returns a name in lower case, without quotes and without what may stand between its words.
func looseName(name string) string {
	isGap := func(c rune) bool { return strings.ContainsRune(" _-.", c) }
	words := strings.FieldsFunc(norm.NFKC.String(unquote(name)), isGap)
	return strings.ToLower(strings.Join(words, ""))
}

// unquote removes single quotes, which configs and models from before cells could have them keep around a name.
func unquote(name string) string {
	if len(name) > 2 && name[0] == '\'' && name[len(name)-1] == '\'' {
		return name[1 : len(name)-1]
	}
	return name
}

// choose picks the columns of a training file. Its others are those of the split and the groups, or none.
func (f *file) choose(spec Spec) (choice, error) {
	split, err := f.findOptional(splitField, spec.Split)
	if err != nil {
		return choice{}, err
	}
	groups, err := f.findOptional(groupsField, spec.Groups)
	if err != nil {
		return choice{}, err
	}
	c := choice{others: []int{split, groups}}
	c.label, err = f.chooseLabel(spec, c.others)
	switch {
	case err != nil:
		return c, err
	case split != none && split == c.label:
		return c, fault.Of(splitField, "%s holds the labels", f.Describe(split))
	case groups != none && groups == c.label:
		return c, fault.Of(groupsField, "%s holds the labels", f.Describe(groups))
	case f.Indexed:
		return c, checkIndexed(spec)
	}
	c.features, err = f.chooseFeatures(spec, c)
	if err != nil {
		return c, err
	}
	c.categorical, err = f.listedCategories(spec, c)
	return c, err
}

func (f *file) chooseLabel(spec Spec, others []int) (int, error) {
	columns := slices.DeleteFunc(f.dataColumns(), func(j int) bool { return slices.Contains(others, j) })
	switch {
	case f.isMatrix() && spec.Label != nil && spec.Label.Number != f.Label+1 && f.Indexed:
		return 0, fault.Of(labelField, "LIBSVM text always has its label first; remove this key")
	case f.isMatrix() && spec.Label != nil && spec.Label.Number != f.Label+1:
		return 0, fault.Of(labelField, "the labels are the variable %s; remove this key",
			table.List(f.Part.Variables[1:]))
	case f.isMatrix():
		return f.Label, nil
	case spec.NoLabel:
		return none, nil
	case len(columns) < 2:
		return 0, fault.In(f.File, f.Line, "found %d column of data, but a feature and a label make 2; "+
			"if the separator was not recognised, set %s", len(columns), separatorField)
	case spec.Label != nil:
		return f.find(labelField, *spec.Label)
	case f.Label != none:
		return f.Label, nil
	}
	return columns[len(columns)-1], nil
}

func checkIndexed(spec Spec) error {
	switch {
	case spec.Ignore != nil:
		return fault.Of(ignoreField, "applies to tables; for LIBSVM text, list the indices to keep in %s",
			featuresField)
	case spec.Categorical != nil:
		return fault.Of(categoricalField, "applies to tables; the features of LIBSVM text are numbers")
	case spec.Features != nil && spec.Kernel:
		return fault.Of(featuresField, "a precomputed kernel needs all its values; remove this key")
	}
	return nil
}

func (f *file) chooseFeatures(spec Spec, c choice) ([]int, error) {
	field, listed := ignoreField, spec.Ignore
	if spec.Features != nil {
		field, listed = featuresField, spec.Features
	}
	var features []int
	isListed := map[int]bool{}
	for _, column := range listed {
		j, err := f.find(field, column)
		switch {
		case err != nil:
			return nil, err
		case isListed[j] || j == c.label:
			return nil, fault.Of(field, "%s is listed twice or holds the labels; %s says which column does",
				f.Describe(j), labelField)
		case spec.Features != nil && slices.Contains(c.others, j):
			return nil, fault.Of(field, "%s divides the rows, so it cannot be a feature", f.Describe(j))
		}
		isListed[j] = true
		features = append(features, j)
	}
	if spec.Features == nil {
		features = slices.DeleteFunc(f.dataColumns(), func(j int) bool {
			return isListed[j] || j == c.label || slices.Contains(c.others, j)
		})
	}
	if len(features) == 0 {
		return nil, fault.Of(field, "no column is left to be a feature")
	}
	return features, nil
}

// listedCategories returns the features that the spec or the file itself declares to be categories.
func (f *file) listedCategories(spec Spec, c choice) (map[int]bool, error) {
	categorical := map[int]bool{}
	for _, j := range c.features {
		if f.Columns[j].Kind == table.Nominal {
			categorical[j] = true
		}
	}
	for _, column := range spec.Categorical {
		j, err := f.find(categoricalField, column)
		switch {
		case err != nil:
			return nil, err
		case j == c.label:
			return nil, fault.Of(categoricalField, "%s holds the labels, and is not a feature", f.Describe(j))
		case slices.Contains(c.features, j): // a sweep over the features may leave it out
			categorical[j] = true
		}
	}
	return categorical, nil
}
