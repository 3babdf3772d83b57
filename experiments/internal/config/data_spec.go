package config

import (
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// Source returns a file that the config names in the given field, such as "Published.Image.File".
func (c *Config) Source(field fault.Field, s Source) dataset.Source {
	return dataset.Source{Field: field, File: s.File, Dir: c.Dir, External: s.URL != "", SHA256: s.SHA256}
}

// DataSpec returns the way to read the config's rows.
func (c *Config) DataSpec() dataset.Spec {
	d := &c.Data
	spec := dataset.Spec{
		Source: c.Source("Data.File", d.Source), Dialect: table.Dialect(d.Dialect), Missing: d.missing(),
		Drawn: c.HoldOut() != nil, Kernel: c.Kernel.Type == kernel.Precomputed, Label: d.LabelColumn.spec(),
		Features: columnSpecs(d.Features), Ignore: columnSpecs(d.Ignore), Categorical: columnSpecs(d.Categorical),
	}
	spec.Source.Part = table.Part(d.Part)
	for _, point := range d.Points {
		spec.Source.File = c.Path
		spec.Points = append(spec.Points, table.Record(point))
	}
	for _, label := range d.Labels {
		spec.Labels = append(spec.Labels, dataset.Label(label))
	}
	if d.Test != nil {
		test := c.Source("Data.Test.File", d.Test.Source)
		if d.Test.File == "" {
			test = c.Source("Data.Test.File", d.Source)
		}
		test.Part = table.Part(d.Test.Part)
		spec.Test = &test
	}
	if d.Split != nil {
		spec.Split = d.Split.Column.spec()
	}
	if c.CrossValidation != nil {
		spec.Groups = c.CrossValidation.Groups.spec()
	}
	switch {
	case c.Model == solver.OneClass && d.SaysNoLabel():
		spec.Task = dataset.OneClass
		spec.Label = nil
		spec.NoLabel = true
	case c.Model == solver.OneClass:
		spec.Task = dataset.OneClass
	case c.Task() == metric.Regression:
		spec.Task = dataset.Regression
	}
	return spec
}

// SaysNoLabel reports whether label_column is none. For any model but one-class, that is the name of a column.
func (d *Data) SaysNoLabel() bool {
	return d.LabelColumn != nil && strings.EqualFold(d.LabelColumn.Name, "none")
}

func (d *Data) missing() table.Missing {
	switch d.Missing {
	case "", "error":
		return table.Refuse
	case "drop":
		return table.Drop
	case "mean", "median":
		return table.Keep
	}
	panic("config: no treatment for data.missing: " + d.Missing) // the key's enum allows no other
}

func (c *Column) spec() *dataset.Column { return (*dataset.Column)(c) }

func columnSpecs(columns []Column) []dataset.Column {
	if columns == nil {
		return nil
	}
	specs := make([]dataset.Column, len(columns))
	for k, column := range columns {
		specs[k] = dataset.Column(column)
	}
	return specs
}

// HoldOut returns the splitter of data.split, or nil if no rows are to be drawn.
func (c *Config) HoldOut() *resample.HoldOut {
	s := c.Data.Split
	if s == nil || s.Column != nil {
		return nil
	}
	h := &resample.HoldOut{
		TestFraction: s.TestFraction, TrainRows: s.TrainRows,
		Stratified: valueOr(s.Stratified, true), Tool: c.Conventions.Random,
	}
	if c.Has("data.split.seed") {
		h.Seed = &s.Seed
	}
	return h
}
