package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/internal/suggest"
)

// Layout says where the training file has its features, so that other files can be read alike.
// It is stored with a model. The zero value, with or without Features, is that of LIBSVM text.
type Layout struct {
	Features  int   `json:"features"`             // the file's number of features
	ZeroBased bool  `json:"zero_based,omitempty"` // LIBSVM indices start at 0
	Chosen    []int `json:"chosen,omitempty"`     // the LIBSVM features that are used, from 0; nil for all

	// Columns of a table count from 0, and leave out row names and empty columns.
	Width       int      `json:"width,omitempty"`
	Columns     []int    `json:"columns,omitempty"` // of each feature
	LabelColumn int      `json:"label_column,omitempty"`
	Names       []string `json:"names,omitempty"` // of each feature, if there is a header
	LabelName   string   `json:"label_name,omitempty"`

	Dialect config.Dialect `json:"dialect,omitzero"` // what the config said of the file's form
}

// choice is the columns of one table that are used, counted from 0.
type choice struct {
	features []int
	label    int // -1 for none
}

// settingError is a setting that does not fit the file. Load gives it the config's file and line.
type settingError struct{ key, message string }

func (e *settingError) Error() string { return e.key + ": " + e.message }

// dataColumns returns the columns that are neither row names nor empty.
func (t *table) dataColumns() []int {
	var columns []int
	for j, k := range t.kinds {
		if k == numbers || k == words {
			columns = append(columns, j)
		}
	}
	return columns
}

// describe names a column for a message.
func (t *table) describe(j int) string {
	if j < len(t.names) && t.names[j] != "" {
		return fmt.Sprintf("column %d (%s)", j+1, config.Quote(t.names[j]))
	}
	return fmt.Sprintf("column %d", j+1)
}

// choose picks the columns of a training file as the settings ask.
func (t *table) choose(settings config.Data) (c choice, err error) {
	columns := t.dataColumns()
	if len(columns) < 2 {
		return c, fmt.Errorf("found %d column of data, but a feature and a label make 2; if the separator was not recognised, set data.separator", len(columns))
	}
	c.label = columns[len(columns)-1]
	if settings.LabelColumn != nil {
		if c.label, err = t.find("data.label_column", *settings.LabelColumn); err != nil {
			return c, err
		}
	}
	used := make([]bool, len(t.kinds))
	used[c.label] = true
	key, listed := "data.ignore", settings.Ignore
	if settings.Features != nil {
		key, listed = "data.features", settings.Features
	}
	for _, column := range listed {
		j, err := t.find(key, column)
		if err != nil {
			return c, err
		}
		if used[j] {
			return c, &settingError{key, t.describe(j) + " is listed twice or holds the labels; data.label_column says which column does"}
		}
		used[j], c.features = true, append(c.features, j)
	}
	if settings.Features == nil {
		c.features = slices.DeleteFunc(columns, func(j int) bool { return used[j] })
	}
	if len(c.features) == 0 {
		return c, &settingError{key, "no column is left to be a feature"}
	}
	return c, nil
}

func (t *table) find(key string, column config.Column) (int, error) {
	matches := t.named(column.Name)
	number := column.Number
	if number == 0 {
		number, _ = strconv.Atoi(column.Name) // a number in quotes that is no column's name
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return 0, &settingError{key, fmt.Sprintf("columns %d and %d are both named %s; use a number", matches[0]+1, matches[1]+1, column)}
	case number > len(t.kinds):
		return 0, &settingError{key, fmt.Sprintf("there is no column %d; the data has %d", number, len(t.kinds))}
	case number > 0:
		return number - 1, nil
	case t.names == nil:
		return 0, &settingError{key, fmt.Sprintf("the data has no header to find %s in; use a column's number, from 1", column)}
	}
	return 0, &settingError{key, fmt.Sprintf("no column is named %s; %s", column, suggest.Advice(column.Name, t.names))}
}

