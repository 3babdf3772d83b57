package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/digest"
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

// scoresPart has a row for each score that the result holds, and the confusion matrices.
func scoresPart(r *result.Result, d *digest.Digest) part {
	scored := slices.DeleteFunc(digest.AllRows(), func(rows digest.Rows) bool { return d.MainMeasure(rows) == "" })
	if len(scored) == 0 {
		return part{}
	}
	p := part{Heading: "Scores", Tables: []table{scoresTable(d, scored)}}
	for _, key := range d.FoldKeys() {
		p.Notes = append(p.Notes, digest.Heading(key)+": "+digest.Format(d.Value(key), 4, digest.IsShare(key)))
	}
	if t := classTable(d, scored, r.Classes); len(t.Head) > 1 && len(r.Classes) > 2 {
		p.Tables = append(p.Tables, t)
	}
	matrices := len(p.Tables)
	add := func(rows string, counts [][]int) {
		if counts != nil {
			p.Tables = append(p.Tables, confusionTable(rows, r.Classes, counts))
		}
	}
	// With two classes and no held-out rows or errors, a matrix says nothing more.
	if len(r.Classes) > 2 || len(scored) > 1 || r.TrainErrors > 0 {
		add("Test rows", r.TestConfusion)
		add("Cross-validation", r.CVConfusion)
		add("Training rows", r.TrainConfusion)
	}
	if len(p.Tables) > matrices {
		p.Notes = append(p.Notes, "In a table of counts, each row is a true class and each column a predicted one.")
	}
	return p
}

// scoresTable has a column for each kind of rows, and another for the spread of its folds if it has any.
func scoresTable(d *digest.Digest, scored []digest.Rows) table {
	t := table{Caption: "All scores", Head: []string{"Score"}}
	measures := d.Measures()
	for _, measure := range measures {
		t.Rows = append(t.Rows, cells(digest.Heading(measure)))
	}
	addColumn := func(heading string, rows digest.Rows, score func(digest.Rows, string) string) {
		if !slices.ContainsFunc(measures, func(measure string) bool { return score(rows, measure) != "" }) {
			return
		}
		t.Head = append(t.Head, heading)
		for i, measure := range measures {
			t.Rows[i] = append(t.Rows[i], cell{Text: withMinus(score(rows, measure))})
		}
	}
	for _, rows := range scored {
		addColumn(digest.Heading(string(rows)), rows, d.Score)
		addColumn("Its folds: mean ± deviation", rows, d.OverFolds)
	}
	return t
}

// classTable has a column for each score that the result lists by class, on the rows that are most held out.
func classTable(d *digest.Digest, scored []digest.Rows, classes []string) table {
	t := table{Caption: "By class", Head: []string{"Class"}}
	t.Note = leftOut(len(classes), shownClasses, "classes", result.FileName)
	for _, class := range classes[:min(len(classes), shownClasses)] {
		t.Rows = append(t.Rows, cells(class))
	}
	for _, rows := range slices.Backward(scored) {
		for _, key := range d.ClassKeys(rows) {
			if values, _ := d.Value(key).([]any); len(values) == len(classes) {
				t.Head = append(t.Head, digest.Heading(strings.TrimSuffix(key, "_by_class")))
				for i := range t.Rows {
					t.Rows[i] = append(t.Rows[i], cell{Text: digest.Format(values[i], 4, false)})
				}
			}
		}
		if len(t.Head) > 1 {
			break
		}
	}
	return t
}

func confusionTable(caption string, classes []string, counts [][]int) table {
	t := table{Caption: caption, Head: []string{"Class"}}
	t.Note = leftOut(len(classes), shownClasses, "classes", result.FileName)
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
		Caption: "One machine a row", Sortable: true,
		Head: []string{
			"−1 against +1", "Status", "C", "Support vectors", "At the bound", "Errors", "b", "Margin", "Objective",
			"Duality gap",
		},
		Note: leftOut(len(r.Pairs), shownRows, "pairs", result.FileName),
	}
	for _, pair := range r.Pairs[:min(len(r.Pairs), shownRows)] {
		t.Rows = append(t.Rows, cells(pair.Classes[0]+" against "+pair.Classes[1], string(pair.Status),
			boundText(pair.C), count(pair.SupportVectors), count(pair.AtBound), count(pair.TrainErrors),
			optional(pair.B, number), optional(pair.Margin, number), number(pair.Objective), rough(pair.DualityGap)))
	}
	return part{Heading: "Pairs", Tables: []table{t}}
}

// likePart lists what the config left to another tool's defaults.
func likePart(like *result.Like) part {
	if like == nil || len(like.Settings) == 0 {
		return part{}
	}
	t := table{Caption: "Not in the config", Head: []string{"Setting", "Value"}}
	for _, key := range slices.Sorted(maps.Keys(like.Settings)) {
		t.Rows = append(t.Rows, cells(key, valueText(like.Settings[key])))
	}
	return part{Heading: "Settings supplied by " + like.Tool, Tables: []table{t}}
}
