package dataset

import (
	"fmt"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/learn"
)

// Layout says where the training file has its features, so that other files can be read alike.
// It is stored with a model. The zero value, with or without Features, is that of LIBSVM text.
type Layout struct {
	Features  int   `json:"features"`             // the file's number of features
	ZeroBased bool  `json:"zero_based,omitempty"` // LIBSVM indices start at 0
	Chosen    []int `json:"chosen,omitempty"`     // the LIBSVM features that are used, from 0; nil for all
	// Kernel says that the features are kernel values. A matrix then has each row's serial number before them.
	Kernel bool `json:"kernel,omitempty"`

	// Columns of a table count from 0, and leave out row names and empty columns.
	Width       int      `json:"width,omitempty"`
	Columns     []int    `json:"columns,omitempty"`      // of each feature
	LabelColumn int      `json:"label_column,omitempty"` // -1 if there is none
	Names       []string `json:"names,omitempty"`        // of each feature, if there is a header
	LabelName   string   `json:"label_name,omitempty"`
	// Categories has the values of each feature that is not a number. Features count from 0.
	Categories map[int][]string `json:"categories,omitempty"`

	Dialect table.Dialect `json:"dialect,omitzero"` // what the config said of the file's form
}

func (f *file) layoutOf(c choice) Layout {
	position := slices.Repeat([]int{none}, len(f.Columns))
	columns := f.dataColumns()
	for k, j := range columns {
		position[j] = k
	}
	layout := Layout{Features: len(c.features), Width: len(columns), LabelColumn: none}
	layout.Columns = indices.Pick(position, c.features)
	if f.Named {
		layout.Names = indices.Pick(f.names(), c.features)
	}
	if c.label != none {
		layout.LabelColumn, layout.LabelName = position[c.label], f.Columns[c.label].Name
	}
	return layout
}

// features describes the columns of a matrix with this layout. It is nil if they are unnamed numbers.
func (l *Layout) features() []learn.Feature {
	if l.Kernel || l.Names == nil && l.Categories == nil {
		return nil
	}
	features := make([]learn.Feature, len(l.Columns))
	for k := range features {
		features[k].Categories = l.Categories[k]
		if l.Names != nil {
			features[k].Name = l.Names[k]
		}
	}
	return features
}

// Knowing returns the layout with only the categories that a model has seen, which are listed for each feature by their
// places. The others were in rows that were held out. The places stay, and no cell matches the empty ones.
func (l *Layout) Knowing(seen [][]int) Layout {
	out := *l
	out.Categories = map[int][]string{}
	for k, names := range l.Categories {
		known := make([]string, len(names))
		for place, name := range names {
			if k < 0 || k >= len(seen) {
				break
			}
			if _, found := slices.BinarySearch(seen[k], place); found {
				known[place] = name
			}
		}
		out.Categories[k] = known
	}
	return out
}

// like returns what helps to find the form of a further file.
func (l *Layout) like() *table.Like {
	like := &table.Like{Features: l.Features, Names: map[string]bool{l.LabelName: true}, Values: map[string]bool{}}
	for _, name := range l.Names {
		like.Names[name] = true
	}
	for _, values := range l.Categories {
		for _, value := range values {
			like.Values[value] = true
		}
	}
	delete(like.Names, "")
	delete(like.Values, "")
	return like
}

// follow picks the columns of a further file: by name if both files have headers, else by position.
// The kept columns are wanted as text, and the training file need not have had them.
func (f *file) follow(like *Layout, labelled bool, kept []int) (choice, error) {
	if f.Indexed && len(like.Categories) > 0 {
		return choice{}, fault.In(f.File, 0,
			"LIBSVM text cannot give the training file's categories; use a table like it")
	}
	c, err := f.match(like, labelled, kept)
	if err != nil {
		return c, fault.In(f.File, f.Line, "%v", err)
	}
	c.categorical, c.others = map[int]bool{}, kept
	for k, j := range c.features {
		if like.Categories[k] != nil {
			c.categorical[j] = true
		}
	}
	return c, nil
}

