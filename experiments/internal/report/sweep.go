package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/digest"
)

// sweepPart states the best setting, above a table of all from the best down.
func sweepPart(run Run) part {
	ranking := run.Result.Sweep
	rows, err := csv.NewReader(bytes.NewReader(run.Files[sweep.TableName])).ReadAll()
	if ranking == nil || err != nil || len(rows) < 2 {
		return part{}
	}
	head, rows := rows[0], rows[1:]
	rankOf := func(row []string) int {
		rank, _ := strconv.Atoi(cellOf(head, row, "rank"))
		return cmp.Or(rank, math.MaxInt)
	}
	slices.SortStableFunc(rows, func(a, b []string) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	t := table{
		Caption: "All settings; a heading sorts by its column", Sortable: true,
		Note: leftOut(len(rows), shownRows, "settings", sweep.TableName),
	}
	for _, key := range head {
		t.Head = append(t.Head, cut(digest.Heading(key)))
	}
	for _, row := range rows[:min(len(rows), shownRows)] {
		t.Rows = append(t.Rows, sweepRow(head, row, rankOf(row) == 1))
	}
	p := part{Heading: "Sweep", Tables: []table{t}, Pictures: figures(run, "sweep", "The sweep")}
	if rankOf(rows[0]) == 1 {
		p.Answer = bestText(ranking, cellOf(head, rows[0], ranking.RankedBy))
		p.Notes = []string{"The other numbers and figures of this experiment are those of that setting."}
	} else {
		p.Answer = fmt.Sprintf("The %d settings are not ranked.", ranking.Settings)
		p.Notes = []string{"The other numbers and figures of this experiment are those of the first."}
	}
	return p
}

func bestText(ranking *result.Sweep, score string) string {
	return cut(fmt.Sprintf("The best of %d settings is %s (%s: %s).", ranking.Settings, settingsText(ranking.Best),
		digest.Words(ranking.RankedBy), sweepCell(ranking.RankedBy, score)))
}

// cellOf returns a row's text in the named column, or "" if there is no such column.
func cellOf(head, row []string, name string) string {
	if i := slices.Index(head, name); i >= 0 {
		return row[i]
	}
	return ""
}

func sweepRow(head, texts []string, best bool) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = cut(sweepCell(head[i], text))
		if best {
			row[i].Tone = marked
		}
	}
	return row
}

func sweepCell(column, text string) string {
	const digits = 5
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !digest.IsShare(column) && !strings.Contains(text, ".") {
		return text
	}
	return withMinus(digest.Format(x, digits, digest.IsShare(column)))
}
