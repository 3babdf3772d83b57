// Package dataset turns the columns of users' files into rows to learn from: it finds a file, picks its features and
// labels, codes its categories and classes, and reads further files alike.
//
// Every fault in a file or a setting is a *fault.Error.
package dataset

import (
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

// Limits on a data file, well above real use. Package table has the others.
const (
	MaxBytes      = table.MaxBytes
	maxLabels     = 10_000
	maxClasses    = 1_000
	maxCategories = 10_000 // in one column
)

// The settings that messages blame or advise.
const (
	labelField       fault.Field = "Data.LabelColumn"
	labelsField      fault.Field = "Data.Labels"
	featuresField    fault.Field = "Data.Features"
	ignoreField      fault.Field = "Data.Ignore"
	categoricalField fault.Field = "Data.Categorical"
	separatorField   fault.Field = "Data.Separator"
	missingField     fault.Field = "Data.Missing"
	splitField       fault.Field = "Data.Split.Column"
	groupsField      fault.Field = "CrossValidation.Groups"
	modelField       fault.Field = "Model"
	kernelField      fault.Field = "Kernel"
)

// Task is what the labels are for.
type Task int

// The tasks.
const (
	Classification Task = iota
	Regression          // the labels are numbers
	OneClass            // the labels are left out
)

// Spec says where the rows are and how to read them.
type Spec struct {
	Source Source
	Points []table.Record // if not nil, the rows themselves, which are written in Source.File
	Test   *Source
	// Drawn says that the caller will draw test rows, so that none are taken from beside the training rows.
	Drawn   bool
	Dialect table.Dialect
	Missing table.Missing

	Task    Task
	Kernel  bool    // the features are the values of a kernel between this row and each training row
	Label   *Column // nil for the last
	NoLabel bool    // for OneClass: no column holds labels
	Labels  []Label

	Features, Ignore, Categorical []Column
	// Split marks the training rows, and Groups the rows that belong together. Either may be nil.
	Split, Groups *Column
}

// Column picks a column by its number or by its name.
type Column struct {
	Number int // from 1; 0 when Name is set
	Name   string
}

func (c Column) String() string {
	if c.Name != "" {
		return fault.Quote(c.Name)
	}
	return strconv.Itoa(c.Number)
}

// Label assigns the rows with one label to a class.
type Label struct{ Label, Class string }

// Drop is the class of a Label whose rows are left out.
const Drop = "drop"
