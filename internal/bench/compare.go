package main

import (
	"errors"
	"fmt"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// column is one column of a table of results.
type column struct {
	title, format string
	mean          bool // the table ends with its geometric mean
	value         func(o *outcome) float64
}

// outcome holds the runs of one problem.
type outcome struct {
	loose, exact, libsvm, onedal, older timing
	peak, olderPeak, disagreement       float64
}

func (b *bench) columns(first problem) []column {
	columns := []column{
		{"svmlab s", "%.3f", false, func(o *outcome) float64 { return o.loose.seconds }},
		{"at 1e-8 s", "%.3f", false, func(o *outcome) float64 { return o.exact.seconds }},
		{"1e-8 ÷ 1e-3", "%.2f", true, func(o *outcome) float64 { return o.exact.seconds / o.loose.seconds }},
		{"LIBSVM s", "%.2f", false, func(o *outcome) float64 { return o.libsvm.seconds }},
		{"× LIBSVM", "%.1f", true, func(o *outcome) float64 { return o.libsvm.seconds / o.loose.seconds }},
	}
	if first.onedal != nil {
		columns = append(columns,
			column{"oneDAL s", "%.2f", false, func(o *outcome) float64 { return o.onedal.seconds }},
			column{"× faster peer", "%.1f", true, func(o *outcome) float64 {
				return min(o.libsvm.seconds, o.onedal.seconds) / o.loose.seconds
			}})
	}
	columns = append(columns,
		column{"Objectives differ by", "%.0e", false, func(o *outcome) float64 { return o.disagreement }},
		column{"Peak MB", "%.0f", false, func(o *outcome) float64 { return o.peak }})
	if b.older != "" && !first.recent {
		columns = append(columns,
			column{"Older peak MB", "%.0f", false, func(o *outcome) float64 { return o.olderPeak }},
			column{"× older", "%.2f", true, func(o *outcome) float64 { return o.older.seconds / o.loose.seconds }})
	}
	return columns
}

// compare prints a table of problems that are alike in which programs solve them, a row as soon as it is known.
func (b *bench) compare(problems []problem) (failures error) {
	columns := b.columns(problems[0])
	printRow("Problem", columns, func(c column) string { return c.title })
	fmt.Println("|---|" + strings.Repeat("--:|", len(columns)))
	values := map[string][]float64{}
	for _, p := range problems {
		o, err := b.solve(p)
		if err == nil {
			printRow(p.name, columns, func(c column) string {
				values[c.title] = append(values[c.title], c.value(o))
				return fmt.Sprintf(c.format, c.value(o))
			})
			err = checkAgreement(o.disagreement)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", p.name, err))
		}
	}
	printRow("geometric mean", columns, func(c column) string {
		if !c.mean {
			return ""
		}
		return fmt.Sprintf("**"+c.format+"**", stat.GeometricMean(values[c.title], nil))
	})
	return failures
}

func printRow(name string, columns []column, cell func(c column) string) {
	cells := []string{name}
	for _, c := range columns {
		cells = append(cells, cell(c))
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

// solve runs every program that can solve p.
func (b *bench) solve(p problem) (*outcome, error) {
	data, err := b.input(p.set)
	if err != nil {
		return nil, err
	}
	o := &outcome{}
	o.exact, err = b.train(b.svmlab, data, p.config)
	if err != nil {
		return nil, err
	}
	o.loose, o.peak, err = b.trainAndWeigh(b.svmlab, data, p.config+looseTolerance)
	if err != nil {
		return nil, err
	}
	if b.older != "" && !p.recent {
		o.older, o.olderPeak, err = b.trainAndWeigh(b.older, data, p.config+looseTolerance)
		if err != nil {
			return nil, err
		}
	}
	o.libsvm, err = b.libsvm(data, p.libsvm...)
	if err != nil {
		return nil, err
	}
	o.disagreement = disagreement(o.exact, o.loose, o.libsvm)
	if p.onedal != nil {
		o.onedal, err = b.onedal(data, p.onedal)
		if err != nil {
			return nil, err
		}
		o.disagreement = max(o.disagreement, disagreement(o.exact, o.onedal))
	}
	return o, nil
}