// named returns the columns with exactly this name or, if there are none, with the name but for case and spacing.
func (t *table) named(name string) []int {
	if name == "" || t.names == nil {
		return nil
	}
	loose := func(name string) string {
		return "\n" + strings.ToLower(strings.Join(strings.FieldsFunc(norm.NFKC.String(name), func(c rune) bool { return strings.ContainsRune(" _-.", c) }), ""))
	}
	if t.byName == nil {
		t.byName = map[string][]int{}
		for j, name := range t.names {
			t.byName[name], t.byName[loose(name)] = append(t.byName[name], j), append(t.byName[loose(name)], j)
		}
	}
	if exact := t.byName[name]; exact != nil {
		return exact
	}
	return t.byName[loose(name)]
}

func (t *table) layoutOf(c choice) Layout {
	position := make([]int, len(t.kinds))
	columns := t.dataColumns()
	for j := range position {
		position[j] = -1
	}
	for k, j := range columns {
		position[j] = k
	}
	layout := Layout{Features: len(c.features), Width: len(columns), Columns: Pick(position, c.features), LabelColumn: position[c.label]}
	if t.names != nil {
		layout.Names, layout.LabelName = Pick(t.names, c.features), t.names[c.label]
	}
	return layout
}

// follow picks the columns of a second file: by name if both files have headers, else by position.
func (t *table) follow(like *Layout, labelled bool) (c choice, err error) {
	if t.names != nil && like.Names != nil {
		if c, err = t.followNames(like, labelled); err == nil {
			return c, nil
		}
		// Only names that are repeated or empty, or all new, leave the positions to be trusted.
		if same := slices.ContainsFunc(like.Names, func(name string) bool { return t.named(name) != nil }); same && !t.hasNamesInPlace(like) {
			return c, err
		}
	}
	return t.followPositions(like, labelled)
}

func (t *table) followNames(like *Layout, labelled bool) (choice, error) {
	names := like.Names
	if labelled {
		names = append(slices.Clip(names), like.LabelName)
	}
	var found []int
	for _, name := range names {
		matches := t.named(name)
		if len(matches) != 1 {
			return choice{}, fmt.Errorf("expected one column named %s, as in the training file, and found %d", config.Quote(name), len(matches))
		}
		found = append(found, matches[0])
	}
	if labelled {
		return choice{found[:len(like.Names)], found[len(like.Names)]}, nil
	}
	return choice{found, -1}, nil
}

func (t *table) hasNamesInPlace(like *Layout) bool {
	c, err := t.followPositions(like, false)
	return err == nil && slices.Equal(Pick(t.names, c.features), like.Names)
}

// followPositions accepts the training file's columns and, if no labels are needed,
// those columns less the label's, or the features alone.
func (t *table) followPositions(like *Layout, labelled bool) (choice, error) {
	columns := t.dataColumns()
	width, features, label := like.Width, slices.Clone(like.Columns), like.LabelColumn
	if width == 0 && like.Features <= len(columns) { // trained on LIBSVM text: the features in order, then the label
		width, features, label = like.Features+1, count(like.Features), like.Features
		if like.Chosen != nil {
			features = slices.Clone(like.Chosen)
		}
	}
	switch outside := func(k int) bool { return k < 0 || k >= width }; {
	case len(features) == 0 || outside(label) || slices.ContainsFunc(features, outside):
	case len(columns) == width:
		return choice{Pick(columns, features), columns[label]}, nil
	case !labelled && len(columns) == width-1 && !slices.Contains(features, label):
		for i, k := range features {
			if k > label {
				features[i]--
			}
		}
		return choice{Pick(columns, features), -1}, nil
	case !labelled && len(columns) == len(features):
		return choice{columns, -1}, nil
	}
	return choice{}, fmt.Errorf("this file has %d columns, which do not match the training file's %d with %d features", len(columns), max(width, like.Features+1), like.Features)
}

// count returns 0, 1, …, n−1.
func count(n int) []int {
	numbers := make([]int, max(n, 0))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
