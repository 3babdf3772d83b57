// Package paper lays out results as the table of a paper: mean ± deviation, with the best in bold.
package paper

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Entry is one result, or one setting of a sweep.
type Entry struct {
	Row    []string // the labels of its row
	Column string   // the label of its column, where models stand side by side; else empty
	// Problem is equal for entries whose scores can be compared, such as those of one data set.
	Problem string
	// Value returns the value of a key as decoded JSON holds it, or nil if the entry has none.
	Value func(key string) any
}

// Layout is all that a table shows. No two entries may have the same row and column.
type Layout struct {
	Headings []string // of the rows' labels
	Keys     []string
	Entries  []Entry
	// Apart gives every digit, and each deviation a column of its own, for a program to read.
	Apart bool
}

// Table returns the rows and columns in the order in which the entries first name them.
func (l Layout) Table() sheet.Table {
	var columns []string
	var rows [][]string
	rowOf, placed := map[string]int{}, map[[2]int]*Entry{}
	for i, e := range l.Entries {
		if !slices.Contains(columns, e.Column) {
			columns = append(columns, e.Column)
		}
		label := fmt.Sprintf("%q", e.Row)
		if _, known := rowOf[label]; !known {
			rowOf[label] = len(rows)
			rows = append(rows, e.Row)
		}
		placed[[2]int{rowOf[label], slices.Index(columns, e.Column)}] = &l.Entries[i]
	}
	t := sheet.Table{Head: slices.Clone(l.Headings), Rows: make([][]sheet.Cell, len(rows))}
	for i, labels := range rows {
		for _, label := range labels {
			t.Rows[i] = append(t.Rows[i], sheet.Cell{Text: label})
		}
	}
	for _, key := range l.Keys {
		m := l.measure(key)
		for j, column := range columns {
			t.Head = append(t.Head, m.headings(l.heading(column, key))...)
			for i := range rows {
				t.Rows[i] = append(t.Rows[i], m.cells(placed[[2]int{i, j}])...)
			}
		}
	}
	return t
}

func (l Layout) heading(column, key string) string {
	switch {
	case column == "":
		return key
	case len(l.Keys) == 1:
		return column
	}
	return column + ": " + key
}

// A measure is how one key is shown.
type measure struct {
	key       string
	deviation string // the key of its deviation, if some entry has one
	share     bool
	apart     bool
	best      map[string]float64 // by problem, for those with several scores
}

func (l Layout) measure(key string) measure {
	m := measure{key: key, apart: l.Apart, best: map[string]float64{}}
	named, isScore := score.Parse(key)
	m.share = named.Metric.Share
	if !isScore || named.Statistic == score.Deviation {
		return m
	}
	scores, deviation := map[string][]float64{}, named.With(score.Deviation).String()
	for _, e := range l.Entries {
		if value, ok := e.Value(key).(float64); ok {
			scores[e.Problem] = append(scores[e.Problem], value)
		}
		if e.Value(deviation) != nil {
			m.deviation = deviation
		}
	}
	for problem, values := range scores {
		if len(values) > 1 && named.Metric.Task != metric.Novelty { // without labels no outlier rate is the right one
			m.best[problem] = slices.MinFunc(values, named.Metric.Compare)
		}
	}
	return m
}

func (m measure) headings(heading string) []string {
	if m.apart && m.deviation != "" {
		return []string{heading, heading + " sd"}
	}
	return []string{heading}
}

// cells returns one cell for each of headings. e is nil where there is no result.
func (m measure) cells(e *Entry) []sheet.Cell {
	var value, deviation any
	if e != nil {
		value = e.Value(m.key)
	}
	if e != nil && m.deviation != "" {
		deviation = e.Value(m.deviation)
	}
	_, numeric := value.(float64)
	cell := sheet.Cell{Text: m.text(value), Numeric: numeric}
	if m.apart && m.deviation != "" {
		return []sheet.Cell{cell, {Text: m.text(deviation), Numeric: true}}
	}
	if numeric {
		best, contested := m.best[e.Problem]
		cell.Bold = contested && cell.Text == m.text(best) // scores that print alike are tied
	}
	if numeric && deviation != nil {
		cell.Text += " ± " + m.text(deviation)
	}
	return []sheet.Cell{cell}
}

func (m measure) text(value any) string {
	number, numeric := value.(float64)
	switch {
	case value == nil && m.apart:
		return ""
	case value == nil:
		return "–"
	case !numeric:
		return fmt.Sprint(value)
	case m.apart:
		return sheet.Number(number)
	case m.share:
		return strconv.FormatFloat(number, 'f', 3, 64)
	case number == math.Trunc(number) && math.Abs(number) < 1e9:
		return strconv.Itoa(int(number))
	}
	return digits.Significant(number, 4)
}
