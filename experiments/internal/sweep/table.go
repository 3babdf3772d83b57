package sweep

import (
	"bytes"
	"encoding/csv"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
)

// TableName is the name of a sweep's table in the experiment's folder.
const TableName = "sweep.csv"

// measured returns those of the names that some setting has a score for.
func (p *Plan) measured(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		return !slices.ContainsFunc(p.Settings, func(s *Setting) bool {
			_, ok := s.whole.Scores[name]
			return ok
		})
	})
}

// Table returns a ranked plan as CSV, a row for each setting.
func (p *Plan) Table() ([]byte, error) {
	scores := p.measured(config.RankByPicture, config.RankByCV, config.RankByTest, config.RankByTrain,
		"train_errors", "support_vectors", "margin", "objective")
	rows := [][]string{slices.Concat(p.Keys, []string{"rank", "status"}, scores)}
	for _, s := range p.Settings {
		var row []string
		for _, value := range s.Values {
			row = append(row, sheet.Text(value))
		}
		rank := ""
		if s.rank > 0 {
			rank = strconv.Itoa(s.rank)
		}
		row = append(row, rank, string(s.whole.Status))
		for _, name := range scores {
			cell := ""
			if score, ok := s.whole.Scores[name]; ok {
				cell = sheet.Number(score)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	var table bytes.Buffer
	err := csv.NewWriter(&table).WriteAll(rows)
	return table.Bytes(), err
}

// Chart returns what the figures show of a ranked plan.
func (p *Plan) Chart(best *Setting) figure.Sweep {
	chart := figure.Sweep{Keys: p.Keys, Scores: []string{p.RankBy}, Best: slices.Index(p.Settings, best)}
	if p.RankBy != config.RankByPicture { // accuracies share an axis; a distance cannot
		others := p.measured(config.RankByCV, config.RankByTest, config.RankByTrain)
		chart.Scores = append(chart.Scores, slices.DeleteFunc(others, func(name string) bool { return name == p.RankBy })...)
	}
	for _, s := range p.Settings {
		trial := figure.Trial{Values: s.Values}
		if sameRows(s, best) && s.whole.Status != overflow {
			trial.Config = s.Config
		}
		for _, name := range chart.Scores {
			score, ok := s.whole.Scores[name]
			if !ok {
				score = math.NaN()
			}
			trial.Scores = append(trial.Scores, score)
		}
		chart.Trials = append(chart.Trials, trial)
	}
	return chart
}

// sameRows reports whether two settings train on the same rows, so that one set of points serves both in a picture.
func sameRows(a, b *Setting) bool {
	dataA, dataB := a.Config.Data, b.Config.Data
	dataA.Scale = dataB.Scale
	return a.Data == b.Data || reflect.DeepEqual(dataA, dataB)
}
