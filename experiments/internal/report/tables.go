package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
)

const (
	shownRows    = 400
	shownClasses = 30
)

func leftOut(total, shown int, what, file string) string {
	if total <= shown {
		return ""
	}
	return fmt.Sprintf("Only %d of the %d %s are shown; %s has them all.", shown, total, what, file)
}

func confusionPart(r *result.Result) part {
	if !r.Solved() {
		return part{}
	}
	p := part{Heading: "Confusion matrix"}
	add := func(rows string, counts [][]int) {
		if counts != nil {
			p.Tables = append(p.Tables, confusionTable(rows, r.Classes, counts))
		}
	}
	// With two classes and no held-out rows, the count of errors says nearly all.
	if len(r.Classes) > 2 || r.TestConfusion != nil || r.CVConfusion != nil || r.TrainErrors > 0 {
		p.Notes = []string{"Each row is a true class, and each column a predicted one."}
		add("Test rows", r.TestConfusion)
		add("Cross-validation", r.CVConfusion)
		add("Training rows", r.TrainConfusion)
	}
	return p
}

func confusionTable(caption string, classes []string, counts [][]int) table {
	t := table{Caption: caption, Head: []string{"Class"}, Note: leftOut(len(classes), shownClasses, "classes", result.FileName)}
	shown := classes[:min(len(classes), shownClasses)]
	for i, class := range shown {
		t.Head = append(t.Head, cut(class))
		row := cells(class)
		for j, n := range counts[i][:len(shown)] {
			shade := bad
			if n == 0 {
				shade = quiet
			} else if i == j {
				shade = marked
			}
			row = append(row, cell{count(n), shade})
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func pairsPart(r *result.Result) part {
	if r.Pairs == nil {
		return part{}
	}
	t := table{
		Caption: "One machine for each pair of classes",
		Head:    []string{"−1 against +1", "Status", "C", "Support vectors", "At the bound", "Errors", "b", "Margin", "Objective", "Duality gap"},
		Note:    leftOut(len(r.Pairs), shownRows, "pairs", result.FileName),
	}
	for _, pair := range r.Pairs[:min(len(r.Pairs), shownRows)] {
		t.Rows = append(t.Rows, cells(pair.Classes[0]+" against "+pair.Classes[1], string(pair.Status), boundText(pair.C),
			count(pair.SupportVectors), count(pair.AtBound), count(pair.TrainErrors),
			optional(pair.B, number), optional(pair.Margin, number), number(pair.Objective), rough(pair.DualityGap)))
	}
	return part{Heading: "Pairs", Tables: []table{t}}
}

func sweepPart(run Run) part {
	ranking := run.Result.Sweep
	rows, err := csv.NewReader(bytes.NewReader(run.Files[sweep.TableName])).ReadAll()
	if ranking == nil || err != nil || len(rows) == 0 {
		return part{}
	}
	var best []string
	for _, key := range slices.Sorted(maps.Keys(ranking.Best)) {
		best = append(best, key+" = "+valueText(ranking.Best[key]))
	}
	head, rows := rows[0], rows[1:]
	t := table{Caption: "Settings, with the best one marked ★", Head: head, Note: leftOut(len(rows), shownRows, "settings", sweep.TableName)}
	// A long table is shown around its best row.
	rank := slices.Index(head, "rank")
	bestRow := slices.IndexFunc(rows, func(row []string) bool { return rank >= 0 && row[rank] == "1" })
	first := max(min(bestRow-shownRows/2, len(rows)-shownRows), 0)
	for i := first; i < min(first+shownRows, len(rows)); i++ {
		t.Rows = append(t.Rows, sweepRow(rows[i], i == bestRow))
	}
	return part{
		Heading: "Sweep",
		Wide:    true,
		Notes: []string{cut(fmt.Sprintf("The best of %d settings by %s is %s. The numbers above are those of that setting.",
			ranking.Settings, ranking.RankedBy, strings.Join(best, ", ")))},
		Tables:   []table{t},
		Pictures: figures(run.Files, "sweep", "The sweep"),
	}
}

func sweepRow(texts []string, best bool) []cell {
	row := cells(texts...)
	for i, text := range texts {
		if x, err := strconv.ParseFloat(text, 64); err == nil && strings.Contains(text, ".") {
			row[i].Text = number(x)
		}
		if best {
			row[i].Tone = marked
		}
	}
	if best {
		row[0].Text += " ★"
	}
	return row
}