func (f *file) match(like *Layout, labelled bool, kept []int) (choice, error) {
	if f.Indexed {
		return choice{label: f.Label}, nil
	}
	if f.Named && like.Names != nil {
		c, err := f.matchNames(like, labelled)
		if err == nil {
			return c, nil
		}
		// Only names that are repeated or empty, or all new, leave the positions to be trusted.
		isShared := func(name string) bool { return f.named(name) != nil }
		if slices.ContainsFunc(like.Names, isShared) && !f.hasNamesInPlace(like) {
			return c, err
		}
	}
	columns := f.positions(like)
	if f.isMatrix() {
		c, err := matchPositions(like, false, columns[:len(columns)-1])
		c.label = f.Label
		return c, err
	}
	c, err := matchPositions(like, labelled, columns)
	isKept := func(j int) bool { return slices.Contains(kept, j) }
	others, otherErr := matchPositions(like, labelled, slices.DeleteFunc(slices.Clone(columns), isKept))
	switch {
	case otherErr != nil:
		return c, err
	case err != nil:
		return others, nil
	case slices.ContainsFunc(c.features, isKept):
		return c, fmt.Errorf("a column to keep may be one of the %d features or may be an extra one; "+
			"give this file and the training file a header", len(c.features))
	}
	return c, nil
}

// positions returns the columns that count. In a short file one may be empty by chance, and then it counts too.
func (f *file) positions(like *Layout) []int {
	columns := f.dataColumns()
	if len(columns) == 0 || len(columns) >= like.Width {
		return columns
	}
	first, last := columns[0], columns[len(columns)-1]
	if span := last - first + 1; span == like.Width || span == like.Width-1 || span == len(like.Columns) {
		return indices.Sequence(last + 1)[first:]
	}
	return columns
}

func (f *file) matchNames(like *Layout, labelled bool) (choice, error) {
	names := like.Names
	if labelled {
		names = append(slices.Clip(names), like.LabelName)
	}
	var found []int
	taken := map[int]bool{}
	for _, name := range names {
		matches := f.named(name)
		if len(matches) != 1 || taken[matches[0]] {
			return choice{}, fmt.Errorf("expected one column named %s, as in the training file, and found %d",
				fault.Quote(name), len(matches))
		}
		taken[matches[0]] = true
		found = append(found, matches[0])
	}
	if labelled {
		return choice{features: found[:len(like.Names)], label: found[len(like.Names)]}, nil
	}
	return choice{features: found, label: none}, nil
}

func (f *file) hasNamesInPlace(like *Layout) bool {
	c, err := matchPositions(like, false, f.dataColumns())
	return err == nil && slices.Equal(indices.Pick(f.names(), c.features), like.Names)
}

// matchPositions accepts the training file's columns and, if no labels are needed,
// those columns less the label's, or the features alone.
func matchPositions(like *Layout, labelled bool, columns []int) (choice, error) {
	width, features, label := like.Width, slices.Clone(like.Columns), like.LabelColumn
	if width == 0 && like.Features <= len(columns) { // trained on LIBSVM text: the features in order, then the label
		width = like.Features + 1
		features = indices.Sequence(like.Features)
		label = like.Features
		if like.Chosen != nil {
			features = slices.Clone(like.Chosen)
		}
	}
	switch outside := func(k int) bool { return k < 0 || k >= width }; {
	case len(features) == 0 || slices.ContainsFunc(features, outside):
	case len(columns) == width && !outside(label):
		return choice{features: indices.Pick(columns, features), label: columns[label]}, nil
	case labelled:
	case len(columns) == width:
		return choice{features: indices.Pick(columns, features), label: none}, nil
	case len(columns) == width-1 && !outside(label) && !slices.Contains(features, label):
		for i, k := range features {
			if k > label {
				features[i]--
			}
		}
		return choice{features: indices.Pick(columns, features), label: none}, nil
	case len(columns) == len(features):
		return choice{features: columns, label: none}, nil
	}
	if width == 0 {
		width = like.Features + 1
	}
	return choice{}, fmt.Errorf("this file has %d columns, which do not match the training file's %d with %d features",
		len(columns), width, like.Features)
}
