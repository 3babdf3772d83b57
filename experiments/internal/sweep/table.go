package sweep

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// TableName is the name of a sweep's table in the experiment's folder.
const TableName = "sweep.csv"

// The columns that describe a solution.
const (
	errorsColumn    = "train_errors"
	supportColumn   = "support_vectors"
	marginColumn    = "margin"
	objectiveColumn = "objective"
)

// Table is a solved plan.
type Table struct {
	*Plan
	Rows []Row // one for each setting
	Best int   // an index into Rows, or −1 if none is ranked
}

// Row is what was found for one setting.
type Row struct {
	Status solver.Status
	Scores score.Scores // by column; nil without a solution
	Rank   int          // from 1; 0 if it is not ranked
}

// Shown returns the setting that the experiment's result describes: the best, or else the first.
func (t *Table) Shown() int { return max(t.Best, 0) }

// Column returns each setting's score of the given name, or NaN where it has none.
func (t *Table) Column(name string) []float64 {
	column := slices.Repeat([]float64{math.NaN()}, len(t.Rows))
	for i, row := range t.Rows {
		if value, ok := row.Scores[name]; ok {
			column[i] = value
		}
	}
	return column
}

// Has reports whether some setting has a score of the given name.
func (t *Table) Has(name string) bool {
	return slices.ContainsFunc(t.Rows, func(row Row) bool {
		_, ok := row.Scores[name]
		return ok
	})
}

// columns returns the names of the scores that were measured. Those over folds come last.
func (t *Table) columns() []string {
	pooled, overFolds := []string{score.PictureDistance().String()}, []string(nil)
	for _, m := range metric.All() {
		for _, rows := range []score.Rows{score.CV, score.Test, score.Train} {
			pooled = append(pooled, score.Key{Rows: rows, Metric: m}.String())
		}
		cv := score.Key{Rows: score.CV, Metric: m}
		overFolds = append(overFolds, cv.With(score.Mean).String(), cv.With(score.Deviation).String())
	}
	names := slices.Concat(pooled, []string{errorsColumn, supportColumn, marginColumn, objectiveColumn}, overFolds)
	return slices.DeleteFunc(names, func(name string) bool { return !t.Has(name) })
}

// CSV returns the table with a line for each setting.
func (t *Table) CSV() ([]byte, error) {
	columns := t.columns()
	lines := [][]string{slices.Concat(t.Keys, []string{"rank", "status"}, columns)}
	for i, row := range t.Rows {
		var line []string
		for _, value := range t.Settings[i].Values {
			line = append(line, sheet.Text(value))
		}
		rank := ""
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		line = append(line, rank, string(row.Status))
		for _, name := range columns {
			cell := ""
			if value, ok := row.Scores[name]; ok {
				cell = sheet.Number(value)
			}
			line = append(line, cell)
		}
		lines = append(lines, line)
	}
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(lines)
	return text.Bytes(), err
}
